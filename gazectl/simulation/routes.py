"""The way to a tile, as someone who knows the boards would take it."""

import math
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import Any

from gazectl.actions.config.context import Context
from gazectl.actions.interactions.boards.board import Board, BoardPage
from gazectl.actions.interactions.boards.layout import room_of
from gazectl.actions.interactions.boards.paging import board_of
from gazectl.actions.interactions.boards.palette import palette
from gazectl.actions.mapper import Mapper
from gazectl.actions.messages.queries import (
    FindMenu,
    Listed,
    ListPrograms,
    ListWindows,
    MenuFound,
    Named,
    ProgramFound,
    Query,
    QueryResult,
)
from gazectl.actions.messages.scene import ShownBoard, ShownTile
from gazectl.common.i18n import language

BACK = ("return", "palette")
BINDINGS = "bindings."
"""Most pages lie behind these tiles, and lead nowhere else."""


Route = tuple[tuple[str, ...], Board]
"""A page, with the names of the tiles that lead there."""
_known: list[Any] = []
"""The last pages, after what they were made for. Making them takes longer than a walk."""


def pages_at(
    error: float, context: Context | None = None, items: tuple[Named, ...] = (), skips: tuple[str, ...] = ()
) -> list[Route]:
    """All under the palette, at that gaze error, but those behind a tile whose name begins with one of `skips`."""
    context = context or Context(has_gaze=True)
    situation = Mapper(replace(context, abilities=replace(context.abilities, gaze_error=error))).situation
    return list(_pages_from(BoardPage(partial(palette, situation)), room_of(situation), items, skips))


def _pages_from(
    page: BoardPage, room: int, items: tuple[Named, ...], skips: tuple[str, ...], path: tuple[str, ...] = ()
) -> Iterator[Route]:
    board = board_of(page, room)
    if listing := board.awaits:
        board = board_of(replace(page, maker=partial(listing.board, _answer(listing.query, items))), room)
    yield path, board
    for tile in board.tiles:
        if isinstance(tile.pick, BoardPage) and tile.name not in BACK and not tile.name.startswith(skips):
            yield from _pages_from(tile.pick, room, items, skips, (*path, tile.name))


def _answer(query: Query, items: tuple[Named, ...]) -> QueryResult:
    if isinstance(query, ListWindows | ListPrograms):
        return Listed(query, items)
    return MenuFound(query, ()) if isinstance(query, FindMenu) else ProgramFound("")


def next_tile(shown: ShownBoard, wanted: str, context: Context | None = None) -> tuple[ShownTile, bool]:
    """The tile of this ShownBoard to pick on the way to `wanted`, and whether that is the one.

    `wanted` is a tile's name or label. For a window or a program, go to "windows" or "programs" first.
    """
    tiles = {tile.name: tile for tile in shown.tiles}
    if tile := tiles.get(wanted) or next((tile for tile in shown.tiles if tile.label == wanted), None):
        return tile, True
    if volumes := [name for name in tiles if name.startswith("from:") and name <= f"from:{wanted.casefold()}"]:
        last = tiles[max(volumes)].label.split(" – ")[-1].casefold()
        return tiles["more" if "more" in tiles and wanted.casefold()[: len(last)] > last else max(volumes)], False
    steps = dict(_steps_from(shown.title, set(tiles), wanted, context))
    fallback = next((name for name in ("more", *BACK) if name in tiles and (name != "more" or not steps)), "")
    return tiles[steps[min(steps)] if min(steps, default=math.inf) < math.inf else fallback], False


def _steps_from(title: str, names: set[str], wanted: str, context: Context | None) -> Iterator[tuple[float, str]]:
    """How far `wanted` lies below this page, and by which tile; infinitely far if it lies only elsewhere."""
    skips = () if wanted.startswith(BINDINGS) else (BINDINGS,)
    if _known[:3] != [context, language(), skips]:
        _known[:] = context, language(), skips, [pages_at(error, context, skips=skips) for error in (0.02, 0.08)]
    for pages in _known[3]:
        holders = [path for path, board in pages if any(wanted in (tile.name, tile.label) for tile in board.tiles)]
        heres = [path for path, board in pages if board.title == title]
        for path in holders:
            yield math.inf, ""
            for here in heres:
                if len(path) > len(here) and path[: len(here)] == here and path[len(here)] in names:
                    yield len(path) - len(here), path[len(here)]
