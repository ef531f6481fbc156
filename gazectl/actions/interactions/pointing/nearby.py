"""The controls round the place that the user aims at. They are asked for ahead, so that nothing waits."""

import math

from gazectl.actions.gestures.accuracy import FURTHEST_SIGMAS
from gazectl.actions.gestures.timer import LOOK_S
from gazectl.actions.interactions.situation import Situation
from gazectl.actions.messages.queries import CheckControl, Control, ControlChecked, ControlsFound, FindControls
from gazectl.common.geometry import Pair, Rect

FRESH_S, CONTROLS_S = 2.0, 1.0
"""How long an answer holds, and how long a trigger that gave too little warning waits for one."""


class Nearby:
    def __init__(self, situation: Situation) -> None:
        self._situation = situation
        self.found: ControlsFound | None = None
        self._query, self._asked_t = FindControls(Rect(0, 0, 0, 0)), -math.inf
        self._checked: Control | None = None
        self._there_t = -math.inf

    @property
    def controls(self) -> tuple[Control, ...]:
        return self.found.controls if self.found else ()

    @property
    def are_awaited(self) -> bool:
        return not self.found and self._situation.t - self._asked_t < CONTROLS_S

    def ask_about(self, place: Pair | None, again: bool = False) -> list[FindControls]:
        """Unless that has just been done."""
        situation, side = self._situation, 2 * FURTHEST_SIGMAS * self._situation.sigma_px
        is_fresh = (
            place
            and situation.t - self._asked_t < FRESH_S
            and math.dist(self._query.area.centre, place) < situation.sigma_px
        )
        if not (place and situation.context.answers_queries) or (is_fresh and not again):
            return []
        self._query, self._asked_t, self.found = FindControls(Rect.around(place, side, side)), situation.t, None
        return [self._query]

    def check(self, control: Control | None) -> list[CheckControl]:
        """Whether one that is about to be clicked is still there."""
        was, self._checked = self._checked, control
        if control != was:
            self._there_t = -math.inf
        return [CheckControl(control)] if control and control != was else []

    def has_just_seen(self, control: Control | None) -> bool:
        """So lately that a hand, too, would have clicked it."""
        return control == self._checked and self._situation.t - self._there_t < LOOK_S

    def note(self, answer: ControlsFound | ControlChecked) -> None:
        if answer.query == self._query and isinstance(answer, ControlsFound):
            self.found = answer
        elif isinstance(answer, ControlChecked) and answer.query.control == self._checked and answer.is_there:
            self._there_t = self._situation.t

    def outdate(self) -> None:
        self._asked_t = -math.inf
