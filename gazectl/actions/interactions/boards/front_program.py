"""The board for the program in front. Its tiles come from the files in `settings/boards/` and the carer's own."""

from functools import partial

from gazectl.actions.config.commands import COMMANDS
from gazectl.actions.interaction import Do
from gazectl.actions.interactions.boards.board import Board, Listing, Tile, board_for, board_tile, command_tiles
from gazectl.actions.interactions.boards.menus import menu_bar
from gazectl.actions.interactions.boards.programs import WAITING
from gazectl.actions.interactions.situation import Situation
from gazectl.actions.messages.queries import FindProgram, ProgramFound, ProgramTile
from gazectl.common.i18n import N_, _

TITLE, WORD = N_("This program"), N_("The selected word")


def front_program(situation: Situation) -> Board:
    if not situation.context.answers_queries:
        return _board(situation, ProgramFound(""))
    return Board(_(TITLE), (), _(WAITING), awaits=Listing(FindProgram(), partial(_board, situation)))


def _board(situation: Situation, found: ProgramFound) -> Board:
    """A program that cannot be told is most likely a browser."""
    menus = board_tile("menus", _("Menus"), partial(menu_bar, situation), COMMANDS["menus"].icon)
    if not found.name:
        return Board(_(TITLE), (*board_for(COMMANDS["browser"], situation).tiles, menus))
    own = tuple(map(_tile, found.tiles)) or command_tiles("save", "undo", "find", "esc", "enter", "hold_keys")
    return Board(_(TITLE), (*own[:1], menus, *own[1:]), found.problem or found.name)


def for_a_word() -> Board:
    """A word has just been selected."""
    return Board(_(WORD), (), _(WAITING), awaits=Listing(FindProgram(), _word_board))


def _word_board(found: ProgramFound) -> Board:
    own = (_tile(tile) for tile in found.tiles if tile.for_words)
    return Board(_(WORD), (*own, *command_tiles("copy", "cut", "paste", "keyboard")))


def _tile(tile: ProgramTile) -> Tile:
    command = tile.command
    name, icon = (command, COMMANDS[command].icon) if isinstance(command, str) else (f"own:{tile.label}", "")
    return Tile(name, tile.label, Do(command), icon=tile.icon or icon, stays=tile.stays)
