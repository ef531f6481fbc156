"""An opened mouth or raised brows, made on purpose: from a face at rest, in one movement, and then held."""

import math

from gazectl.actions.config.abilities import Abilities
from gazectl.actions.gestures.sample import Trigger
from gazectl.actions.gestures.usual import Usual
from gazectl.vision.face import Expression, Face

USUAL_REACH: dict[Expression, float] = {"mouth_open": 0.36, "brows_raised": 0.085}
"""In eye spans, for someone who has not been measured."""
MADE, AT_REST = 0.6, 0.3
"""Shares of the person's reach."""
CALM_S, RISE_S, HELD_S = 0.6, 0.45, 0.25
"""Speech and chewing keep the face moving, and a yawn comes slowly."""
NODDED_DEG = 4.0
"""A head that turns or nods seems to raise its brows."""


class ExpressionDetector:
    def __init__(self, name: Expression, abilities: Abilities, reach: float | None = None) -> None:
        self._name, self._rise_s = name, abilities.allow(RISE_S)
        self._reach = reach or abilities.reach_of(name) or USUAL_REACH[name]
        self._resting = Usual(seconds=12, quantile=1 / 4, level=0.0)  # Some mouths hang open at rest.
        self._seen_t = self._moved_t = self._rest_t = -math.inf
        self._made_t, self._rest_head, self._is_candidate = math.inf, (0.0, 0.0), False
        self.progress = 0.0
        """Of one that is under way, 0 to 1."""

    def update(self, t: float, face: Face | None) -> Trigger | None:
        self.progress = 0.0
        if not face or (value := face.expression(self._name)) is None or not math.isfinite(value):
            return None
        self._resting.note(t, value)
        level, head = (value - self._resting.level) / self._reach, (face.head.yaw_deg, face.head.pitch_deg)
        was_unseen, self._seen_t = t - self._seen_t > RISE_S, t
        if level < AT_REST and not was_unseen:
            self._rest_t, self._rest_head, self._made_t = t, head, math.inf
            self._is_candidate = t - self._moved_t >= CALM_S
            return None
        self._moved_t, self._made_t = t, min(self._made_t, t if level >= MADE else math.inf)
        is_on_course = level >= MADE or (t < self._made_t and t - self._rest_t <= self._rise_s)
        has_nodded = self._name == "brows_raised" and math.dist(head, self._rest_head) >= NODDED_DEG
        self._is_candidate &= is_on_course and not (has_nodded or was_unseen)
        if self._is_candidate and t - self._made_t >= HELD_S:
            self._is_candidate = False
            return Trigger(self._name, self._rest_t)
        self.progress = (1 + max(t - self._made_t, 0) / HELD_S) / 2 * self._is_candidate
        return None
