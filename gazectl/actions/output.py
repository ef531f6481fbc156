"""What the mapper asks of the desktop and of the daemon."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Literal

if TYPE_CHECKING:
    from gazectl.actions.settings import Settings

Button = Literal["left", "right", "middle"]
ShortcutName = Literal["copy", "paste", "undo", "back", "zoom_in", "zoom_out"]
SoundName = Literal["hold", "click", "cancel", "open", "step", "pause", "resume", "lost", "warning", "attention"]
SystemRequest = Literal["keyboard", "pause_media", "dim", "display_off", "display_on", "lock", "suspend"]

MODIFIERS = ("ctrl", "shift", "alt", "cmd")
NAMED_KEYS = (
    *("enter", "esc", "space", "tab", "backspace", "delete", "home", "end", "page_up", "page_down"),
    *("left", "right", "up", "down", "media_play_pause", "media_volume_up", "media_volume_down", "media_volume_mute"),
    *(f"f{number}" for number in range(1, 21)),
)


@dataclass(frozen=True, slots=True)
class Move:
    """To a place on the whole desktop, in device pixels, which may be negative."""

    x: int
    y: int


@dataclass(frozen=True, slots=True)
class Press:
    button: Button = "left"


@dataclass(frozen=True, slots=True)
class Release:
    button: Button = "left"


@dataclass(frozen=True, slots=True)
class Click:
    """Wherever the pointer is."""

    button: Button = "left"
    count: int = 1
    shift: bool = False
    """Hold Shift meanwhile, which extends a selection."""


@dataclass(frozen=True, slots=True)
class Scroll:
    """In wheel notches, mostly fractions of one. Positive shows what lies to the right and further down."""

    dx: float
    dy: float


@dataclass(frozen=True, slots=True)
class Keys:
    """Press these in order, then let go in reverse. Each is one character or among MODIFIERS and NAMED_KEYS."""

    keys: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Shortcut:
    """A chord that differs between platforms."""

    name: ShortcutName


@dataclass(frozen=True, slots=True)
class RunProgram:
    """Start a program, without a shell and without waiting for it."""

    argv: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Sound:
    name: SoundName


@dataclass(frozen=True, slots=True)
class System:
    """`keyboard` shows the on-screen keyboard; `display_on` undoes both `dim` and `display_off`."""

    request: SystemRequest


@dataclass(frozen=True, slots=True)
class Open:
    """For the daemon: the user asked for one of gazectl's own windows."""

    window: Literal["settings", "wizard"]


@dataclass(frozen=True, slots=True)
class Choose:
    """For the daemon: save a setting that the user changed in the palette. The mapper already follows it."""

    key: str
    value: str | bool


@dataclass(frozen=True, slots=True)
class Restore:
    """For the daemon: save these choices again, since newer ones were not confirmed."""

    settings: "Settings"


@dataclass(frozen=True, slots=True)
class Report:
    """For the log and for `--dry-run`, which prints {"t": t, "event": event, **details}."""

    t: float
    event: str
    details: Mapping[str, str | int | float] = field(default_factory=dict)


DesktopAction = Move | Press | Release | Click | Scroll | Keys | Shortcut | RunProgram | Sound | System
Action = DesktopAction | Open | Choose | Restore | Report
