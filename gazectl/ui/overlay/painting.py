"""Which figures show each shape of a scene, and where. A new shape is one function here."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache, singledispatch

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from gazectl.actions.messages.scene import (
    Dot,
    DragStart,
    EdgeTab,
    Glow,
    Mark,
    Notice,
    Nudge,
    OfferedTile,
    ReadingPlace,
    Scene,
    ScrollArrow,
    Shape,
    ShownBoard,
    ShownListening,
    ShownOffer,
    ShownPad,
    ShownScan,
    ShownTile,
    Zoom,
    shape_of,
)
from gazectl.calibration.wizard.page import ShownCard
from gazectl.common.geometry import Pair, Rect, direction_of
from gazectl.common.i18n import _
from gazectl.common.screens import Screen, Screens
from gazectl.ui import theme
from gazectl.ui.card import CardFace
from gazectl.ui.overlay.board_figures import Backdrop, Heading, TabFace, TileFace
from gazectl.ui.overlay.figures import Arrow, Badge, Bullseye, Figure, Lamp, Lens, Picture, Ring
from gazectl.ui.overlay.offer_figures import Marker, Offered, OfferedControls
from gazectl.ui.overlay.scan_figures import LINE_PX, MARGIN_PX, Frames, SweepLine
from gazectl.ui.overlay.writing_figures import LetterKeys, LoudPanel, TextPanel

MARK_PX, DOT_PX, ARROW_PX = 52, 64, 64
TILE_GAP = 0.015
"""Of the monitor's height."""
PROGRESS_STEPS = 16
"""Each step costs a repaint."""


@dataclass(frozen=True, slots=True)
class Part:
    name: str
    rect: Rect
    """In device pixels."""
    figure: Figure


@dataclass(frozen=True, slots=True)
class PaintContext:
    screens: Screens
    picture: Picture | None
    """Of the monitor that the zoom shows."""
    scene: Scene

    def square(self, name: str, centre: Pair, side_px: float, figure: Figure) -> Part:
        side = side_px * self.screens.at(centre).scale
        return Part(name, Rect.around(centre, side, side), figure)


def parts_of(scene: Scene, screens: Screens, picture: Picture | None) -> list[Part]:
    """From the bottom up."""
    return [part for shape in scene for part in parts(shape, PaintContext(screens, picture, scene))]


def paint_scene(painter: QPainter, scene: Scene, screen: Screen, picture: Picture | None = None) -> None:
    """Onto a painter whose units are device pixels, for a window that stands in for the desktop."""
    for part in parts_of(scene, Screens((screen,)), picture):
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.translate(part.rect.x, part.rect.y)
        painter.scale(screen.scale, screen.scale)
        part.figure.paint(painter, QRectF(0, 0, part.rect.width / screen.scale, part.rect.height / screen.scale))
        painter.restore()


def stepped(progress: float) -> float:
    return round(progress * PROGRESS_STEPS) / PROGRESS_STEPS


@singledispatch
def parts(shape: Shape, context: PaintContext) -> Iterator[Part]:
    raise TypeError(f"nothing draws a {type(shape).__name__}")


@parts.register
def _mark(mark: Mark, context: PaintContext) -> Iterator[Part]:
    colour = {"held": theme.HELD, "armed": theme.LIT, "plain": theme.ON_CASING}[mark.tone]
    yield context.square("mark", mark.at, MARK_PX, Ring(colour.name(), stepped(mark.progress)))


@parts.register
def _drag_start(start: DragStart, context: PaintContext) -> Iterator[Part]:
    yield context.square("anchor", start.at, MARK_PX / 2, Bullseye())


@parts.register
def _dot(dot: Dot, context: PaintContext) -> Iterator[Part]:
    yield _backdrop(dot.at, context)
    yield context.square("dot", dot.at, DOT_PX, Bullseye())


@parts.register
def _zoom(zoom: Zoom, context: PaintContext) -> Iterator[Part]:
    if context.picture:
        screen = context.screens.at(zoom.view.centre).rect
        view = Rect(
            *screen.fractions(zoom.view.at((0, 0))), zoom.view.width / screen.width, zoom.view.height / screen.height
        )
        dims, marks_middle = context.picture.rect == screen, not shape_of(context.scene, ShownOffer)
        yield Part("zoom", screen, Lens(context.picture, zoom.source, view, dims, marks_middle))


@parts.register
def _offer(offer: ShownOffer, context: PaintContext) -> Iterator[Part]:
    screen = context.screens.at(offer.options[0].marker.centre)
    placed = [(option, option.at) for option in offer.options if option.at]
    if placed:
        rects = [option.outline or Rect(*at, 1, 1) for option, at in placed]
        box = Rect.holding(rect.at(corner) for rect in rects for corner in ((0, 0), (1, 1)))
        box = Rect.around(box.centre, box.width + 100 * screen.scale, box.height + 100 * screen.scale)

        def own(rect: Rect) -> Rect:
            return Rect(*(px / screen.scale for px in (rect.x - box.x, rect.y - box.y, rect.width, rect.height)))

        controls = (
            Offered(own(Rect(*at, 0, 0)).centre, option.outline and own(option.outline), option.way, option.lit)
            for option, at in placed
        )
        yield Part("controls", box, OfferedControls(tuple(controls), own(screen.rect)))
    for i, option in enumerate(offer.options):
        marker = Marker(option.label, option.way, not option.at, option.lit, stepped(option.progress))
        yield Part(f"marker {i}", option.marker, marker)


@parts.register
def _nudge(nudge: Nudge, context: PaintContext) -> Iterator[Part]:
    for x, y in ((-1, 0), (1, 0), (0, -1), (0, 1)):
        place = (nudge.centre[0] + x * nudge.reach_px, nudge.centre[1] + y * nudge.reach_px)
        arrow = context.square(f"arrow {x} {y}", place, ARROW_PX, Arrow((x, y)))
        yield replace(arrow, rect=arrow.rect.moved_into(context.screens.at(nudge.centre).rect))


@parts.register
def _scroll_arrow(arrow: ScrollArrow, context: PaintContext) -> Iterator[Part]:
    yield context.square("scrolling", arrow.at, ARROW_PX, Arrow(direction_of(arrow.notches_s)))


@parts.register
def _reading_place(place: ReadingPlace, context: PaintContext) -> Iterator[Part]:
    yield context.square("reading place", place.at, 0.6 * ARROW_PX, Arrow((1, 0)))


@parts.register
def _board(board: ShownBoard, context: PaintContext) -> Iterator[Part]:
    yield _backdrop(board.rest.centre, context)
    yield from (_tile(f"tile {i}", tile, context) for i, tile in enumerate(board.tiles))
    if shape_of(context.scene, ShownCard):
        return
    about, _, hint = board.hint.rpartition("\n")
    height = 0.72 * board.rest.height
    rect = Rect.around(board.rest.centre, min(0.92 * board.rest.width, 2.6 * height), height)
    yield Part("centre", rect, Heading(board.title, about, hint))


@parts.register
def _card(shown: ShownCard, context: PaintContext) -> Iterator[Part]:
    gap = TILE_GAP * shown.rect.height
    yield Part(
        "card", Rect.around(shown.rect.centre, shown.rect.width - gap, shown.rect.height - gap), CardFace(shown.card)
    )


@parts.register
def _pad(pad: ShownPad, context: PaintContext) -> Iterator[Part]:
    board, screen = pad.board, pad.screen
    letters = tuple((letter, screen.fractions(place)) for letter, place in pad.letters.places) if pad.letters else ()
    if pad.covers or letters:
        yield Part("pad", screen, LetterKeys(letters, bool(pad.letters and pad.letters.is_live), pad.covers))
    if pad.text or board.hint or not pad.text_at:
        text = TextPanel(board.title, board.hint, pad.text, pad.selected, pad.after, pad.has_caret, pad.picture)
        loud = LoudPanel(board.title, pad.text, board.hint, pad.is_alarm)
        yield Part("text", pad.text_at or board.rest, loud if pad.is_loud else text)
    yield from (_tile(f"key {i}", tile, context, is_private=True) for i, tile in enumerate(board.tiles) if tile.label)


@parts.register
def _edge_tab(tab: EdgeTab, context: PaintContext) -> Iterator[Part]:
    yield Part(f"tab {tab.name}", tab.rect, TabFace(tab.icon, tab.is_marker, stepped(tab.progress)))


@parts.register
def _offered_tile(offered: OfferedTile, context: PaintContext) -> Iterator[Part]:
    yield _tile(f"offered {offered.tile.name}", offered.tile, context)


@parts.register
def _scan(scan: ShownScan, context: PaintContext) -> Iterator[Part]:
    yield from (_frames(rects, lit, context) for rects, lit in ((scan.waiting, False), (scan.lit, True)) if rects)
    for i, line in enumerate(scan.lines):
        thickness = LINE_PX * context.screens.at(line.centre).scale
        yield Part(
            f"line {i}", Rect.around(line.centre, max(line.width, thickness), max(line.height, thickness)), SweepLine()
        )
    yield from (_tile(f"scanned {i}", tile, context) for i, tile in enumerate(scan.tiles))


def _frames(rects: tuple[Rect, ...], lit: bool, context: PaintContext) -> Part:
    box = Rect.holding(rect.at(corner) for rect in rects for corner in ((0, 0), (1, 1)))
    scale = context.screens.at(box.centre).scale
    box = Rect.around(box.centre, box.width + 2 * MARGIN_PX * scale, box.height + 2 * MARGIN_PX * scale)
    own = (Rect(*(px / scale for px in (each.x - box.x, each.y - box.y, each.width, each.height))) for each in rects)
    return Part(f"frames {lit}", box, Frames(tuple(own), lit))


def _tile(name: str, tile: ShownTile, context: PaintContext, is_private: bool = False) -> Part:
    gap = TILE_GAP * context.screens.at(tile.rect.centre).rect.height
    rect = Rect.around(tile.rect.centre, tile.rect.width - gap, tile.rect.height - gap)
    face = TileFace(tile.label, tile.detail, tile.icon, tile.lit, stepped(tile.progress), is_private, tile.picture)
    return Part(name, rect, face)


def _backdrop(place: Pair, context: PaintContext) -> Part:
    return Part("backdrop", context.screens.at(place).rect, Backdrop())


@parts.register
def _notice(notice: Notice, context: PaintContext) -> Iterator[Part]:
    yield _badge(notice, context.screens.at(notice.near) if notice.near else context.screens.primary, theme.text_size())


@parts.register
def _listening(listening: ShownListening, context: PaintContext) -> Iterator[Part]:
    if not shape_of(context.scene, Notice):
        yield from _notice(Notice(_("Talk is at rest"), listening.hint, near=listening.near), context)


@parts.register
def _glow(glow: Glow, context: PaintContext) -> Iterator[Part]:
    yield from (Part(f"glow {i}", screen.rect, Lamp()) for i, screen in enumerate(context.screens.all))


@lru_cache(maxsize=8)
def _badge(notice: Notice, screen: Screen, text_size: float) -> Part:
    """`text_size` is here for the cache alone."""
    badge = Badge(notice)
    size = badge.size() * screen.scale
    size.setWidth(min(size.width(), screen.rect.width))
    x = screen.rect.centre[0] - size.width() / 2
    return Part("badge", Rect(x, screen.rect.y + 8 * screen.scale, size.width(), size.height()), badge)
