"""Whether the eyes have just been reading."""

import math
from collections import deque

from gazectl.actions.gestures.stare import LANDING_S
from gazectl.common.geometry import Pair

STEP, LONGEST_STEP = 0.025, 0.15
"""Of the diagonal: more than the gaze wavers, and less than a leap."""
WITHIN_S = 4.0
PATIENCE = (1.0, 1.0, 1.5, 1.8, 2.1, 2.4)
"""How much longer a dwell takes, after each number of such steps."""


class ReadingSteps:
    """Readers make one level step after another, and now and then linger for a second on a word."""

    def __init__(self) -> None:
        self._at: Pair | None = None
        self._leapt_t = -math.inf
        self._times: deque[float] = deque(maxlen=len(PATIENCE) - 1)

    def update(self, t: float, gaze: Pair | None, diagonal_px: float) -> float:
        """How many times longer than usual the eyes must now rest, to be more than a reader's lingering."""
        if gaze and (self._at is None or math.dist(gaze, self._at) > STEP * diagonal_px):
            across, down = (abs(now - then) for now, then in zip(gaze, self._at or gaze, strict=True))
            if math.hypot(across, down) >= LONGEST_STEP * diagonal_px:
                self._leapt_t = t
            elif down < across and t - self._leapt_t > LANDING_S:  # Or else it only corrects that leap.
                self._times.append(t)
            self._at = gaze
        return PATIENCE[sum(t - then < WITHIN_S for then in self._times)]
