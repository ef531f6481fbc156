"""What the overlay draws for writing and talking."""

from dataclasses import dataclass

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QFont, QFontMetricsF, QPainter, QPainterPath, QPen

from gazectl.common.geometry import Pair
from gazectl.ui import theme
from gazectl.ui.lettering import BROKEN, WRAPPED, draw_fitted, fits
from gazectl.ui.overlay.figures import Oblong

_CENTRED = int(Qt.AlignmentFlag.AlignCenter)
CARET = "▏"
TEXT_SHARE = 0.78
"""Of its panel's width. The eyes of someone who rereads stay well away from the tiles."""
LEAST_TEXT_PX = 14
SHOWN_CHARACTERS = 300
PINHOLES = 10


@dataclass(frozen=True, slots=True, repr=False)
class LetterKeys(Oblong):
    """The whole monitor, with the letters on it. They have no borders, which would invite a wait on each."""

    letters: tuple[tuple[str, Pair], ...]
    """In fractions of the box."""
    is_live: bool

    def outline(self, box: QRectF) -> QPainterPath:
        """With pinholes between the rows of keys: wholly covered, Chromium stops telling which field has the focus."""
        path = Oblong.outline(self, box)
        for y in (box.height() // 3 - 3, 2 * box.height() // 3 + 3):
            for at in range(1, PINHOLES):
                path.addRect(box.width() * at // PINHOLES, y, 1, 1)
        return path

    def paint(self, painter: QPainter, box: QRectF) -> None:
        painter.fillRect(box, theme.BACKGROUND)
        radius = min(box.width() / 26, box.height() / 13)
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


@dataclass(frozen=True, slots=True, repr=False)
class TextPanel(Oblong):
    """The end of the text being written; or, when it is loud, all of the words, as large as they fit."""

    title: str
    text: str
    hint: str
    is_loud: bool = False
    is_alarm: bool = False
    has_caret: bool = False

    def paint(self, painter: QPainter, box: QRectF) -> None:
        fill, ink = (theme.DANGER, theme.BACKGROUND) if self.is_alarm else (theme.BACKGROUND, theme.TEXT)
        painter.fillRect(box, fill)
        if not self.is_loud:
            painter.setPen(QPen(theme.EDGE, 1))
            painter.setBrush(Qt.BrushStyle.NoBrush)
            painter.drawRoundedRect(box.adjusted(6, 6, -6, -6), 18, 18)
        line = box.height() / (12 if self.is_loud else 7.5)
        width = box.width() * 0.92 if self.is_loud else min(box.width() * TEXT_SHARE, 1.9 * box.height())
        inner = QRectF((box.width() - width) / 2, line * 0.4, width, box.height() - line * 0.8)
        top, bottom = QRectF(inner), QRectF(inner)
        top.setHeight(line)
        bottom.setTop(inner.bottom() - line)
        draw_fitted(painter, top, self.title, line * 0.7, theme.ACCENT, bold=True)
        middle = inner.adjusted(0, line * bool(self.title), 0, -line * bool(self.hint))
        if not self.text:
            draw_fitted(painter, inner.adjusted(0, line, 0, -line), self.hint, line * 0.9, theme.MUTED)
        else:
            draw_fitted(painter, bottom, self.hint, line * 0.7, ink if self.is_alarm else theme.MUTED)
        if self.is_loud:
            draw_fitted(painter, middle, self.text, box.height() / 3, ink, bold=True)
        elif self.text:
            font = theme.font(max(LEAST_TEXT_PX, line * 1.05))
            painter.setFont(font)
            painter.setPen(ink)
            painter.drawText(middle, *_end_that_fits(self.text + CARET * self.has_caret, font, middle))


def _end_that_fits(text: str, font: QFont, box: QRectF) -> tuple[int, str]:
    """Words go from the front. One that is wider than the box, such as an address, is broken anywhere."""
    text = text if len(text) <= SHOWN_CHARACTERS else "…" + text[-SHOWN_CHARACTERS:]
    too_wide = any(QFontMetricsF(font).horizontalAdvance(word) > box.width() for word in text.split())
    flags = BROKEN if too_wide else WRAPPED
    while len(text) > 2 and not fits(text, font, box, flags):
        text = "…" + (text[2:] if too_wide else text[1:].lstrip().partition(" ")[2])
    return flags, text
