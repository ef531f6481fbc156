"""A board as data. The palette, the keyboard's pages, Talk and the call for help are all made of these."""

import pkgutil
from collections.abc import Callable
from dataclasses import field
from typing import Any, cast, get_args

from gazectl.actions.config.commands import COMMANDS, CommandKind, is_aimed
from gazectl.actions.interaction import Do, Outcome
from gazectl.actions.interactions.situation import Situation
from gazectl.actions.messages.output import Feature
from gazectl.actions.messages.queries import FindMenu, FindProgram, ListPrograms, ListWindows
from gazectl.actions.messages.scene import ShownTile
from gazectl.common.geometry import Rect
from gazectl.common.i18n import _
from gazectl.common.values import Value

BACK = "return"
"""The name of the tile that leaves a board."""
UNLIKELY = 0.25
"""The prior of a tile that is far less often meant than its neighbours."""

Maker = Callable[[], "Board"]
Act = Callable[[], "Outcome | Board"]
"""It does something, and may give a board to show next."""


class BoardPage(Value, private=True):
    """A board to turn to. Paging fills in the rest."""

    maker: Maker
    before: "BoardPage | None" = None
    start: int = 0
    number: int = 1


class Refusal(Value):
    reason: str


class Tile(Value, private=True):
    """Its words may be the user's own, so it has no `repr`. One without a label only keeps a place free."""

    name: str
    label: str
    pick: Do | BoardPage | Refusal | Act
    detail: str = ""
    icon: str = ""
    """Its name in the Lucide set."""
    stays: bool = False
    """Its board stays after this pick, as for the volume or an arrow."""
    speaks: bool = False
    prior: float = 1.0
    """How likely it is to be meant, against any other."""
    picture: str = ""
    """A file's path, in the icon's place."""
    dwells: float | None = None
    """What it takes of anyone, for a tile that is known by its place and needs no reading."""
    leads_on: bool = False
    """Its act only opens something else."""

    @property
    def is_harmless(self) -> bool:
        """Picking it only leads to a further choice."""
        if isinstance(self.pick, Do):
            return is_aimed(self.pick.command) or self.pick.command in ("palette", "keyboard", "talk")
        return self.leads_on or isinstance(self.pick, BoardPage | Refusal)

    @property
    def is_grave(self) -> bool:
        command = self.pick.command if isinstance(self.pick, Do) else None
        return isinstance(command, str) and command in COMMANDS and COMMANDS[command].is_grave

    def shown(self, rect: Rect, lit: bool = False, progress: float = 0.0) -> ShownTile:
        return ShownTile(self.name, self.label, rect, self.detail, self.icon, lit, progress, self.picture)


class Listing(Value):
    """What a board must ask the desktop, and the board that the answer makes."""

    query: ListWindows | ListPrograms | FindMenu | FindProgram
    board: Callable[[Any], "Board"]


class Board(Value, private=True):
    title: str
    tiles: tuple[Tile, ...]
    """The most needed first, since the last go to further pages when there is little room."""
    about: str = ""
    """A line under the title."""
    in_order: bool = False
    """The tiles are a sequence, such as letters or speeds, which must run clockwise."""
    is_first: bool = False
    """No board comes before it, so the way back is to close it."""
    awaits: Listing | None = None
    pinned: tuple[Tile, ...] = ()
    """These follow the others on every page."""
    places: tuple[Rect, ...] = ()
    """For each tile, in fractions of the monitor. Such a board is neither paged nor given a way back."""
    middle: Rect | None = None
    """Where the eyes rest, if not within the ring."""
    loud: str = ""
    """Words to show large, for someone across the room."""
    opens_with: Outcome = field(default_factory=list)
    lasts_s: float | None = None
    """Then it gives way by itself."""


def command_tiles(*names: str) -> tuple[Tile, ...]:
    kinds = ((name, COMMANDS[name]) for name in names)
    return tuple(Tile(name, _(kind.label), Do(name), icon=kind.icon, stays=kind.stays) for name, kind in kinds)


def board_tile(name: str, label: str, maker: Maker, icon: str = "", detail: str = "") -> Tile:
    return Tile(name, f"{label}…", BoardPage(maker), detail, icon)


def board_for(kind: CommandKind, situation: Situation) -> Board:
    """The one that a command opens, without what this desktop or this user cannot do."""
    if kind.board:
        return cast(Board, pkgutil.resolve_name(f"{__package__}.{kind.board}")(situation))
    lacking = set(get_args(Feature)) - situation.context.features | ({"hold_keys"} if situation.scans else set())
    return Board(_(kind.label), command_tiles(*(name for name in kind.tiles.split() if name not in lacking)))
