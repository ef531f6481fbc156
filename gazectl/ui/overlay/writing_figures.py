"""What the overlay draws for writing and talking."""

from dataclasses import dataclass

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import (
    QFont,
    QImage,
    QPainter,
    QPainterPath,
    QPen,
    QTextCharFormat,
    QTextCursor,
    QTextDocument,
    QTextOption,
)

from gazectl.actions.messages.queries import Snapshot
from gazectl.common.geometry import Pair
from gazectl.ui import theme
from gazectl.ui.lettering import draw_fitted
from gazectl.ui.overlay.figures import Oblong, draw_within

_CENTRED = int(Qt.AlignmentFlag.AlignCenter)
CARET = "|"
LEAST_TEXT_PX, WIDEST_TEXT_PX = 14, 540
SHOWN_CHARACTERS = 120
PINHOLES = 10


@dataclass(frozen=True, slots=True, repr=False)
class LetterKeys(Oblong):
    """The whole monitor, with the letters on it. They have no borders, which would invite a wait on each."""

    letters: tuple[tuple[str, Pair], ...]
    """In fractions of the box."""
    is_live: bool
    covers: bool = True
    """Otherwise there are only the letters."""

    def outline(self, box: QRectF) -> QPainterPath:
        """With pinholes between the rows of keys: wholly covered, Chromium stops telling which field has the focus."""
        if not self.covers:
            return self._discs(box)
        path = Oblong.outline(self, box)
        for y in (box.height() // 3 - 3, 2 * box.height() // 3 + 3):
            for at in range(1, PINHOLES):
                path.addRect(box.width() * at // PINHOLES, y, 1, 1)
        return path

    def paint(self, painter: QPainter, box: QRectF) -> None:
        painter.fillPath(self._discs(box), theme.BACKGROUND)
        if self.covers:
            painter.fillRect(box, theme.BACKGROUND)
        radius = _radius(box)
        painter.setFont(theme.font(radius * min(1.1, 1.4 / theme.text_size()), bold=True))
        for letter, (x, y) in self.letters:
            disc = QRectF(x * box.width() - radius, y * box.height() - radius, 2 * radius, 2 * radius)
            path = QPainterPath()
            path.addEllipse(disc)
            painter.fillPath(path, theme.PANEL if self.is_live else theme.BACKGROUND)
            if self.is_live:
                painter.strokePath(path, QPen(theme.EDGE, theme.edge_px() / 2))
            painter.setPen(theme.TEXT if self.is_live else theme.EDGE)
            painter.drawText(disc, _CENTRED, letter.upper())

    def _discs(self, box: QRectF) -> QPainterPath:
        path, radius = QPainterPath(), _radius(box) + 1
        for _, (x, y) in self.letters:
            path.addEllipse(QPointF(x * box.width(), y * box.height()), radius, radius)
        return path


def _radius(box: QRectF) -> float:
    return min(box.width() / 26, box.height() / 13)


@dataclass(frozen=True, slots=True, repr=False)
class LoudPanel(Oblong):
    """Words for someone across the room, as large as they fit."""

    title: str
    text: str
    hint: str
    is_alarm: bool = False

    def paint(self, painter: QPainter, box: QRectF) -> None:
        fill, ink = (theme.DANGER, theme.BACKGROUND) if self.is_alarm else (theme.BACKGROUND, theme.TEXT)
        painter.fillRect(box, fill)
        line = box.height() / 12
        inner = box.adjusted(0.04 * box.width(), 0.4 * line, -0.04 * box.width(), -0.4 * line)
        top, bottom = (QRectF(inner.x(), y, inner.width(), line) for y in (inner.y(), inner.bottom() - line))
        draw_fitted(painter, top, self.title, 0.7 * line, theme.ACCENT, bold=True)
        draw_fitted(painter, bottom, self.hint, 0.7 * line, ink if self.is_alarm else theme.MUTED)
        middle = inner.adjusted(0, line * bool(self.title), 0, -line * bool(self.hint))
        draw_fitted(painter, middle, self.text, box.height() / 3, ink, bold=True)


@dataclass(frozen=True, slots=True, repr=False)
class TextPanel(Oblong):
    """The text round the caret, under a picture of the field."""

    title: str
    hint: str
    before: str
    selected: str = ""
    after: str = ""
    has_caret: bool = False
    picture: Snapshot | None = None

    def paint(self, painter: QPainter, box: QRectF) -> None:
        painter.fillRect(box, theme.BACKGROUND)
        painter.setPen(QPen(theme.EDGE, 1))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.drawRoundedRect(box.adjusted(6, 6, -6, -6), 18, 18)
        # The eyes of someone who rereads stay well away from the tiles.
        width = min(0.88 * box.width(), max(1.6 * box.height(), WIDEST_TEXT_PX))
        room = QRectF((box.width() - width) / 2, 12, width, box.height() - 24)
        line = max(LEAST_TEXT_PX, min(box.height() / 4, width / 15))
        has_text = bool(self.before or self.selected or self.after)
        if heading := " · ".join(filter(None, [self.title, self.hint * has_text])):
            draw_fitted(painter, _cut(room, 0.85 * line), heading, 0.65 * line, theme.ACCENT, bold=True)
        if picture := self.picture:
            image = QImage(picture.bgrx, picture.width, picture.height, QImage.Format.Format_RGB32)
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
            draw_within(painter, _cut(room, 0.45 * room.height()), image)
        if has_text:
            self._paint_text(painter, room, theme.font(line))
        else:
            draw_fitted(painter, room, self.hint, 0.85 * line, theme.MUTED)

    def _paint_text(self, painter: QPainter, room: QRectF, font: QFont) -> None:
        """Characters go from both ends until it fits, and last from before the caret."""
        selected = self.selected if len(self.selected) <= 40 else f"{self.selected[:20]}…{self.selected[-19:]}"
        for kept in range(SHOWN_CHARACTERS, 0, -4):
            before = self.before if len(self.before) <= kept else "…" + self.before[-kept:]
            after = self.after if len(self.after) <= kept // 2 else self.after[: kept // 2] + "…"
            document = _document(before, selected or CARET * self.has_caret, after, font, room.width())
            if document.size().height() <= room.height():
                break
        painter.translate(room.x(), room.center().y() - document.size().height() / 2)
        document.drawContents(painter)


def _cut(room: QRectF, height: float) -> QRectF:
    """Takes a strip off its top."""
    strip = QRectF(room.x(), room.y(), room.width(), height)
    room.setTop(strip.bottom())
    return strip


def _document(before: str, marked: str, after: str, font: QFont, width: float) -> QTextDocument:
    document, plain, mark = QTextDocument(documentMargin=0, defaultFont=font), QTextCharFormat(), QTextCharFormat()
    document.setDefaultTextOption(QTextOption(Qt.AlignmentFlag.AlignCenter))
    document.setTextWidth(width)
    plain.setForeground(theme.TEXT)
    mark.setForeground(theme.ACCENT if marked == CARET else theme.BACKGROUND)
    mark.setBackground(theme.BACKGROUND if marked == CARET else theme.ACCENT)
    cursor = QTextCursor(document)
    for text, look in ((before, plain), (marked, mark), (after, plain)):
        cursor.insertText(text.replace("\n", "¶ "), look)
    return document
