"""What both ways to send input under Wayland share. Neither sees the pointer, or hears a switch."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence

from gazectl.actions.messages.output import Button
from gazectl.common.screens import Screens
from gazectl.desktop.inputs.route import SwitchListener
from gazectl.desktop.linux.keys.codes import BUTTONS
from gazectl.desktop.linux.session import refuse_to_listen
from gazectl.desktop.linux.x11.overlays import Overlays

VERTICAL, HORIZONTAL = 0, 1


class WaylandInput(ABC):
    steps_per_notch = 1
    sees_mouse = False
    _overlays: Overlays
    _pointer_at: tuple[int, int] | None = None

    @abstractmethod
    def move(self, x: int, y: int, screens: Screens) -> None: ...

    @abstractmethod
    def _send_button(self, code: int, down: bool) -> None: ...

    @abstractmethod
    def _send_wheel(self, axis: int, steps: int) -> None: ...

    def position(self) -> tuple[int, int] | None:
        return None

    def buttons_down(self) -> list[Button]:
        return []

    def button(self, button: Button, down: bool) -> None:
        self.click(button, [down])

    def click(self, button: Button, strokes: Iterable[bool]) -> None:
        with self._overlays.hidden():
            for down in strokes:
                self._send_button(BUTTONS[button], down)

    def click_at(self, button: Button, x: int, y: int, screens: Screens) -> None:
        self.move(x, y, screens)
        self.click(button, (True, False))

    def scroll(self, right_steps: int, down_steps: int) -> None:
        with self._overlays.hidden(only_over=self._pointer_at):
            for axis, steps in ((HORIZONTAL, right_steps), (VERTICAL, down_steps)):
                if steps:
                    self._send_wheel(axis, steps)

    def listen(self, switches: Sequence[str], changed: SwitchListener) -> None:
        refuse_to_listen(bool(switches))
