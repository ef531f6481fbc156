"""What the mapper asks of the desktop."""

from dataclasses import dataclass
from typing import Literal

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


DesktopAction = Move | Press | Release | Click | Scroll | Keys | Shortcut | RunProgram | Sound | System
