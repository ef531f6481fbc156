"""The controls round the place that the user aims at. They are asked for ahead, so that nothing waits."""

import math

from gazectl.actions.gestures.accuracy import FURTHEST_SIGMAS
from gazectl.actions.gestures.timer import LOOK_S
from gazectl.actions.interaction import Inquiry
from gazectl.actions.interactions.situation import Situation
from gazectl.actions.messages.queries import CheckControl, Control, ControlsFound, FindControls
from gazectl.common.geometry import Pair, Rect

FRESH_S, CONTROLS_S = 2.0, 1.0
"""How long an answer holds, and how long a trigger that gave too little warning waits for one."""


class Nearby:
    def __init__(self, situation: Situation) -> None:
        self._situation = situation
        self._search: Inquiry | None = None
        self._check: Inquiry | None = None
        self._asked_t = -math.inf
        self.place: Pair | None = None
        """The one that was last asked about, until a click may have changed what is there."""

    @property
    def found(self) -> ControlsFound | None:
        return self._search.answer if self._search else None

    @property
    def controls(self) -> tuple[Control, ...]:
        return self.found.controls if self.found else ()

    @property
    def are_awaited(self) -> bool:
        return not self.found and self._age_s < CONTROLS_S

    def search(self, area: Rect) -> Inquiry:
        self._search, self._asked_t, self.place = Inquiry(FindControls(area)), self._situation.t, area.centre
        return self._search

    def forget(self) -> None:
        self._search = None

    def ask_about(self, place: Pair | None, again: bool = False) -> list[Inquiry]:
        """Unless that has just been done."""
        situation, side = self._situation, 2 * FURTHEST_SIGMAS * self._situation.sigma_px
        is_same = place and self.place and math.dist(self.place, place) < situation.sigma_px
        if not (place and situation.context.answers_queries) or (is_same and self._age_s < FRESH_S and not again):
            return []
        return [self.search(Rect.around(place, side, side))]

    def check(self, control: Control | None) -> list[Inquiry]:
        """Whether one that is about to be clicked is still there."""
        if control and self._check and self._check.query == CheckControl(control):
            return []
        self._check = Inquiry(CheckControl(control)) if control else None
        return [self._check] if self._check else []

    def has_just_seen(self, control: Control) -> bool:
        """So lately that a hand, too, would have clicked it."""
        if not (self._check and self._situation.t - self._check.answered_t < LOOK_S):
            return False
        return self._check.query == CheckControl(control) and self._check.answer.is_there

    @property
    def _age_s(self) -> float:
        return self._situation.t - self._asked_t if self._search else math.inf
