"""Pointer and keys through pynput: the part that X11, Windows and macOS share."""

from gazectl.actions.output import Button
from gazectl.common.screens import Screens
from gazectl.desktop.errors import DesktopError
from gazectl.desktop.input import strokes


class PynputInput:
    steps_per_notch = 1
    sees_mouse = True

    def __init__(self) -> None:
        try:
            from pynput import keyboard, mouse  # Late: importing it connects to the display.
        except ImportError as error:
            cause = str(error).splitlines()[0]
            raise DesktopError(f"The pointer cannot be moved ({cause}): start gazectl from the desktop") from error
        self._buttons = mouse.Button
        self._keys = keyboard
        self._mouse = mouse.Controller()
        self._keyboard = keyboard.Controller()

    def problem(self) -> str | None:
        return None

    def position(self) -> tuple[int, int] | None:
        place = self._mouse.position  # None on Windows' lock screen.
        return (round(place[0]), round(place[1])) if place else None

    def move(self, x: int, y: int, screens: Screens) -> None:
        self._mouse.position = (x, y)

    def button(self, button: Button, down: bool) -> None:
        (self._mouse.press if down else self._mouse.release)(self._buttons[button])

    def click(self, button: Button, count: int) -> None:
        with self._mouse:  # Only within this does macOS count the presses as one double click.
            for down in strokes(count):
                self.button(button, down)

    def scroll(self, right_steps: int, down_steps: int) -> None:
        self._mouse.scroll(right_steps, -down_steps)

    def key(self, name: str, down: bool) -> None:
        self._keyboard.touch(self._keys.KeyCode.from_char(name) if len(name) == 1 else self._keys.Key[name], down)

    def close(self) -> None:
        """pynput lets go of its connections when it is collected."""
