"""The palette, from which one trigger is enough for everything."""

from functools import partial

from gazectl.actions.config.commands import COMMANDS, CommandKind
from gazectl.actions.interaction import Do
from gazectl.actions.interactions.boards.board import Board, Tile, board_for, board_tile, command_tiles
from gazectl.actions.interactions.situation import Situation
from gazectl.common.geometry import Rect
from gazectl.common.i18n import N_, _

CARD_READ, CARD_S = "card_read", 60.0
TILES = COMMANDS | {
    "view": CommandKind(
        N_("Zoom and scroll"), "scan-search", tiles="scroll_left scroll_up scroll_right zoom_in zoom_out scroll_down"
    ),
    "modes": CommandKind(N_("Modes"), "shapes", tiles="point read watch type"),
    "set_up": CommandKind(N_("Set-up"), "wrench", board="palette:set_up"),
    "own": CommandKind(N_("My tiles"), "star", board="palette:own_tiles"),
    "card": CommandKind(N_("My card"), "id-card", board="palette:card"),
}
"""With the boards that no trigger can be bound to."""


def palette(situation: Situation) -> Board:
    """Nothing that is hard to undo lies beside the left edge, from which the eyes come."""
    context, mode = situation.context, situation.mode
    if context.settings.want != "everything":
        names = "media", "back", "watch" if mode == "read" else "read", "talk", "pause", "attention", "view", "set_up"
        return Board(_("Palette"), _tiles(situation, *names), is_first=True)
    tiles = _tiles(
        situation,
        *("media", "back", "keyboard", "talk", "pause", "windows"),
        *("clicks" if _clicks_unarmed(situation) else "left_click", "program", "read" if mode == "point" else "point"),
        *("attention", "programs", "clicks", "own", "keys", "edit", "settings", "browser", "view", "modes", "card"),
        *("touch_up",) * context.has_gaze + ("calibrate",) + ("next_screen",) * (len(context.screens.all) > 1),
    )
    return Board(_("Palette"), tiles, is_first=True)


def trial() -> Board:
    keep = Tile("keep", _("Keep the new settings"), Do("keep_settings"), icon="check")
    revert = Tile("revert", _("Use the old settings"), Do("undo_settings"), icon="history")
    return Board(_("New settings"), (keep, revert), is_first=True)


def set_up(situation: Situation) -> Board:
    return Board(_("Set-up"), _tiles(situation, "settings", "card", "calibrate"))


def own_tiles(situation: Situation) -> Board:
    own = situation.context.settings.tiles.items()
    return Board(_("My tiles"), tuple(Tile(f"own:{label}", label, Do(command), icon="star") for label, command in own))


def card(situation: Situation) -> Board:
    """It only leaves room: the daemon has the card drawn there."""
    tiles = Tile("palette", _("Palette…"), Do("palette"), icon="grid-3x3"), Tile(CARD_READ, _("Close"), list, icon="x")
    places = tuple(Rect(0, row / 3, 0.18, 1 / 3) for row in (1, 2))
    return Board(_("My card"), tiles, places=places, middle=Rect(0.18, 0, 0.82, 1), lasts_s=CARD_S)


def _tiles(situation: Situation, *names: str) -> tuple[Tile, ...]:
    """None leads to a board that would be empty."""
    tiles: list[Tile] = []
    for name, kind in {name: TILES[name] for name in names}.items():
        if not (kind.board or kind.tiles):
            tiles += command_tiles(name)
        elif (board := board_for(kind, situation)).tiles or board.awaits:
            tiles.append(board_tile(name, _(kind.label), partial(board_for, kind, situation), kind.icon))
    return tuple(tiles)


def _clicks_unarmed(situation: Situation) -> bool:
    """Whether this user can click without asking the palette first."""
    context = situation.context
    clicking = {trigger for trigger, command in context.bindings.items() if command == "left_click"} - {"press"}
    return bool(clicking if context.always_dwells else clicking - {"dwell"})
