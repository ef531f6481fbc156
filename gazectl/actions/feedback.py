"""Everything that the windows and the tray show about the mapper. Places are device pixels on the whole desktop."""

from dataclasses import dataclass
from typing import Literal

from gazectl.actions.commands import Mode
from gazectl.actions.settings import Pointing
from gazectl.common.geometry import Pair, Rect
from gazectl.vision.face import Face

Sight = Literal["face", "no_face", "too_dark", "no_camera"]
Control = Literal["active", "resting", "paused", "mouse"]
"""`mouse`: someone is using the real one."""
Alertness = Literal["awake", "drowsy", "asleep", "away"]


@dataclass(frozen=True, slots=True)
class Zoom:
    source: Rect
    """The part of the desktop that is shown; it may reach past a monitor's edge."""
    view: Rect
    """Where it is shown."""
    picture: int
    """Changes whenever the screen should be captured anew."""
    ready: bool = False
    """It magnifies no further."""

    def shown_at(self, point: Pair) -> Pair:
        return self.view.at(self.source.fractions(point))

    def behind(self, point: Pair) -> Pair:
        return self.source.at(self.view.fractions(point))


@dataclass(frozen=True, slots=True)
class Nudge:
    """Four arrows, each of which moves the frozen pointer while it is looked at."""

    centre: Pair
    reach_px: float


@dataclass(frozen=True, slots=True)
class Tile:
    name: str
    label: str
    rect: Rect


@dataclass(frozen=True, slots=True)
class Palette:
    tiles: tuple[Tile, ...]
    centre: Rect
    """A place to rest the eyes."""
    focus: str | None = None
    """The name of the tile that a trigger would pick."""
    scanning: bool = False


@dataclass(frozen=True, slots=True)
class Dot:
    """To be followed, for a touch-up or to resume."""

    at: Pair
    number: int
    of: int


@dataclass(frozen=True, slots=True)
class Countdown:
    action: str
    """A field of AutoOff."""
    left_s: int


@dataclass(frozen=True, slots=True)
class Feedback:
    control: Control = "active"
    sight: Sight = "no_face"
    alertness: Alertness = "awake"
    mode: Mode = "point"
    mode_is_new: bool = False
    pointing: Pointing = "gaze"
    watch_only: bool = False
    pointer: Pair | None = None
    mark: Pair | None = None
    """Where to draw the gaze mark and the progress around it."""
    hold: float = 0.0
    """How far a held blink has come, 0 to 1."""
    dwell: float = 0.0
    armed: str | None = None
    """What the next trigger will do, in words, unless it is the usual click."""
    anchor: Pair | None = None
    """The first end of a drag or selection."""
    button_held: bool = False
    nudge: Nudge | None = None
    scrolling: Pair = (0.0, 0.0)
    """Notches a second."""
    zoom: Zoom | None = None
    palette: Palette | None = None
    dot: Dot | None = None
    knock: float = 0.0
    """How much of the knock has been seen, 0 to 1."""
    knock_by: tuple[str, ...] = ("blinks", "looks")
    countdown: Countdown | None = None
    trial_s: int | None = None
    """Seconds until new settings are undone, unless they are confirmed."""
    calling: bool = False
    """The attention call is sounding."""
    glow: bool = False
    """Light the face with a dim warm screen."""
    face: Face | None = None
    shut_below: float = 0.5
    """The openness at which this person's eyes count as shut."""
    open_above: float = 0.65
