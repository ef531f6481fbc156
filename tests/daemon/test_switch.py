"""A switch, through the real daemon."""

import os
import signal
import time

from gazectl.actions.config.settings import Settings
from gazectl.actions.messages.events import SwitchPressed
from gazectl.common.files import write_whole
from gazectl.common.geometry import Rect
from gazectl.daemon import control, paths
from gazectl.daemon.sources.trace import Header, TrackedFrame, to_json
from gazectl.daemon.worker.engine.giving_way import IN_HAND_S
from gazectl.daemon.worker.engine.switch_filter import SwitchFilter
from gazectl.settings import SettingsFile
from gazectl.simulation.body import Body
from gazectl.simulation.habits import Habits
from gazectl.simulation.script import wait
from tests.daemon.running import Daemon, gazectl, write_settings
from tests.rigs.in_worker import in_worker
from tests.rigs.programs import Form
from tests.rigs.session import wait_for


def test_with_no_camera_its_key_clicks_resumes_and_calls(accessible):
    write_settings('camera = "none"\nswitch_key = "F8"\nscan_s = 1.6\n')
    daemon = Daemon(accessible)
    accessible.wait_for_accessibility()
    form = Form(accessible, "qt")
    user = daemon.seated(switch=lambda is_down, steps: accessible.xdotool("keydown" if is_down else "keyup", "F8"))
    assert user.click(Rect.around(form.place("save"), 8, 8), lambda: "save" in form.used), form.used
    assert daemon.status["state"] == "Working by switch"

    control.ask("pause")
    assert gazectl("press").returncode == 0
    daemon.until(control="active")
    accessible.xdotool("key", "--delay", "300", *["F8"] * 6)
    wait_for(lambda: any(shape["shape"] == "ShownPad" for shape in daemon.status["showing"]), "the call")


def test_chatter_is_one_press_and_a_long_hold_calls_and_the_call_outlasts_the_worker(x11):
    def showing():
        return [shape["shape"] for shape in daemon.status["showing"] if shape["shape"] != "Notice"]

    write_settings('camera = "none"\nswitch_key = "F8"\n')
    daemon = Daemon(x11)
    daemon.until(by_switch=True)
    control.ask("pause")
    wait_for(lambda: x11.xdotool("key", "--delay", "0", *["F8"] * 5) or daemon.status["control"] == "active")
    assert "ShownPad" not in showing()

    x11.xdotool("sleep", 0.3, "keydown", "F8")
    wait_for(lambda: "ShownPad" in showing(), "the call")
    x11.xdotool("keyup", "F8", "sleep", 1)
    pid = daemon.status["pid"]
    os.kill(pid, signal.SIGKILL)
    wait_for(lambda: daemon.status["pid"] != pid and "ShownPad" in showing(), "the call to go on")


def test_in_a_replay_without_a_gaze_a_press_clicks_at_the_pointer(x11, tmp_path):
    user, trace = Body(), tmp_path / "sitting.jsonl"
    frames = (TrackedFrame(t, user.face(t)) for t in user.times(wait(240), fps=5))
    trace.write_text("\n".join(map(to_json, (Header(), *frames))))
    other = x11.recorder()
    x11.xdotool("mousemove", 300, 200)
    Daemon(x11, "--source", trace).until(sight="face", control="active")
    assert gazectl("press").returncode == 0
    assert [press.at for press in wait_for(lambda: other.of("press"))] == [(300, 200)]


VIRTUAL_GAMEPAD = """
    from pathlib import Path
    from gazectl.desktop.inputs.gamepads import Gamepads

    def buttons_down(self, real=Gamepads._buttons_down):
        state = Path(__file__).with_name("gamepad").read_text()
        if state == "unplugged":
            self._sdl.SDL_JoystickDetachVirtual(0)
        elif not self._sdl.SDL_NumJoysticks():
            self._sdl.SDL_JoystickAttachVirtual(1, 0, 4, 0)
        for pad in self._open.values():
            self._sdl.SDL_JoystickSetVirtualButton(pad, 2, state == "down")
        return real(self)

    Gamepads._buttons_down = buttons_down
"""


def test_a_mouse_button_and_a_gamepads_are_set_in_the_window_and_then_pick_and_step(accessible, tmp_path):
    """The gamepad is SDL's own virtual one, which a file works."""
    x11, gamepad = accessible, tmp_path / "gamepad"
    gamepad.write_text("unplugged")
    write_settings('camera = "none"\nscan_s = 2\n')
    daemon = Daemon(x11, env=in_worker(tmp_path, VIRTUAL_GAMEPAD))

    def work(is_down, steps):
        if steps:
            write_whole(gamepad, b"down" if is_down else b"up")
            time.sleep(0.1)
        else:
            x11.xdotool("mousedown" if is_down else "mouseup", 2)

    def set_by_pressing(key, steps):
        def is_set():
            user.press(steps).wait(0.3)
            return getattr(SettingsFile(paths.settings_file()).load(), key)

        x11.xdotool("key", "space")
        return wait_for(is_set)

    user = daemon.seated(habits=Habits(steps_by="second switch"), switch=work)
    control.ask("show", "devices")
    window = x11.xdotool("search", "--sync", "--onlyvisible", "--name", "switches and tracker").split()[0]
    x11.xdotool("windowactivate", "--sync", window, "mousemove", "--window", window, 20, 20)
    assert set_by_pressing("switch_key", steps=False) == "mouse_middle"
    x11.xdotool("key", "Tab", "Tab")
    assert set_by_pressing("step_key", steps=True) == "gamepad_3"
    x11.xdotool("windowminimize", window)
    gamepad.write_text("unplugged")
    x11.wait_for_accessibility()
    form = Form(x11, "qt")
    assert any(user.begin(lambda: "keep" in user.tiles) for _ in range(5))
    time.sleep(IN_HAND_S)
    user.pick_tile("keep")
    assert user.click(Rect.around(form.place("save"), 8, 8), lambda: "save" in form.used), form.used


def test_a_contact_that_is_too_short_is_no_press():
    events = []
    switches = SwitchFilter(events.append)
    switches.settings = Settings(switch_key="f8", step_key="f7", press_s=0.3)
    for key, is_down in [("f8", True), ("f8", False), ("f7", True)]:
        switches.hear(key, is_down)
    assert [event.steps for event in wait_for(lambda: [e for e in events if isinstance(e, SwitchPressed)])] == [True]
