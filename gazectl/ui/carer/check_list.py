"""The set-up checks, each with a mark and a button that mends it or else what to do."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout, QScrollArea, QVBoxLayout, QWidget

from gazectl.common.i18n import N_, _
from gazectl.desktop.doctor.check import Check, Mend
from gazectl.ui import theme
from gazectl.ui.carer.widgets import IconMark, button, plain_label

MARKS = {
    False: ("circle-x", theme.DANGER, N_("Needs attention")),
    None: ("circle-question-mark", theme.WARNING, N_("Please check")),
    True: ("circle-check", theme.GOOD, N_("In order")),
}
"""In the order in which they are listed."""


class CheckList(QScrollArea):
    def __init__(self, mend: Callable[[Mend], None]) -> None:
        super().__init__(widgetResizable=True)
        self._mend = mend
        self.setAccessibleName(_("Set-up checks"))

    def show_waiting(self) -> None:
        label = plain_label("details", _("Checking…"))
        label.setAlignment(Qt.AlignmentFlag.AlignTop)
        self._show(label)

    def show_checks(self, checks: Sequence[Check]) -> None:
        sheet = QWidget()
        grid = QGridLayout(sheet)
        grid.setContentsMargins(0, 0, 8, 0)
        grid.setSpacing(10)
        for row, check in enumerate(sorted(checks, key=lambda check: list(MARKS).index(check.ok))):
            words = QVBoxLayout()
            words.setSpacing(2)
            name = _(check.name)
            words.addWidget(plain_label(words=f"{name[:1].upper()}{name[1:]}: {check.detail}"))
            if check.remedy and (not check.mend or check.mend.needs_a_hand):
                words.addWidget(plain_label("message", _("To do: {remedy}", remedy=check.remedy)))
            if check.mend:
                words.addWidget(
                    button(_(check.mend.label), partial(self._mend, check.mend)), 0, Qt.AlignmentFlag.AlignLeft
                )
            icon, ink, meaning = MARKS[check.ok]
            grid.addWidget(IconMark(icon, ink, _(meaning)), row, 0, Qt.AlignmentFlag.AlignTop)
            grid.addLayout(words, row, 1)
        grid.setRowStretch(len(checks), 1)
        self._show(sheet)

    def _show(self, sheet: QWidget) -> None:
        if old := self.takeWidget():
            old.deleteLater()  # One of its buttons may still be handling a click.
        self.setWidget(sheet)
