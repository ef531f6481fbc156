"""The call for attention, repeated so that someone in the next room hears it."""

from gazectl.actions.action import Action
from gazectl.actions.output import Sound

CALLS, EVERY_S = 5, 2.0


class AttentionCall:
    def __init__(self) -> None:
        self._left, self._wait_s = 0, 0.0

    @property
    def sounding(self) -> bool:
        return self._wait_s > 0

    def start(self) -> None:
        self._left, self._wait_s = CALLS, 0.0

    def go_on(self) -> None:
        self._left = max(1, self._left)

    def stop(self) -> None:
        self._left, self._wait_s = 0, 0.0

    def update(self, dt: float) -> list[Action]:
        self._wait_s -= dt
        if not self._left or self.sounding:
            return []
        self._left, self._wait_s = self._left - 1, EVERY_S
        return [Sound("attention")]
