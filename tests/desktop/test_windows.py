"""What the Windows layer asks of its libraries, which are stand-ins here. Numbers are from Microsoft's headers."""

import contextlib
import ctypes
import sys
from collections import defaultdict
from pathlib import Path
from types import SimpleNamespace
from unittest.mock import AsyncMock, Mock, call
from uuid import UUID

import pytest

from gazectl.actions.output import Click, Keys, Move, Scroll, Shortcut
from gazectl.common.screens import Screens
from gazectl.desktop.autostart import command
from gazectl.desktop.errors import DesktopError
from gazectl.desktop.injector import InputInjector
from gazectl.desktop.windows import api, autostart, camera, checks, input, keyboard, media, power, sound

US_LAYOUT = {"c": 0x43, "+": 0x1BB, "€": 0x645}
CAMERA_CONSENT = r"Software\Microsoft\Windows\CurrentVersion\CapabilityAccessManager\ConsentStore\webcam"


@pytest.fixture
def dlls(monkeypatch):
    loaded = defaultdict(Mock)
    loaded["user32"].GetSystemMetrics.return_value = 0
    loaded["user32"].VkKeyScanW = lambda code: US_LAYOUT.get(chr(code), 0xFFFF)
    monkeypatch.setattr(api, "dll", loaded.__getitem__)
    return loaded


@pytest.fixture
def registry(monkeypatch):
    """(root, key) to its values."""
    keys = {}

    def look_up(table, name):
        if name not in table:
            raise FileNotFoundError(name)
        return table[name]

    winreg = SimpleNamespace(
        HKEY_CURRENT_USER="user",
        HKEY_LOCAL_MACHINE="machine",
        REG_SZ=1,
        KEY_SET_VALUE=2,
        OpenKey=lambda root, key, *access: contextlib.nullcontext(look_up(keys, (root, key))),
        CreateKey=lambda root, key: contextlib.nullcontext(keys.setdefault((root, key), {})),
        SetValueEx=lambda values, name, reserved, kind, value: values.update({name: value}),
        QueryValueEx=lambda values, name: (look_up(values, name), 1),
        DeleteValue=lambda values, name: look_up(values, name) and values.pop(name),
    )
    monkeypatch.setattr(api, "winreg", lambda: winreg)
    return keys


@pytest.fixture
def shades(monkeypatch):
    lights = []
    monkeypatch.setattr(power, "Dimmer", lambda: SimpleNamespace(let_through=lights.append))
    return lights


def perform(*actions):
    hands = InputInjector(input.open_input(Path()), input.SHORTCUTS)
    for action in actions:
        hands.perform(action, Screens())


def has_modern_standby(dlls, modern):
    def answer(capabilities):
        assert len(capabilities) == 76
        capabilities[20] = modern
        return 1

    dlls["powrprof"].GetPwrCapabilities = answer


def test_the_pointer_reaches_negative_places_and_scrolls_by_parts_of_a_notch(pynput, dlls):
    perform(Move(-1900, -20), Click(count=2), Scroll(0.25, 0.5))
    assert pynput.mouse.position == (-1900, -20)
    assert pynput.mouse.method_calls == [call.press("left"), call.release("left")] * 2 + [call.scroll(0.25, -0.5)]


def test_swapped_buttons_are_swapped_back(pynput, dlls):
    dlls["user32"].GetSystemMetrics = lambda index: index == 23
    perform(Click("left"))
    assert pynput.mouse.method_calls == [call.press("right"), call.release("right")]


@pytest.mark.parametrize(
    ("action", "pressed"),
    [
        (Shortcut("copy"), ["ctrl", 0x43]),
        (Shortcut("zoom_in"), ["ctrl", 0x10, 0xBB]),
        (Shortcut("paste"), ["ctrl", 0x56]),  # Not in this layout.
        (Keys(("€",)), ["text €"]),
        (Keys(("😀",)), ["text 😀"]),
    ],
)
def test_chords_press_real_keys_and_let_go_in_reverse(pynput, dlls, action, pressed):
    perform(action)
    downs, ups = [call.touch(key, True) for key in pressed], [call.touch(key, False) for key in reversed(pressed)]
    assert pynput.keyboard.method_calls == downs + ups


def test_after_a_crash_only_what_is_down_is_released(pynput, dlls):
    dlls["user32"].GetAsyncKeyState = lambda code: -0x8000 if code in (0x01, 0x11) else 1
    input.release_stuck()
    assert (pynput.mouse.method_calls, pynput.keyboard.method_calls) == (
        [call.release("left")],
        [call.touch("ctrl", False)],
    )


def test_the_secure_desktop_is_told(pynput, dlls):
    route = input.open_input(Path())
    assert route.problem() is None
    pynput.mouse.position = None
    assert "by hand" in route.problem()


def test_the_display_goes_off_and_is_woken_without_moving_the_pointer(dlls, shades):
    has_modern_standby(dlls, False)
    display = power.Power()
    display.display_off()
    display.display_on()
    posted, *moves = dlls["user32"].method_calls
    assert posted == call.PostMessageW(0xFFFF, 0x0112, 0xF170, 2)
    assert moves == [call.mouse_event(1, 0, 1, 0, None), call.mouse_event(1, 0, -1, 0, None)]


def test_with_modern_standby_the_display_only_goes_black_since_off_would_be_sleep(dlls, shades):
    has_modern_standby(dlls, True)
    display = power.Power()
    display.dim()
    display.display_off()
    assert not dlls["user32"].method_calls
    display.display_on()
    assert shades == [0.4, 0, 1]


def test_lock_suspend_and_keeping_awake(dlls):
    has_modern_standby(dlls, False)
    dlls["powrprof"].SetSuspendState.return_value = 1
    system = power.Power()
    system.suspend()
    system.keep_awake(True)
    system.keep_awake(False)
    dlls["powrprof"].SetSuspendState.assert_called_once_with(False, False, False)
    states = [made.args[0].value for made in dlls["kernel32"].SetThreadExecutionState.call_args_list]
    assert states == [0x80000003, 0x80000000]
    dlls["user32"].LockWorkStation.return_value = 0
    with pytest.raises(DesktopError, match="refused to lock"):
        system.lock()


def test_only_playing_sessions_are_paused(stand_in):
    def session(status):
        info = SimpleNamespace(playback_status=status)
        return SimpleNamespace(get_playback_info=lambda: info, try_pause_async=AsyncMock(return_value=True))

    playing, paused = session(4), session(5)
    manager = Mock(request_async=AsyncMock(return_value=SimpleNamespace(get_sessions=lambda: [paused, playing])))
    stand_in("winrt.windows.media.control", GlobalSystemMediaTransportControlsSessionManager=manager)
    media.pause()
    assert (playing.try_pause_async.await_count, paused.try_pause_async.await_count) == (1, 0)


def test_a_sound_plays_without_waiting_and_never_as_the_default_beep(stand_in):
    winsound = stand_in("winsound", PlaySound=Mock(), SND_FILENAME=0x20000, SND_ASYNC=0x1, SND_NODEFAULT=0x2)
    sound.play(Path("hold.wav"))
    winsound.PlaySound.assert_called_once_with("hold.wav", 0x20003)


def test_the_touch_keyboard_is_started_and_then_toggled(dlls):
    dlls["shell32"].ShellExecuteW.return_value = 42
    keyboard.show()
    assert dlls["shell32"].ShellExecuteW.call_args.args[2].endswith(r"\microsoft shared\ink\TabTip.exe")

    called = []
    method = ctypes.CFUNCTYPE(ctypes.c_long, ctypes.c_void_p, ctypes.c_void_p)
    table = (method * 4)(*(method(lambda this, window, n=n: called.append((n, window)) or 0) for n in range(4)))
    instance = ctypes.pointer(table)

    def create(class_id, outer, context, interface_id, result):
        assert str(UUID(bytes_le=interface_id)).startswith("37c994e7")
        result[0] = ctypes.addressof(instance)

    dlls["ole32"].CoCreateInstance = create
    dlls["user32"].GetDesktopWindow.return_value = 0x10010
    keyboard.show()
    assert called[0] == (3, 0x10010) and [slot for slot, _ in called] == [3, 2]
    assert dlls["shell32"].ShellExecuteW.call_count == 1


def test_start_at_login_heeds_and_mends_task_managers_switch(registry):
    program = r"C:\Program Files\gazectl\gazectlw.exe"
    autostart.remove()
    assert autostart.enabled_program() is None
    autostart.add([program, "run", "--at-login"], {})
    assert registry["user", r"Software\Microsoft\Windows\CurrentVersion\Run"] == {
        "gazectl": f'"{program}" run --at-login'
    }
    registry["user", autostart.APPROVED] = {"gazectl": b"\3" + bytes(11)}
    assert autostart.enabled_program() is None
    autostart.add([program, "run", "--at-login"], {})
    assert autostart.enabled_program() == Path(program)
    autostart.remove()
    assert autostart.enabled_program() is None


@pytest.mark.parametrize(("console", "windowless"), [("python.exe", "pythonw.exe"), ("gazectl.exe", "gazectlw.exe")])
def test_no_console_opens_at_login(tmp_path, monkeypatch, console, windowless):
    (tmp_path / windowless).touch()
    monkeypatch.setattr(sys, "executable", str(tmp_path / console))
    monkeypatch.setattr(sys, "frozen", console == "gazectl.exe", raising=False)
    assert command()[0] == str(tmp_path / windowless) and ("-m" in command()) != sys.frozen


def test_the_cameras_privacy_switch_and_automatic_login_are_read(registry):
    def automatic_login():
        return next(check.ok for check in checks.checks(Path()) if check.name == "automatic login")

    assert (camera.how_to_allow(""), automatic_login()) == (None, False)
    registry["user", CAMERA_CONSENT + r"\NonPackaged"] = {"Value": "Deny"}
    registry["machine", r"SOFTWARE\Microsoft\Windows NT\CurrentVersion\Winlogon"] = {"AutoAdminLogon": "1"}
    assert "Privacy" in camera.how_to_allow("") and automatic_login()
