from unittest.mock import Mock

import pytest
from PySide6.QtGui import QAccessible
from PySide6.QtWidgets import QPushButton

from gazectl.actions.config.abilities import Abilities
from gazectl.actions.config.settings import Settings
from gazectl.actions.config.settings_menu import sections
from gazectl.actions.messages.state import Lids
from gazectl.settings import SettingsFile
from gazectl.settings.values import settings_from, written
from gazectl.simulation.pilot import Pilot
from gazectl.simulation.script import wait, wink
from gazectl.ui.carer.live_eyes import LiveEyes
from gazectl.ui.carer.settings_window import SettingsWindow


@pytest.fixture
def settings(tmp_path):
    return SettingsFile(tmp_path / "settings.toml")


@pytest.fixture
def keep():
    return Mock()


@pytest.fixture
def window(qt, settings, keep):
    def change(key, value):
        settings.set(None, {key: value})
        window.show_settings(settings.load(), Abilities())

    window = SettingsWindow(change, keep=keep)
    window.show()
    yield window
    window.close()


def buttons(window):
    shown = (button for button in window.findChildren(QPushButton) if button.isVisible())
    return {QAccessible.queryAccessibleInterface(button).text(QAccessible.Text.Name): button for button in shown}


def press(window, *names):
    for name in names:
        buttons(window)[name].click()


def test_a_setting_is_changed_with_large_named_buttons_alone(qt, window, settings):
    press(window, "Triggers", "Left wink: Nothing", "More…", "More…")
    qt.processEvents()
    assert all(name and min(button.width(), button.height()) >= 110 for name, button in buttons(window).items())
    press(window, "Copy")
    assert settings.load().bindings == {"left_wink": "copy"}
    assert "Left wink: Copy" in buttons(window)
    press(window, "Back", "Close")
    assert not window.isVisible()


def test_keep_is_offered_only_during_a_trial(window, keep):
    usual = set(buttons(window))
    window.show_lids(Lids(), on_trial=True)
    [new] = buttons(window).keys() - usual
    press(window, new)
    keep.assert_called_once()


def test_every_value_on_offer_is_read_back_from_the_file():
    def offered(settings):
        return {setting.key: setting for group in sections(settings, Abilities()).values() for setting in group}

    for key, setting in offered(Settings()).items():
        assert setting.value in setting.options
        for value in setting.options:
            group, _, name = key.rpartition(".")
            entry = {name: written(key, value)}
            assert offered(settings_from({group: entry} if group else entry, None))[key].value == value


def test_the_live_view_shows_each_eye(window):
    eyes, pilot = window.findChild(LiveEyes), Pilot().do(wait(1))
    window.show_lids(pilot.mapper.lids, False)
    before = eyes.grab().toImage()
    window.show_lids(pilot.do(wink("left", 0.3)).mapper.lids, False)
    assert eyes.accessibleDescription() == "Left eye shut, Right eye open"
    assert eyes.grab().toImage() != before
    window.show_lids(Lids(), False)
    assert eyes.accessibleDescription() == "Left eye not seen, Right eye not seen"
