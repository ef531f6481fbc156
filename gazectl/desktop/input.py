"""What every route for pointer and keys offers."""

import time
from collections.abc import Iterator
from typing import Protocol

from gazectl.actions.output import Button
from gazectl.common.screens import Screens

# Qt sees no double click in two presses with the same timestamp, and Windows' clock ticks every 16 ms.
BETWEEN_CLICKS_S = 0.02


def strokes(count: int) -> Iterator[bool]:
    """Down and up for each click, at the pace of a double click."""
    for click in range(count):
        if click:
            time.sleep(BETWEEN_CLICKS_S)
        yield from (True, False)


class Input(Protocol):
    """Each method raises DesktopError when the system refuses."""

    route: str
    """Its name, for `status` and `doctor`."""
    steps_per_notch: int
    """How finely it scrolls."""
    sees_mouse: bool
    """Whether `position` can tell where the pointer is."""

    def problem(self) -> str | None:
        """Why input would not arrive just now, and the remedy."""

    def position(self) -> tuple[int, int] | None:
        """None while the pointer cannot be seen."""

    def move(self, x: int, y: int, screens: Screens) -> None: ...

    def button(self, button: Button, down: bool) -> None: ...

    def click(self, button: Button, count: int) -> None: ...

    def scroll(self, right_steps: int, down_steps: int) -> None: ...

    def key(self, name: str, down: bool) -> None: ...

    def close(self) -> None: ...
