from dataclasses import asdict, replace
from pathlib import Path
from unittest.mock import Mock

import cv2
import numpy as np
import pytest
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QFileDialog, QInputDialog, QLabel, QLineEdit, QListWidget, QPushButton, QWidget

from gazectl.actions.config.abilities import Abilities
from gazectl.actions.config.settings import Settings
from gazectl.actions.messages.output import Keys
from gazectl.calibration.profiles.hardware import Hardware
from gazectl.common.screens import Screens
from gazectl.daemon import control, doctor, paths
from gazectl.daemon.control import Request
from gazectl.daemon.sources.trace import TrackedFrame
from gazectl.daemon.worker.engine import requests
from gazectl.daemon.worker.profile.preferences import open_store
from gazectl.daemon.worker.ui.camera_report import camera_report
from gazectl.daemon.worker.ui.profile_editor import ProfileEditor
from gazectl.daemon.worker.ui.settings_editor import SettingsEditor
from gazectl.desktop import native
from gazectl.desktop.doctor.check import Check, Mend
from gazectl.desktop.doctor.checks import desktop_checks
from gazectl.desktop.system import autostart
from gazectl.settings import SettingsFile
from gazectl.simulation.body import Body
from gazectl.simulation.script import wait
from gazectl.ui.carer.camera_panel import CameraReport
from gazectl.ui.carer.carer_window import CarerWindow
from gazectl.ui.carer.check_list import CheckList
from gazectl.ui.carer.earlier_window import EarlierWindow
from gazectl.ui.carer.profiles_window import ProfilesWindow
from gazectl.ui.carer.tiles_window import TilesWindow
from gazectl.ui.carer.widgets import IconMark
from gazectl.ui.status import Status
from gazectl.vision.tracker import FaceTracker
from tests.daemon.bench import Bench
from tests.daemon.running import save_profile, write_settings
from tests.rigs.profile import calibrate_drawn
from tests.rigs.session import wait_for
from tests.ui.pressing import press


def said(window):
    return " ".join(label.text() for label in window.findChildren(QLabel))


def test_the_carers_window_shows_the_state_and_the_checks_and_sends_commands(qt):
    sent, checks = [], [Check("camera", True, "USB"), Check("profile", False, "none yet", "calibrate")]
    window = CarerWindow(lambda *words: sent.append(words), lambda _: window.show_checks(checks), None, QWidget())
    window.show_status(Status(control="paused", profile="<b>bed</b>", problems=("The camera is busy",)))
    assert all(words in said(window) for words in ("Paused", "<b>bed</b>", "The camera is busy"))
    for words in ("Resume", "Read", "Recalibrate", "Phrases…", "Check again"):
        press(window, words)
    assert sent == [("resume", ""), ("mode", "read"), ("calibrate", ""), ("show", "phrases")]
    assert "Profile: none yet To do: calibrate Camera: USB" in said(window)
    assert [mark.accessibleName() for mark in window.findChildren(IconMark)] == ["Needs attention", "In order"]


def test_a_button_stands_in_for_the_command_and_mends_the_fault(qt, monkeypatch):
    is_on = []
    monkeypatch.setattr(autostart, "is_on", lambda: bool(is_on))
    monkeypatch.setattr(autostart, "turn_on", lambda: is_on.append(True))
    monkeypatch.setattr(native.checks, "checks", lambda _: [])
    monkeypatch.setattr(doctor, "checks", lambda: desktop_checks(Path()))
    window = CarerWindow(None, lambda mend: window.show_checks(doctor.mended(mend, by_eye=True)), None, QWidget())
    window.show_checks(doctor.checks())
    assert "`gazectl" not in said(window)
    [mend] = window.findChild(CheckList).findChildren(QPushButton)
    mend.click()
    assert is_on and not window.findChild(CheckList).widget().findChildren(QPushButton)


@pytest.mark.parametrize("by_eye", [True, False])
def test_only_a_hand_opens_the_systems_settings_whose_prompts_lock_the_user_out(monkeypatch, by_eye):
    monkeypatch.setattr(doctor, "checks", list)
    mend = Mend("Open", Mock(), needs_a_hand=True)
    failures = doctor.mended(mend, by_eye)
    assert (mend.act.called, len(failures)) == (not by_eye, by_eye)


def test_the_camera_is_looked_at_only_while_the_window_is_open(qt):
    look = Mock(return_value=CameraReport(np.zeros((48, 64, 3), np.uint8), "In the oval", "Good today"))
    window = CarerWindow(None, Mock(), look, QWidget())
    assert not look.called
    window.show()
    wait_for(lambda: qt.processEvents() or look.call_count > 1)
    assert "In the oval Good today" in said(window)
    window.close()
    assert not any(timer.isActive() for timer in window.findChildren(QTimer))


@pytest.mark.parametrize(
    ("moved_px", "scale", "words"), [(5, 1, "is in the oval"), (90, 1, "has left"), (5, 2, "is in")]
)
def test_the_face_is_compared_with_where_it_was_at_calibration(moved_px, scale, words):
    save_profile("bed")
    profile = open_store().load("bed")
    user = Body()
    image = user.frame(list(user.times(wait(0.2), fps=10))[-1])
    image = cv2.resize(np.roll(image, moved_px, axis=1), None, fx=scale, fy=scale)
    tracked = TrackedFrame(0, FaceTracker(None, None).track(image, 0), "face")
    report = camera_report(image, tracked, profile, 0.08)
    assert words in report.seating
    assert all(part in report.gaze for part in ("fair", "8%", "touch-up"))
    assert (report.picture != camera_report(image, tracked, None, None).picture).any()


def fill(window, **texts):
    for field in window.findChildren(QLineEdit):
        field.setText(texts.get(field.placeholderText().split("+")[0], ""))


@pytest.fixture
def editor():
    return SettingsEditor(lambda: ("bed", Abilities()))


def test_tiles_are_added_and_removed_without_a_text_editor(qt, editor):
    write_settings('# Ours\n[tiles]\nSave = "copy"')
    window = TilesWindow(editor)
    for label in ("save", 'Mr. "Ü" [1]'):
        fill(window, Save=label, ctrl="Ctrl + S")
        press(window, "Add the tile")
    assert editor.tiles() == {"Save": "copy", "save": Keys(("ctrl", "s")), 'Mr. "Ü" [1]': Keys(("ctrl", "s"))}
    for row in (1, 0):
        window.findChild(QListWidget).setCurrentRow(row)
        press(window, "Remove")
        assert len(editor.tiles()) == row + 1
    assert list(editor.tiles()) == ['Mr. "Ü" [1]']
    assert "# Ours" in paths.settings_file().read_text("utf-8")


@pytest.mark.parametrize(
    ("label", "command", "cause"),
    [
        ("", "copy", "label"),
        ("Old", "paste", "already"),
        ("New", {"keys": "ctrl+wibble"}, "wibble"),
        ("New", {"run": ["no-such-program"]}, "no program"),
    ],
)
def test_a_bad_tile_is_refused_with_its_cause(editor, label, command, cause):
    write_settings('[tiles]\nOld = "copy"')
    with pytest.raises(ValueError, match=cause):
        editor.add_tile(label, command)
    assert editor.tiles() == {"Old": "copy"}


def test_earlier_settings_are_put_back_even_if_another_change_came_meanwhile(qt, editor):
    file, window = SettingsFile(paths.settings_file()), EarlierWindow(editor)

    def change(dwell_s):
        file.set("bed", {"dwell_s": dwell_s})
        file.load()
        file.remember()

    change(1.5), change(2)
    window.load()
    change(3)
    assert window.findChild(QListWidget).item(0).text().endswith("Differs in: Dwell")
    window.findChild(QListWidget).setCurrentRow(0)
    press(window, "Put these back")
    assert file.load("bed").dwell_s == 1.5


@pytest.fixture
def profiles(qt):
    for name in ("bed", "chair"):
        save_profile(name)
    open_store().use("bed")
    sent = []
    window = ProfilesWindow(ProfileEditor(lambda *words: sent.append(words)))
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


@pytest.mark.parametrize(("fps", "max_fps", "ok"), [(10, 11, True), (10, None, False), (4, 11, False)])
def test_frames_that_gazectl_skips_to_save_power_are_no_fault(monkeypatch, fps, max_fps, ok):
    status = asdict(Status(sight="face")) | {"fps": fps, "max_fps": max_fps, "state": ""}
    monkeypatch.setattr(doctor, "control", Mock(ask=lambda _: status))
    monkeypatch.setattr(doctor, "speech_check", Mock())
    monkeypatch.setattr(doctor, "desktop_checks", lambda _: [])
    assert doctor.checks()[1].ok is ok


def test_a_voice_that_is_not_there_is_mended_by_a_button(monkeypatch):
    monkeypatch.setattr(doctor, "desktop_checks", lambda folder: [])
    write_settings('camera = "none"\nspeech_command = ["no-such-speaker"]')
    [voice] = [check for check in doctor.checks() if check.name == "voice"]
    assert voice.ok is False
    voice.mend.act()
    assert SettingsFile(paths.settings_file()).load() == Settings(camera="none")


def test_a_profile_for_another_camera_is_mended_by_a_button(monkeypatch):
    open_store().save("default", replace(calibrate_drawn(), setup=Hardware("Another camera", Screens())))
    bench = Bench().do(wait(0.6))
    monkeypatch.setattr(doctor, "desktop_checks", lambda folder: [])
    monkeypatch.setattr(control, "is_running", lambda: True)
    monkeypatch.setattr(control, "ask", lambda verb: requests.answer(bench.engine, Request(verb)).status)
    [misfit] = [check for check in doctor.checks() if "Another camera" in check.detail]
    assert misfit.mend == doctor.CALIBRATE
