"""The wizard's full-screen window."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtGui import QCloseEvent, QGuiApplication, QKeyEvent, QPainter, QPaintEvent, QTransform
from PySide6.QtWidgets import QWidget

from gazectl.calibration.wizard.page import Page
from gazectl.common.screens import Screen
from gazectl.ui.overlay.figures import box_of
from gazectl.ui.pages import dot_box, paint_page


class WizardWindow(QWidget):
    def __init__(self, on_cancel: Callable[[], None]) -> None:
        """`on_cancel` is called when a carer presses Esc or closes the window."""
        super().__init__(None, Qt.WindowType.FramelessWindowHint | Qt.WindowType.WindowStaysOnTopHint)
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.setCursor(Qt.CursorShape.BlankCursor)
        self._on_cancel = on_cancel
        self._page: Page | None = None

    def show_page(self, page: Page | None) -> None:
        last, self._page = self._page, page
        if not page:
            self.hide()
            return
        if not last or (last.title, last.text) != (page.title, page.text):
            self.setWindowTitle(f"{page.title} – gazectl")
            self.setAccessibleName(page.title)
            self.setAccessibleDescription(page.text)
        if not last or last.screen != page.screen:
            self._cover(page.screen)
        elif (before := dot_box(last)) and (now := dot_box(page)):
            for box in (before, now):  # Repainting all of a 4K screen would take time from the tracker.
                area = box_of(box)
                self.update(self._from_desktop(page.screen).mapRect(area).toAlignedRect())
            return
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        if self._page:
            with QPainter(self) as painter:
                painter.setTransform(self._from_desktop(self._page.screen))
                paint_page(painter, self._page)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self._on_cancel()

    def closeEvent(self, event: QCloseEvent) -> None:
        self._on_cancel()

    def _cover(self, screen: Screen) -> None:
        named = (monitor for monitor in QGuiApplication.screens() if monitor.name() == screen.name)
        monitor = next(named, QGuiApplication.primaryScreen())
        self.hide()  # Window managers keep a full-screen window on its monitor while it shows.
        self.setScreen(monitor)
        self.setGeometry(monitor.geometry())
        self.showFullScreen()
        self.activateWindow()

    def _from_desktop(self, screen: Screen) -> QTransform:
        rect = screen.rect
        return QTransform.fromScale(self.width() / rect.width, self.height() / rect.height).translate(-rect.x, -rect.y)
