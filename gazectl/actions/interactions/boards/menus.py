"""A program's menus and drop-down lists as boards. A pick is a real click on the item, so the program sees a mouse."""

from gazectl.actions.interaction import Do
from gazectl.actions.interactions.boards.board import Board, Listing, Tile
from gazectl.actions.interactions.boards.programs import WAITING, shortened
from gazectl.actions.interactions.situation import Situation
from gazectl.actions.messages.queries import FindMenu, MenuFound, MenuItem
from gazectl.common.i18n import _


def menu_bar(situation: Situation) -> Board:
    if not situation.context.answers_queries:
        return Board(_("Menus"), ())
    return Board(_("Menus"), (), _(WAITING), awaits=Listing(FindMenu(), _titles))


def _titles(found: MenuFound) -> Board:
    return Board(
        _("Menus"), _tiles(found.items), "" if found.items else _("This program shows no menu bar"), in_order=True
    )


def opened_menu(items: tuple[MenuItem, ...]) -> Board:
    close = Tile("close_menu", _("Close this menu"), Do("esc"), icon="circle-x")
    return Board(_("Menu"), (*_tiles(items), close), in_order=True, is_first=True)


def _tiles(items: tuple[MenuItem, ...]) -> tuple[Tile, ...]:
    return tuple(Tile(f"item:{number}", shortened(item.name), Do(item.control)) for number, item in enumerate(items))
