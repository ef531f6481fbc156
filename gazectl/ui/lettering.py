"""Words that are as large as asked, or as small as they must be to fit."""

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter

from gazectl.ui import theme

WRAPPED = int(Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap)
BROKEN = int(Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWrapAnywhere)
LEAST_PX = 12


def fits(text: str, font: QFont, box: QRectF, flags: int = WRAPPED) -> bool:
    needed = QFontMetricsF(font).boundingRect(box, flags, text)
    return needed.width() <= box.width() + 1 and needed.height() <= box.height() + 1


def fitted(box: QRectF, text: str, most_px: float, bold: bool = False) -> tuple[QFont, int]:
    """With the flags to draw it by. A word that is too long even so is broken."""
    font = theme.font(most_px, bold)
    while not fits(text, font, box):
        if font.pixelSize() <= LEAST_PX:
            return font, BROKEN
        font.setPixelSize(int(font.pixelSize() * 0.93))
    return font, WRAPPED


def wrapped(text: str, font: QFont, width: float) -> str:
    """With its line breaks written out."""
    lines, metrics = [], QFontMetricsF(font)
    for first, *rest in (paragraph.split(" ") for paragraph in text.splitlines()):
        lines.append(first)
        for word in rest:
            if metrics.horizontalAdvance(longer := f"{lines[-1]} {word}") <= width + 1:
                lines[-1] = longer
            else:
                lines.append(word)
    return "\n".join(lines)


def fitted_height(box: QRectF, text: str, most_px: float, bold: bool = False) -> float:
    font, flags = fitted(box, text, most_px, bold)
    return min(box.height(), QFontMetricsF(font).boundingRect(box, flags, text).height()) if text else 0.0


def draw_fitted(painter: QPainter, box: QRectF, text: str, most_px: float, ink: QColor, bold: bool = False) -> None:
    font, flags = fitted(box, text, most_px, bold)
    painter.setFont(font)
    painter.setPen(ink)
    painter.drawText(box, flags, text)
