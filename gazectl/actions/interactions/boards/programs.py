"""The boards of open windows and of installed programs, which the desktop lists anew each time."""

import itertools
import math
from collections.abc import Iterator, Sequence
from functools import partial
from os.path import commonprefix

from gazectl.actions.interaction import Do
from gazectl.actions.interactions.boards.board import Board, BoardPage, Listing, Tile, command_tiles
from gazectl.actions.interactions.boards.layout import PLAIN, room_of
from gazectl.actions.interactions.situation import Situation
from gazectl.actions.messages.output import StartProgram, SwitchWindow
from gazectl.actions.messages.queries import Listed, ListPrograms, ListWindows, Named
from gazectl.common.i18n import N_, _

LONGEST_LABEL = 48
WINDOWS_FIRST = 3
"""Before the tiles that change the active one, which must not slip to a later page."""
LETTER_TILES = 5
"""The least that favourites leave for the rest."""
WAITING = N_("Looking…")


def windows(situation: Situation) -> Board:
    if "list_windows" in situation.context.features:
        return Board(_("Windows"), (), _(WAITING), awaits=Listing(ListWindows(), partial(_open_windows, situation)))
    return _open_windows(situation, Listed(ListWindows(), ()))


def programs(situation: Situation) -> Board:
    if "list_programs" in situation.context.features:
        return Board(_("Programs"), (), _(WAITING), awaits=Listing(ListPrograms(), partial(_installed, situation)))
    return Board(_("Programs"), (), _("This desktop does not list its programs"))


def _open_windows(situation: Situation, listed: Listed) -> Board:
    """The one in front is the least likely to be wanted."""
    tiles = [
        Tile(f"window:{window.handle}", shortened(window.name), Do(SwitchWindow(window.handle)), icon="app-window")
        for window in (*listed.items[1:], *listed.items[:1])
    ]
    changes = (
        tile for tile in command_tiles("maximise_window", "close_window") if tile.name in situation.context.features
    )
    about = _("In front: {window}", window=shortened(listed.items[0].name)) if listed.items else ""
    return Board(_("Windows"), (*tiles[:WINDOWS_FIRST], *changes, *tiles[WINDOWS_FIRST:]), about)


def _installed(situation: Situation, listed: Listed) -> Board:
    room, by_handle = room_of(situation), {program.handle: program for program in listed.items}
    favourites = [by_handle[handle] for handle in listed.favourites if handle in by_handle]
    ordered = sorted(listed.items, key=lambda program: program.name.casefold())
    if len(ordered) <= room:
        tiles = tuple(map(_program_tile, dict.fromkeys((*favourites, *ordered))))
    else:
        favourites = favourites[: max(0, room - max(LETTER_TILES, math.ceil(len(ordered) / room**2) + 1))]
        tiles = (*map(_program_tile, favourites), *_alphabet(ordered, room - len(favourites), room))
    return Board(_("Programs"), tiles, "" if tiles else _("None was found"), in_order=True)


def _some(title: str, ordered: Sequence[Named], room: int) -> Board:
    """Two pages of them are quicker than letters, since those on the first need no further pick."""
    tiles = _alphabet(ordered, room, room) if len(ordered) >= 2 * room else tuple(map(_program_tile, ordered))
    return Board(_("Programs {letters}", letters=title), tiles, in_order=True)


def _alphabet(ordered: Sequence[Named], count: int, room: int) -> tuple[Tile, ...]:
    """Up to `count` tiles, labelled like the volumes of an encyclopaedia."""
    names = [program.name.casefold() for program in ordered]
    # For each place to cut, the letters that the names on its two sides have in common.
    shared = [len(commonprefix(pair)) for pair in itertools.pairwise([names[-1], *names, names[0]])]  # noqa: RUF071
    if names[0] == names[-1]:
        return tuple(map(_program_tile, ordered))
    tiles = []
    for start, end in itertools.pairwise(_cuts(shared, count, room)):
        first, last = names[start][: shared[start] + 1], names[end - 1][: shared[end] + 1]
        label = " – ".join(shortened(letters.capitalize()) for letters in dict.fromkeys((first, last)))
        tile = Tile(f"from:{first}", label, BoardPage(partial(_some, label, ordered[start:end], room)))
        tiles.append(tile if end - start > 1 else _program_tile(ordered[start]))
    return tuple(tiles)


def _cuts(shared: list[int], count: int, room: int) -> Iterator[int]:
    """At as early a letter as will do without adding a page to the way, and else evenly."""
    cut, total, largest = 0, len(shared) - 1, room
    while largest * count < total:
        largest *= room
    for after in reversed(range(min(count, math.ceil(total / len(PLAIN)) + 1))):
        yield cut
        even = cut + (total - cut) / (after + 1)
        ends = range(max(cut + 1, total - after * largest), min(cut + largest, total - after) + 1)
        cut = min((shared[end], abs(end - even), end) for end in ends)[-1]
    yield total


def _program_tile(program: Named) -> Tile:
    return Tile(f"program:{program.handle}", shortened(program.name), Do(StartProgram(program.handle)), icon="rocket")


def shortened(name: str) -> str:
    """From the middle, since a window's title often ends with its program."""
    name, half = " ".join(name.split()) or _("No title"), LONGEST_LABEL // 2
    return name if len(name) <= LONGEST_LABEL else f"{name[:half]}…{name[1 - half :]}"
