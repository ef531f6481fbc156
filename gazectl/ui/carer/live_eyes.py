"""What the tracker sees: each eye's shape and iris, and its openness against the thresholds."""

from collections import deque
from itertools import pairwise

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QPen, QPolygonF
from PySide6.QtWidgets import QWidget

from gazectl.actions.messages.state import Lids
from gazectl.common.i18n import N_, _
from gazectl.ui import theme
from gazectl.ui.lettering import draw_fitted
from gazectl.vision.face import Eye, Face

TRACE_FRAMES = 150
LABEL_PX = 34
TRACE_TOP = 1.4
"""The openness at the top of the chart."""
_SIDES = ((N_("Left"), theme.ACCENT), (N_("Right"), theme.GOOD))


class LiveEyes(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName(_("Live view of your eyes"))
        self.setMinimumWidth(280)
        self._lids = Lids()
        self._trace: deque[list[float | None]] = deque(maxlen=TRACE_FRAMES)

    def show_lids(self, lids: Lids) -> None:
        self._lids = lids
        self._trace.append([eye.openness if eye else None for eye in _eyes(lids.face)])
        left, right = _eyes(lids.face)
        states = (_("Left eye {state}", state=self._state(left)), _("Right eye {state}", state=self._state(right)))
        if (description := ", ".join(states)) != self.accessibleDescription():
            self.setAccessibleDescription(description)
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        width, height = self.width(), self.height()
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            face = self._lids.face
            for i, ((side, colour), eye) in enumerate(zip(_SIDES, _eyes(face), strict=True)):
                box = QRectF(i * width / 2, 0, width / 2, height * 0.3)
                under = box.adjusted(4, 0.68 * box.height(), -4, 0)
                draw_fitted(painter, under, f"{_(side)}: {self._state(eye)}", 17, colour)
                if face and eye and eye.contour.size:
                    _paint_eye(painter, box, face, eye)
            self._paint_trace(painter, QRectF(0, height * 0.34, width, height * 0.66))

    def _state(self, eye: Eye | None) -> str:
        return _("not seen") if eye is None else _("shut") if eye.openness < self._lids.shut_below else _("open")

    def _paint_trace(self, painter: QPainter, box: QRectF) -> None:
        def y_of(openness: float) -> float:
            return box.bottom() - 8 - (box.height() - 16) * max(0.0, min(1.0, openness / TRACE_TOP))

        painter.fillRect(box, theme.PANEL)
        for words, level, dy in (
            (_("open above"), self._lids.open_above, -LABEL_PX),
            (_("shut below"), self._lids.shut_below, 0),
        ):
            painter.setPen(QPen(theme.MUTED, 1, Qt.PenStyle.DashLine))
            painter.drawLine(QLineF(box.left(), y_of(level), box.right(), y_of(level)))
            beside = QRectF(box.left(), y_of(level) + dy, box.width(), LABEL_PX)
            draw_fitted(painter, beside, f"{words} {level:.2f}", 17, theme.MUTED)
        step = box.width() / TRACE_FRAMES
        for side, (_name, colour) in enumerate(_SIDES):
            levels = [both[side] for both in self._trace]
            painter.setPen(QPen(colour, 2))
            painter.drawLines(
                [
                    QLineF(i * step, y_of(a), (i + 1) * step, y_of(b))
                    for i, (a, b) in enumerate(pairwise(levels))
                    if a is not None and b is not None
                ]
            )


def _eyes(face: Face | None) -> tuple[Eye | None, Eye | None]:
    return (face.left, face.right) if face else (None, None)


def _paint_eye(painter: QPainter, box: QRectF, face: Face, eye: Eye) -> None:
    """Upright and as in a mirror, however the camera lies."""
    size = 1.6 * box.width() / face.span_px
    x, y = eye.contour.mean(axis=0)
    pen = QPen(painter.pen().color(), 2)
    pen.setCosmetic(True)
    painter.save()
    painter.translate(box.center())
    painter.scale(-size, size)
    painter.rotate(-face.head.roll_deg)
    painter.translate(-x, -y)
    painter.setPen(pen)
    painter.drawPolygon(QPolygonF([QPointF(*point) for point in eye.contour.tolist()]))
    radius = eye.iris_radius_px or 0.09 * face.span_px
    pen.setColor(theme.TEXT)
    painter.setPen(pen)
    for share in (1.0, 0.1):
        painter.drawEllipse(QPointF(*eye.iris.tolist()), share * radius, share * radius)
    painter.restore()
