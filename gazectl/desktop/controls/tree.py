"""What every platform's accessibility tree offers. Nothing that a tree says is stored or logged."""

import math
import os
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Protocol

from gazectl.actions.messages.queries import ControlKind
from gazectl.common.geometry import Pair, Rect
from gazectl.text.fields import FieldKind

if TYPE_CHECKING:
    from gazectl.desktop.camera.frame import Image

# A control may shift a little under the pointer.
MOVED_PX = 3
HANDLER_SHARE = 0.08
# A field this high holds lines of text. There it matters where the click lands.
SEVERAL_LINES_PX = 64
# These take any question for a screen reader's, and change how their editor works.
LEFT_ALONE = frozenset(
    {"code", "code - insiders", "code-insiders", "code-oss", "codium", "vscodium", "cursor", "visual studio code"}
)


@dataclass(frozen=True, slots=True)
class Surface:
    """A window, menu or drop-down on the screen that takes clicks."""

    number: int
    rect: Rect
    pid: int
    is_popup: bool = False
    is_trusted: bool = True
    """False where something that gazectl cannot see may lie over it."""

    @property
    def is_own(self) -> bool:
        return self.pid == os.getpid()


@dataclass(frozen=True, slots=True)
class TreeControl:
    """An enabled control as its program tells of it. It may yet be covered."""

    key: str
    """How the tree finds it again, and where it was."""
    part: Rect
    """What its scroll panes leave of it; of a wrapped link, one line."""
    surface: Surface
    takes: FieldKind | None = None
    may_be_covered: bool = False
    """By something within its own window, which only `Tree.hits` can tell."""
    may_wrap: bool = False
    """It is a link whose lines are not known."""
    kind: ControlKind = "button"
    grip: Pair | None = None
    is_ground: bool = False
    """It stands for things of its kind that only a picture of it shows."""
    is_pane: bool = False
    """It is no control, but something that scrolls by itself."""


class Tree(Protocol):
    """One thread makes it and uses it. A deadline is a `time.monotonic()`, and TimeoutError says that it passed."""

    def wake(self) -> None:
        """Has the programs that build their tree only on demand build it. Called every few seconds."""

    def stack(self) -> list[Surface]:
        """The topmost first, without those that let clicks through."""

    def program(self, pid: int) -> str:
        """A process's name, in small letters and without `.exe`."""

    def candidates(self, surfaces: Sequence[Surface], area: Rect, deadline: float) -> list[TreeControl] | None:
        """Those in one program's surfaces that touch the area. None if the program has no tree."""

    def front(self, deadline: float) -> int | None:
        """The process that has the keyboard."""

    def picture(self, surface: Surface, rect: Rect) -> "Image | None":
        """What the surface itself shows in these whole pixels. None where that cannot be read."""

    def names(self, keys: Sequence[str], deadline: float) -> list[str]: ...

    def is_unchanged(self, key: str, deadline: float) -> bool:
        """Still enabled, shown and in its place. A tree may leave this to `hits`."""

    def hits(self, key: str, point: Pair, deadline: float) -> bool | None:
        """Whether the program would give a click there to this control. None if it names only something around it."""


class NoTree:
    """Knows only where the windows are, which is enough for gazectl's own."""

    def __init__(self, stack: Callable[[], list[Surface]]) -> None:
        self._stack = stack

    def wake(self) -> None:
        pass

    def stack(self) -> list[Surface]:
        return self._stack()

    def program(self, pid: int) -> str:
        return ""

    def front(self, deadline: float) -> int | None:
        return None

    def picture(self, surface: Surface, rect: Rect) -> "Image | None":
        return None

    def names(self, keys: Sequence[str], deadline: float) -> list[str]:
        return [""] * len(keys)

    def candidates(self, surfaces: Sequence[Surface], area: Rect, deadline: float) -> None:
        return None

    def is_unchanged(self, key: str, deadline: float) -> bool:
        return False

    def hits(self, key: str, point: Pair, deadline: float) -> bool:
        return False


def is_same_place(before: Rect, now: Rect | None) -> bool:
    return now is not None and math.dist(before.centre, now.centre) <= MOVED_PX


def is_small_enough(handled: Rect, surface: Surface) -> bool:
    """Whether something with only a click handler is a control. A larger one listens on behalf of what it holds."""
    return handled.width * handled.height < HANDLER_SHARE * surface.rect.width * surface.rect.height
