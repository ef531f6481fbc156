"""The offer. Numbers, ties and the weight of a line tell its options apart, so that nothing rests on colour alone."""

import math
from collections.abc import Sequence
from dataclasses import astuple, dataclass
from functools import lru_cache, reduce

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QFontMetricsF, QPainter, QPainterPath, QPainterPathStroker, QPen

from gazectl.common.geometry import Pair, Rect, towards
from gazectl.ui import theme
from gazectl.ui.overlay.figures import disc, inset, rounded

CROSS_PX, GAP_PX = 16, 4
LINE_PX, LIT_LINE_PX, CASING_PX = 2.0, 5.0, 2.5
ARROW_PX, ARROW_AFTER_PX = 18, 44
RIM_PX = 1.5
"""Of a control, all that a frame may cover. Without it, controls that touch would have no line between them."""
_STARTS = ((0, 0.5), (1, 0.5), (0.5, 0), (0.5, 1), (0, 0), (1, 0), (0, 1), (1, 1))
_CENTRED = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap


@dataclass(frozen=True, slots=True)
class Tie:
    """In the figure's own pixels."""

    at: Pair
    outline: Rect | None
    marker: Pair
    lit: bool

    @property
    def width(self) -> float:
        return LIT_LINE_PX if self.lit else LINE_PX

    def frame(self) -> QPainterPath:
        """Around the control, or a cross where none is known."""
        path, (x, y) = QPainterPath(), self.at
        if self.outline:
            path.addRoundedRect(inset(QRectF(*astuple(self.outline)), -(self.width + CASING_PX) / 2), 4, 4)
        for dx, dy in () if self.outline else ((1, 0), (-1, 0), (0, 1), (0, -1)):
            path.moveTo(x + GAP_PX * dx, y + GAP_PX * dy)
            path.lineTo(x + CROSS_PX * dx, y + CROSS_PX * dy)
        return path

    def line(self, controls: Sequence[Rect]) -> tuple[QPainterPath, QPainterPath]:
        """To the marker, and an arrowhead near the eyes that says which way it runs."""
        x, y = self._start(controls)
        angle = math.atan2(self.marker[1] - y, self.marker[0] - x)
        start = _along(QPointF(x, y), angle, self.width if self.outline else CROSS_PX)
        tips = [_along(start, angle, ARROW_AFTER_PX + further) for further in range(0, 4 * ARROW_PX, 6)]
        clear = (tip for tip in tips if all(rect.distance((tip.x(), tip.y())) > ARROW_PX + 4 for rect in controls))
        line, tip = QPainterPath(start), next(clear, tips[0])
        line.lineTo(*self.marker)
        head = QPainterPath(tip)
        for turn in (2.72, -2.72):
            head.lineTo(_along(tip, angle + turn, ARROW_PX))
        head.closeSubpath()
        return line, head

    def _start(self, controls: Sequence[Rect]) -> Pair:
        """The place on its frame from which the line crosses least of the controls."""

        def crossed(start: Pair) -> int:
            length = max(1.0, math.dist(start, self.marker))
            steps = (towards(start, self.marker, px / length) for px in range(4, 3 * ARROW_AFTER_PX, 6))
            return sum(rect.contains(step) for step in steps for rect in controls)

        rect = self.outline
        return min((rect.nearest(self.marker), *map(rect.at, _STARTS)), key=crossed) if rect else self.at


@dataclass(frozen=True, slots=True)
class Ties:
    ties: tuple[Tie, ...]

    def outline(self, box: QRectF) -> QPainterPath:
        return reduce(QPainterPath.united, (casing for _, casing, _ in _shapes(self)))

    def paint(self, painter: QPainter, box: QRectF) -> None:
        for lit, colour in ((False, theme.DOT), (True, theme.LIT)):
            shapes = [shape for shape in _shapes(self) if shape[0] == lit]
            for _, casing, _ in shapes:
                painter.fillPath(casing, theme.CASING)
            for _, _, core in shapes:
                painter.fillPath(core, colour)


@lru_cache(maxsize=1)
def _shapes(figure: Ties) -> list[tuple[bool, QPainterPath, QPainterPath]]:
    """For each frame and line: whether it is lit, its dark casing, and its bright core."""
    controls = [tie.outline for tie in figure.ties if tie.outline]
    shapes = []
    for tie in figure.ties:
        frame, (line, head) = tie.frame(), tie.line(controls)
        casing, core = (_stroke(frame, tie.width + extra) for extra in (CASING_PX, 0))
        for rect in controls:
            if tie.outline and not rect.contains(tie.outline.centre):  # One that lies on another keeps its frame.
                spared = rounded(inset(QRectF(*astuple(rect)), RIM_PX), 0)
                casing, core = casing.subtracted(spared), core.subtracted(spared)
        arrow = (
            _stroke(line, tie.width + extra).united(_stroke(head, 1 + extra)).united(head) for extra in (CASING_PX, 0)
        )
        shapes += [(tie.lit, casing, core), (tie.lit, next(arrow), next(arrow))]
    return shapes


@dataclass(frozen=True, slots=True)
class Marker:
    label: str
    zooms: bool
    lit: bool
    progress: float

    def outline(self, box: QRectF) -> QPainterPath:
        return disc(box)

    def paint(self, painter: QPainter, box: QRectF) -> None:
        colour = theme.LIT if self.lit else theme.ON_CASING if self.zooms else theme.DOT
        painter.fillPath(disc(box), theme.CASING)
        painter.fillPath(disc(inset(box, 12)), colour if self.lit else theme.CASING)
        painter.strokePath(
            disc(inset(box, 6)), QPen(colour, 4, Qt.PenStyle.DotLine if self.zooms else Qt.PenStyle.SolidLine)
        )
        painter.setPen(QPen(theme.ON_CASING, 7, c=Qt.PenCapStyle.FlatCap))
        painter.drawArc(inset(box, 6), 90 * 16, -round(360 * 16 * self.progress))
        font, room = theme.font(0.42 * box.height(), bold=True), inset(box, 0.17 * box.width())
        while font.pixelSize() > 9 and not room.contains(QFontMetricsF(font).boundingRect(room, _CENTRED, self.label)):
            font.setPixelSize(font.pixelSize() - 2)
        painter.setFont(font)
        painter.setPen(theme.CASING if self.lit else theme.ON_CASING)
        painter.drawText(room, _CENTRED, self.label)


def _along(start: QPointF, angle: float, length: float) -> QPointF:
    return start + QPointF(math.cos(angle), math.sin(angle)) * length


def _stroke(path: QPainterPath, width: float) -> QPainterPath:
    pen = QPen(theme.CASING, width, c=Qt.PenCapStyle.RoundCap, j=Qt.PenJoinStyle.RoundJoin)
    return QPainterPathStroker(pen).createStroke(path)
