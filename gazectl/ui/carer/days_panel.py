"""How the last days went, as small plots, and the button that saves a report."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QShowEvent
from PySide6.QtWidgets import QGridLayout, QPlainTextEdit, QScrollArea, QVBoxLayout, QWidget

from gazectl.common.i18n import _
from gazectl.ui import theme
from gazectl.ui.carer.widgets import GAP_PX, button, column_in, plain_label, row_of
from gazectl.ui.overlay.figures import rounded


@dataclass(frozen=True, slots=True)
class Plot:
    title: str
    values: tuple[float | None, ...]
    """One for each day, up to today. None for a day that tells nothing."""
    pattern: str
    """How a value is written, for `format`."""
    top: float
    """The scale reaches at least this far, so that a small change looks small."""


class _Bars(QWidget):
    def __init__(self, plot: Plot) -> None:
        super().__init__()
        self._plot = plot
        self.setMinimumHeight(round(70 + 20 * theme.text_size()))
        self.setAccessibleName(", ".join(format(each, plot.pattern) for each in plot.values if each is not None))

    def paintEvent(self, event: QPaintEvent) -> None:
        values = self._plot.values
        highest = max((each for each in values if each is not None), default=None)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setFont(theme.font(13))
            line_px = painter.fontMetrics().height()
            box = QRectF(0, 0, self.width(), self.height() - line_px)
            painter.setPen(theme.MUTED)
            under = QRectF(0, box.bottom(), box.width(), line_px)
            painter.drawText(under, Qt.AlignmentFlag.AlignLeft, _("{count} days ago", count=len(values) - 1))
            painter.drawText(under, Qt.AlignmentFlag.AlignRight, _("Today"))
            painter.fillPath(rounded(box, 6), theme.PANEL)
            painter.fillRect(QRectF(0, box.bottom() - 1, box.width(), 1), theme.EDGE)
            top, step = 1.05 * max(self._plot.top, highest or 0), box.width() / len(values)
            for day, value in enumerate(values):
                if value is not None:
                    height = max(3.0, box.height() * value / top)
                    bar = QRectF((day + 0.15) * step, box.bottom() - height, 0.7 * step, height)
                    painter.fillPath(rounded(bar, 2), theme.ACCENT if day == len(values) - 1 else theme.EDGE)


class DaysPanel(QWidget):
    def __init__(self, plots: Callable[[], Sequence[Plot]], save_report: Callable[[], None]) -> None:
        super().__init__()
        self._plots, self._scrolled = plots, QScrollArea(widgetResizable=True)
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.addWidget(self._scrolled, 1)
        column.addWidget(button(_("Save a report"), save_report))

    def showEvent(self, event: QShowEvent) -> None:
        sheet = QWidget()
        grid = QGridLayout(sheet)
        grid.setContentsMargins(0, 0, GAP_PX, 0)
        grid.setHorizontalSpacing(2 * GAP_PX)
        for at, plot in enumerate(self._plots()):
            row, column = 3 * (at // 2), at % 2
            grid.addWidget(plain_label("heading", plot.title), row, column)
            grid.addWidget(plain_label("details", _in_words(plot)), row + 1, column)
            grid.addWidget(_Bars(plot), row + 2, column)
            grid.setRowStretch(row + 2, 1)
            grid.setColumnStretch(column, 1)
        self._scrolled.setWidget(sheet)


def _in_words(plot: Plot) -> str:
    *earlier, today = plot.values
    known = [each for each in earlier if each is not None]
    before = format(sum(known) / len(known), plot.pattern) if known else ""
    if today is None:
        return _("Before {before}", before=before) if known else _("Nothing yet")
    now = format(today, plot.pattern)
    return _("Today {now}, before {before}", now=now, before=before) if known else _("Today {now}", now=now)


class ReportWindow(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._outcome, self._contents = plain_label(), QPlainTextEdit(readOnly=True)
        self._outcome.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self._contents.setAccessibleName(_("What the report holds"))
        column = column_in(self, _("gazectl report"))
        column.addWidget(plain_label("title", _("The report")))
        column.addWidget(self._outcome)
        column.addWidget(self._contents, 1)
        column.addLayout(row_of(button(_("Close"), self.close)))
        self.resize(960, 660)

    def show_report(self, outcome: str, contents: str = "") -> None:
        self._outcome.setText(outcome)
        self._contents.setPlainText(contents)
