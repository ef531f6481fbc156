"""The user's card, for the carer to read and to print."""

from collections.abc import Callable

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPagedPaintDevice, QPageLayout, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from gazectl.calibration.wizard.page import Card
from gazectl.common.i18n import _
from gazectl.ui import theme
from gazectl.ui.card import CardFace
from gazectl.ui.carer.widgets import button, column_in, plain_label, row_of

PAPER_WIDTH = 1200
"""The page is drawn as if it were so many pixels wide."""


def print_card(card: Card, paper: QPagedPaintDevice) -> bool:
    """Whether the printer took it."""
    painter = QPainter()
    if not painter.begin(paper):
        return False
    with theme.on_paper():
        painter.scale(*[paper.width() / PAPER_WIDTH] * 2)
        height = min(0.75, paper.height() / paper.width()) * PAPER_WIDTH
        CardFace(card).paint(painter, QRectF(0, 0, PAPER_WIDTH, height))
    return painter.end()


class _CardView(QWidget):
    card: Card = ()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            CardFace(self.card).paint(painter, QRectF(self.rect()))


class CardWindow(QWidget):
    def __init__(self, card: Callable[[], Card]) -> None:
        super().__init__()
        self._card, self._view, self._message = card, _CardView(), plain_label("message")
        column = column_in(self, _("gazectl card"))
        column.addWidget(self._view, 1)
        column.addWidget(self._message)
        column.addLayout(row_of(button(_("Print…"), self._print), button(_("Close"), self.close)))
        self.resize(1000, 690)

    def load(self) -> None:
        card = self._view.card = self._card()
        self._view.setAccessibleName(". ".join(advice.words for panel in card for advice in panel.advice))
        self._view.update()
        self._message.hide()

    def _print(self) -> None:
        from PySide6.QtPrintSupport import QPrintDialog, QPrinter  # Late: it looks for printers.

        printer = QPrinter(QPrinter.PrinterMode.HighResolution)
        printer.setDocName("gazectl-card")
        printer.setPageOrientation(QPageLayout.Orientation.Landscape)
        failed = bool(QPrintDialog(printer, self).exec()) and not print_card(self._view.card, printer)
        self._message.setText(_("The card could not be printed: check the printer, or choose another."))
        self._message.setVisible(failed)
