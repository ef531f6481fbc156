"""How far past a screen's edge the eyes are.

The pupils' place between corners and lids keeps growing past an edge, but knows neither where the screen is nor how
large. The gaze knows both, but may level off beyond the dots that it was trained on. So each is used for what it knows.

The pupils' zero wanders with posture, and follows a reader down the page. So they only tell how far the eyes have gone
since the gaze was last on the screen, and their scale is learned from jumps alone, which are too quick for any drift.
"""

import math

from gazectl.common.geometry import clamp

SIDE, RIM = 0.4, 0.85
"""In half screens. The gaze is always believed within the first, and never measures the pupils beyond the second."""
JUMP = 0.4
"""Well over the gaze's own error, which would pass for a movement that the pupils did not make."""
AGREEMENT = 0.5
"""The pupils must be this far out too, or a drifted gaze would scroll by itself."""
DOUBTED = 0.75
FOLDED = 1.5
"""With the pupils this far out, a gaze that says otherwise has folded back onto the screen."""
SLACK = 0.2
"""The pupils' scale is stretched beyond where it was learned, so they must go this much further."""
LATELY_S, MEMORY_S, PRIOR_S = 3.0, 15.0, 0.05


class _Mean:
    def __init__(self, prior: float, memory_s: float) -> None:
        self.value, self._weight_s, self._memory_s = prior, PRIOR_S, memory_s

    def add(self, dt: float, value: float) -> None:
        self._weight_s = min(self._memory_s, self._weight_s + dt)
        self.value += (value - self.value) * dt / self._weight_s


class Bearing:
    """Along one axis, in half screens from the middle."""

    def __init__(self, first_reach: float) -> None:
        """`first_reach` is how far the pupils move in half a screen, until the user has been seen to look that way."""
        self._gaze_lately, self._look_lately = _Mean(0.0, LATELY_S), _Mean(0.0, LATELY_S)
        self._reach = {side: _Mean(first_reach, MEMORY_S) for side in (-1.0, 1.0)}

    def update(self, dt: float, gaze: float, look: float) -> float:
        side, moved = math.copysign(1, gaze), look - self._look_lately.value
        out = side * (self._gaze_lately.value + moved / self._reach[side].value)
        if abs(gaze) >= RIM or (abs(gaze) > SIDE and out > FOLDED):
            gaze = side * max(abs(gaze), out - SLACK)
        else:
            self._learn_reach(dt, self._gaze_lately.value, gaze, moved)
            if abs(gaze) < SIDE or out < abs(gaze) + JUMP:
                self._gaze_lately.add(dt, gaze)
                self._look_lately.add(dt, look)
        return gaze if side * look >= AGREEMENT else clamp(gaze, -DOUBTED, DOUBTED)

    def _learn_reach(self, dt: float, start: float, end: float, moved: float) -> None:
        """Lids make up and down unlike, so a jump teaches each half of the screen by its share of the way."""
        if abs(jump := end - start) > JUMP:
            for side, reach in self._reach.items():
                share = abs((max(0.0, side * end) - max(0.0, side * start)) / jump)
                reach.add(share * dt, clamp(moved / jump, 0.5, 3.0))
