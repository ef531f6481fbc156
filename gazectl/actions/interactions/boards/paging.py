"""Cuts a board into pages that fit, and gives each its way back."""

from dataclasses import replace

from gazectl.actions.interaction import Do
from gazectl.actions.interactions.boards.board import BACK, Board, BoardPage, Tile
from gazectl.common.i18n import _


def board_of(page: BoardPage, room: int) -> Board:
    """With as many tiles as there is room for, each of which remembers the way back."""
    board = page.maker()
    tiles = [_linked(tile, page) for tile in board.tiles[page.start :]]
    if board.places:
        return replace(board, tiles=tuple(tiles))
    is_first = board.is_first and not page.before
    if len(tiles) > (room := room + is_first - len(board.pinned)):
        rest = BoardPage(page.maker, page, page.start + room - 1, page.number + 1)
        tiles[room - 1 :] = [Tile("more", _("More…"), rest, icon="ellipsis")]
    tiles += board.pinned
    if page.before:
        tiles.append(Tile(BACK, _("Previous board"), page.before, icon="corner-up-left"))
    elif not is_first:
        tiles.append(Tile("palette", _("Palette…"), Do("palette"), icon="grid-3x3"))
    title = board.title if page.number == 1 else _("{title}, page {number}", title=board.title, number=page.number)
    return replace(board, title=title, tiles=tuple(tiles))


def _linked(tile: Tile, page: BoardPage) -> Tile:
    return replace(tile, pick=replace(tile.pick, before=page)) if isinstance(tile.pick, BoardPage) else tile
