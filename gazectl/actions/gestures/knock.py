"""The one gesture that needs no gaze calibration: two held blinks, or looks far to one side, the other and back."""

import math
from collections.abc import Collection

from gazectl.actions.config.abilities import Abilities
from gazectl.actions.config.context import Context
from gazectl.actions.config.triggers import DIRECTIONS
from gazectl.actions.gestures.closures import Closure
from gazectl.actions.gestures.sample import GazeSample
from gazectl.actions.gestures.timer import BLINK_S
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
    was_led: bool
    """One of its later looks was at something that gazectl showed."""


class Knock:
    def __init__(self) -> None:
        self._abilities = Abilities()
        self._blink_t = self.ended_t = -math.inf
        self._looks = _Looks(), _Looks()
        self._in_a_row, self._t = 0, 0.0
        self.has_acted = self._was_led = False

    @property
    def progress(self) -> float:
        return max(*(looks.count / 3 for looks in self._looks), 0.5 if self._awaits_blink(self._t) else 0.0)

    def update(self, sample: GazeSample, closure: Closure | None, context: Context, is_led: bool) -> Knocked | None:
        """As a knock ends."""
        self._was_led = self.progress > 0.5 and (self._was_led or (is_led and not sample.edge))
        t = self._t = sample.t
        self._abilities, by = context.abilities, context.settings.knock
        blinked = self._blinked(closure) if closure and "blinks" in by else False
        looked = "looks" in by and self._looked(sample, context.knock_axes, context.abilities.far_looks)
        has_acted, self.has_acted = self.has_acted, self.has_acted and not (looked or blinked) and self.progress > 0
        if not (looked or blinked):
            return None
        follows = t - self.ended_t <= self._abilities.allow(IN_A_ROW_S)
        self._in_a_row, self.ended_t = self._in_a_row % CALLING_KNOCKS + 1 if follows else 1, t
        return Knocked(self._in_a_row, blinked, has_acted, self._was_led)

    def start_over(self) -> None:
        """The blinks and looks so far were meant for something else."""
        self._blink_t = self.ended_t = -math.inf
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
        sides = {axis: side_of(sample, axis, far) or past[axis] or (0 if sample.look else None) for axis in axes}
        ended = [looks.update(sample.dt, sides.get(axis, 0), self._abilities) for axis, looks in enumerate(self._looks)]
        return any(ended)


def side_of(sample: GazeSample, axis: int, far: Pair) -> int | None:
    """-1 or 1 while the eyes are far towards one end of that axis, and None while they cannot be seen."""
    if not (look := sample.look or sample.lowered_look):
        return None
    side = (look[axis] >= far[1]) - (look[axis] <= far[0])
    return side if sample.look or side > 0 or (side and not axis) else None  # Under moving lids, eyes roll up.


class _Looks:
    """Along one axis. People often blink as they leap, so a blink counts half for the look before it and half after."""

    def __init__(self) -> None:
        self.count = self._side = 0
        self._side_s = self._between_s = self._hidden_s = 0.0

    def update(self, dt: float, side: int | None, abilities: Abilities) -> bool:
        hidden_s, self._hidden_s = self._hidden_s, self._hidden_s + dt if side is None else 0.0
        if side is None and hidden_s < BLINK_S:
            return False
        half_s = hidden_s / 2 * (hidden_s < BLINK_S + dt)
        has_ended = bool(self._side and not self._between_s) and self._stay(self._side, half_s, abilities)
        self._between_s = 0.0 if side else self._between_s + dt
        if self._between_s > abilities.allow(CROSSING_S):
            self.count = self._side = 0
        return bool(side and self._stay(side, half_s + dt, abilities)) or has_ended

    def _stay(self, side: int, seconds: float, abilities: Abilities) -> bool:
        was_s = self._side_s * (side == self._side)
        self._side, self._side_s = side, was_s + seconds
        if self._side_s > abilities.allow(FAR_LOOK_S[1]):
            self.count = int(side < 0)
        elif was_s < FAR_LOOK_S[0] <= self._side_s:
            self.count = self.count + 1 if side == (1 if self.count == 1 else -1) else int(side < 0)
        has_ended = self.count == 3
        self.count = 1 if has_ended else self.count  # The last look may begin the next knock.
        return has_ended
