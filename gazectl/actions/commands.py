"""What a trigger or a tile can be bound to."""

from typing import Literal, TypeGuard, get_args

from gazectl.actions.output import Keys, MediaRequest, RunProgram, ShortcutName, WindowRequest

Mode = Literal["point", "read", "type", "watch"]
AimedCommand = Literal["left_click", "right_click", "middle_click", "double_click", "drag", "select", "hover"]
KeyCommand = Literal[
    "enter", "esc", "tab", "space", "page_up", "page_down", "arrow_up", "arrow_down", "arrow_left", "arrow_right"
]
ScrollCommand = Literal["scroll_up", "scroll_down", "scroll_left", "scroll_right"]
BoardCommand = Literal["palette", "keyboard", "talk", "media", "windows", "programs", "browser", "keys", "settings"]
OwnCommand = Literal["pause", "attention", "touch_up", "calibrate", "next_screen"]
CommandName = Literal[
    AimedCommand,
    Mode,
    ShortcutName,
    KeyCommand,
    ScrollCommand,
    MediaRequest,
    WindowRequest,
    BoardCommand,
    OwnCommand,
    "nothing",
]
Command = CommandName | Keys | RunProgram

COMMAND_GROUPS: dict[str, tuple[CommandName, ...]] = {
    "A click": get_args(AimedCommand),
    "A board": get_args(BoardCommand),
    "A shortcut": get_args(ShortcutName),
    "A key or a scroll": (*get_args(KeyCommand), *get_args(ScrollCommand)),
    "Media or a window": (*get_args(MediaRequest), *get_args(WindowRequest)),
    "A mode, pause or help": (*get_args(Mode), *get_args(OwnCommand)),
}
"""For choosing one by eye."""

_LABELS = {
    "left_click": "Click",
    "select": "Select text",
    "read": "Read and scroll",
    "back": "Go back",
    "forward": "Go forward",
    "address": "Address bar",
    "find": "Find on page",
    "tab": "Tab key",
    "play_pause": "Play or pause",
    "skip_back": "Rewind",
    "skip_forward": "Skip ahead",
    "pause": "Pause gazectl",
    "touch_up": "Touch up the gaze",
    "attention": "Call for attention",
}


def is_aimed(command: object) -> TypeGuard[AimedCommand]:
    return command in get_args(AimedCommand)


def is_mode(command: object) -> TypeGuard[Mode]:
    return command in get_args(Mode)


def label_of(command: Command) -> str:
    if isinstance(command, Keys):
        return "+".join(command.keys)
    if isinstance(command, RunProgram):
        return f"Run {command.argv[0]}"
    return _LABELS.get(command, command.replace("_", " ").capitalize())
