"""What a trigger or a tile can be bound to."""

from typing import Literal, TypeGuard, get_args

from gazectl.actions.output import Keys, RunProgram

Mode = Literal["point", "read", "type", "watch"]
AimedCommand = Literal["left_click", "right_click", "middle_click", "double_click", "drag", "select", "hover"]
CommandName = Literal[
    AimedCommand,
    Mode,
    "copy",
    "paste",
    "undo",
    "back",
    "enter",
    "esc",
    "zoom_in",
    "zoom_out",
    "scroll_up",
    "scroll_down",
    "scroll_left",
    "scroll_right",
    "keyboard",
    "talk",
    "palette",
    "next_screen",
    "pause",
    "touch_up",
    "attention",
    "settings",
    "calibrate",
    "nothing",
]
Command = CommandName | Keys | RunProgram

_LABELS = {
    "left_click": "Click",
    "read": "Read and scroll",
    "esc": "Esc",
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
