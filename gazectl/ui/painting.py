"""Which figures show a `Feedback`, and where."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from gazectl.actions.feedback import Feedback, Palette
from gazectl.common.geometry import Pair, Rect, direction_of
from gazectl.common.screens import Screen, Screens
from gazectl.ui import theme
from gazectl.ui.figures import Arrow, Badge, Bullseye, Figure, Glow, Key, Lens, Picture, Ring
from gazectl.ui.notices import Notice, notice_for

MARK_PX, DOT_PX, ARROW_PX, TILE_GAP_PX = 52, 64, 64, 6
PROGRESS_STEPS = 16
"""Each step costs a repaint."""
BLINK_SHARE = 0.35
"""A hold shows only from here on, or every natural blink would flash."""


@dataclass(frozen=True, slots=True)
class Part:
    name: str
    rect: Rect
    """In device pixels."""
    figure: Figure


def parts_of(feedback: Feedback, screens: Screens, picture: Picture | None) -> Iterator[Part]:
    """From the bottom up. `picture` is of the monitor that the zoom shows."""

    def square(name: str, centre: Pair, side_px: float, figure: Figure) -> Part:
        side = side_px * screens.at(centre).scale
        return Part(name, Rect.around(centre, side, side), figure)

    if feedback.glow:
        yield from (Part(f"glow {i}", screen.rect, Glow()) for i, screen in enumerate(screens.all))
        return
    hold = feedback.hold if feedback.hold > BLINK_SHARE else 0.0
    progress = round(max(hold, feedback.dwell) * PROGRESS_STEPS) / PROGRESS_STEPS
    screen = screens.at(feedback.pointer) if feedback.pointer else screens.primary
    if feedback.anchor and not feedback.zoom:
        yield square("anchor", feedback.anchor, MARK_PX / 2, Bullseye())
    if (zoom := feedback.zoom) and picture:
        frame = 2 * Lens.FRAME * screens.at(zoom.view.centre).scale
        rect = Rect.around(zoom.view.centre, zoom.view.width + frame, zoom.view.height + frame)
        yield Part("zoom", rect, Lens(picture, zoom.source, zoom.ready))
    if feedback.palette:
        yield from _tiles(feedback.palette, screens, progress)
    if nudge := feedback.nudge:
        for x, y in ((-1, 0), (1, 0), (0, -1), (0, 1)):
            place = (nudge.centre[0] + x * nudge.reach_px, nudge.centre[1] + y * nudge.reach_px)
            arrow = square(f"arrow {x} {y}", place, ARROW_PX, Arrow((x, y)))
            yield Part(arrow.name, arrow.rect.moved_into(screens.at(nudge.centre).rect), arrow.figure)
    if any(feedback.scrolling):
        x, y = direction_of(feedback.scrolling)
        yield square("scrolling", screen.rect.at((0.5 + 0.45 * x, 0.5 + 0.42 * y)), ARROW_PX, Arrow((x, y)))
    if notice := notice_for(feedback):
        yield _badge(notice, screen)
    if feedback.dot:
        yield square("dot", feedback.dot.at, DOT_PX, Bullseye())
    if feedback.mark:
        colour = theme.DANGER if feedback.button_held else theme.GOOD if feedback.armed else theme.TEXT
        yield square("mark", feedback.mark, MARK_PX, Ring(colour.name(), progress))


def paint_feedback(painter: QPainter, feedback: Feedback, screen: Screen, picture: Picture | None = None) -> None:
    """Onto a painter whose units are device pixels, for a window that stands in for the desktop."""
    for part in parts_of(feedback, Screens((screen,)), picture):
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.translate(part.rect.x, part.rect.y)
        painter.scale(screen.scale, screen.scale)
        part.figure.paint(painter, QRectF(0, 0, part.rect.width / screen.scale, part.rect.height / screen.scale))
        painter.restore()


def _tiles(palette: Palette, screens: Screens, progress: float) -> Iterator[Part]:
    scale = screens.at(palette.centre.centre).scale
    for i, tile in enumerate(palette.tiles):
        focused, gap = tile.name == palette.focus, 2 * TILE_GAP_PX * scale
        rect = Rect.around(tile.rect.centre, tile.rect.width - gap, tile.rect.height - gap)
        yield Part(f"tile {i}", rect, Key(tile.label, focused, progress * focused))
    words = "Pick while a tile is lit" if palette.scanning else "Rest here to close"
    yield Part("centre", Rect.around(palette.centre.centre, 260 * scale, 90 * scale), Key(words, quiet=True))


@lru_cache(maxsize=8)
def _badge(notice: Notice, screen: Screen) -> Part:
    badge = Badge(notice)
    size = badge.size() * screen.scale
    x = screen.rect.centre[0] - size.width() / 2
    return Part("badge", Rect(x, screen.rect.y + 8 * screen.scale, size.width(), size.height()), badge)
