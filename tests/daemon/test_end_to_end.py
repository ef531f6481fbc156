"""The real daemon on a real X server, with another program receiving what it sends."""

import itertools
import json
import math
import os
import time
from pathlib import Path

from gazectl.common.geometry import Rect
from gazectl.daemon import control, paths
from gazectl.daemon.worker.engine.giving_way import BY_EYE_WITHIN_S
from gazectl.simulation.script import look, shut, wait
from tests.daemon.running import NEAR_PX, Daemon, gazectl, save_profile, write_settings
from tests.rigs.session import wait_for


def windows(x11, title):
    return x11.run("xdotool", "search", "--onlyvisible", "--name", f"^{title}$", check=False).split()


def test_another_program_gets_the_moves_the_click_and_the_scrolling(x11, user):
    other = x11.recorder()
    daemon = Daemon(x11, user=user).take_control()
    control.ask("touch-up")
    daemon.follow_dots()
    for place in ((250, 200), (1000, 600)):
        user.perform(look(*daemon.fractions(place), 0.8))
        wait_for(lambda place=place: math.dist(other.wait("move")[-1].at, place) < NEAR_PX, "the pointer to follow")

    target = (500, 300)
    daemon.click(Rect.around(target, 24, 24), lambda: other.of("press"))
    [press] = other.of("press")
    assert press.button == "left" and math.dist(press.at, target) <= 12

    assert gazectl("mode", "read").returncode == 0
    daemon.attempt([look(0.5, 0.5), look(0.5, 1.3, 1.5), look(0.5, 0.5, 0.5)], lambda: other.scrolled()[1] > 0)
    daemon.attempt([look(1.3, 0.5, 1.5), look(0.5, 0.5, 0.5)], lambda: other.scrolled()[0] > 0)
    assert len(other.of("press")) == 1 and not other.of("blur")


def test_the_real_mouse_wins_and_hands_back_without_a_click(x11, user):
    other = x11.recorder()
    daemon = Daemon(x11, user=user).take_control()
    user.perform(look(0.8, 0.8))
    places = itertools.cycle([(100, 100), (120, 100)])
    wait_for(lambda: x11.xdotool("mousemove", *next(places)) or daemon.status["control"] == "mouse", "the mouse to win")
    daemon.until(control="active")
    daemon.attempt([look(0.2, 0.8), look(0.8, 0.2)], lambda: math.dist(x11.pointer(), (1024, 160)) < 70)
    assert not other.of("press")


def test_a_real_recording_clicks_at_the_pointer(x11, data):
    other = x11.recorder()
    x11.xdotool("mousemove", 300, 400)
    daemon = Daemon(x11, "--source", data / "video" / "desk-1-held.mp4")
    press = other.wait("press", timeout_s=120)[0]
    assert (press.button, press.at) == ("left", (300, 400))
    assert not daemon.status["calibrating"]


def test_the_commands_steer_it_and_the_knock_resumes_it(x11, user):
    other = x11.recorder()
    daemon = Daemon(x11, user=user).take_control()
    assert "Profile:  default" in gazectl("status").stdout
    gazectl("mode", "TYPE", check=True)
    gazectl("pause", check=True)
    status = json.loads(gazectl("status", "--json").stdout)
    assert (status["control"], status["mode"]) == ("paused", "type")

    pointer = x11.pointer()
    user.perform(look(0.2, 0.2, 2.5))
    assert daemon.status["fps"] <= 9
    user.perform(shut(1.0), wait(1.5))
    assert x11.pointer() == pointer
    daemon.resume_by_eye()
    assert not other.of("press")

    gazectl("pause", check=True)
    gazectl("resume", check=True)
    assert daemon.status["control"] == "active"
    gazectl("quit", check=True)
    assert not control.is_running()
    assert daemon.process.wait(60) == 0
    assert "not running" in gazectl("status").stderr
    assert "Traceback" not in x11.log()


def test_a_second_start_opens_the_carers_window(x11, user):
    daemon = Daemon(x11, user=user)
    pid = daemon.status["pid"]
    assert gazectl("run", "--at-login", env=x11.env).returncode == 0
    assert "already running" in gazectl("run", "--watch-only", env=x11.env).stderr
    assert not windows(x11, "gazectl")
    assert gazectl(env=x11.env).returncode == 0
    wait_for(lambda: windows(x11, "gazectl"), "the carer's window")
    assert daemon.status["pid"] == pid


def test_the_tray_shows_the_state_and_its_menu_works(x11, user):
    def icon():
        x, y = x11.tray_icon
        return x11.screenshot()[y - 12 : y + 12, x - 12 : x + 12].reshape(-1, 3).astype(int)

    def is_green():
        return sum(green > red + 60 for _, green, red in icon()) > 50

    def menu_is_open():
        return x11.screenshot()[150, -100].any()  # The desktop is black.

    def choose(key):
        x11.xdotool("mousemove", *x11.tray_icon, "sleep", 0.5, "click", 3)  # Sooner would be a double click.
        wait_for(menu_is_open, "the menu")
        x11.xdotool("key", key, "Return")
        wait_for(lambda: not menu_is_open(), "the menu to close")

    write_settings("sounds = false")  # With nothing to play them on, the icon would show a problem.
    daemon = Daemon(x11, "--watch-only", user=user)
    wait_for(is_green, "a green icon")
    choose("Down")
    daemon.until(control="paused")
    wait_for(lambda: not is_green(), "a grey icon")
    choose("Up")
    assert daemon.process.wait(60) == 0


def test_quit_chosen_by_eye_only_pauses(x11, user):
    write_settings('[bindings]\nheld_blink = { keys = "space" }')
    daemon = Daemon(x11, user=user).take_control()
    control.ask("show", "carer")
    [window] = wait_for(lambda: windows(x11, "gazectl"), "the carer's window")
    open_more = [*["Tab"] * 3, "space"]  # From Close, past the two other tabs.
    to_quit = ["Tab"] * 12  # Four modes and seven other buttons come first.
    x11.xdotool("windowactivate", "--sync", window, "key", *open_more, *to_quit)
    daemon.hold_blink_at((640, 400), lambda: daemon.status["control"] == "paused")
    control.ask("resume")
    assert daemon.until(control="active")
    log = paths.log_file().read_text("utf-8")
    assert "pause" in log and "space" not in log  # what the user types is their own
    time.sleep(BY_EYE_WITHIN_S)
    x11.xdotool("key", "space")  # By hand it quits, so the button was not Pause, which comes next.
    assert daemon.process.wait(60) == 0


def test_settings_and_profiles_change_while_it_runs(x11, user):
    save_profile("bed")
    write_settings('[profiles.bed]\npointing = "joystick"')
    daemon = Daemon(x11, "--profile", "default", user=user)
    assert daemon.status["pointing"] == "gaze"
    gazectl("profile", "use", "bed", check=True)
    daemon.until(profile="bed", pointing="joystick")

    write_settings('pointing = "head"')
    daemon.until(pointing="head")
    write_settings('pionting = "gaze"')
    [problem] = wait_for(lambda: [problem for problem in daemon.status["problems"] if "pionting" in problem])
    assert "pointing" in problem and daemon.status["pointing"] == "head"


def test_the_wizard_opens_by_itself_without_a_profile_and_a_pause_closes_it(x11):
    daemon = Daemon(x11, "--source", "drawn")
    daemon.until(calibrating=True)
    wait_for(lambda: x11.screenshot()[700, 20].any(), "the wizard to cover the black desktop")
    control.ask("pause")
    wait_for(lambda: not x11.screenshot()[700, 20].any(), "the desktop")
    assert not daemon.status["calibrating"]


def test_watching_only_leaves_the_pointer_alone(x11, user):
    other = x11.recorder()
    pointer = x11.pointer()
    daemon = Daemon(x11, "--watch-only", user=user)
    user.perform(look(0.2, 0.2), shut(1.0), look(0.8, 0.8))
    assert daemon.status["state"] == "Watching for sleep"
    assert x11.pointer() == pointer and not other.of("press")


def test_it_opens_no_network_socket(x11, user):
    daemon = Daemon(x11, user=user).take_control()
    for window in ("carer", "settings", "profiles"):
        control.ask("show", window)
    wait_for(lambda: windows(x11, "gazectl profiles"), "the windows")
    sockets = set()
    for pid in (daemon.process.pid, daemon.status["pid"]):
        targets = (os.path.realpath(descriptor) for descriptor in Path(f"/proc/{pid}/fd").iterdir())
        sockets |= {target.partition("socket:[")[2][:-1] for target in targets if "socket:[" in target}
    tables = [Path("/proc/net", name) for name in ("tcp", "tcp6", "udp", "udp6", "raw", "raw6")]
    network = {line.split()[9] for table in tables if table.exists() for line in table.read_text().splitlines()[1:]}
    assert len(sockets) >= 2  # the control channel and the X server, both local
    assert sockets.isdisjoint(network)


def test_a_trace_of_the_running_daemon_replays_to_the_same_click(x11, user, tmp_path):
    write_settings('pointing = "head"')
    other = x11.recorder()
    daemon = Daemon(x11, user=user).take_control()
    daemon.click(Rect(0, 0, *x11.size), lambda: other.of("press"))
    gazectl("record", "--past", tmp_path / "past.jsonl", check=True)
    replay = gazectl("run", "--source", tmp_path / "past.jsonl", "--dry-run", check=True)
    assert [json.loads(line)["event"] for line in replay.stdout.splitlines()].count("click") == 1

    gazectl("record", "--seconds", 1, tmp_path / "next.jsonl", check=True)
    past, following = ((tmp_path / name).read_text().splitlines() for name in ("past.jsonl", "next.jsonl"))
    assert json.loads(following[1])["t"] > json.loads(past[-1])["t"]
