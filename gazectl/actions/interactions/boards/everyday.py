"""The boards whose tiles are all commands. Those that are often wanted several times over leave the board open."""

from gazectl.actions.interactions.boards.board import Board, command_tiles
from gazectl.actions.interactions.situation import Situation
from gazectl.common.i18n import _


def media(situation: Situation) -> Board:
    tiles = (
        *command_tiles("skip_back", "volume_up", "skip_forward", stays=True),
        *command_tiles("play_pause", "full_screen"),
        *command_tiles("volume_down", stays=True),
        *command_tiles("mute"),
    )
    return Board(_("Media"), tuple(tile for tile in tiles if tile.name in situation.context.features))


def browser(situation: Situation) -> Board:
    tiles = command_tiles("previous_tab", "address", "next_tab", "forward", "close_tab", "find", "new_tab")
    more = (*command_tiles("zoom_out", "zoom_in", stays=True), *command_tiles("page_down", "back"))
    return Board(_("Browser"), (*tiles, *more))


def keys(situation: Situation) -> Board:
    tiles = (
        *command_tiles("arrow_left", "arrow_up", "arrow_right", stays=True),
        *command_tiles("enter", "page_down"),
        *command_tiles("arrow_down", stays=True),
        *command_tiles("esc", "page_up"),
        *command_tiles("tab", stays=True),
        *command_tiles("space"),
        *(() if situation.scans else command_tiles("hold_keys")),
    )
    return Board(_("Keys"), tiles)


def clicks(situation: Situation) -> Board:
    tiles = command_tiles("left_click", "double_click", "right_click", "hover", "drag", "select", "middle_click")
    return Board(_("Clicks"), (*tiles, *command_tiles("ctrl_click", "shift_click")))


def edit(situation: Situation) -> Board:
    tiles = command_tiles("select", "copy", "paste", "enter", "undo", "esc", "save", "cut", "select_all", "redo")
    return Board(_("Edit"), tiles)


def view() -> Board:
    zooms = command_tiles("zoom_in", "zoom_out", stays=True)
    left, up, right, down = command_tiles("scroll_left", "scroll_up", "scroll_right", "scroll_down")
    return Board(_("Zoom and scroll"), (left, up, right, *zooms, down))


def modes() -> Board:
    return Board(_("Modes"), command_tiles("point", "read", "watch", "type"))
