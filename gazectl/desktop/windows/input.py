"""Pointer and keys. Qt makes the process aware of each monitor's scaling, so places are in device pixels."""

import ctypes
import time
from collections.abc import Iterable, Sequence
from ctypes import wintypes
from pathlib import Path

from gazectl.actions.messages.output import Button
from gazectl.common.i18n import _
from gazectl.common.screens import Screens
from gazectl.desktop.errors import DesktopError
from gazectl.desktop.inputs import shortcuts
from gazectl.desktop.inputs.route import Input, Pause, SwitchListener, tap_each
from gazectl.desktop.windows import api, front
from gazectl.desktop.windows.keys import WindowsKeys
from gazectl.desktop.windows.send_input import REFUSED, Sender

SHORTCUTS = shortcuts.WINDOWS

SM_SWAPBUTTON = 23
SM_VIRTUAL_SCREEN = (76, 77, 78, 79)
"""Its left, top, width and height."""
SWAPPED: dict[Button, Button] = {"left": "right", "right": "left", "middle": "middle"}
BUTTON_KEYS: dict[Button, int] = {"left": 0x01, "right": 0x02, "middle": 0x04}
BUTTON_FLAGS: dict[Button, tuple[int, int]] = {"left": (0x4, 0x2), "right": (0x10, 0x8), "middle": (0x40, 0x20)}
"""For up, and for down."""
MOVE_ON_VIRTUAL_SCREEN, WHEEL, SIDEWAYS_WHEEL = 0xC001, 0x800, 0x1000
WHEEL_DELTA, SCREEN_UNITS = 120, 65536
IS_DOWN = 0x8000
# Asking after the window in front takes several calls, too many for every move.
FRONT_LASTS_S = 0.5


class WindowsInput:
    route = "Windows"
    steps_per_notch = 8
    sees_mouse = True

    def __init__(self) -> None:
        self._user32, self._sender = api.dll("user32"), Sender()
        self._keys = WindowsKeys(self._sender)
        self._held: dict[Button, Button] = {}
        self._front_problem: str | None = None
        self._front_until_t = 0.0

    def problem(self) -> str | None:
        if self.position() is None:
            return _(REFUSED)
        if time.monotonic() >= self._front_until_t:
            self._front_until_t = time.monotonic() + FRONT_LASTS_S
            is_elevated = front.is_elevated()
            self._front_problem = front.ELEVATED if is_elevated else front.COVERED if front.covers_overlay() else None
        return self._front_problem and _(self._front_problem)

    def position(self) -> tuple[int, int] | None:
        place = wintypes.POINT()
        return (place.x, place.y) if self._user32.GetCursorPos(ctypes.pointer(place)) else None

    def buttons_down(self) -> list[Button]:
        return [button for button, code in BUTTON_KEYS.items() if self._user32.GetAsyncKeyState(code) & IS_DOWN]

    def move(self, x: int, y: int, screens: Screens) -> None:
        """Not by SetCursorPos, which is no input: a menu that has heard no move misses the first click."""
        self._send_at(x, y, 0)

    def click_at(self, button: Button, x: int, y: int, screens: Screens) -> None:
        for flags in reversed(BUTTON_FLAGS[self._physical(button)]):
            self._send_at(x, y, flags)

    def _physical(self, button: Button) -> Button:
        """Windows swaps injected buttons too, for a left-handed carer."""
        return SWAPPED[button] if self._user32.GetSystemMetrics(SM_SWAPBUTTON) else button

    def _send_at(self, x: int, y: int, flags: int) -> None:
        self._refuse_if_ignored()
        left, top, width, height = map(self._user32.GetSystemMetrics, SM_VIRTUAL_SCREEN)
        # To the pixel's middle, since Windows rounds down.
        units = ((x - left + 0.5) * SCREEN_UNITS / width, (y - top + 0.5) * SCREEN_UNITS / height)
        self._sender.mouse(
            MOVE_ON_VIRTUAL_SCREEN | flags, *(min(SCREEN_UNITS - 1, max(0, int(unit))) for unit in units)
        )

    def button(self, button: Button, down: bool) -> None:
        if down:
            self._refuse_if_ignored()
            self._held[button] = self._physical(button)
        self._sender.mouse(BUTTON_FLAGS[self._held.get(button, button)][down])

    def click(self, button: Button, strokes: Iterable[bool]) -> None:
        for down in strokes:
            self.button(button, down)

    def scroll(self, right_steps: int, down_steps: int) -> None:
        for flags, steps in ((SIDEWAYS_WHEEL, right_steps), (WHEEL, -down_steps)):
            if steps:
                self._sender.mouse(flags, wheel=steps * WHEEL_DELTA // self.steps_per_notch)

    def key(self, name: str, down: bool) -> None:
        if down:
            self._refuse_if_ignored()
        self._keys.key(name, down)

    def type_text(self, text: str, pause: Pause) -> bool:
        self._refuse_if_ignored()
        tap_each(text, self._keys.character, pause)
        return True

    def listen(self, switches: Sequence[str], changed: SwitchListener) -> None:
        self._keys.listen(switches, changed)

    def release_stuck(self) -> None:
        """Only what is down: a stray release of the right button would open a menu."""
        for button in self.buttons_down():
            self.button(button, False)
        for code in range(0x08, 0xFF):
            if self._user32.GetAsyncKeyState(code) & IS_DOWN:
                self._keys.virtual_key(code, False)

    def close(self) -> None:
        self._keys.listen((), lambda *_: None)

    def _refuse_if_ignored(self) -> None:
        if self.problem() == _(front.ELEVATED):
            raise DesktopError(_(front.ELEVATED))


def qt_arguments() -> list[str]:
    return []


def open_input(state_dir: Path) -> Input:
    return WindowsInput()


def release_stuck() -> None:
    WindowsInput().release_stuck()
