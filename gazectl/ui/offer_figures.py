"""The offer. Numbers, ties and the weight of a line tell its options apart, so that nothing rests on colour alone."""

import math
from dataclasses import dataclass

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFontMetricsF, QPainter, QPainterPath, QPainterPathStroker, QPen

from gazectl.common.geometry import Pair, Rect
from gazectl.ui import theme
from gazectl.ui.figures import disc, inset

CROSS_PX, GAP_PX = 16, 4
LINE_PX, LIT_LINE_PX, EDGE_PX = 2.5, 6.0, 3.0
ARROW_PX, ARROW_AFTER_PX = 13, 26
_CENTRED = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap


@dataclass(frozen=True, slots=True)
class Tie:
    """In the figure's own pixels."""

    at: Pair
    outline: Rect | None
    marker: Pair
    lit: bool

    def path(self) -> QPainterPath:
        """A frame or a cross, then a line to the marker, with an arrowhead near the eyes to say which way it runs."""
        path, (x, y) = QPainterPath(), self.at
        if rect := self.outline:
            path.addRoundedRect(QRectF(rect.x, rect.y, rect.width, rect.height).adjusted(-2, -2, 2, 2), 4, 4)
            x, y = rect.nearest(self.marker)
        for dx, dy in () if rect else ((1, 0), (-1, 0), (0, 1), (0, -1)):
            path.moveTo(x + GAP_PX * dx, y + GAP_PX * dy)
            path.lineTo(x + CROSS_PX * dx, y + CROSS_PX * dy)
        angle = math.atan2(self.marker[1] - y, self.marker[0] - x)
        start = _along(QPointF(x, y), angle, 2 if rect else CROSS_PX)
        path.moveTo(start)
        path.lineTo(*self.marker)
        tip = _along(start, angle, ARROW_AFTER_PX)
        path.moveTo(_along(tip, angle + 2.6, ARROW_PX))
        path.lineTo(tip)
        path.lineTo(_along(tip, angle - 2.6, ARROW_PX))
        return path

    @property
    def width(self) -> float:
        return LIT_LINE_PX if self.lit else LINE_PX


@dataclass(frozen=True, slots=True)
class Ties:
    ties: tuple[Tie, ...]

    def outline(self, box: QRectF) -> QPainterPath:
        whole = QPainterPath()
        whole.setFillRule(Qt.FillRule.WindingFill)
        for tie in self.ties:
            whole.addPath(QPainterPathStroker(_pen(theme.BACKGROUND, tie.width + EDGE_PX)).createStroke(tie.path()))
        return whole

    def paint(self, painter: QPainter, box: QRectF) -> None:
        for tie in sorted(self.ties, key=lambda tie: tie.lit):
            painter.strokePath(tie.path(), _pen(theme.BACKGROUND, tie.width + EDGE_PX))
            painter.strokePath(tie.path(), _pen(theme.GOOD if tie.lit else theme.WARNING, tie.width))


@dataclass(frozen=True, slots=True)
class Marker:
    label: str
    zooms: bool
    lit: bool
    progress: float

    def outline(self, box: QRectF) -> QPainterPath:
        return disc(box)

    def paint(self, painter: QPainter, box: QRectF) -> None:
        colour = theme.GOOD if self.lit else theme.ACCENT if self.zooms else theme.WARNING
        painter.fillPath(disc(box), theme.BACKGROUND)
        painter.fillPath(disc(inset(box, 12)), colour if self.lit else theme.BACKGROUND)
        painter.strokePath(
            disc(inset(box, 6)), QPen(colour, 4, Qt.PenStyle.DotLine if self.zooms else Qt.PenStyle.SolidLine)
        )
        painter.setPen(QPen(theme.TEXT, 9, c=Qt.PenCapStyle.FlatCap))
        painter.drawArc(inset(box, 6), 90 * 16, -round(360 * 16 * self.progress))
        font, room = theme.font(0.42 * box.height(), bold=True), inset(box, 0.17 * box.width())
        while font.pixelSize() > 9 and not room.contains(QFontMetricsF(font).boundingRect(room, _CENTRED, self.label)):
            font.setPixelSize(font.pixelSize() - 2)
        painter.setFont(font)
        painter.setPen(theme.BACKGROUND if self.lit else theme.TEXT)
        painter.drawText(room, _CENTRED, self.label)


def _along(start: QPointF, angle: float, length: float) -> QPointF:
    return start + QPointF(math.cos(angle), math.sin(angle)) * length


def _pen(colour: QColor, width: float) -> QPen:
    return QPen(colour, width, c=Qt.PenCapStyle.RoundCap, j=Qt.PenJoinStyle.RoundJoin)
