from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QComboBox, QLabel, QLineEdit, QPushButton

from gazectl.actions.config.settings import Settings
from gazectl.common.i18n import use_language
from gazectl.ui.carer.devices_window import DevicesWindow


def opened(changes):
    window = DevicesWindow(changes.append, lambda listener: None)
    return window, {each.accessibleName() or each.text(): each for each in window.findChildren(QPushButton)}


def test_a_trackers_command_is_split_into_words_and_keeps_its_backslashes(qt):
    window, buttons = opened(changes := [])
    window.findChild(QComboBox).setCurrentIndex(2)
    for typed in ('py "unclosed', r'py "C:\My files\bridge.py" 4242'):
        window.findChild(QLineEdit).setText(typed)
        buttons["Use this tracker"].click()
    assert changes == [{"tracker": "command", "tracker_command": ("py", r"C:\My files\bridge.py", "4242")}]


def test_only_the_first_key_after_asking_becomes_the_switch(qt):
    window, buttons = opened(changes := [])
    QTest.keyClick(window, Qt.Key.Key_F7)
    buttons["Set: Switch that picks"].click()
    QTest.keyClick(window, Qt.Key.Key_Shift)
    QTest.keyClick(window, Qt.Key.Key_F8)
    buttons["Remove: Switch that picks"].click()
    assert changes == [{"switch_key": "shift"}, {"switch_key": None, "step_key": None}]


def test_a_command_that_is_shown_is_saved_as_it_was(qt):
    window, buttons = opened(changes := [])
    argv = (r"C:\Users\O'Brien\my bridge.exe", '{"port":1}', "")
    window.show_settings(Settings(tracker="command", tracker_command=argv))
    buttons["Use this tracker"].click()
    assert changes == [{"tracker": "command", "tracker_command": argv}]


def test_switches_are_named_in_the_carers_language(qt):
    use_language("de")
    window, _buttons = opened([])
    window.show_settings(Settings(switch_key="mouse_middle", step_key="gamepad_2"))
    assert {"Mittlere Maustaste", "Gamepad-Taste 2"} <= {each.text() for each in window.findChildren(QLabel)}
