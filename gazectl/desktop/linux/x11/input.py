"""Pointer and keys under X11."""

import contextlib
from collections.abc import Iterable, Sequence

from gazectl.actions.messages.output import Button
from gazectl.common.i18n import _
from gazectl.common.screens import Screens
from gazectl.desktop.errors import DesktopError
from gazectl.desktop.inputs.route import Pause, SwitchListener
from gazectl.desktop.linux import x11
from gazectl.desktop.linux.x11.keyboard import X11Keyboard
from gazectl.desktop.linux.x11.pointer import X11Pointer
from gazectl.desktop.linux.x11.protocol import BUTTON_PRESS, BUTTON_RELEASE, MOTION
from gazectl.desktop.linux.x11.switch import X11Switches

BUTTONS: dict[Button, int] = {"left": 1, "middle": 2, "right": 3}
WHEEL_UP, WHEEL_DOWN, WHEEL_LEFT, WHEEL_RIGHT = 4, 5, 6, 7
FARTHEST_PX = 0x7FFF


class X11Input:
    route = "X11"
    steps_per_notch = 1
    sees_mouse = True

    def __init__(self) -> None:
        self._display = x11.connect()
        if not self._display.has_extension("XTEST"):
            raise DesktopError(_("The X server lacks XTEST, so the pointer cannot be moved: enable that extension"))
        self._pointer = X11Pointer(self._display.screen().root.id)
        self._keyboard = X11Keyboard(self._display)
        self._held: dict[Button, int] = {}

    def problem(self) -> str | None:
        return None

    def position(self) -> tuple[int, int] | None:
        return self._pointer.position()

    def buttons_down(self) -> list[Button]:
        mask = self._pointer.mask()
        return [button for button, number in BUTTONS.items() if mask >> (7 + number) & 1]

    def move(self, x: int, y: int, screens: Screens) -> None:
        x, y = (max(-FARTHEST_PX, min(FARTHEST_PX, int(pixels))) for pixels in (x, y))
        self._display.xtest_fake_input(MOTION, x=x, y=y)
        self._display.sync()

    def button(self, button: Button, down: bool) -> None:
        if down:
            self._held[button] = self._physical(BUTTONS[button])
        if button in self._held:  # Its press may have been refused.
            self._send(self._held[button] if down else self._held.pop(button), down)

    def click(self, button: Button, strokes: Iterable[bool]) -> None:
        for down in strokes:
            self.button(button, down)

    def click_at(self, button: Button, x: int, y: int, screens: Screens) -> None:
        number = self._physical(BUTTONS[button])
        with self._own(number, True), self._own(number, False):
            for kind in (BUTTON_PRESS, BUTTON_RELEASE):
                self._display.xtest_fake_input(MOTION, x=x, y=y)
                self._display.xtest_fake_input(kind, number)
            self._display.sync()

    def scroll(self, right_steps: int, down_steps: int) -> None:
        for steps, back, forth in ((right_steps, WHEEL_LEFT, WHEEL_RIGHT), (down_steps, WHEEL_UP, WHEEL_DOWN)):
            if steps:
                wheel = self._physical(forth if steps > 0 else back)
                for down in (True, False) * abs(steps):
                    self._send(wheel, down)

    def key(self, name: str, down: bool) -> None:
        self._keyboard.key(name, down)

    def type_text(self, text: str, pause: Pause) -> bool:
        return self._keyboard.type_text(text, pause)

    def listen(self, switches: Sequence[str], changed: SwitchListener) -> None:
        old, self._keyboard.switch = self._keyboard.switch, None
        if old:
            old.close()
        if switches:
            self._keyboard.switch = X11Switches(switches, changed)

    def release_stuck(self) -> None:
        """The server drops the release of whatever XTEST does not hold, so a real mouse's drag goes on."""
        for number in range(1, WHEEL_RIGHT + 1):
            self._send(number, False)
        self._keyboard.release_stuck()

    def close(self) -> None:
        self.listen((), lambda *_: None)
        self._keyboard.close()
        self._display.close()
        self._pointer.close()

    def _physical(self, logical: int) -> int:
        """The server swaps XTEST's buttons too, for a left-handed carer or one who turns the wheel round."""
        mapping = list(self._display.get_pointer_mapping())
        if logical not in mapping:
            raise DesktopError(
                _(
                    "Button {logical} is switched off in the pointer's map: run `xmodmap -e 'pointer = default'`",
                    logical=logical,
                )
            )
        return mapping.index(logical) + 1

    def _own(self, number: int, down: bool) -> contextlib.AbstractContextManager[None]:
        switch = self._keyboard.switch
        return switch.own(("button", number), down) if switch else contextlib.nullcontext()

    def _send(self, number: int, down: bool) -> None:
        with self._own(number, down):
            self._display.xtest_fake_input(BUTTON_PRESS if down else BUTTON_RELEASE, number)
            self._display.sync()
