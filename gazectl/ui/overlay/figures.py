"""What the overlay draws. Each figure is opaque within its outline, so it looks the same without a compositor,
and has a dark and a light edge, so it shows on any page. Its own top left is (0, 0)."""

from dataclasses import dataclass
from typing import Protocol

from PySide6.QtCore import QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QBrush, QColor, QFontMetricsF, QImage, QPainter, QPainterPath, QPen, QPolygonF, QTransform

from gazectl.actions.messages.scene import Notice
from gazectl.common.geometry import Rect, clamp
from gazectl.ui import theme
from gazectl.ui.lettering import draw_fitted
from gazectl.vision.face import Array

_TONES = {"plain": theme.ACCENT, "warning": theme.WARNING, "danger": theme.DANGER}


class Figure(Protocol):
    """Sizes are logical pixels."""

    def outline(self, box: QRectF) -> QPainterPath: ...

    def paint(self, painter: QPainter, box: QRectF) -> None: ...


class Oblong:
    """A figure that fills its box."""

    def outline(self, box: QRectF) -> QPainterPath:
        return rounded(box, 0)


@dataclass(frozen=True, slots=True, eq=False)
class Picture:
    """A part of the desktop, as it was."""

    image: QImage
    rect: Rect

    @classmethod
    def from_bgr(cls, pixels: Array, rect: Rect) -> "Picture":
        height, width = pixels.shape[:2]
        image = QImage(pixels.tobytes(), width, height, 3 * width, QImage.Format.Format_BGR888)
        return cls(image.convertToFormat(QImage.Format.Format_RGB32), rect)


@dataclass(frozen=True, slots=True)
class Ring:
    """The gaze mark. It is hollow, so it never hides what is being looked at."""

    colour: str
    progress: float = 0.0
    BAND = 9.0

    def outline(self, box: QRectF) -> QPainterPath:
        path = disc(box)
        path.addEllipse(inset(box, self.BAND))
        return path

    def paint(self, painter: QPainter, box: QRectF) -> None:
        painter.fillPath(self.outline(box), theme.CASING)
        track = inset(box, self.BAND / 2)
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.setPen(QPen(QColor(self.colour), 3))
        painter.drawEllipse(track)
        painter.setPen(QPen(theme.DOT, self.BAND - 2, c=Qt.PenCapStyle.FlatCap))
        painter.drawArc(track, 90 * 16, -round(360 * 16 * self.progress))


@dataclass(frozen=True, slots=True)
class Bullseye:
    """The dot. Its centre draws the eyes to one exact place."""

    def outline(self, box: QRectF) -> QPainterPath:
        return disc(box)

    def paint(self, painter: QPainter, box: QRectF) -> None:
        for colour, share in ((theme.CASING, 0), (theme.DOT, 0.08), (theme.CASING, 0.4)):
            painter.fillPath(disc(inset(box, share * box.width())), colour)


@dataclass(frozen=True, slots=True)
class Arrow:
    direction: tuple[int, int]

    def outline(self, box: QRectF) -> QPainterPath:
        return disc(box)

    def paint(self, painter: QPainter, box: QRectF) -> None:
        _panel(painter, disc(inset(box, 2)), theme.BACKGROUND, theme.ACCENT)
        x, y = (part * box.width() for part in self.direction)
        turned = QTransform(x, y, -y, x, box.center().x(), box.center().y())
        head = QPainterPath()
        head.addPolygon(turned.map(QPolygonF([QPointF(0.28, 0), QPointF(-0.16, 0.24), QPointF(-0.16, -0.24)])))
        painter.fillPath(head, theme.TEXT)


@dataclass(frozen=True, slots=True)
class Badge:
    notice: Notice
    TITLE_PX, HINT_PX, MARGIN = 22, 18, 12

    def _sizes(self) -> tuple[QSizeF, QSizeF]:
        title = QFontMetricsF(theme.font(self.TITLE_PX, bold=True)).size(0, self.notice.title)
        hint = QFontMetricsF(theme.font(self.HINT_PX)).size(0, self.notice.hint) if self.notice.hint else QSizeF(0, 0)
        return title, hint

    def size(self) -> QSizeF:
        """On a monitor that is narrower than this, the words shrink."""
        title, hint = self._sizes()
        return QSizeF(
            max(title.width(), hint.width()) + 4 * self.MARGIN, title.height() + hint.height() + 2 * self.MARGIN
        )

    def outline(self, box: QRectF) -> QPainterPath:
        return rounded(box, 14)

    def paint(self, painter: QPainter, box: QRectF) -> None:
        notice, inner = self.notice, inset(box, self.MARGIN)
        _panel(painter, rounded(inset(box, 2), 12), theme.BACKGROUND, _TONES[notice.tone])
        title = QRectF(inner.topLeft(), QSizeF(inner.width(), self._sizes()[0].height()))
        draw_fitted(painter, title, notice.title, self.TITLE_PX, theme.TEXT, bold=True)
        draw_fitted(painter, inner.adjusted(0, title.height(), 0, 0), notice.hint, self.HINT_PX, theme.MUTED)
        painter.fillRect(QRectF(inner.x(), inner.bottom() + 2, inner.width() * notice.progress, 5), theme.GOOD)


@dataclass(frozen=True, slots=True)
class Lens(Oblong):
    """A whole monitor: the page as it was, dimmed, and the magnified view upon it."""

    picture: Picture
    source: Rect
    view: Rect
    """In fractions of the monitor."""
    dims: bool
    """The picture is of this monitor."""
    marks_middle: bool
    """Not while an offer shows a cross of its own."""

    FRAME, TICK_PX, TICK_GAP_PX = 4.0, 22, 26

    def paint(self, painter: QPainter, box: QRectF) -> None:
        shot, source = self.picture.rect, self.source
        view = box_of(Rect(0, 0, box.width(), box.height()).part(self.view))
        painter.fillRect(box, theme.CASING)
        painter.save()
        if self.dims:
            painter.setOpacity(1 - theme.BACKDROP.alphaF())
            painter.drawImage(box, self.picture.image)
            painter.setOpacity(1.0)
        if not (shot.contains(source.at((0, 0))) and shot.contains(source.at((1, 1)))):
            self._paint_beyond_the_edge(painter, view)
        painter.setClipRect(view)
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        painter.translate(view.topLeft())
        painter.scale(view.width() / source.width, view.height() / source.height)
        # A place is a pixel's centre, hence the half. The first copy fills the half pixel that leaves at a corner.
        where = QRectF(shot.x - source.x, shot.y - source.y, shot.width, shot.height)
        if source.x + source.width > shot.x + shot.width - 1 or source.y + source.height > shot.y + shot.height - 1:
            painter.drawImage(where, self.picture.image)
        painter.drawImage(where.translated(-0.5, -0.5), self.picture.image)
        painter.restore()
        painter.strokePath(rounded(view, 4), QPen(theme.CASING, self.FRAME + 4))
        painter.strokePath(rounded(view, 4), QPen(theme.ON_CASING, self.FRAME))
        if self.marks_middle:
            self._paint_ticks(painter, view)

    def _paint_ticks(self, painter: QPainter, view: QRectF) -> None:
        ticks = QPainterPath()
        for way in (QPointF(1, 0), QPointF(-1, 0), QPointF(0, 1), QPointF(0, -1)):
            ticks.moveTo(view.center() + way * self.TICK_GAP_PX)
            ticks.lineTo(view.center() + way * (self.TICK_GAP_PX + self.TICK_PX))
        painter.strokePath(ticks, QPen(theme.CASING, 5))
        painter.strokePath(ticks, QPen(theme.ON_CASING, 2))

    def _paint_beyond_the_edge(self, painter: QPainter, view: QRectF) -> None:
        """Hatched, in the page's own tone: a dark bar would pull the eyes, and change the light on them."""
        shot, image = self.picture.rect, self.picture.image
        seen = box_of(self.source).translated(-shot.x, -shot.y).toAlignedRect().intersected(image.rect())
        tone = image.copy(seen).scaled(1, 1, mode=Qt.TransformationMode.SmoothTransformation).pixelColor(0, 0)
        grey = round(clamp(tone.lightness(), 70, 225))
        painter.fillRect(view, QColor(grey, grey, grey))
        painter.fillRect(view, QBrush(QColor(140, 140, 140), Qt.BrushStyle.BDiagPattern))


@dataclass(frozen=True, slots=True)
class Lamp(Oblong):
    def paint(self, painter: QPainter, box: QRectF) -> None:
        painter.fillRect(box, theme.GLOW)


def box_of(rect: Rect) -> QRectF:
    return QRectF(rect.x, rect.y, rect.width, rect.height)


def draw_within(painter: QPainter, box: QRectF, image: QImage) -> None:
    """Whole, and in the middle."""
    fitted = QRectF(QPointF(), image.size().toSizeF().scaled(box.size(), Qt.AspectRatioMode.KeepAspectRatio))
    fitted.moveCenter(box.center())
    painter.drawImage(fitted, image)


def inset(box: QRectF, by: float) -> QRectF:
    return box.adjusted(by, by, -by, -by)


def disc(box: QRectF) -> QPainterPath:
    path = QPainterPath()
    path.addEllipse(box)
    return path


def rounded(box: QRectF, radius: float) -> QPainterPath:
    path = QPainterPath()
    path.addRoundedRect(box, radius, radius)
    return path


def _panel(painter: QPainter, path: QPainterPath, fill: QColor, edge: QColor) -> None:
    painter.strokePath(path, QPen(theme.BACKGROUND, 5))
    painter.fillPath(path, fill)
    painter.strokePath(path, QPen(edge, 2))
