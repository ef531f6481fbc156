"""What the mapper asks of the desktop."""

import dataclasses
from typing import Literal

from gazectl.common.values import Value

Button = Literal["left", "right", "middle"]
BrowserShortcut = Literal["back", "forward", "new_tab", "close_tab", "next_tab", "previous_tab", "address", "find"]
ShortcutName = Literal[
    "copy",
    "cut",
    "paste",
    "terminal_paste",
    "undo",
    "redo",
    "save",
    "select_all",
    "zoom_in",
    "zoom_out",
    BrowserShortcut,
]
WindowRequest = Literal["close_window", "maximise_window"]
MediaRequest = Literal["play_pause", "volume_up", "volume_down", "mute", "skip_forward", "skip_back", "full_screen"]
Feature = Literal["list_windows", "list_programs", WindowRequest, MediaRequest]
"""What some desktops lack."""
SoundName = Literal["hold", "click", "cancel", "open", "step", "pause", "resume", "lost", "warning", "attention"]
SystemRequest = Literal["pause_media", "dim", "display_off", "display_on", "lock", "suspend"]
FieldHandle = tuple[str, str]
"""From `Field.handle`. Input that carries one is dropped unless that field has the keyboard."""

MODIFIERS = ("ctrl", "shift", "alt", "cmd")
NAMED_KEYS = (
    *("enter", "esc", "space", "tab", "backspace", "delete", "home", "end", "page_up", "page_down"),
    *("left", "right", "up", "down", "media_play_pause", "media_volume_up", "media_volume_down", "media_volume_mute"),
    *(f"f{number}" for number in range(1, 21)),
)


class Move(Value):
    """To a place on the whole desktop, in device pixels, which may be negative."""

    x: int
    y: int


class Press(Value):
    button: Button = "left"


class Release(Value):
    button: Button = "left"


class Click(Value):
    """Wherever the pointer is."""

    button: Button = "left"
    count: int = 1
    shift: bool = False
    """Hold Shift meanwhile, which extends a selection."""
    ctrl: bool = False
    """Hold Ctrl, or a Mac's Command, which adds to one."""


class Scroll(Value):
    """In wheel notches, mostly fractions of one. Positive shows what lies to the right and further down."""

    dx: float
    dy: float


class Keys(Value):
    """Press these in order, then let go in reverse. Each is one character or among MODIFIERS and NAMED_KEYS."""

    keys: tuple[str, ...]
    field: FieldHandle | None = dataclasses.field(default=None, compare=False, repr=False)


class HoldKeys(Value):
    """These are down, and no others. They come up by themselves unless this is repeated several times a second."""

    keys: tuple[str, ...]


class Shortcut(Value):
    """A chord that differs between platforms."""

    name: ShortcutName
    field: FieldHandle | None = dataclasses.field(default=None, compare=False, repr=False)


class TypeText(Value):
    """Any Unicode text, whatever the keyboard's layout. A line break is Enter."""

    text: str = dataclasses.field(repr=False)
    field: FieldHandle | None = dataclasses.field(default=None, compare=False, repr=False)


class SwitchWindow(Value):
    handle: str
    """From `ListWindows`."""


class ChangeWindow(Value):
    """The active one. Maximising a maximised window restores it."""

    request: WindowRequest


class Media(Value):
    request: MediaRequest


class StartProgram(Value):
    handle: str
    """From `ListPrograms`."""


class RunProgram(Value):
    """Start a program, without a shell and without waiting for it."""

    argv: tuple[str, ...]


class Sound(Value):
    name: SoundName


class System(Value):
    """`display_on` undoes both `dim` and `display_off`."""

    request: SystemRequest


InputAction = Move | Press | Release | Click | Scroll | Keys | HoldKeys | Shortcut | TypeText
DesktopAction = InputAction | SwitchWindow | ChangeWindow | Media | StartProgram | RunProgram | Sound | System
