"""The parts that the carer's windows share."""

from collections.abc import Callable

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QComboBox, QHBoxLayout, QLabel, QPushButton, QVBoxLayout, QWidget

from gazectl.ui import theme
from gazectl.ui.icons import draw_icon

BUTTON_PX = 60
MARGIN_PX, GAP_PX = 20, 10


def plain_label(name: str = "", words: str = "") -> QLabel:
    """Names of profiles and cameras are never read as markup."""
    label = QLabel(words, wordWrap=True, textFormat=Qt.TextFormat.PlainText)
    label.setObjectName(name)
    return label


def button(words: str, pressed: Callable[[], object]) -> QPushButton:
    made = QPushButton(words)
    made.setMinimumHeight(BUTTON_PX)
    made.clicked.connect(lambda: pressed())
    return made


def row_of(*widgets: QWidget) -> QHBoxLayout:
    row = QHBoxLayout()
    for widget in widgets:
        row.addWidget(widget, 1)
    return row


def column_in(window: QWidget, title: str) -> QVBoxLayout:
    """Also names and dresses the window."""
    window.setWindowTitle(title)
    theme.dress(window)
    column = QVBoxLayout(window)
    column.setContentsMargins(*[MARGIN_PX] * 4)
    column.setSpacing(GAP_PX)
    return column


class DropDown(QComboBox):
    def __init__(self) -> None:
        """It may be narrower than its longest item."""
        super().__init__(sizeAdjustPolicy=QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        with QPainter(self) as painter:
            draw_icon(painter, QRectF(self.width() - 32, 0, 22, self.height()), "chevron-down", theme.TEXT)


class IconMark(QWidget):
    def __init__(self, lucide_name: str, ink: QColor, meaning: str) -> None:
        super().__init__()
        self._lucide_name, self._ink = lucide_name, ink
        self.setAccessibleName(meaning)
        self.setFixedSize(26, 26)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            draw_icon(painter, QRectF(self.rect()), self._lucide_name, self._ink)
