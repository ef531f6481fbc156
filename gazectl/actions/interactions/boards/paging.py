"""Cuts a board into pages that fit, and gives each its way back."""

from dataclasses import dataclass, replace

from gazectl.actions.interaction import Do
from gazectl.actions.interactions.boards.board import Board, Maker, Refusal, Tile, board_tile
from gazectl.actions.interactions.boards.layout import room_of
from gazectl.actions.interactions.workspace import Workspace


@dataclass(frozen=True, slots=True)
class BoardPage:
    """A maker of one page, whose tiles lead to others that remember the way back."""

    maker: Maker
    before: "BoardPage | None" = None
    start: int = 0
    number: int = 1

    def __call__(self, workspace: Workspace) -> Board:
        board = self.maker(workspace)
        is_first = board.is_first and not self.before
        room, left = room_of(workspace) + is_first, board.tiles[self.start :]
        tiles = [self._linked(tile) for tile in left[: room - (len(left) > room)]]
        if len(left) > room:
            rest = BoardPage(self.maker, self, self.start + len(tiles), self.number + 1)
            tiles.append(board_tile("more", "More", rest))
        if not is_first:
            tiles.append(self._way_back())
        title = board.title if self.number == 1 else f"{board.title}, page {self.number}"
        return replace(board, title=title, tiles=tuple(tiles))

    def _linked(self, tile: Tile) -> Tile:
        return tile if isinstance(tile.pick, Do | Refusal) else replace(tile, pick=BoardPage(tile.pick, self))

    def _way_back(self) -> Tile:
        if self.before:
            return Tile("return", "Previous board", self.before, icon="return")
        return Tile("palette", "Palette…", Do("palette"), icon="palette")
