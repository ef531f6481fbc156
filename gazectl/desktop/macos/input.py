"""Pointer and keys, in points."""

import os
import time
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

from gazectl.actions.messages.output import MODIFIERS, Button
from gazectl.common.i18n import N_, _
from gazectl.common.screens import Screens
from gazectl.desktop.errors import DesktopError
from gazectl.desktop.inputs import shortcuts
from gazectl.desktop.inputs.route import Input, Pause, SwitchListener, tap_each
from gazectl.desktop.macos import keys
from gazectl.desktop.macos.switch import MacSwitches

SHORTCUTS = shortcuts.MAC

HOW_TO_ALLOW = N_(
    "allow gazectl in System Settings > Privacy & Security > Accessibility; if it is on, remove it and add it"
)
BUTTONS: tuple[Button, ...] = ("left", "right", "middle")
COMBINED_SESSION_STATE = 0
# A posted move takes a few milliseconds to reach the pointer.
ARRIVAL_S = 0.1
# Asking is a call to another process, too slow for every move.
TRUST_LASTS_S = 2.0
KEY_CODES = 128


class MacInput:
    """Make it on the main thread: pynput reads the keyboard layout, which macOS allows nowhere else."""

    route = "macOS"
    steps_per_notch = 6  # pynput's step is 10 points.
    sees_mouse = True

    def __init__(self) -> None:
        from pynput import keyboard, mouse

        self._buttons, self._mouse = mouse.Button, mouse.Controller()
        self._keys, self._keyboard = keyboard, keyboard.Controller()
        self._pressed: dict[str, list[Any]] = {}
        self._switch: MacSwitches | None = None
        self._under_way: tuple[int, int] | None = None
        self._trusted_until = 0.0

    def problem(self) -> str | None:
        if time.monotonic() >= self._trusted_until:
            if not is_trusted():
                return _("macOS ignores gazectl's pointer and keys: {remedy}", remedy=_(HOW_TO_ALLOW))
            self._trusted_until = time.monotonic() + TRUST_LASTS_S
        return None

    def position(self) -> tuple[int, int] | None:
        x, y = self._mouse.position
        return round(x), round(y)

    def buttons_down(self) -> list[Button]:
        from Quartz import CGEventSourceButtonState

        return [button for at, button in enumerate(BUTTONS) if CGEventSourceButtonState(COMBINED_SESSION_STATE, at)]

    def move(self, x: int, y: int, screens: Screens) -> None:
        if problem := self.problem():
            raise DesktopError(problem)  # macOS itself would drop the event in silence.
        self._mouse.position = (x, y)
        self._under_way = x, y

    def button(self, button: Button, down: bool) -> None:
        self._await_pointer()
        (self._mouse.press if down else self._mouse.release)(self._buttons[button])

    def click(self, button: Button, strokes: Iterable[bool]) -> None:
        with self._mouse:  # Only within this does macOS count the presses as one double click.
            for down in strokes:
                self.button(button, down)

    def click_at(self, button: Button, x: int, y: int, screens: Screens) -> None:
        self.move(x, y, screens)
        self.click(button, (True, False))

    def scroll(self, right_steps: int, down_steps: int) -> None:
        self._mouse.scroll(-right_steps, -down_steps)  # Quartz counts towards the left and the top.

    def key(self, name: str, down: bool) -> None:
        """pynput knows only the layout of its start, and presses A for any character that it lacks."""
        if down:
            self._pressed[name] = self._keys_of(name)
        if not (pressed := self._pressed[name] if down else self._pressed.pop(name)):
            keys.type_character(name, down)
        for key in pressed if down else reversed(pressed):
            self._keyboard.touch(key, down)

    def type_text(self, text: str, pause: Pause) -> bool:
        if problem := self.problem():
            raise DesktopError(problem)
        tap_each(text, keys.type_character, pause)
        return True

    def listen(self, switches: Sequence[str], changed: SwitchListener) -> None:
        if self._switch:
            self._switch.close()
            self._switch = None
        if switches:
            self._switch = MacSwitches(switches, self._code_of, changed)

    def close(self) -> None:
        self.listen((), lambda *_: None)

    def release_stuck(self) -> None:
        from Quartz import CGEventSourceKeyState

        for button in self.buttons_down():
            self.button(button, False)
        for name in MODIFIERS:
            self._keyboard.touch(self._keys.Key[name], False)
        for code in range(KEY_CODES):
            if CGEventSourceKeyState(COMBINED_SESSION_STATE, code):
                self._keyboard.touch(self._keys.KeyCode.from_vk(code), False)

    def _code_of(self, key: str) -> int:
        if key.startswith("media_") or not (found := self._keys_of(key)):
            raise DesktopError(_("macOS cannot hear this switch_key: set the switch to send a letter, space or F13"))
        return int(getattr(found[-1], "value", found[-1]).vk)

    def _keys_of(self, name: str) -> list[Any]:
        if len(name) > 1:
            return [self._keys.Key[name]]
        if not (found := keys.key_of(name)):
            return []
        return [self._keys.Key["shift"]] * found[1] + [self._keys.KeyCode.from_vk(found[0])]

    def _await_pointer(self) -> None:
        """pynput presses wherever the pointer is now, which is the old place just after a move."""
        deadline = time.monotonic() + ARRIVAL_S
        while self._under_way and self._under_way != self.position() and time.monotonic() < deadline:
            time.sleep(0.002)
        self._under_way = None


def is_trusted(ask: bool = False) -> bool:
    from ApplicationServices import AXIsProcessTrustedWithOptions, kAXTrustedCheckOptionPrompt

    return bool(AXIsProcessTrustedWithOptions({kAXTrustedCheckOptionPrompt: ask}))


def qt_arguments() -> list[str]:
    # Otherwise raising the overlay would make gazectl the active program, and take the keys from the user's.
    os.environ["QT_MAC_SET_RAISE_PROCESS"] = "0"
    return []


def open_input(state_dir: Path) -> Input:
    is_trusted(ask=True)
    return MacInput()


def release_stuck() -> None:
    MacInput().release_stuck()
