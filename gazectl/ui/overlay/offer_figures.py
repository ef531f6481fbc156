"""The offer. Each control wears its marker's colour and arrow, so nothing rests on colour alone."""

import math
from collections.abc import Sequence
from dataclasses import astuple, dataclass
from functools import lru_cache, reduce

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import (
    QColor,
    QFontMetricsF,
    QPainter,
    QPainterPath,
    QPainterPathStroker,
    QPen,
    QPolygonF,
    QTransform,
)

from gazectl.common.geometry import Pair, Rect, clamp
from gazectl.ui import theme
from gazectl.ui.overlay.figures import box_of, disc, inset, rounded

Way = tuple[int, int]
CROSS_PX, GAP_PX = 16, 4
LINE_PX, LIT_LINE_PX, CASING_PX = 2.5, 5.0, 2.0
TAG_PX = (19, 30)
"""A tag is as high as its control, within these."""
RIM_PX = 1.5
"""Of a control, all that another's frame may cover. Without it, controls that touch would have no line between them."""
_ARROW = ((0.4, 0), (0.02, 0.36), (0.02, 0.12), (-0.38, 0.12), (-0.38, -0.12), (0.02, -0.12), (0.02, -0.36))
_CENTRED = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap


@dataclass(frozen=True, slots=True)
class Offered:
    """In the figure's own pixels."""

    at: Pair
    outline: Rect | None
    way: Way | None
    lit: bool

    @property
    def rect(self) -> Rect:
        return self.outline or Rect.around(self.at, 2 * CROSS_PX, 2 * CROSS_PX)

    @property
    def width(self) -> float:
        return LIT_LINE_PX if self.lit else LINE_PX

    def frame(self) -> QPainterPath:
        """Around the control, or a cross where none is known."""
        path, (x, y) = QPainterPath(), self.at
        if self.outline:
            path.addRoundedRect(inset(box_of(self.outline), -self.width / 2), 3, 3)
        for dx, dy in () if self.outline else ((1, 0), (-1, 0), (0, 1), (0, -1)):
            path.moveTo(x + GAP_PX * dx, y + GAP_PX * dy)
            path.lineTo(x + CROSS_PX * dx, y + CROSS_PX * dy)
        return path


def tags_for(controls: Sequence[Rect], screen: Rect) -> list[Rect]:
    """Each touches its own control, where it hides least of the others and of their tags, and touches fewest."""
    tags: list[Rect] = []
    for own in controls:
        others = [each for each in controls if each is not own]

        def cost(tag: Rect, own: Rect = own, others: list[Rect] = others) -> float:
            near = Rect.around(tag.centre, tag.width + 6, tag.height - 2)
            hidden = 3 * sum(_overlap(tag, each) for each in tags) + tag.width * tag.height - _overlap(tag, screen)
            return 4 * hidden + 2 * sum(_overlap(near, each) for each in others) + _overlap(tag, own)

        tags.append(min(_spots(own), key=cost))
    return tags


def _spots(control: Rect) -> list[Rect]:
    """The left comes first, where eyes begin to read."""
    side, (x, y, width, height) = clamp(control.height, *TAG_PX), astuple(control)
    level, middle = y + (height - side) / 2, x + (width - side) / 2
    along = [(at, row) for row in (y - side, y + height) for at in (middle, x, x + width - side)]
    corners = [(x - side, level), (x + width, level), *along, (x + width - side, level)]
    return [Rect(*corner, side, side) for corner in corners]


def _overlap(one: Rect, other: Rect) -> float:
    shared = box_of(one).intersected(box_of(other))
    return shared.width() * shared.height()


@dataclass(frozen=True, slots=True)
class OfferedControls:
    controls: tuple[Offered, ...]
    screen: Rect

    def outline(self, box: QRectF) -> QPainterPath:
        return reduce(QPainterPath.united, (casing for _, casing, _ in _shapes(self)))

    def paint(self, painter: QPainter, box: QRectF) -> None:
        for _, casing, _ in _shapes(self):
            painter.fillPath(casing, theme.CASING)
        for offered, _, core in sorted(_shapes(self), key=lambda shape: shape[0].lit):
            painter.fillPath(core, _colour(offered.way))


@lru_cache(maxsize=1)
def _shapes(figure: OfferedControls) -> list[tuple[Offered, QPainterPath, QPainterPath]]:
    """For each frame and tag: its dark casing, and its bright core."""
    rects = [each.rect for each in figure.controls]
    tags, shapes = tags_for(rects, figure.screen), []
    for offered, tag in zip(figure.controls, tags, strict=True):
        casing, core = (_stroke(offered.frame(), offered.width + extra) for extra in (CASING_PX, 0))
        others = [
            rect for rect in rects if not rect.contains(offered.rect.centre)
        ]  # One within another keeps its frame.
        for rect in [*others, *tags] if offered.way else []:
            spared = rounded(inset(box_of(rect), RIM_PX), 0)
            casing, core = casing.subtracted(spared), core.subtracted(spared)
        shapes.append((offered, casing, core))
        if offered.way:
            face = rounded(inset(box_of(tag), 1), 3).subtracted(_arrow(box_of(tag), offered.way))
            shapes.append((offered, rounded(box_of(tag), 4), face))
    return shapes


@dataclass(frozen=True, slots=True)
class Marker:
    label: str
    way: Way | None
    zooms: bool
    lit: bool
    progress: float

    def outline(self, box: QRectF) -> QPainterPath:
        return disc(box)

    def paint(self, painter: QPainter, box: QRectF) -> None:
        is_dark = self.zooms and not self.lit
        painter.fillPath(disc(box), theme.CASING)
        face = disc(inset(box, 11))
        painter.fillPath(face, theme.CASING if is_dark else theme.ON_CASING if self.zooms else _colour(self.way))
        ring = QPen(theme.ON_CASING, 3 if self.lit else 1.5, Qt.PenStyle.DotLine if is_dark else Qt.PenStyle.SolidLine)
        painter.strokePath(disc(inset(box, 5)), ring)
        painter.setPen(QPen(theme.LIT, 9, c=Qt.PenCapStyle.FlatCap))
        painter.drawArc(inset(box, 5), 90 * 16, -round(360 * 16 * self.progress))
        if self.way:
            painter.fillPath(_arrow(inset(box, 0.14 * box.width()), self.way), theme.CASING)
            return
        font, room = theme.font(0.42 * box.height(), bold=True), inset(box, 0.17 * box.width())
        while font.pixelSize() > 9 and not room.contains(QFontMetricsF(font).boundingRect(room, _CENTRED, self.label)):
            font.setPixelSize(font.pixelSize() - 2)
        painter.setFont(font)
        painter.setPen(theme.ON_CASING if is_dark else theme.CASING)
        painter.drawText(room, _CENTRED, self.label)


def _colour(way: Way | None) -> QColor:
    return theme.WAY_COLOURS[way] if way else theme.DOT


def _arrow(box: QRectF, way: Way) -> QPainterPath:
    x, y = (part / math.hypot(*way) * box.width() for part in way)
    path = QPainterPath()
    path.addPolygon(
        QTransform(x, y, -y, x, box.center().x(), box.center().y()).map(QPolygonF([QPointF(*at) for at in _ARROW]))
    )
    path.closeSubpath()
    return path


def _stroke(path: QPainterPath, width: float) -> QPainterPath:
    pen = QPen(theme.CASING, width, c=Qt.PenCapStyle.RoundCap, j=Qt.PenJoinStyle.RoundJoin)
    return QPainterPathStroker(pen).createStroke(path)
