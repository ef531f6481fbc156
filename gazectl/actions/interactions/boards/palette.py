"""The palette's boards, from which one trigger is enough for everything."""

from gazectl.actions.action import Choose
from gazectl.actions.commands import CommandName
from gazectl.actions.interaction import Do
from gazectl.actions.interactions.boards.board import Board, Tile, board_tile, command_tiles, paged
from gazectl.actions.interactions.workspace import Workspace
from gazectl.actions.settings import POINTINGS


def palette(workspace: Workspace) -> Board:
    if workspace.context.settings.want != "everything":
        other: CommandName = "watch" if workspace.mode == "read" else "read"
        return Board(
            "Palette", command_tiles(other, "zoom_in", "zoom_out", "back", "pause", "attention", "calibrate", "talk")
        )
    mode: CommandName = "read" if workspace.mode == "point" else "point"
    tiles = (
        *command_tiles("left_click", "keyboard", "talk", mode),
        board_tile("clicks", "Other clicks", _clicks),
        board_tile("edit", "Edit and keys", _edit),
        *command_tiles("pause"),
        board_tile("more", "More", _more),  # On the left, where the eyes are as it opens, so it must be harmless.
    )
    return Board("Palette", tiles)


def trial(workspace: Workspace) -> Board:
    keep = Tile("keep", "Keep the new settings", Do("keep_settings"))
    return Board("New settings", (keep, Tile("revert", "Go back to the old", Do("undo_settings"))))


def _clicks(workspace: Workspace) -> Board:
    return Board("Other clicks", command_tiles("double_click", "right_click", "drag"))


def _edit(workspace: Workspace) -> Board:
    tiles = command_tiles("select", "copy", "paste", "undo", "enter", "esc", "hover", "middle_click")
    return Board("Edit and keys", tiles)


def _more(workspace: Workspace) -> Board:
    context = workspace.context
    tiles = (
        *command_tiles("type", "watch", "attention"),
        board_tile("view", "Zoom and scroll", _view),
        board_tile("set_up", "Set-up", _set_up),
        *(command_tiles("next_screen") if len(context.screens.all) > 1 else ()),
        *([board_tile("own0", "My tiles", _own)] if context.settings.tiles else []),
    )
    return Board("More", tiles)


def _view(workspace: Workspace) -> Board:
    tiles = command_tiles(
        "zoom_in", "scroll_up", "zoom_out", "scroll_right", "read", "scroll_down", "back", "scroll_left"
    )
    return Board("Zoom and scroll", tiles)


def _set_up(workspace: Workspace) -> Board:
    armed = workspace.context.settings.dwell_stays_armed
    dwell = Tile("dwell", "Dwell: ask first" if armed else "Dwell: always on", Choose("dwell_stays_armed", not armed))
    tiles = (
        *command_tiles("touch_up", "settings", "calibrate"),
        board_tile("pointing", "Way to point", _pointing),
        dwell,
    )
    return Board("Set-up", tiles)


def _pointing(workspace: Workspace) -> Board:
    ways = (way for way in POINTINGS if workspace.context.has_gaze or way in ("head", "joystick"))
    return Board("Way to point", tuple(Tile(way, POINTINGS[way], Choose("pointing", way)) for way in ways))


def _own(workspace: Workspace) -> Board:
    own = workspace.context.settings.tiles
    return paged("own", "My tiles", [Tile(f"own:{label}", label, Do(command)) for label, command in own.items()])
