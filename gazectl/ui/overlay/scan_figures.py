"""A scan over the desktop. What is lit differs in weight as well as in colour."""

from dataclasses import dataclass

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter, QPainterPath, QPainterPathStroker, QPen

from gazectl.common.geometry import Rect
from gazectl.ui import theme
from gazectl.ui.overlay.figures import Oblong, box_of

WAITING_PX, LIT_PX, EDGE_PX = 1.5, 5.0, 3.0
MARGIN_PX = 10
"""Around the controls, for their frames."""
LINE_PX = 7


@dataclass(frozen=True, slots=True)
class Frames:
    rects: tuple[Rect, ...]
    """In the figure's own pixels."""
    lit: bool

    def outline(self, box: QRectF) -> QPainterPath:
        return QPainterPathStroker(QPen(theme.CASING, self._width + EDGE_PX)).createStroke(self._path())

    def paint(self, painter: QPainter, box: QRectF) -> None:
        path = self._path()
        painter.strokePath(path, QPen(theme.CASING, self._width + EDGE_PX))
        painter.strokePath(path, QPen(theme.LIT if self.lit else theme.ON_CASING, self._width))

    @property
    def _width(self) -> float:
        return LIT_PX if self.lit else WAITING_PX

    def _path(self) -> QPainterPath:
        path = QPainterPath()
        path.setFillRule(Qt.FillRule.WindingFill)
        for rect in self.rects:
            path.addRect(box_of(rect).adjusted(-2, -2, 2, 2))
        return path


@dataclass(frozen=True, slots=True)
class SweepLine(Oblong):
    def paint(self, painter: QPainter, box: QRectF) -> None:
        painter.fillRect(box, theme.CASING)
        painter.fillRect(box.adjusted(2, 2, -2, -2), theme.LIT)
