"""What a trigger or a tile can be bound to. Each command is declared here, once, with its label and its icon."""

from typing import Literal, TypeGuard, get_args

from gazectl.actions.messages.output import ChangeWindow, DesktopAction, Keys, Media, RunProgram, Scroll, Shortcut
from gazectl.common.i18n import N_, _
from gazectl.common.values import Value

Mode = Literal["point", "read", "type", "watch"]
AimedCommand = Literal[
    "left_click", "right_click", "middle_click", "double_click", "ctrl_click", "shift_click", "drag", "select", "hover"
]
Command = str | Keys | RunProgram
"""A name among `COMMANDS`, or one of the user's own."""


class CommandKind(Value):
    """One with neither an action nor a board is known to the dispatcher or the gate by its name."""

    label: str
    """In English: `label_of` translates it."""
    icon: str
    """Its name in the Lucide set."""
    action: DesktopAction | None = None
    """A `Scroll` gives only the direction of a page turn."""
    board: str = ""
    """`module:function` under `interactions/boards/`, which makes it. Boards import this table, so it is named."""
    tiles: str = ""
    """For a board of other commands: their names, the most needed first."""
    stays: bool = False
    """It is often wanted several times over, so its board stays open."""
    is_grave: bool = False
    """It is hard to take back, so its tile waits until a wrong aim could have been put right."""


COMMAND_GROUPS: dict[str, dict[str, CommandKind]] = {
    N_("A click"): {
        "left_click": CommandKind(N_("Click"), "mouse-pointer-click"),
        "right_click": CommandKind(N_("Right click"), "square-menu"),
        "middle_click": CommandKind(N_("Middle click"), "circle-dot"),
        "double_click": CommandKind(N_("Double click"), "mouse"),
        "ctrl_click": CommandKind(N_("Ctrl click"), "copy-plus"),
        "shift_click": CommandKind(N_("Shift click"), "arrow-big-up"),
        "drag": CommandKind(N_("Drag"), "move"),
        "select": CommandKind(N_("Select text"), "highlighter"),
        "hover": CommandKind(N_("Hover"), "mouse-pointer-2"),
    },
    N_("A board"): {
        "palette": CommandKind(N_("Palette"), "grid-3x3", board="palette:palette"),
        "keyboard": CommandKind(N_("Keyboard"), "keyboard"),
        "talk": CommandKind(N_("Talk"), "message-circle"),
        "media": CommandKind(
            N_("Media"),
            "clapperboard",
            tiles="skip_back volume_up skip_forward play_pause full_screen volume_down mute",
        ),
        "windows": CommandKind(N_("Windows"), "layers", board="programs:windows"),
        "programs": CommandKind(N_("Programs"), "layout-grid", board="programs:programs"),
        "program": CommandKind(N_("This program"), "app-window", board="front_program:front_program"),
        "menus": CommandKind(N_("Menus"), "menu", board="menus:menu_bar"),
        "hold_keys": CommandKind(N_("Hold keys"), "gamepad-2"),
        "browser": CommandKind(
            N_("Browser"),
            "globe",
            tiles="previous_tab address next_tab forward close_tab find new_tab zoom_out zoom_in page_down back",
        ),
        "keys": CommandKind(
            N_("Keys"),
            "command",
            tiles="arrow_left arrow_up arrow_right enter page_down arrow_down esc page_up tab space hold_keys",
        ),
        "clicks": CommandKind(
            N_("Clicks"),
            "pointer",
            tiles="left_click double_click right_click hover drag select middle_click ctrl_click shift_click",
        ),
        "edit": CommandKind(N_("Edit"), "pencil", tiles="select copy paste enter undo esc save cut select_all redo"),
        "settings": CommandKind(N_("Settings"), "settings", board="settings:settings"),
    },
    N_("A shortcut"): {
        "copy": CommandKind(N_("Copy"), "copy", Shortcut("copy")),
        "paste": CommandKind(N_("Paste"), "clipboard-paste", Shortcut("paste")),
        "undo": CommandKind(N_("Undo"), "undo-2", Shortcut("undo")),
        "redo": CommandKind(N_("Redo"), "redo-2", Shortcut("redo")),
        "cut": CommandKind(N_("Cut"), "scissors", Shortcut("cut")),
        "save": CommandKind(N_("Save"), "save", Shortcut("save")),
        "select_all": CommandKind(N_("Select all"), "square-dashed", Shortcut("select_all")),
        "zoom_in": CommandKind(N_("Zoom in"), "zoom-in", Shortcut("zoom_in"), stays=True),
        "zoom_out": CommandKind(N_("Zoom out"), "zoom-out", Shortcut("zoom_out"), stays=True),
        "back": CommandKind(N_("Go back"), "arrow-left", Shortcut("back")),
        "forward": CommandKind(N_("Go forward"), "arrow-right", Shortcut("forward")),
        "new_tab": CommandKind(N_("New tab"), "square-plus", Shortcut("new_tab")),
        "close_tab": CommandKind(N_("Close tab"), "square-x", Shortcut("close_tab"), is_grave=True),
        "next_tab": CommandKind(N_("Next tab"), "chevrons-right", Shortcut("next_tab")),
        "previous_tab": CommandKind(N_("Previous tab"), "chevrons-left", Shortcut("previous_tab")),
        "address": CommandKind(N_("Address bar"), "link", Shortcut("address")),
        "find": CommandKind(N_("Find on page"), "search", Shortcut("find")),
    },
    N_("A key or a scroll"): {
        "enter": CommandKind(N_("Enter"), "corner-down-left", Keys(("enter",))),
        "esc": CommandKind(N_("Esc"), "circle-x", Keys(("esc",))),
        "tab": CommandKind(N_("Tab key"), "arrow-right-to-line", Keys(("tab",)), stays=True),
        "space": CommandKind(N_("Space"), "space", Keys(("space",))),
        "page_up": CommandKind(N_("Page up"), "arrow-up-to-line", Keys(("page_up",))),
        "page_down": CommandKind(N_("Page down"), "arrow-down-to-line", Keys(("page_down",))),
        "arrow_up": CommandKind(N_("Arrow up"), "square-arrow-up", Keys(("up",)), stays=True),
        "arrow_down": CommandKind(N_("Arrow down"), "square-arrow-down", Keys(("down",)), stays=True),
        "arrow_left": CommandKind(N_("Arrow left"), "square-arrow-left", Keys(("left",)), stays=True),
        "arrow_right": CommandKind(N_("Arrow right"), "square-arrow-right", Keys(("right",)), stays=True),
        "scroll_up": CommandKind(N_("Scroll up"), "chevron-up", Scroll(0.0, -1.0)),
        "scroll_down": CommandKind(N_("Scroll down"), "chevron-down", Scroll(0.0, 1.0)),
        "scroll_left": CommandKind(N_("Scroll left"), "chevron-left", Scroll(-1.0, 0.0)),
        "scroll_right": CommandKind(N_("Scroll right"), "chevron-right", Scroll(1.0, 0.0)),
    },
    N_("Media or a window"): {
        "play_pause": CommandKind(N_("Play or pause"), "play", Media("play_pause")),
        "volume_up": CommandKind(N_("Volume up"), "volume-2", Media("volume_up"), stays=True),
        "volume_down": CommandKind(N_("Volume down"), "volume-1", Media("volume_down"), stays=True),
        "mute": CommandKind(N_("Mute"), "volume-x", Media("mute")),
        "skip_forward": CommandKind(N_("Skip ahead"), "fast-forward", Media("skip_forward"), stays=True),
        "skip_back": CommandKind(N_("Rewind"), "rewind", Media("skip_back"), stays=True),
        "full_screen": CommandKind(N_("Full screen"), "fullscreen", Media("full_screen")),
        "close_window": CommandKind(N_("Close window"), "x", ChangeWindow("close_window"), is_grave=True),
        "maximise_window": CommandKind(N_("Maximise window"), "maximize-2", ChangeWindow("maximise_window")),
    },
    N_("A mode, pause or help"): {
        "point": CommandKind(N_("Point"), "crosshair"),
        "read": CommandKind(N_("Read and scroll"), "book-open"),
        "type": CommandKind(N_("Type"), "text-cursor-input"),
        "watch": CommandKind(N_("Watch"), "tv"),
        "pause": CommandKind(N_("Pause gazectl"), "eye-closed", is_grave=True),
        "attention": CommandKind(N_("Call for attention"), "bell-ring", is_grave=True),
        "touch_up": CommandKind(N_("Touch up the gaze"), "locate-fixed"),
        "calibrate": CommandKind(N_("Calibrate"), "scan-eye", is_grave=True),
        "next_screen": CommandKind(N_("Next screen"), "monitor"),
    },
}
"""For choosing one by eye."""
COMMANDS = {"nothing": CommandKind(N_("Nothing"), "ban")} | {
    name: kind for group in COMMAND_GROUPS.values() for name, kind in group.items()
}


def is_aimed(command: object) -> TypeGuard[AimedCommand]:
    return command in get_args(AimedCommand)


def is_mode(command: object) -> TypeGuard[Mode]:
    return command in get_args(Mode)


def label_of(command: Command) -> str:
    if isinstance(command, Keys):
        return "+".join(command.keys)
    if isinstance(command, RunProgram):
        return _("Run {program}", program=command.argv[0])
    return _(COMMANDS[command].label)
