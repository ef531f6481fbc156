"""What presses of a switch mean, and when the switch stands in for the eyes."""

import math
from typing import Literal

from gazectl.actions.gestures.sample import Trigger

RUN_GAPS_S = (0.8, 1.3)
"""A press this soon after the last is a tremor, or begins a run. Once a run has begun, it may go on more slowly."""
CALLING_PRESSES = 5
STANDS_IN_S = 120.0
EYES_BACK_S = 2.0

Meaning = Literal["trigger", "nothing", "call"]


class Switch:
    def __init__(self) -> None:
        self._pressed_t = self._stood_in_t = -math.inf
        self._run = 0
        self._trigger: Trigger | None = None

    def press(self, t: float, slowness_s: float, eyes_serve: bool) -> Meaning:
        goes_on = t - self._pressed_t < RUN_GAPS_S[self._run > 1] + slowness_s
        self._run, self._pressed_t = self._run * goes_on + 1, t
        if not eyes_serve or self.stands_in(t):
            self._stood_in_t = t
        return "trigger" if self._run == 1 else "call" if self._run == CALLING_PRESSES else "nothing"

    def end_run(self) -> None:
        self._pressed_t = -math.inf

    def offer(self, t: float) -> None:
        """The next frame carries it, as it does any other trigger."""
        self._trigger = Trigger("press", t)

    def take(self) -> Trigger | None:
        trigger, self._trigger = self._trigger, None
        return trigger

    def stands_in(self, t: float) -> bool:
        """It was pressed while the eyes could not be seen, so its user is there and does without them for now."""
        return t - self._stood_in_t < STANDS_IN_S

    def note_eyes(self, open_s: float) -> None:
        """Call it while nothing is under way."""
        if open_s > EYES_BACK_S:
            self._stood_in_t = -math.inf
