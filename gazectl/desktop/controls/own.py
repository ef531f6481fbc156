"""The controls in gazectl's own windows, straight from Qt, so that they are found on a desktop without a tree too."""

import time
from collections.abc import Iterator, Sequence

from PySide6 import QtWidgets
from PySide6.QtCore import QPoint, QRect, Qt
from PySide6.QtWidgets import QApplication, QWidget

from gazectl.common.geometry import Rect
from gazectl.desktop.controls.tree import Surface, TreeControl
from gazectl.desktop.controls.visible import likeness, share_in
from gazectl.desktop.display.qt_thread import on_qts_thread
from gazectl.desktop.display.screens import describe
from gazectl.text.fields import FieldKind

# Finer than any row of a list is high, and any cell wide.
CELL_STEP_PX = (32, 8)


def own_candidates(surfaces: Sequence[Surface], deadline: float) -> list[TreeControl]:
    """For any thread but Qt's."""
    return on_qts_thread(lambda: list(_candidates(surfaces)), deadline - time.monotonic())


def _candidates(surfaces: Sequence[Surface]) -> Iterator[TreeControl]:
    modal = QApplication.activeModalWidget()
    for window in QApplication.topLevelWidgets():
        if not window.isVisible() or window.windowFlags() & Qt.WindowType.WindowTransparentForInput:
            continue
        if modal not in (None, window) and window.windowType() != Qt.WindowType.Popup:
            continue
        whole = _on_screen(window, window.rect())
        surface = max(reversed(surfaces), key=lambda each: likeness(whole, each.rect))
        if share_in(whole, surface.rect) < 0.9:
            continue
        for widget in (window, *window.findChildren(QWidget)):
            if widget.window() is window and widget.isVisible() and widget.isEnabled():
                for rect, takes in _parts(widget):
                    if not (seen := rect & widget.visibleRegion().boundingRect()).isEmpty():
                        key = f"{type(widget).__name__} {_on_screen(widget, rect)}"
                        yield TreeControl(key, _on_screen(widget, seen), surface, takes)


def _parts(widget: QWidget) -> Iterator[tuple[QRect, FieldKind | None]]:
    match widget, widget.parentWidget():
        case QtWidgets.QCheckBox() | QtWidgets.QRadioButton(), _:
            # A layout stretches them past their label, where a click does nothing.
            yield QRect(0, 0, min(widget.width(), widget.sizeHint().width()), widget.height()), None
        case QtWidgets.QAbstractButton() | QtWidgets.QComboBox(), _:
            yield widget.rect(), None
        case QtWidgets.QLineEdit() as line, _ if not line.isReadOnly():
            yield line.rect(), "text" if line.echoMode() == line.EchoMode.Normal else "password"
        case QtWidgets.QAbstractSpinBox() as box, _ if box.buttonSymbols() != box.ButtonSymbols.NoButtons:
            box.initStyleOption(option := QtWidgets.QStyleOptionSpinBox())
            style = box.style()
            for arrow in (style.SubControl.SC_SpinBoxUp, style.SubControl.SC_SpinBoxDown):
                yield style.subControlRect(style.ComplexControl.CC_SpinBox, option, arrow, box), None
        case QtWidgets.QTabBar() as bar, _:
            yield from ((bar.tabRect(tab), None) for tab in range(bar.count()) if bar.isTabEnabled(tab))
        case (QtWidgets.QMenu() | QtWidgets.QMenuBar()) as menu, _:
            usable = (action for action in menu.actions() if action.isEnabled() and not action.isSeparator())
            yield from ((menu.actionGeometry(action), None) for action in usable)
        case _, (QtWidgets.QTextEdit() | QtWidgets.QPlainTextEdit()) as editor if widget is editor.viewport():
            if not editor.isReadOnly():
                yield widget.rect(), "text"
        case _, QtWidgets.QAbstractItemView() as view if widget is view.viewport():
            across, down = range(0, widget.width(), CELL_STEP_PX[0]), range(0, widget.height(), CELL_STEP_PX[1])
            cells = dict.fromkeys(view.indexAt(QPoint(x, y)) for y in down for x in across)
            yield from ((view.visualRect(cell), None) for cell in cells if cell.flags() & Qt.ItemFlag.ItemIsEnabled)


def _on_screen(widget: QWidget, rect: QRect) -> Rect:
    screen, corner = describe(widget.screen()), widget.mapToGlobal(rect.topLeft())
    origin, scale = screen.rect, screen.scale
    x, y = origin.x + (corner.x() - origin.x) * scale, origin.y + (corner.y() - origin.y) * scale
    return Rect(x, y, rect.width() * scale, rect.height() * scale)
