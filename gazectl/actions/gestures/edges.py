"""How far out the eyes are, and which edge of the screens they are past, if any.

The gaze knows where the screen is, but may level off or fold back beyond the dots that it was trained on. The pupils'
place keeps growing past an edge, but its zero wanders with posture. So the pupils tell how far the eyes have gone since
the gaze was last on the screen, and their scale is learned from jumps, which are too quick for any drift.
"""

import math

from gazectl.actions.config.context import Context
from gazectl.actions.gestures.accuracy import Accuracy
from gazectl.actions.gestures.sample import GazeSample, Trail
from gazectl.common.geometry import Pair, clamp

RIM = 0.85
"""In half screens from the middle, as all places here. The gaze never measures the pupils beyond it."""
JUMP = 0.4
"""Well over the gaze's own error, and the most that the pupils' zero is taken to have wandered."""
FOLDED = 2.2
"""Where the gaze and the pupils add up to this, a gaze that is still on the screen has folded back."""
SLACK = 0.2
"""The pupils' scale is stretched beyond where it was learned, so alone they must go this much further."""
FIRST_REACH, REACHES = (1.0, 1.5), (0.8, 2.0)
"""How far they move in half a screen, across and down, until the eyes have been seen to jump; and its limits."""
LATELY_S, MEMORY_S = 3.0, 15.0
PAST_EDGE, EDGE_SIGMAS, FURTHEST_EDGES = 1.28, 3.0, (1.45, 1.6)
"""However small the error seems, a stare at something near an edge must not count as past it."""
ELSEWHERE, TURNED_AWAY_DEG = 2.4, 30.0
"""Further out than this, the user is looking at something in the room."""
SWUNG_DEG = 14.0
"""The pupils turn against a head that swings, so then they say nothing of the edges."""
NAMES = (("look_left", "look_right"), ("look_up", "look_down"))


class _Mean:
    def __init__(self, prior: float, memory_s: float) -> None:
        self.value, self._weight_s, self._memory_s = prior, 0.05, memory_s

    def add(self, dt: float, value: float) -> None:
        self._weight_s = min(self._memory_s, self._weight_s + dt)
        self.value += (value - self.value) * dt / self._weight_s


class _Axis:
    def __init__(self, first_reach: float) -> None:
        self._gaze_lately, self._look_lately = _Mean(0.0, LATELY_S), _Mean(0.0, LATELY_S)
        self._reach = _Mean(first_reach, MEMORY_S)

    def bearing(self, dt: float, gaze: float, look: float) -> float:
        side, moved, jump = math.copysign(1, gaze), look - self._look_lately.value, gaze - self._gaze_lately.value
        by_gaze, by_pupils = abs(gaze), side * (self._gaze_lately.value + moved / self._reach.value)
        by_pupils = min(by_pupils, side * look + JUMP)
        if by_gaze >= RIM or (by_gaze > JUMP and by_gaze + by_pupils > FOLDED):
            # A gaze that has drifted, while the pupils look the other way, is past no edge.
            return side * (max(by_gaze, by_pupils - SLACK) if side * look > 0 else RIM)
        if abs(jump) > JUMP:
            self._reach.add(dt, clamp(moved / jump, *REACHES))
        if by_gaze < JUMP or by_pupils < by_gaze + JUMP:
            self._gaze_lately.add(dt, gaze)
            self._look_lately.add(dt, look)
        return gaze


class Edges:
    def __init__(self) -> None:
        self._axes = [_Axis(reach) for reach in FIRST_REACH]
        self._heads: Trail[Pair] = Trail(2.0)

    def bearing(self, dt: float, gaze: Pair, look: Pair) -> Pair:
        """`gaze` is in fractions."""
        x, y = (axis.bearing(dt, 2 * at - 1, pupils) for axis, at, pupils in zip(self._axes, gaze, look, strict=True))
        return x, y

    def passed(self, sample: GazeSample, context: Context, accuracy: Accuracy) -> str | None:
        if not (sample.face and sample.head and sample.bearing):
            return None
        self._heads.add(sample.t, sample.head)
        # For someone who was never calibrated, the edges could be anywhere.
        if abs(sample.head[0]) > TURNED_AWAY_DEG or (context.pointing == "gaze" and not context.has_gaze):
            return None
        outs, least = sample.bearing, [PAST_EDGE, PAST_EDGE]
        if accuracy.good and sample.raw_gaze:
            sizes_px = context.screens.bounds.width, context.screens.bounds.height
            margins = (1 + 2 * EDGE_SIGMAS * accuracy.sigma_px / size_px for size_px in sizes_px)
            least = [clamp(margin, PAST_EDGE, most) for margin, most in zip(margins, FURTHEST_EDGES, strict=True)]
            # The tracker's own word beats the pupils', which are rough on real faces.
            if sample.face.beyond or (max(map(abs, outs)) > PAST_EDGE and self._has_swung(sample.head)):
                (x, y), (more_x, more_y) = sample.raw_gaze, sample.face.beyond or (0, 0)
                outs = 2 * (x + more_x) - 1, 2 * (y + more_y) - 1
        axis = int(abs(outs[1]) >= abs(outs[0]))
        return NAMES[axis][outs[axis] > 0] if least[axis] < abs(outs[axis]) < ELSEWHERE else None

    def _has_swung(self, head: Pair) -> bool:
        return any(math.dist(head, earlier) > SWUNG_DEG for earlier in self._heads.between(-math.inf))


def is_averted(sample: GazeSample) -> bool:
    """The user is looking at something in the room."""
    return abs((sample.head or (0, 0))[0]) > TURNED_AWAY_DEG or max(map(abs, sample.bearing or (0, 0))) > ELSEWHERE
