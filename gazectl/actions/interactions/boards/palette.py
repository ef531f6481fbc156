"""The palette, from which one trigger is enough for everything."""

from functools import partial

from gazectl.actions.config.commands import COMMANDS
from gazectl.actions.interaction import Do
from gazectl.actions.interactions.boards import everyday
from gazectl.actions.interactions.boards.board import Board, Tile, board_tile, command_tiles, maker_of
from gazectl.actions.interactions.situation import Situation
from gazectl.common.geometry import Rect
from gazectl.common.i18n import _

CARD_READ, CARD_S = "card_read", 60.0


def palette(situation: Situation) -> Board:
    """Nothing that is hard to undo lies beside the left edge, from which the eyes come."""
    context = situation.context
    if context.settings.want != "everything":
        return _for_scrolling(situation)
    clicks = _boards(situation, "clicks")
    clicks[:0] = () if _clicks_unarmed(situation) else command_tiles("left_click")
    tiles = (
        *_boards(situation, "media"),
        *command_tiles("back", "keyboard", "talk", "pause"),
        *_boards(situation, "windows"),
        clicks[0],
        *_boards(situation, "program"),
        *command_tiles("read" if situation.mode == "point" else "point", "attention"),
        *_boards(situation, "programs"),
        *clicks[1:],
        *([board_tile("own", _("My tiles"), partial(_own, situation), "star")] if context.settings.tiles else []),
        *_boards(situation, "keys"),
        *_boards(situation, "edit"),
        *_boards(situation, "settings"),
        *_boards(situation, "browser"),
        board_tile("view", _("Zoom and scroll"), everyday.view, "scan-search"),
        board_tile("modes", _("Modes"), everyday.modes, "shapes"),
        _card_tile(),
        *(command_tiles("touch_up") if context.has_gaze else ()),
        *command_tiles("calibrate"),
        *(command_tiles("next_screen") if len(context.screens.all) > 1 else ()),
    )
    return Board(_("Palette"), tiles, is_first=True)


def trial() -> Board:
    keep = Tile("keep", _("Keep the new settings"), Do("keep_settings"), icon="check")
    revert = Tile("revert", _("Use the old settings"), Do("undo_settings"), icon="history")
    return Board(_("New settings"), (keep, revert), is_first=True)


def _for_scrolling(situation: Situation) -> Board:
    tiles = (
        *_boards(situation, "media"),
        *command_tiles("back", "watch" if situation.mode == "read" else "read", "talk", "pause", "attention"),
        board_tile("view", _("Zoom and scroll"), everyday.view, "scan-search"),
        board_tile("set_up", _("Set-up"), partial(_set_up, situation), "wrench"),
    )
    return Board(_("Palette"), tiles, is_first=True)


def _set_up(situation: Situation) -> Board:
    return Board(_("Set-up"), (*_boards(situation, "settings"), _card_tile(), *command_tiles("calibrate")))


def _card_tile() -> Tile:
    """Its board only leaves room: the daemon has the card drawn there."""
    tiles = Tile("palette", _("Palette…"), Do("palette"), icon="grid-3x3"), Tile(CARD_READ, _("Close"), list, icon="x")
    places = tuple(Rect(0, row / 3, 0.18, 1 / 3) for row in (1, 2))
    board = Board(_("My card"), tiles, places=places, middle=Rect(0.18, 0, 0.82, 1), lasts_s=CARD_S)
    return board_tile("card", board.title, lambda: board, "id-card")


def _boards(situation: Situation, name: str) -> list[Tile]:
    """The tile that leads there, unless this desktop would leave the board empty."""
    maker, kind = maker_of(name, situation), COMMANDS[name]
    board = maker and maker()
    return (
        [board_tile(name, _(kind.label), maker, kind.icon)] if maker and board and (board.tiles or board.awaits) else []
    )


def _clicks_unarmed(situation: Situation) -> bool:
    """Whether this user can click without asking the palette first."""
    context = situation.context
    clicking = {trigger for trigger, command in context.bindings.items() if command == "left_click"} - {"press"}
    return bool(clicking if context.always_dwells else clicking - {"dwell"})


def _own(situation: Situation) -> Board:
    own = situation.context.settings.tiles.items()
    return Board(_("My tiles"), tuple(Tile(f"own:{label}", label, Do(command), icon="star") for label, command in own))
