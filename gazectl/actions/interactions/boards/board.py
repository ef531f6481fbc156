"""A board as data: its title, its tiles, and where they lie."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from gazectl.actions.action import Choose
from gazectl.actions.commands import CommandName, label_of
from gazectl.actions.interaction import Do
from gazectl.actions.interactions.workspace import Workspace
from gazectl.common.geometry import Rect

CELLS = ((0, 0), (1, 0), (2, 0), (2, 1), (2, 2), (1, 2), (0, 2), (0, 1))
"""Around the middle, clockwise, which is also the order of scanning."""
MIDDLE = Rect(1 / 3, 1 / 3, 1 / 3, 1 / 3)

Maker = Callable[[Workspace], "Board"]


@dataclass(frozen=True, slots=True)
class Tile:
    name: str
    label: str
    pick: Do | Choose | Maker
    """Something to do, a setting to change, or another board to turn to."""
    detail: str = ""
    icon: str = ""
    stays: bool = False
    """The board stays open after this pick, as for the volume."""


@dataclass(frozen=True, slots=True)
class Board:
    title: str
    tiles: tuple[Tile, ...]

    def layout(self, screen: Rect) -> dict[str, Rect]:
        """A few tiles lie straight above, below and beside the middle."""
        cells = CELLS if len(self.tiles) > 4 else CELLS[1::2] if len(self.tiles) > 2 else CELLS[3::4]
        return {
            tile.name: screen.part(Rect(column / 3, row / 3, 1 / 3, 1 / 3))
            for tile, (column, row) in zip(self.tiles, cells, strict=False)
        }


def command_tiles(*names: CommandName) -> tuple[Tile, ...]:
    return tuple(Tile(name, label_of(name), Do(name), icon=name) for name in names)


def board_tile(name: str, label: str, maker: Maker) -> Tile:
    return Tile(name, f"{label}…", maker, icon=name)


def paged(name: str, title: str, tiles: Sequence[Tile], start: int = 0) -> Board:
    """As many as fit, and a tile that leads to the rest."""
    end = start + len(CELLS) - 1
    more = [board_tile(f"{name}{end}", "More", lambda _: paged(name, title, tiles, end))] if tiles[end:] else []
    return Board(title, (*tiles[start:end], *more))
