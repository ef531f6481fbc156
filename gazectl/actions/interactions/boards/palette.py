"""The palette, from which one trigger is enough for everything."""

from gazectl.actions.commands import CommandName, label_of
from gazectl.actions.interaction import Do
from gazectl.actions.interactions.boards import everyday, programs, settings
from gazectl.actions.interactions.boards.board import Board, Maker, Tile, board_tile, command_tiles
from gazectl.actions.interactions.workspace import Workspace


def palette(workspace: Workspace) -> Board:
    """Nothing that is hard to undo lies beside the left edge, from which the eyes come."""
    context = workspace.context
    if context.settings.want != "everything":
        return _for_scrolling(workspace)
    clicks = [board_tile("clicks", "Clicks", everyday.clicks)]
    clicks[:0] = () if _clicks_unarmed(workspace) else command_tiles("left_click")
    tiles = (
        *_boards(workspace, "media"),
        *command_tiles("back", "keyboard", "talk", "pause"),
        *_boards(workspace, "windows"),
        clicks[0],
        *_boards(workspace, "browser"),
        *command_tiles("read" if workspace.mode == "point" else "point", "attention"),
        *_boards(workspace, "programs"),
        *clicks[1:],
        *([board_tile("own", "My tiles", _own)] if context.settings.tiles else []),
        *_boards(workspace, "keys"),
        board_tile("edit", "Edit", everyday.edit),
        *_boards(workspace, "settings"),
        board_tile("view", "Zoom and scroll", everyday.view),
        board_tile("modes", "Modes", everyday.modes),
        *(command_tiles("touch_up") if context.has_gaze else ()),
        *command_tiles("calibrate"),
        *(command_tiles("next_screen") if len(context.screens.all) > 1 else ()),
    )
    return Board("Palette", tiles, is_first=True)


def trial(workspace: Workspace) -> Board:
    keep = Tile("keep", "Keep the new settings", Do("keep_settings"), icon="keep")
    revert = Tile("revert", "Use the old settings", Do("undo_settings"), icon="revert")
    return Board("New settings", (keep, revert), is_first=True)


COMMAND_BOARDS: dict[str, Maker] = {
    "palette": palette,
    "media": everyday.media,
    "browser": everyday.browser,
    "keys": everyday.keys,
    "windows": programs.windows,
    "programs": programs.programs,
    "settings": settings.settings,
}


def _for_scrolling(workspace: Workspace) -> Board:
    tiles = (
        *_boards(workspace, "media"),
        *command_tiles("back", "watch" if workspace.mode == "read" else "read", "talk", "pause", "attention"),
        board_tile("view", "Zoom and scroll", everyday.view),
        board_tile("set_up", "Set-up", _set_up),
    )
    return Board("Palette", tiles, is_first=True)


def _set_up(workspace: Workspace) -> Board:
    return Board("Set-up", (*_boards(workspace, "settings"), *command_tiles("calibrate")))


def _boards(workspace: Workspace, name: CommandName) -> list[Tile]:
    """The tile that leads there, unless this desktop would leave the board empty."""
    board = COMMAND_BOARDS[name](workspace)
    return [board_tile(name, label_of(name), COMMAND_BOARDS[name])] if board.tiles or board.awaits else []


def _clicks_unarmed(workspace: Workspace) -> bool:
    """Whether this user can click without asking the palette first."""
    context = workspace.context
    clicking = {trigger for trigger, command in context.bindings.items() if command == "left_click"} - {"press"}
    return bool(clicking if context.always_dwells else clicking - {"dwell"})


def _own(workspace: Workspace) -> Board:
    own = workspace.context.settings.tiles.items()
    return Board("My tiles", tuple(Tile(f"own:{label}", label, Do(command), icon="own") for label, command in own))
