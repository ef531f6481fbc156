"""The state, the camera and the daily commands, with the checks, the last days and all else a page away."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QGridLayout, QHBoxLayout, QPushButton, QStackedWidget, QVBoxLayout, QWidget

from gazectl.common.i18n import N_, _
from gazectl.desktop.doctor.check import Check, Mend
from gazectl.ui.carer.camera_panel import CameraPanel, CameraReport
from gazectl.ui.carer.check_list import CheckList
from gazectl.ui.carer.widgets import GAP_PX, MARGIN_PX, button, column_in, plain_label, row_of, scrolling
from gazectl.ui.status import Send, Status
from gazectl.ui.tray.menu import Item, modes, pause_or_resume

DAILY_PX = 84
DAILY = (Item(N_("Phrases…"), "show", "phrases"), Item(N_("The card…"), "show", "card"))
SELDOM = (
    Item(N_("Settings…"), "show", "settings"),
    Item(N_("Earlier settings…"), "show", "earlier"),
    Item(N_("Devices…"), "show", "devices"),
    Item(N_("Profiles…"), "show", "profiles"),
    Item(N_("Tiles…"), "show", "tiles"),
    Item(N_("Words…"), "show", "words"),
    Item(N_("Recalibrate"), "calibrate"),
)


class CarerWindow(QWidget):
    def __init__(
        self, send: Send, check_set_up: Callable[[Mend | None], None], look: Callable[[], CameraReport], days: QWidget
    ) -> None:
        """`check_set_up` does the mend first, if there is one, and answers later through `show_checks`."""
        super().__init__()
        self._send, self._check_set_up = send, check_set_up
        self._status = Status()
        self._headline, self._details, self._problems = map(plain_label, ("title", "details", "message"))
        self._checks = CheckList(self._check)
        self._pause = button("", lambda: self._choose(pause_or_resume(self._status)))
        self._touch_up = self._button(Item(_("Touch up"), "touch-up"))
        self._modes = [self._button(item) for item in modes(self._status)]
        self._pages = QStackedWidget()
        pages = {_("Set-up"): self._set_up_page(), _("How is it going?"): days, _("More"): self._more_page()}
        self._tabs = [self._tab(label, page) for label, page in pages.items()]
        self._turn_to(0)

        state, top = QVBoxLayout(), QHBoxLayout()
        state.addWidget(self._headline)
        state.addWidget(self._details)
        top.addLayout(state, 1)
        close = button(_("Close"), self.close)
        close.setMinimumWidth(2 * DAILY_PX)
        top.addWidget(close, 0, Qt.AlignmentFlag.AlignTop)
        paged, body = QVBoxLayout(), QHBoxLayout()
        paged.setSpacing(GAP_PX)
        paged.addLayout(row_of(*self._tabs))
        paged.addWidget(self._pages, 1)
        body.setSpacing(MARGIN_PX)
        body.addWidget(scrolling(CameraPanel(look)), 2)
        body.addLayout(paged, 3)
        daily = [self._pause, self._touch_up, *(self._button(replace(item, label=_(item.label))) for item in DAILY)]
        for each in daily:
            each.setObjectName("daily")
            each.setMinimumHeight(DAILY_PX)
        column = column_in(self, "gazectl")
        column.addLayout(top)
        column.addWidget(self._problems)
        column.addLayout(body, 1)
        column.addLayout(row_of(*daily))
        self.resize(1180, 690)

    def showEvent(self, event: QShowEvent) -> None:
        if not event.spontaneous():
            self._check()

    def show_status(self, status: Status) -> None:
        self._status = status
        self._headline.setText(status.headline)
        self._details.setText(
            _(
                "Profile: {profile}    Camera: {camera}",
                profile=status.profile or _("none yet"),
                camera=_(status.source) or _("none"),
            )
        )
        self._problems.setText("\n".join(status.problems))
        self._problems.setVisible(bool(status.problems))
        self._pause.setText(pause_or_resume(status).label)
        self._touch_up.setEnabled(bool(status.profile) and not status.watch_only)
        for each, item in zip(self._modes, modes(status), strict=True):
            each.setCheckable(True)
            each.setChecked(bool(item.checked))
            each.setEnabled(not status.watch_only)

    def show_checks(self, checks: Sequence[Check]) -> None:
        self._checks.show_checks(checks)

    def _set_up_page(self) -> QWidget:
        page = QWidget()
        column = QVBoxLayout(page)
        column.setContentsMargins(0, 0, 0, 0)
        column.addWidget(self._checks, 1)
        column.addWidget(button(_("Check again"), self._check))
        return page

    def _more_page(self) -> QWidget:
        """Quit comes last, far from Close and from what is pressed daily."""
        page, grid = QWidget(), QGridLayout()
        grid.setColumnStretch(0, 1)
        grid.setColumnStretch(1, 1)
        for at, item in enumerate(SELDOM):
            grid.addWidget(self._button(replace(item, label=_(item.label))), at // 2, at % 2)
        leave = self._button(Item(_("Quit gazectl"), "quit"))
        leave.setObjectName("danger")
        column = QVBoxLayout(page)
        column.setContentsMargins(0, 0, GAP_PX, 0)
        column.setSpacing(GAP_PX)
        column.addWidget(plain_label("heading", _("Mode")))
        column.addLayout(row_of(*self._modes))
        column.addWidget(plain_label("heading", _("Change")))
        column.addLayout(grid)
        column.addSpacing(MARGIN_PX)
        column.addLayout(row_of(leave, plain_label("details", _("The user cannot start it again by eye."))))
        column.addStretch()
        return scrolling(page)

    def _tab(self, label: str, page: QWidget) -> QPushButton:
        tab = button(label, partial(self._turn_to, self._pages.addWidget(page)))
        tab.setObjectName("tab")
        tab.setCheckable(True)
        return tab

    def _turn_to(self, index: int) -> None:
        self._pages.setCurrentIndex(index)
        for at, tab in enumerate(self._tabs):
            tab.setChecked(at == index)

    def _check(self, mend: Mend | None = None) -> None:
        self._checks.show_waiting()
        self._check_set_up(mend)

    def _button(self, item: Item) -> QPushButton:
        return button(item.label, lambda: self._choose(item))

    def _choose(self, item: Item) -> None:
        self.show_status(self._status)  # Undoes the tick that Qt moved by itself.
        self._send(item.command, item.argument)
