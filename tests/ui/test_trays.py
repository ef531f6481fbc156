import os
import sys
from types import SimpleNamespace

import pytest

from gazectl.ui.status import Status
from gazectl.ui.tray.by_qt import QtTray

os.environ["PYSTRAY_BACKEND"] = "dummy"  # pystray's own classes, with no platform behind them
import pystray

from gazectl.ui.tray.by_pystray import PystrayTray

WORKING = Status(sight="face", mode="read", profile="bed", profiles=("bed", "Tom & Zoë"))
PAUSED = Status(control="paused")


class RecordingIcon(pystray.Icon):
    """Notes what pystray would ask of the platform."""

    def __init__(self, name, **options):
        self.asked, self.options = [], options
        super().__init__(name, **options)

    def _run_detached(self):
        self._mark_ready()


for call in ("show", "hide", "stop", "update_icon", "update_title", "update_menu"):
    setattr(RecordingIcon, f"_{call}", lambda self, call=call: self.asked.append(call))


@pytest.fixture
def sent():
    return []


@pytest.fixture
def tray_on(qt, sent, monkeypatch):
    monkeypatch.setattr(pystray, "Icon", RecordingIcon)
    application = SimpleNamespace(sharedApplication=lambda: "the shared application")
    monkeypatch.setitem(sys.modules, "AppKit", SimpleNamespace(NSApplication=application))
    return lambda platform: PystrayTray(lambda *words: sent.append(words), platform)


def item(menu, label):
    return next(entry for entry in menu if entry.text == label)


def test_pystray_menu_shows_the_state_and_sends_commands(tray_on, sent):
    tray = tray_on("win32")
    tray.show(WORKING)
    menu = tray.icon.menu
    assert tray.icon.title == "gazectl: Read mode"
    assert [mode.text for mode in item(menu, "Mode").submenu if mode.checked] == ["Read"]
    item(menu, "Pause")(tray.icon)
    item(item(menu, "Profile").submenu, "Tom && Zoë")(tray.icon)
    tray.icon()  # a left click
    assert sent == [("pause", ""), ("use-profile", "Tom & Zoë"), ("show", "carer")]


def test_pystray_is_asked_only_for_what_changed(tray_on):
    tray = tray_on("win32")
    tray.show(WORKING)
    working = tray.icon.icon.tobytes()
    assert "show" in tray.icon.asked
    tray.icon.asked.clear()
    tray.show(WORKING)
    assert tray.icon.asked == []
    tray.show(PAUSED)
    assert tray.icon.asked == ["update_menu", "update_icon", "update_title"]
    assert tray.icon.icon.tobytes() != working
    assert item(tray.icon.menu, "Resume").enabled
    tray.close()
    assert tray.icon.asked[-2:] == ["hide", "stop"]


def test_on_macos_pystray_joins_the_running_application_and_never_stops_it(tray_on):
    tray = tray_on("darwin")
    tray.show(WORKING)
    assert item(item(tray.icon.menu, "Profile").submenu, "Tom & Zoë")
    tray.close()
    assert tray.icon.options == {"darwin_nsapplication": "the shared application"}
    assert "stop" not in tray.icon.asked


def test_qt_menu_shows_the_state_and_sends_commands(qt, sent):
    tray = QtTray(lambda *words: sent.append(words))
    tray.show(WORKING)
    actions = {action.text(): action for action in tray.menu.actions()}
    modes = actions["Mode"].menu().actions()
    assert [mode.text() for mode in modes if mode.isChecked()] == ["Read"]
    modes[0].trigger()
    actions["Quit"].trigger()
    assert sent == [("mode", "point"), ("quit", "")]
    tray.show(PAUSED)
    assert tray.menu.actions()[0].text() == "Resume"
    assert tray.icon.toolTip() == "gazectl: Paused"
