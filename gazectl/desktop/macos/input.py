"""Pointer and keys, in points."""

import time
from pathlib import Path

from gazectl.actions.output import MODIFIERS, Button
from gazectl.common.screens import Screens
from gazectl.desktop import shortcuts
from gazectl.desktop.errors import DesktopError
from gazectl.desktop.input import Input
from gazectl.desktop.pynput_input import PynputInput

SHORTCUTS = shortcuts.MAC

HOW_TO_ALLOW = "allow gazectl in System Settings > Privacy & Security > Accessibility"
NOT_TRUSTED = f"macOS ignores gazectl's pointer and keys: {HOW_TO_ALLOW}"
BUTTONS: tuple[Button, ...] = ("left", "right", "middle")
COMBINED_SESSION_STATE = 0
# A posted move takes a few milliseconds to reach the pointer.
ARRIVAL_S = 0.1
# Asking is a call to another process, too slow for every move.
TRUST_LASTS_S = 2.0


class MacInput(PynputInput):
    """Make it on the main thread: pynput reads the keyboard layout, which macOS allows nowhere else."""

    route = "macOS"
    steps_per_notch = 6  # pynput's step is 10 points.

    def __init__(self) -> None:
        super().__init__()
        self._under_way: tuple[int, int] | None = None
        self._trusted_until = 0.0

    def problem(self) -> str | None:
        if time.monotonic() >= self._trusted_until:
            if not is_trusted():
                return NOT_TRUSTED
            self._trusted_until = time.monotonic() + TRUST_LASTS_S
        return None

    def move(self, x: int, y: int, screens: Screens) -> None:
        if problem := self.problem():
            raise DesktopError(problem)  # macOS itself would drop the event in silence.
        super().move(x, y, screens)
        self._under_way = x, y

    def button(self, button: Button, down: bool) -> None:
        self._await_pointer()
        super().button(button, down)

    def scroll(self, right_steps: int, down_steps: int) -> None:
        super().scroll(-right_steps, down_steps)  # Quartz counts towards the left, and pynput passes that on.

    def release_stuck(self) -> None:
        from Quartz import CGEventSourceButtonState

        for number, button in enumerate(BUTTONS):
            if CGEventSourceButtonState(COMBINED_SESSION_STATE, number):
                self.button(button, False)
        for name in MODIFIERS:
            self.key(name, False)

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
    return []


def open_input(state_dir: Path) -> Input:
    is_trusted(ask=True)
    return MacInput()


def release_stuck() -> None:
    MacInput().release_stuck()
