"""The camera's picture, and in words how well the user is seen."""

from collections.abc import Callable
from dataclasses import dataclass

from PySide6.QtCore import QRectF, QTimer
from PySide6.QtGui import QHideEvent, QImage, QPainter, QPaintEvent, QShowEvent
from PySide6.QtWidgets import QVBoxLayout, QWidget

from gazectl.common.geometry import Rect
from gazectl.common.i18n import _
from gazectl.ui import theme
from gazectl.ui.carer.widgets import plain_label
from gazectl.ui.lettering import draw_fitted
from gazectl.ui.overlay.figures import Picture, draw_within, rounded
from gazectl.vision.face import Array

LOOK_EVERY_MS = 125
"""Smooth enough to aim a camera by."""


@dataclass(frozen=True, slots=True, eq=False)
class CameraReport:
    picture: Array | None
    """In BGR, as a mirror would show it."""
    seating: str
    gaze: str


class _Mirror(QWidget):
    image: QImage | None = None

    def paintEvent(self, event: QPaintEvent) -> None:
        box = QRectF(self.rect())
        with QPainter(self) as painter:
            painter.setRenderHints(QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform)
            painter.fillPath(rounded(box, 10), theme.PANEL)
            if self.image is None:
                draw_fitted(painter, box, _("No picture"), 17, theme.MUTED)
                return
            painter.setClipPath(rounded(box, 10))
            draw_within(painter, box, self.image)


class CameraPanel(QWidget):
    def __init__(self, look: Callable[[], CameraReport]) -> None:
        """`look` is called only while this is on the screen."""
        super().__init__()
        self._look, self._mirror = look, _Mirror()
        self._mirror.setAccessibleName(_("The camera's picture"))
        self._mirror.setMinimumSize(240, 150)
        self._seating, self._gaze = plain_label("details"), plain_label()
        self._timer = QTimer(self, interval=LOOK_EVERY_MS)
        self._timer.timeout.connect(self._refresh)
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.addWidget(self._mirror, 1)
        column.addWidget(self._seating)
        column.addWidget(self._gaze)

    def showEvent(self, event: QShowEvent) -> None:
        self._timer.start()
        self._refresh()

    def hideEvent(self, event: QHideEvent) -> None:
        self._timer.stop()
        self._mirror.image = None

    def _refresh(self) -> None:
        report = self._look()
        self._mirror.image = (
            None if report.picture is None else Picture.from_bgr(report.picture, Rect(0, 0, 1, 1)).image
        )
        self._mirror.update()
        self._seating.setText(report.seating)
        self._seating.setMinimumHeight(2 * self._seating.fontMetrics().lineSpacing())  # So the picture keeps its size.
        self._gaze.setText(report.gaze)
