"""The demo's window: the drawn user's screen, what the camera sees of them, and what has happened."""

from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from gazectl.calibration.wizard.page import Page
from gazectl.common.geometry import Rect
from gazectl.common.i18n import _
from gazectl.ui import theme
from gazectl.ui.overlay.figures import box_of
from gazectl.ui.pages import Canvas, paint_page
from gazectl.vision.face import Array

SIZE = (1200, 600)
SCREEN = Rect(392, 48, 792, 445.5)
STORY_LINES = 3


class DemoWindow(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.setWindowTitle(_("gazectl demo"))
        self.setAccessibleName(_("A drawn user works a make-believe desktop by eye"))
        self.resize(*SIZE)
        self._shown: tuple[Page, Array, Sequence[str], float] | None = None

    def show_scene(self, page: Page, camera: Array, story: Sequence[str], speed: float) -> None:
        self._shown = page, camera, story, speed
        self.update()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.close()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHints(QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform)
            painter.fillRect(self.rect(), theme.PANEL)
            scale = min(self.width() / SIZE[0], self.height() / SIZE[1])
            painter.translate((self.width() - scale * SIZE[0]) / 2, (self.height() - scale * SIZE[1]) / 2)
            painter.scale(scale, scale)
            canvas = Canvas(painter, Rect(0, 0, *SIZE))
            if self._shown:
                self._paint_scene(canvas, *self._shown)
            else:
                canvas.text(canvas.box(0, 0, 1, 1), _("Getting ready. The first start can take a minute."), 4)

    @staticmethod
    def _paint_scene(canvas: Canvas, page: Page, camera: Array, story: Sequence[str], speed: float) -> None:
        painter = canvas.painter
        canvas.text(canvas.box(0.013, 0, 0.3, 0.08), _("The camera: a drawn user"), 3, theme.MUTED)
        caption = _("Their screen (fast-forward)") if speed > 1 else _("Their screen")
        canvas.text(canvas.box(0.327, 0, 0.66, 0.08), caption, 3, theme.MUTED)
        height, width = camera.shape[:2]
        kept = round(height * 360 / SCREEN.height)
        canvas.picture(
            canvas.box(0.013, 0.08, 0.3, SCREEN.height / SIZE[1]), camera[:, (width - kept) // 2 :][:, :kept]
        )
        painter.setFont(theme.font(18 / theme.text_size()))  # The lines have no more room, and grow with the window.
        for row, line in enumerate(lines := story[-STORY_LINES:]):
            painter.setPen(theme.TEXT if row == len(lines) - 1 else theme.MUTED)
            painter.drawText(16, 526 + 28 * row, line)
        canvas.panel(box_of(SCREEN).adjusted(-4, -4, 4, 4), theme.EDGE)
        painter.translate(SCREEN.x, SCREEN.y)
        painter.scale(SCREEN.width / page.screen.rect.width, SCREEN.height / page.screen.rect.height)
        painter.setClipRect(Canvas(painter, page.screen.rect).box(0, 0, 1, 1))
        paint_page(painter, page)
