"""What the overlay draws: a few shapes, from the bottom up. Places are device pixels on the whole desktop."""

from typing import Literal, TypeVar

from gazectl.actions.messages.queries import Snapshot
from gazectl.common.geometry import Pair, Rect, direction_of
from gazectl.common.values import Value


class Shape(Value):
    """`ui/overlay/painting.py` says how each kind is drawn."""


Scene = tuple[Shape, ...]
_Kind = TypeVar("_Kind", bound=Shape)


def shape_of(scene: Scene, kind: type[_Kind]) -> _Kind | None:
    return next((shape for shape in scene if isinstance(shape, kind)), None)


class Mark(Shape):
    """The ring around the pointer."""

    at: Pair
    progress: float = 0.0
    """Of a held blink or a dwell, 0 to 1."""
    tone: Literal["plain", "armed", "held"] = "plain"


class DragStart(Shape):
    """The first end of a drag or selection."""

    at: Pair


class Zoom(Shape):
    source: Rect
    """The part of the desktop that is shown."""
    view: Rect
    """Where it is shown."""
    picture: int
    """Changes whenever the screen should be captured anew."""
    ready: bool = False
    """It is magnified enough for a small link."""

    def shown_at(self, point: Pair) -> Pair:
        return self.view.at(self.source.fractions(point))

    def shown_rect(self, rect: Rect) -> Rect:
        """As much of it as is in view, or else the nearest point of the rim."""
        (left, top), (right, bottom) = (self.view.nearest(self.shown_at(rect.at(at))) for at in ((0, 0), (1, 1)))
        return Rect(left, top, right - left, bottom - top)

    def behind(self, point: Pair) -> Pair:
        return self.source.at(self.view.fractions(point))


class Option(Value):
    label: str
    marker: Rect
    at: Pair | None = None
    """Where it would act; None for the marker that zooms, and for those of the other clicks."""
    outline: Rect | None = None
    """Of the control there."""
    lit: bool = False
    progress: float = 0.0
    way: tuple[int, int] | None = None
    """Among several: the side or corner of the monitor at which its marker stands, which its control wears too."""
    name: str = ""
    """Of a marker that leads to the other clicks, or is one."""


class ShownOffer(Shape):
    options: tuple[Option, ...]


class Nudge(Shape):
    """Four arrows, each of which moves the frozen pointer while it is looked at."""

    centre: Pair
    reach_px: float


class ScrollArrow(Shape):
    at: Pair
    notches_s: Pair

    @classmethod
    def towards(cls, screen: Rect, notches_s: Pair) -> "ScrollArrow":
        x, y = direction_of(notches_s)
        return cls(screen.at((0.5 + 0.45 * x, 0.5 + 0.42 * y)), notches_s)


class ReadingPlace(Shape):
    """Where the place that was being read has gone, after a page was turned."""

    at: Pair


class EdgeTab(Shape):
    """A small tab at the screen's side, or one of the markers that a rest on it brings."""

    name: str
    rect: Rect
    icon: str
    is_marker: bool = False
    progress: float = 0.0


class ShownTile(Value):
    name: str
    label: str
    rect: Rect
    detail: str = ""
    """A line under the label."""
    icon: str = ""
    lit: bool = False
    """A trigger would pick it, or the group that it is in."""
    progress: float = 0.0
    picture: str = ""
    """A file's path."""


class ShownBoard(Shape):
    title: str
    tiles: tuple[ShownTile, ...]
    rest: Rect
    """A place for the eyes where nothing is picked. The title and the hint stand there."""
    hint: str = ""
    scanning: bool = False


class ShownLetters(Value):
    places: tuple[tuple[str, Pair], ...]
    is_live: bool
    """A glance over them counts now."""


class ShownPad(Shape, private=True):
    """A board for writing or talking, with the user's words in its resting place. It goes to the screen alone."""

    board: ShownBoard
    screen: Rect
    text: str
    is_loud: bool = False
    """The words are for someone across the room."""
    is_alarm: bool = False
    has_caret: bool = False
    letters: ShownLetters | None = None
    selected: str = ""
    after: str = ""
    """These follow `text`, which ends at the caret."""
    picture: Snapshot | None = None
    """Of the field, which the keyboard hides."""
    covers: bool = True
    """Otherwise the desktop shows between its parts."""
    text_at: Rect | None = None
    """Where the words stand, if not in the resting place. That place stays clear while there are none."""


class ShownListening(Shape):
    """Talk is at rest."""

    hint: str
    near: Pair


class OfferedTile(Shape):
    """One tile over the desktop."""

    tile: ShownTile


class ShownScan(Shape):
    """A scan over the desktop, which stays in sight."""

    lit: tuple[Rect, ...] = ()
    waiting: tuple[Rect, ...] = ()
    """All the controls that can still be picked."""
    lines: tuple[Rect, ...] = ()
    """The last is the one that moves."""
    tiles: tuple[ShownTile, ...] = ()


class Dot(Shape):
    """To be followed, for a touch-up or to resume."""

    at: Pair
    number: int
    of: int


class Notice(Shape):
    """The badge at the top of the monitor."""

    title: str
    hint: str = ""
    tone: Literal["plain", "warning", "danger"] = "plain"
    progress: float = 0.0
    near: Pair | None = None
    """A place on the monitor that shows it."""


class Glow(Shape):
    """Every monitor dim and warm, to light the face."""
