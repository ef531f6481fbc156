"""The parts that the carer's windows share."""

from collections.abc import Callable
from typing import Any

from PySide6.QtCore import QRect, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import (
    QComboBox,
    QHBoxLayout,
    QLabel,
    QPushButton,
    QScrollArea,
    QSizePolicy,
    QStyle,
    QStyleOptionButton,
    QStylePainter,
    QVBoxLayout,
    QWidget,
)

from gazectl.ui import theme
from gazectl.ui.icons import draw_icon
from gazectl.ui.lettering import fitted, wrapped

BUTTON_PX = 60
MARGIN_PX, GAP_PX = 20, 10


def plain_label(name: str = "", words: str = "") -> QLabel:
    """Names of profiles and cameras are never read as markup."""
    label = QLabel(words, wordWrap=True, textFormat=Qt.TextFormat.PlainText)
    label.setObjectName(name)
    return label


class FittedButton(QPushButton):
    """Its words wrap, and then shrink, where it is too small for them."""

    def __init__(self, words: str = "") -> None:
        super().__init__(words)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)

    def minimumSizeHint(self) -> QSize:
        return QSize(BUTTON_PX, super().minimumSizeHint().height())

    def paintEvent(self, event: QPaintEvent) -> None:
        option: Any = QStyleOptionButton()
        self.initStyleOption(option)
        room = QRectF(self.rect()).adjusted(GAP_PX, 3, -GAP_PX, -3)
        font = fitted(room, self.text(), self.fontInfo().pixelSize() / theme.text_size(), self.font().bold())[0]
        # The style draws the words, in the colour of the button's state, and insists on its own font.
        scale = font.pixelSize() / self.fontInfo().pixelSize()
        with (painter := QStylePainter(self)):
            painter.drawControl(QStyle.ControlElement.CE_PushButtonBevel, option)
            painter.scale(scale, scale)
            option.text = wrapped(self.text(), font, room.width())
            option.rect = QRect(0, 0, round(self.width() / scale), round(self.height() / scale))
            painter.drawControl(QStyle.ControlElement.CE_PushButtonLabel, option)


def scrolling(sheet: QWidget) -> QScrollArea:
    """For what may be too tall at a large text size."""
    area = QScrollArea(widgetResizable=True)
    area.setWidget(sheet)
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)  # It follows the focus among its own buttons.
    return area


def button(words: str, pressed: Callable[[], object]) -> QPushButton:
    made = FittedButton(words)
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
