"""What is on the screen while the first start waits for the compiler."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QLabel

from gazectl.common.compiling import WORDS
from gazectl.common.i18n import _
from gazectl.ui import theme

SIZE_PX = 620, 200


class PreparingWindow(QLabel):
    def __init__(self) -> None:
        super().__init__(wordWrap=True, alignment=Qt.AlignmentFlag.AlignCenter, margin=24)
        self.setWindowFlags(Qt.WindowType.SplashScreen | Qt.WindowType.WindowDoesNotAcceptFocus)
        self.setWindowTitle(_("gazectl is starting"))
        theme.dress(self)
        self.setFixedSize(*(round(px * theme.text_size()) for px in SIZE_PX))
        self.move(self.screen().availableGeometry().center() - self.rect().center())

    def show_step(self, number: int) -> None:
        """Qt's loop is not running yet, so this also paints."""
        self.setText(_(WORDS) + ".\n\n" + _("Step {number}", number=number))
        self.show()
        QApplication.processEvents()
