"""Switches, which are set by pressing them, and the eye tracker."""

import shlex
import sys
from collections.abc import Callable, Mapping
from functools import partial

from PySide6.QtCore import QEvent, QObject, Qt, QTimer, Signal
from PySide6.QtGui import QHideEvent, QKeyEvent, QMouseEvent
from PySide6.QtWidgets import QApplication, QLineEdit, QVBoxLayout, QWidget

from gazectl.actions.config.settings import DECLARATIONS, TRIAL_S, Settings
from gazectl.common.i18n import N_, _
from gazectl.common.switches import code_in, coded_switch, is_gamepad
from gazectl.ui.carer.widgets import GAP_PX, DropDown, button, column_in, plain_label, row_of, scrolling

SWITCHES = {"switch_key": N_("Switch that picks"), "step_key": N_("Switch that steps")}
WAIT_S = 15
_Key, _Button = Qt.Key, Qt.MouseButton
# Qt calls the Command key Control on macOS, and the Control key Meta.
_CONTROL, _META = ("cmd", "ctrl") if sys.platform == "darwin" else ("ctrl", "cmd")
KEY_NAMES: dict[int, str] = {
    _Key.Key_Control: _CONTROL,
    _Key.Key_Meta: _META,
    _Key.Key_Shift: "shift",
    _Key.Key_Alt: "alt",
    _Key.Key_Space: "space",
    _Key.Key_Return: "enter",
    _Key.Key_Tab: "tab",
    **{_Key.Key_F1 + number: f"f{number + 1}" for number in range(20)},
}
"""Any other goes by its code, which no change of layout moves."""
BUTTON_NAMES = {
    _Button.LeftButton: "mouse_left",
    _Button.MiddleButton: "mouse_middle",
    _Button.RightButton: "mouse_right",
    _Button.BackButton: "mouse_back",
    _Button.ForwardButton: "mouse_forward",
}
LABELS = {
    "mouse_left": N_("Left mouse button"),
    "mouse_middle": N_("Middle mouse button"),
    "mouse_right": N_("Right mouse button"),
    "mouse_back": N_("The mouse's Back button"),
    "mouse_forward": N_("The mouse's Forward button"),
    "ctrl": N_("Ctrl"),
    "cmd": N_("Cmd or Win"),
    "shift": N_("Shift"),
    "space": N_("Space"),
    "enter": N_("Enter"),
    "tab": N_("Tab"),
}
"""Any other key is shown as the settings file names it."""


def _in_words(switch: str | None) -> str:
    if not switch:
        return _("None")
    if is_gamepad(switch):
        return _("Gamepad button {number}", number=switch.partition("_")[2])
    if code := code_in(switch):
        return _("Key number {number}", number=code)
    return _(LABELS[switch]) if switch in LABELS else switch.capitalize()


class DevicesWindow(QWidget):
    _gamepad_pressed = Signal(str)

    def __init__(
        self,
        change: Callable[[Mapping[str, object]], None],
        listen_to_gamepads: Callable[[Callable[[str, bool], None] | None], None],
    ) -> None:
        """`change` saves those settings together; the window shows them once `show_settings` is called."""
        super().__init__()
        self._change, self._listen_to_gamepads = change, listen_to_gamepads
        self._setting: str | None = None
        """That of the switch which is being waited for."""
        self._values = {key: plain_label() for key in SWITCHES}
        self._message, self._tracker = plain_label("message"), DropDown()
        self._command = QLineEdit(placeholderText=_("A program and its arguments"))
        self._command.setAccessibleName(_(DECLARATIONS["tracker_command"].label))
        self._timer = QTimer(singleShot=True, interval=1000 * WAIT_S)
        self._timer.timeout.connect(partial(self._stop_waiting, _("Nothing was pressed, so nothing has changed.")))
        self._gamepad_pressed.connect(self._heard, Qt.ConnectionType.QueuedConnection)
        self._tracker.setAccessibleName(_(DECLARATIONS["tracker"].label))
        for value, words in DECLARATIONS["tracker"].offered.items():
            self._tracker.addItem(words, value)
        self._tracker.currentIndexChanged.connect(
            lambda: self._command.setEnabled(self._tracker.currentData() == "command")
        )
        self._command.setEnabled(False)
        column = column_in(self, _("gazectl switches and tracker"))
        column.addWidget(plain_label("title", _("Switches and tracker")))
        warning = _("A change is undone after {seconds:g} s, unless the user picks Keep.", seconds=TRIAL_S)
        column.addWidget(plain_label("details", warning))
        column.addWidget(scrolling(self._sheet()), 1)
        column.addWidget(self._message)
        column.addLayout(row_of(button(_("Close"), self.close)))
        self.resize(1060, 690)

    def show_settings(self, settings: Settings) -> None:
        for key, label in self._values.items():
            label.setText(_in_words(getattr(settings, key)))
        if not self._command.isModified():
            self._tracker.setCurrentIndex(self._tracker.findData(settings.tracker))
            self._command.setText(shlex.join(settings.tracker_command))

    def show_error(self, text: str) -> None:
        self._message.setText(text)

    def hideEvent(self, event: QHideEvent) -> None:
        self._stop_waiting("")

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """While a switch is waited for, no press does anything else."""
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress:
            code = event.nativeScanCode() if sys.platform == "linux" else event.nativeVirtualKey()
            self._heard(KEY_NAMES.get(event.key()) or (coded_switch(code) if code else event.text()))
            return True
        if isinstance(event, QMouseEvent) and event.type() == QEvent.Type.MouseButtonPress:
            self._heard(BUTTON_NAMES.get(event.button(), ""))
            return True
        return False

    def _sheet(self) -> QWidget:
        sheet = QWidget()
        column = QVBoxLayout(sheet)
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(GAP_PX)
        for key, words in SWITCHES.items():
            choose = button(_("Set by pressing it…"), partial(self._wait_for, key))
            remove = button(_("Remove"), partial(self._change, dict.fromkeys((key, "step_key"))))
            choose.setAccessibleName(_("Set: {switch}", switch=_(words)))
            remove.setAccessibleName(_("Remove: {switch}", switch=_(words)))
            column.addWidget(plain_label("heading", _(words)))
            column.addLayout(row_of(self._values[key], choose, remove))
        column.addWidget(plain_label("heading", _(DECLARATIONS["tracker"].label)))
        column.addLayout(row_of(self._tracker, self._command, button(_("Use this tracker"), self._use_tracker)))
        column.addStretch()
        return sheet

    def _wait_for(self, key: str) -> None:
        self._setting = key
        self._message.setText(
            _("Press the switch now, within {seconds} s. For a mouse button, keep the pointer here.", seconds=WAIT_S)
        )
        self._listen_to_gamepads(lambda name, is_down: self._gamepad_pressed.emit(name) if is_down else None)
        if application := QApplication.instance():
            application.installEventFilter(self)
        self._timer.start()

    def _heard(self, name: str) -> None:
        if name and (key := self._setting):
            self._stop_waiting("")
            self._change({key: name})

    def _stop_waiting(self, message: str) -> None:
        self._setting = None
        self._timer.stop()
        self._message.setText(message)
        self._listen_to_gamepads(None)
        if application := QApplication.instance():
            application.removeEventFilter(self)

    def _use_tracker(self) -> None:
        words = shlex.shlex(self._command.text(), posix=True)
        words.whitespace_split, words.escape, words.commenters = True, "", ""  # A Windows path has backslashes.
        try:
            argv = list(words)
        except ValueError:
            self._message.setText(_("A quotation mark in the command is not closed."))
            return
        self._command.setModified(False)
        self._message.clear()
        self._change({"tracker": self._tracker.currentData(), "tracker_command": tuple(argv)})
