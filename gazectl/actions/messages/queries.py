"""Questions for the desktop, and their answers. Each answer comes back later as an event, so nothing waits for one."""

from dataclasses import field
from typing import Literal

from gazectl.actions.config.commands import Command
from gazectl.common.geometry import Pair, Rect
from gazectl.common.values import Value
from gazectl.text.fields import Excerpt as Excerpt
from gazectl.text.fields import FieldKind as FieldKind

ControlKind = Literal["button", "menu", "choice", "file", "slider", "word", "cell", "piece"]
"""A button is anything that just takes a click, and a menu a title in a menu bar. A choice lies in an open menu or
list, a word in a text that can be edited, and a piece, such as a card, on a plain ground that names nothing."""


class Control(Value):
    """Something that can be clicked. It holds no words of the program that shows it."""

    rect: Rect
    """The part that can be seen, in device pixels."""
    point: Pair
    """A click here reaches it."""
    takes: FieldKind | None = None
    """What can be written in it."""
    handle: str = field(default="", repr=False)
    """How the desktop finds it again."""
    kind: ControlKind = "button"
    grip: Pair | None = None
    """For a stop on a slider: where the knob is now."""


class Named(Value):
    """An open window, or an installed program."""

    handle: str
    name: str = field(repr=False)


class Snapshot(Value, private=True):
    width: int
    height: int
    bgrx: bytes


class Field(Value, private=True):
    """Whatever has the keyboard. Nothing of it is stored, logged or learned."""

    window: str = ""
    part: str = ""
    """Which text field of that window. Empty if the focus is on something else, or the program tells nothing."""
    kind: FieldKind | None = None
    excerpt: Excerpt | None = None
    is_one_line: bool = False
    is_control: bool = False
    """A button or the like, which a space would press."""
    title: str = ""
    """The window's."""
    picture: Snapshot | None = None
    """Of the place round the caret, as it looks beneath the keyboard."""

    @property
    def handle(self) -> tuple[str, str]:
        return self.window, self.part


class FindControls(Value):
    area: Rect


class CheckControl(Value):
    control: Control


class FindMenu(Value):
    """What has a click here just opened? Without a click: the titles in the front program's menu bar."""

    clicked_at: Pair | None = None
    clicked: Control | None = None


class FindProgram(Value):
    """Which program has the keyboard?"""


class FindFocus(Value):
    """Which kind of field has the keyboard?"""


class ReadField(Value):
    """It is read once all the input that came before has been sent."""

    number: int
    view: Rect | None = None
    """How much to picture, and where if the caret's place is not known."""


class ListWindows(Value):
    """The most recently used first."""


class ListPrograms(Value):
    """In the order of their names."""


class MeasureShift(Value):
    """At the `start`, note what this area shows. Later, find how far the pane under the pointer has scrolled since."""

    area: Rect
    start: bool
    pointer: Pair = (0, 0)
    direction: tuple[int, int] = (0, 1)


class ShiftMeasured(Value):
    query: MeasureShift
    moved_px: float = 0.0
    """Zero if nothing was seen to move."""
    pane_px: float = 0.0
    """The pane is at least this long in that direction."""


class ControlsFound(Value):
    query: FindControls
    controls: tuple[Control, ...]
    """Enabled, on screen and not covered; none where the program is silent, hung or too large."""
    own_window: bool = False
    """The middle of the area lies in one of gazectl's own windows."""
    panes: tuple[Rect, ...] = ()
    """The parts of windows and pages in the area that scroll by themselves."""


class ControlChecked(Value):
    query: CheckControl
    is_there: bool


class MenuItem(Value):
    name: str = field(repr=False)
    control: Control


class MenuFound(Value):
    query: FindMenu
    items: tuple[MenuItem, ...]


class ProgramTile(Value):
    label: str
    command: Command
    icon: str = ""
    stays: bool = False
    for_words: bool = False
    """It is also offered when a word has been selected."""


class ProgramFound(Value):
    name: str
    """Its process's, in small letters. Empty if that is not known."""
    tiles: tuple[ProgramTile, ...] = ()
    problem: str = ""
    """With a file of tiles."""
    query: FindProgram = FindProgram()


class FocusFound(Value):
    takes: FieldKind | None
    query: FindFocus = FindFocus()


class FieldRead(Value):
    query: ReadField
    field: Field | None
    """None where there is no desktop to ask."""
    is_whole: bool = True
    """Otherwise the program was too slow, and only the window is known."""


class Listed(Value):
    query: ListWindows | ListPrograms
    items: tuple[Named, ...]
    favourites: tuple[str, ...] = ()
    """Handles of the programs that the user starts, the likeliest first."""


Query = (
    FindControls
    | FindMenu
    | FindProgram
    | CheckControl
    | FindFocus
    | ReadField
    | ListWindows
    | ListPrograms
    | MeasureShift
)
QueryResult = (
    ShiftMeasured | ControlsFound | ControlChecked | MenuFound | ProgramFound | FocusFound | FieldRead | Listed
)
