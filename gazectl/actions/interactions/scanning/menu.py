"""The first board of someone who scans, with what they need most at the front, and the board that sets the pace."""

from functools import partial

from gazectl.actions.config.settings import SCAN_STEPS_S
from gazectl.actions.interaction import Do
from gazectl.actions.interactions.boards.board import Board, Tile, board_tile, command_tiles
from gazectl.actions.interactions.boards.palette import palette
from gazectl.actions.interactions.boards.settings import settings
from gazectl.actions.interactions.situation import Situation
from gazectl.actions.messages.action import Choose
from gazectl.common.i18n import _


def menu(situation: Situation) -> Board:
    if situation.context.settings.want != "everything":
        return palette(situation)
    tiles = (
        *command_tiles("left_click", "read", "talk", "keyboard", "back", "pause"),
        board_tile("pace", _("Pace and set-up"), partial(_pace, situation), "gauge"),
        board_tile("all", _("Everything else"), partial(palette, situation), "grid-3x3"),
    )
    return Board(_("Menu"), tiles, in_order=True, is_first=True)


def _pace(situation: Situation) -> Board:
    now_s = situation.context.scan_s
    slower = min((each for each in SCAN_STEPS_S if each > now_s), default=now_s)
    faster = max((each for each in SCAN_STEPS_S if each < now_s), default=now_s)
    tiles = (
        Tile("slower", _("Slower"), Do(Choose("scan_s", slower)), _("{seconds:g} s a step", seconds=slower), "turtle"),
        Tile("faster", _("Faster"), Do(Choose("scan_s", faster)), _("{seconds:g} s a step", seconds=faster), "rabbit"),
        board_tile("settings", _("Settings"), partial(settings, situation), "settings"),
        Tile("calibrate", _("Calibrate"), Do("calibrate"), _("If what you can move has changed"), "scan-eye"),
    )
    return Board(_("Pace: {seconds:.2g} s a step", seconds=now_s), tiles)
