"""The first board of someone who scans, with what they need most at the front, and the board that sets the pace."""

from gazectl.actions.action import Choose
from gazectl.actions.interaction import Do
from gazectl.actions.interactions.boards.board import Board, Tile, board_tile, command_tiles
from gazectl.actions.interactions.boards.palette import COMMAND_BOARDS, palette
from gazectl.actions.interactions.workspace import Workspace
from gazectl.actions.settings import SCAN_STEPS_S


def menu(workspace: Workspace) -> Board:
    if workspace.context.settings.want != "everything":
        return palette(workspace)
    tiles = (
        *command_tiles("left_click", "read", "talk", "keyboard", "back", "pause"),
        Tile("pace", "Pace and set-up…", _pace, icon="settings"),
        Tile("all", "Everything else…", palette, icon="palette"),
    )
    return Board("Menu", tiles, in_order=True, is_first=True)


def _pace(workspace: Workspace) -> Board:
    now_s = workspace.context.scan_s
    slower = min((each for each in SCAN_STEPS_S if each > now_s), default=now_s)
    faster = max((each for each in SCAN_STEPS_S if each < now_s), default=now_s)
    tiles = (
        Tile("slower", "Slower", Do(Choose("scan_s", slower)), f"{slower:g} s a step"),
        Tile("faster", "Faster", Do(Choose("scan_s", faster)), f"{faster:g} s a step"),
        board_tile("settings", "Settings", COMMAND_BOARDS["settings"]),
        Tile("calibrate", "Calibrate", Do("calibrate"), "If what you can move has changed", "calibrate"),
    )
    return Board(f"Pace: {now_s:.2g} s a step", tiles)
