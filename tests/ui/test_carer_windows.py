from pathlib import Path

import pytest
from PySide6.QtWidgets import QFileDialog, QInputDialog, QLabel, QListWidget, QPlainTextEdit, QPushButton

from gazectl.daemon import paths
from gazectl.daemon.worker.preferences import open_store
from gazectl.daemon.worker.profile_desk import ProfileDesk
from gazectl.ui.carer_window import CarerWindow
from gazectl.ui.profiles_window import ProfilesWindow
from gazectl.ui.status import Status
from tests.daemon.running import save_profile, write_settings


def press(window, words):
    next(button for button in window.findChildren(QPushButton) if button.text() == words).click()


def said(window):
    return " ".join(label.text() for label in window.findChildren(QLabel))


def test_the_carers_window_shows_the_state_and_sends_commands(qt):
    sent = []
    window = CarerWindow(lambda *words: sent.append(words), lambda: window.show_report("all is well"))
    window.show_status(Status(control="paused", profile="<b>bed</b>", problems=("The camera is busy",)))
    assert all(words in said(window) for words in ("Paused", "<b>bed</b>", "The camera is busy"))
    for words in ("Resume", "Read", "Recalibrate", "Check set-up"):
        press(window, words)
    assert sent == [("resume", ""), ("mode", "read"), ("calibrate", "")]
    assert window.findChild(QPlainTextEdit).toPlainText() == "all is well"


@pytest.fixture
def profiles(qt):
    for name in ("bed", "chair"):
        save_profile(name)
    open_store().use("bed")
    sent = []
    window = ProfilesWindow(ProfileDesk(lambda *words: sent.append(words)))
    window.show_status(Status(profile="bed", profiles=("bed", "chair")))
    return window, sent


def test_renaming_the_profile_in_use_takes_its_settings_and_the_daemon_along(profiles, monkeypatch):
    window, sent = profiles
    write_settings("[profiles.bed]\ndwell_s = 2")
    monkeypatch.setattr(QInputDialog, "getText", lambda *_, **__: ("ベッド", True))
    press(window, "Rename…")
    assert open_store().names() == ["chair", "ベッド"]
    assert "ベッド" in paths.settings_file().read_text("utf-8")
    assert sent == [("use-profile", "ベッド")]


def test_deleting_takes_two_presses_and_spares_the_profile_in_use(profiles):
    window, _ = profiles
    press(window, "Delete")
    press(window, "Delete")
    assert "is in use" in said(window)
    window.findChild(QListWidget).setCurrentRow(1)
    press(window, "Delete")
    assert open_store().names() == ["bed", "chair"]
    press(window, "Delete")
    assert open_store().names() == ["bed"]


def test_an_export_warns_of_eye_images_and_imports_again(profiles, monkeypatch, tmp_path):
    window, _ = profiles
    file = str(tmp_path / "copy.gazeprofile")
    for dialog in ("getSaveFileName", "getOpenFileName"):
        monkeypatch.setattr(QFileDialog, dialog, lambda *_: (file, ""))
    window.findChild(QListWidget).setCurrentRow(1)
    press(window, "Export…")
    assert "eye images" in said(window) and Path(file).exists()
    open_store().delete("chair")
    press(window, "Import…")
    assert open_store().names() == ["bed", "chair"]
