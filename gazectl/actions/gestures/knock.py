"""The one gesture that needs no gaze calibration: two held blinks, or looks far left, right and left."""

import math
from collections.abc import Collection
from dataclasses import dataclass

from gazectl.actions.gestures.closures import Closure
from gazectl.actions.gestures.sample import GazeSample

BLINKS_WITHIN_S = 5.0
FAR = 1.1
"""In half screens from the middle."""
LOOK_S = (0.12, 1.6)
"""Each look is more than a stray frame and less than a stare."""
CROSSING_S = 0.45
"""The eyes go straight from side to side, as they never do along a line of text."""
IN_A_ROW_S = 7.0
CALLING_KNOCKS = 3


@dataclass(frozen=True, slots=True)
class Knocked:
    in_a_row: int
    by_blinks: bool


class Knock:
    def __init__(self) -> None:
        self._slowness_s = 0.0
        self._blink_t = self._knock_t = self._far_t = -math.inf
        self._side, self._side_t, self._counted = 0, 0.0, False
        self._looks = self._in_a_row = 0
        self._t = 0.0

    @property
    def progress(self) -> float:
        return max(self._looks / 3, 0.5 if self._awaits_blink(self._t) else 0.0)

    def update(
        self, sample: GazeSample, closure: Closure | None, by: Collection[str], slowness_s: float
    ) -> Knocked | None:
        """As a knock ends."""
        t = self._t = sample.t
        self._slowness_s = slowness_s
        blinked = self._blinked(closure) if closure and "blinks" in by else False
        if not ("looks" in by and self._looked(sample)) and not blinked:
            return None
        follows = t - self._knock_t <= IN_A_ROW_S + 3 * self._slowness_s
        self._in_a_row = self._in_a_row % CALLING_KNOCKS + 1 if follows else 1
        self._knock_t = t
        return Knocked(self._in_a_row, blinked)

    def start_over(self) -> None:
        """The blinks so far were meant for something else."""
        self._blink_t = self._knock_t = -math.inf

    def _awaits_blink(self, t: float) -> bool:
        return t - self._blink_t <= BLINKS_WITHIN_S + 2 * self._slowness_s

    def _blinked(self, closure: Closure) -> bool:
        if closure.kind == "long":
            self.start_over()
        if closure.kind != "held":
            return False
        second = self._awaits_blink(closure.start_t)
        self._blink_t = -math.inf if second else closure.start_t
        return second

    def _looked(self, sample: GazeSample) -> bool:
        t = sample.t
        x = sample.look[0] if sample.look else 0.0
        side = 0 if abs(x) < FAR else 1 if x > 0 else -1
        # People often blink during a large saccade, which must not count as time in the middle.
        gap_s = CROSSING_S + self._slowness_s + (0.0 if sample.look else 0.5)
        if not side:
            if t - self._far_t > gap_s:
                self._looks = self._side = 0
            return False
        self._far_t = t
        if side != self._side:
            self._side, self._side_t, self._counted = side, t, False
        if t - self._side_t > LOOK_S[1] + self._slowness_s:
            self._looks = int(side < 0)
        if self._counted or t - self._side_t < LOOK_S[0]:
            return False
        self._counted = True
        self._looks = self._looks + 1 if side == (1 if self._looks == 1 else -1) else int(side < 0)
        if self._looks < 3:
            return False
        self._looks = 1  # The last look to the left may begin the next knock.
        return True
