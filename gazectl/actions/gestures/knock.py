"""The one gesture that needs no gaze calibration: two held blinks, or looks far to one side, the other and back."""

import math
from collections.abc import Collection

from gazectl.actions.config.abilities import Abilities
from gazectl.actions.config.context import Context
from gazectl.actions.config.triggers import DIRECTIONS
from gazectl.actions.gestures.closures import Closure
from gazectl.actions.gestures.sample import GazeSample
from gazectl.common.geometry import Pair
from gazectl.common.values import Value

BLINKS_WITHIN_S = 5.0
FAR_LOOK_S = (0.12, 1.6)
"""Each look is more than a stray frame and less than a stare."""
CROSSING_S = 0.45
"""The eyes go straight from side to side, as they never do along a line of text."""
IN_A_ROW_S = 7.0
CALLING_KNOCKS = 3


class Knocked(Value):
    in_a_row: int
    by_blinks: bool
    has_acted: bool
    """Its first look was slow enough to be a trigger by itself."""


class Knock:
    def __init__(self) -> None:
        self._abilities = Abilities()
        self._blink_t = self._knock_t = -math.inf
        self._looks = _Looks(), _Looks()
        self._in_a_row, self._t = 0, 0.0
        self.has_acted = False

    @property
    def progress(self) -> float:
        return max(*(looks.count / 3 for looks in self._looks), 0.5 if self._awaits_blink(self._t) else 0.0)

    def update(self, sample: GazeSample, closure: Closure | None, context: Context) -> Knocked | None:
        """As a knock ends."""
        t = self._t = sample.t
        self._abilities, by = context.abilities, context.settings.knock
        blinked = self._blinked(closure) if closure and "blinks" in by else False
        looked = "looks" in by and self._looked(sample, context.knock_axes, context.abilities.far_looks)
        has_acted, self.has_acted = self.has_acted, self.has_acted and not (looked or blinked) and self.progress > 0
        if not (looked or blinked):
            return None
        follows = t - self._knock_t <= self._abilities.allow(IN_A_ROW_S)
        self._in_a_row, self._knock_t = self._in_a_row % CALLING_KNOCKS + 1 if follows else 1, t
        return Knocked(self._in_a_row, blinked, has_acted)

    def start_over(self) -> None:
        """The blinks and looks so far were meant for something else."""
        self._blink_t = self._knock_t = -math.inf
        for looks in self._looks:
            looks.count = 0

    def _awaits_blink(self, t: float) -> bool:
        return t - self._blink_t <= self._abilities.allow(BLINKS_WITHIN_S)

    def _blinked(self, closure: Closure) -> bool:
        if closure.kind == "long":
            self.start_over()
        if closure.kind != "held":
            return False
        second = self._awaits_blink(closure.start_t)
        self._blink_t = -math.inf if second else closure.start_t
        return second

    def _looked(self, sample: GazeSample, axes: Collection[int], far: Pair) -> bool:
        """The pupils' zero wanders with posture, so a gaze that is past an edge is far too."""
        past = DIRECTIONS.get(sample.edge or "", (0, 0))
        sides = {axis: past[axis] or side_of(sample, axis, far) for axis in axes}
        ended = [looks.update(sample.t, sides.get(axis, 0), self._abilities) for axis, looks in enumerate(self._looks)]
        return any(ended)


def side_of(sample: GazeSample, axis: int, far: Pair) -> int | None:
    """-1 or 1 while the eyes are far towards one end of that axis, and None while they cannot be seen."""
    if not sample.look:
        return 1 if axis and sample.lowered_look and sample.lowered_look[1] >= far[1] else None
    return (sample.look[axis] >= far[1]) - (sample.look[axis] <= far[0])


class _Looks:
    """Along one axis."""

    def __init__(self) -> None:
        self.count = 0
        self._far_t = -math.inf
        self._side, self._side_t, self._counted = 0, 0.0, False

    def update(self, t: float, side: int | None, abilities: Abilities) -> bool:
        # People often blink during a large saccade, which must not count as time in the middle.
        gap_s = abilities.allow(CROSSING_S) + (0.5 if side is None else 0.0)
        if not side:
            if t - self._far_t > gap_s:
                self.count = self._side = 0
            return False
        self._far_t = t
        if side != self._side:
            self._side, self._side_t, self._counted = side, t, False
        if t - self._side_t > abilities.allow(FAR_LOOK_S[1]):
            self.count = int(side < 0)
        if self._counted or t - self._side_t < FAR_LOOK_S[0]:
            return False
        self._counted = True
        self.count = self.count + 1 if side == (1 if self.count == 1 else -1) else int(side < 0)
        if self.count < 3:
            return False
        self.count = 1  # The last look may begin the next knock.
        return True
