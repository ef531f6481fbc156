"""The tray's eye. Shape as well as colour tells the state, and a filled disc shows on any panel."""

from functools import cache

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPainterPath, QPen

from gazectl.ui.status import Health

SIZE_PX = 64
COLOURS: dict[Health, str] = {"working": "#1a7f5a", "paused": "#5b6470", "trouble": "#c2410c"}


@cache
def tray_icon(health: Health) -> QImage:
    image = QImage(SIZE_PX, SIZE_PX, QImage.Format.Format_RGBA8888)
    image.fill(Qt.GlobalColor.transparent)
    with QPainter(image) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(QColor(COLOURS[health]))
        painter.drawEllipse(image.rect())
        stroke = QPen(QColor("white"), 6, c=Qt.PenCapStyle.RoundCap)
        lids = QPainterPath(QPointF(9, 32))
        lids.quadTo(32, 60, 55, 32)
        if health == "paused":
            painter.strokePath(lids.translated(0, -5), stroke)
            return image
        lids.quadTo(32, 4, 9, 32)
        painter.fillPath(lids, QColor("white"))
        painter.drawEllipse(QPointF(32, 32), 9, 9)
        if health == "trouble":
            painter.setPen(stroke)
            painter.drawLine(16, 50, 48, 14)
    return image
