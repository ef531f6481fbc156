"""The real mouse wins: gazectl's own input is dropped as soon as someone else moves the pointer."""

import math
import time

from gazectl.actions.mapper import Mapper
from gazectl.actions.messages.action import Action
from gazectl.actions.messages.events import MouseMoved
from gazectl.actions.messages.output import Click, HoldKeys, InputAction, Keys, Release, Shortcut, TypeText
from gazectl.daemon.worker.engine.ports import DesktopPort

ASK_EVERY_S, IDLE_ASK_EVERY_S = 0.12, 1.0
BY_EYE_WITHIN_S = 2.0
IN_HAND_S = 5.0
_CHOOSING = Click | Release | Keys | Shortcut | TypeText


class GivingWay:
    def __init__(self, desktop: DesktopPort, mapper: Mapper) -> None:
        self._desktop, self._mapper = desktop, mapper
        self._asked_t = self._chose_t = self._moved_t = -math.inf

    @property
    def chose_by_eye(self) -> bool:
        """Whatever was just chosen in a window or menu was chosen through gazectl itself."""
        return time.monotonic() - self._chose_t < BY_EYE_WITHIN_S

    @property
    def is_in_hand(self) -> bool:
        return time.monotonic() - self._moved_t < IN_HAND_S

    def allowed(self, actions: list[Action], t: float) -> list[Action]:
        """Asking after the mouse is costly, so that is done before any input, and else now and then."""
        passive = [action for action in actions if _lets_go(action) or not isinstance(action, InputAction)]
        every_s = IDLE_ASK_EVERY_S if self._mapper.idle else ASK_EVERY_S
        if len(passive) < len(actions) or not 0 <= t - self._asked_t < every_s:
            self._asked_t = t
            if mouse := self._desktop.real_mouse():
                self._chose_t, self._moved_t = -math.inf, time.monotonic()
                return passive + self._mapper.handle(MouseMoved(mouse))
        if any(isinstance(action, _CHOOSING) for action in actions):
            self._chose_t = time.monotonic()
        return actions


def _lets_go(action: Action) -> bool:
    return isinstance(action, Release) or action == HoldKeys(())
