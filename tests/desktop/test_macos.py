"""What the macOS layer asks of its libraries and of the system's programs, which are stand-ins here."""

import ctypes
import os
import plistlib
from pathlib import Path
from types import SimpleNamespace
from unittest.mock import Mock, PropertyMock, call

import pytest

from gazectl.actions.output import Click, Move, Scroll, Shortcut
from gazectl.common.screens import Screens
from gazectl.desktop import programs
from gazectl.desktop.errors import DesktopError
from gazectl.desktop.injector import InputInjector
from gazectl.desktop.macos import autostart, camera, capture, checks, input, keyboard, media, power, sound


@pytest.fixture
def frameworks(stand_in):
    return SimpleNamespace(
        ApplicationServices=stand_in(
            "ApplicationServices", AXIsProcessTrustedWithOptions=Mock(), kAXTrustedCheckOptionPrompt="prompt"
        ),
        AVFoundation=stand_in("AVFoundation", AVCaptureDevice=Mock(), AVMediaTypeVideo="vide"),
        Quartz=stand_in("Quartz", CGPreflightScreenCaptureAccess=Mock()),
    )


@pytest.fixture
def system(monkeypatch):
    """Records the programs that are run or started; `answers` has what they print, by their last word."""
    system = SimpleNamespace(runs=[], answers={}, process=Mock(), shades=[])

    def start(argv):
        system.runs.append(" ".join(argv))
        return system.process

    monkeypatch.setattr(programs, "run", start)
    monkeypatch.setattr(programs, "start", start)
    monkeypatch.setattr(programs, "ask", lambda argv: system.answers.get(argv[-1]))
    monkeypatch.setattr(power, "Dimmer", lambda: SimpleNamespace(let_through=system.shades.append))
    return system


def perform(*actions):
    hands = InputInjector(input.open_input(Path()), input.SHORTCUTS)
    for action in actions:
        hands.perform(action, Screens())


def test_a_double_click_is_counted_as_one_and_shortcuts_use_command(pynput, frameworks):
    perform(Move(-300, 40), Click(count=2), Scroll(0.5, 1), Shortcut("copy"))
    assert pynput.mouse.position == (-300, 40)
    *double, scroll = pynput.mouse.mock_calls
    assert [made[0] for made in double] == ["__enter__", "press", "release", "press", "release", "__exit__"]
    assert scroll == call.scroll(-3, -6)
    assert pynput.keyboard.method_calls[:2] == [call.touch("cmd", True), call.touch("text c", True)]


def test_a_click_waits_for_its_move_to_arrive(pynput, frameworks, monkeypatch):
    monkeypatch.setattr(input, "ARRIVAL_S", 60)
    route = input.open_input(Path())
    route.move(50, 60, Screens())
    places = [(0, 0), (0, 0), (50.0, 60.0)]
    type(pynput.mouse).position = PropertyMock(side_effect=lambda: places.pop(0))
    route.click("left", 1)
    assert not places and pynput.mouse.method_calls == [call.press("left"), call.release("left")]


def test_without_accessibility_it_asks_once_says_so_and_works_when_allowed(pynput, frameworks):
    trusted = frameworks.ApplicationServices.AXIsProcessTrustedWithOptions
    trusted.return_value = False
    route = input.open_input(Path())
    with pytest.raises(DesktopError, match="Accessibility"):
        route.move(1, 2, Screens())
    assert trusted.call_args_list == [call({"prompt": True}), call({"prompt": False})]
    trusted.return_value = True
    assert route.problem() is None


def test_after_a_crash_only_buttons_that_are_down_are_released(pynput, frameworks):
    frameworks.Quartz.CGEventSourceButtonState = lambda state, number: number == 0
    input.release_stuck()
    assert pynput.mouse.method_calls == [call.release("left")]


def test_without_screen_recording_there_is_no_capture(frameworks):
    assert capture.grabber(None)
    frameworks.Quartz.CGPreflightScreenCaptureAccess.return_value = False
    assert capture.grabber(None) is None


@pytest.mark.parametrize(("answer", "allowed"), [(3, True), (2, False)])
def test_the_camera_is_asked_for_once(frameworks, answer, allowed):
    device = frameworks.AVFoundation.AVCaptureDevice
    status, ask = device.authorizationStatusForMediaType_, device.requestAccessForMediaType_completionHandler_
    status.return_value = 0
    ask.side_effect = lambda kind, done: (setattr(status, "return_value", answer), done(allowed))
    assert [camera.how_to_allow("") is None for _ in range(2)] == [allowed] * 2
    assert ask.call_count == 1


@pytest.mark.parametrize("status", ["sysadminctl[1:2] screenLock delay is immediate", None])
def test_the_display_only_goes_black_where_sleep_might_lock_it(system, status):
    system.answers["status"] = status
    power.Power().display_off()
    assert (system.runs, system.shades) == ([], [0])


def test_the_systems_programs(system):
    system.answers["status"] = "sysadminctl[1:2] screenLock is off"
    mac = power.Power()
    for request in (mac.display_off, mac.display_on, mac.suspend, keyboard.show):
        request()
    sound.play(Path("hold.wav"))
    mac.keep_awake(True)
    mac.keep_awake(False)
    assert system.runs == [
        "/usr/bin/pmset displaysleepnow",
        "/usr/bin/caffeinate -u -t 2",
        "/usr/bin/pmset sleepnow",
        "/usr/bin/open x-apple.systempreferences:com.apple.preference.universalaccess?Keyboard",
        "/usr/bin/afplay hold.wav",
        f"/usr/bin/caffeinate -d -i -w {os.getpid()}",
    ]
    system.process.terminate.assert_called_once()


def test_media_gets_pause_and_never_the_toggle(monkeypatch):
    library = Mock(**{"MRMediaRemoteSendCommand.return_value": 1})
    monkeypatch.setattr(ctypes, "CDLL", lambda path: library)
    media.pause()
    power.Power().lock()
    assert library.method_calls == [call.MRMediaRemoteSendCommand(1, None), call.SACLockScreenImmediate()]


def test_the_launch_agent(tmp_path, monkeypatch):
    monkeypatch.setattr(Path, "home", lambda: tmp_path)
    program = "/Applications/目 & co/gazectl"
    autostart.add([program, "run", "--at-login"], {"GAZECTL_HOME": "/data"})
    [file] = (tmp_path / "Library/LaunchAgents").iterdir()
    agent = plistlib.loads(file.read_bytes())
    assert (agent["Label"], agent["RunAtLoad"], agent["ProgramArguments"][1:]) == (
        file.stem,
        True,
        ["run", "--at-login"],
    )
    assert autostart.enabled_program() == Path(program)
    file.write_bytes(file.read_bytes()[:200])
    assert autostart.enabled_program() is None
    autostart.remove()
    assert not file.exists()


def test_the_checklist(system, frameworks):
    frameworks.ApplicationServices.AXIsProcessTrustedWithOptions.return_value = False
    system.answers |= {"autoLoginUser": "ann", "virtualKeyboardOnOff": "0"}
    assert {check.name: check.ok for check in checks.checks(Path())} == {
        "input route": False,
        "screen capture": True,
        "on-screen keyboard": False,
        "automatic login": True,
        "password on waking": None,
    }
