"""A small window with the state and the main commands, for the carer and for desktops that have no tray."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtGui import QFontDatabase
from PySide6.QtWidgets import QGridLayout, QLabel, QPlainTextEdit, QPushButton, QVBoxLayout, QWidget

from gazectl.ui import theme
from gazectl.ui.menu import Item, modes, pause_or_resume
from gazectl.ui.status import Send, Status

FIXED_FONT = QFontDatabase.SystemFont.FixedFont
COLUMNS = 4
BUTTON_PX = 180, 84


def plain_label(name: str = "") -> QLabel:
    """Names of profiles and cameras are never read as markup."""
    label = QLabel(wordWrap=True, textFormat=Qt.TextFormat.PlainText)
    label.setObjectName(name)
    return label


def button(words: str, pressed: Callable[[], object]) -> QPushButton:
    made = QPushButton(words)
    made.setMinimumSize(*BUTTON_PX)
    made.clicked.connect(lambda: pressed())
    return made


class CarerWindow(QWidget):
    def __init__(self, send: Send, check_set_up: Callable[[], None]) -> None:
        """`check_set_up` answers later, through `show_report`."""
        super().__init__()
        self._send, self._check_set_up = send, check_set_up
        self._status = Status()
        self.setWindowTitle("gazectl")
        theme.dress(self)
        self._headline, self._details, self._problems = plain_label("title"), plain_label(), plain_label("message")
        self._report = QPlainTextEdit(readOnly=True)
        self._report.setStyleSheet(f"font: 14px '{QFontDatabase.systemFont(FIXED_FONT).family()}'")
        self._report.hide()
        self._report.setAccessibleName("Set-up report")
        self._pause = button("", lambda: self._choose(pause_or_resume(self._status)))
        self._touch_up = self._button(Item("Touch up", "touch-up"))
        self._modes = [self._button(item) for item in modes(self._status)]
        buttons = [
            *(self._pause, self._touch_up, self._button(Item("Recalibrate", "calibrate"))),
            button("Check set-up", self._check),
            *self._modes,
            self._button(Item("Profiles…", "show", "profiles")),
            self._button(Item("Settings…", "show", "settings")),
            self._button(Item("Quit gazectl", "quit")),
            button("Close", self.close),
        ]
        grid = QGridLayout()
        for place, each in enumerate(buttons):
            grid.addWidget(each, *divmod(place, COLUMNS))
            grid.setColumnStretch(place % COLUMNS, 1)
        column = QVBoxLayout(self)
        column.setSpacing(12)
        for part in (self._headline, self._details, self._problems, self._report):
            column.addWidget(part, stretch=part is self._report)
        column.addLayout(grid)

    def show_status(self, status: Status) -> None:
        self._status = status
        self._headline.setText(status.headline)
        self._details.setText(f"Profile: {status.profile or 'none yet'}\nCamera: {status.source or 'none'}")
        self._problems.setText("\n".join(status.problems))
        self._problems.setVisible(bool(status.problems))
        self._pause.setText(pause_or_resume(status).label)
        self._touch_up.setEnabled(bool(status.profile) and not status.watch_only)
        for each, item in zip(self._modes, modes(status), strict=True):
            each.setCheckable(True)
            each.setChecked(bool(item.checked))
            each.setEnabled(not status.watch_only)

    def show_report(self, text: str) -> None:
        self._report.setPlainText(text)
        if self._report.isHidden():
            self._report.show()
            self.showMaximized()

    def _check(self) -> None:
        self.show_report("Checking…")
        self._check_set_up()

    def _button(self, item: Item) -> QPushButton:
        return button(item.label, lambda: self._choose(item))

    def _choose(self, item: Item) -> None:
        self.show_status(self._status)  # Undoes the tick that Qt moved by itself.
        self._send(item.command, item.argument)
