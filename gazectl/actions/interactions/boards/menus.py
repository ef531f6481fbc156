"""A program's menus and drop-down lists as boards. A pick is a real click on the item, so the program sees a mouse."""

from gazectl.actions.interaction import Do
from gazectl.actions.interactions.boards.board import Board, Listing, Tile
from gazectl.actions.interactions.boards.pickers import GLANCE_WORDS
from gazectl.actions.interactions.boards.programs import WAITING, shortened
from gazectl.actions.interactions.situation import Situation
from gazectl.actions.messages.queries import FindMenu, MenuFound, MenuItem
from gazectl.common.i18n import _


def menu_bar(situation: Situation) -> Board:
    if not situation.context.answers_queries:
        return Board(_("Menus"), ())
    return Board(_("Menus"), (), _(WAITING), awaits=Listing(FindMenu(), _titles))


def _titles(found: MenuFound) -> Board:
    about = "" if found.items else _("This program shows no menu bar")
    return Board(_("Menus"), _tiles(found.items), about, in_order=True)


def opened_menu(items: tuple[MenuItem, ...]) -> Board:
    close = Tile("close_menu", _("Close this menu"), Do("esc"), icon="circle-x")
    return Board(_("Menu"), (*_tiles(items), close), in_order=True, is_first=True)


def _tiles(items: tuple[MenuItem, ...]) -> tuple[Tile, ...]:
    return tuple(_tile(f"item:{number}", item) for number, item in enumerate(items))


def _tile(name: str, item: MenuItem) -> Tile:
    """An ellipsis says that a dialog will ask first, so a mistake costs little, and one dwell is enough for anyone."""
    is_quick = item.name.endswith(("…", "...")) and len(item.name.split()) <= GLANCE_WORDS
    return Tile(name, shortened(item.name), Do(item.control), dwells=1.0 if is_quick else None)
