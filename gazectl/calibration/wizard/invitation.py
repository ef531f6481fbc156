"""When to open the wizard unasked."""

import math

EVERY_S = 60.0
FACE_FOR_S = 1.0
"""Someone who only walks past is not asked."""


class Invitation:
    """For a person without a profile: at once, then a minute after each wizard, whenever they are there and awake."""

    def __init__(self) -> None:
        self._not_before_t = -math.inf
        self._absent_t: float | None = None

    def wizard_ended(self, t: float) -> None:
        self._not_before_t, self._absent_t = t + EVERY_S, t

    def is_due(self, eyes_open: bool, t: float) -> bool:
        if self._absent_t is None or not eyes_open:
            self._absent_t = t
        return t >= self._not_before_t and t - self._absent_t >= FACE_FOR_S
