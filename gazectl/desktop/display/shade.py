"""Dim the monitors with dark, click-through windows. Unlike a backlight, they cannot stay dark after a crash."""

from PySide6.QtCore import QObject, Qt, Signal, Slot
from PySide6.QtGui import QGuiApplication, QPainter, QPaintEvent, QRasterWindow, QScreen

from gazectl.common.i18n import _
from gazectl.desktop.errors import DesktopError

FLAGS = (
    Qt.WindowType.ToolTip  # Not Tool: macOS hides those whenever another program is in front.
    | Qt.WindowType.FramelessWindowHint
    | Qt.WindowType.WindowStaysOnTopHint
    | Qt.WindowType.WindowDoesNotAcceptFocus
    | Qt.WindowType.WindowTransparentForInput
    | Qt.WindowType.X11BypassWindowManagerHint
)


class Shade(QObject):
    """Works from any thread."""

    _wanted = Signal(float)

    def __init__(self) -> None:
        super().__init__()
        application = QGuiApplication.instance()
        if application is None:
            raise DesktopError(_("The screen cannot be dimmed without a display: start gazectl from the desktop"))
        self._panes: list[_DarkPane] = []
        self.moveToThread(application.thread())
        self._wanted.connect(self._show)

    def let_through(self, light: float) -> None:
        """From 0, black, to 1, no shade."""
        self._wanted.emit(light)

    @Slot(float)
    def _show(self, light: float) -> None:
        for pane in self._panes:
            pane.close()
        self._panes = [_DarkPane(screen, 1 - light) for screen in QGuiApplication.screens() if light < 1]


class _DarkPane(QRasterWindow):
    def __init__(self, screen: QScreen, darkness: float) -> None:
        super().__init__()
        self._darkness = darkness
        with_alpha = self.format()
        with_alpha.setAlphaBufferSize(8)
        self.setFormat(with_alpha)
        self.setFlags(FLAGS)
        self.setScreen(screen)
        self.setGeometry(screen.geometry())
        self.show()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setOpacity(self._darkness)
            painter.fillRect(event.rect(), Qt.GlobalColor.black)
