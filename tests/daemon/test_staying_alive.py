"""Faults done to the real daemon. benchmarks/daemon.py times how soon control comes back."""

import json
import math
import os
import signal
import sys

import pytest

from gazectl.common.i18n import _
from gazectl.daemon import control
from gazectl.daemon.worker.profile.preferences import open_store
from gazectl.simulation.body import Body
from gazectl.simulation.script import doze, leave, look, shut, visitor_passes, wait
from tests.daemon.running import GAZECTL, Daemon, save_profile, write_settings
from tests.rigs.player import Player
from tests.rigs.session import wait_for


def pointer_follows(daemon, place):
    daemon.until(sight="face")
    at = daemon.fractions(place)
    return daemon.attempt([look(*at)], lambda: math.dist(daemon.rig.pointer(), place) < 100)


def test_a_kill_in_mid_drag_lets_go_of_the_button_and_control_returns(x11, user):
    write_settings('pointing = "hybrid"\nconfirm = false\n[bindings]\nheld_blink = "drag"')
    other = x11.recorder()
    daemon = Daemon(x11, user=user).take_control()
    pid = daemon.status["pid"]

    def is_frozen_in_mid_drag():
        """A drag is short, and may be over before the signal comes. Then the next will do."""
        if x11.buttons_down():
            os.kill(pid, signal.SIGSTOP)
            if x11.buttons_down() == {"left"} and len(other.of("press")) > len(other.of("release")):
                return True
            os.kill(pid, signal.SIGCONT)
        return False

    user.do(*[step for at in [(0.25, 0.4), (0.7, 0.6)] * 8 for step in (look(*at, 1.5), shut(1.0), wait(1.0))])
    wait_for(is_frozen_in_mid_drag, "a drag")
    drags = len(other.of("press"))
    os.kill(pid, signal.SIGKILL)
    wait_for(lambda: not x11.buttons_down(), "the button to be let go")
    pointer_follows(daemon, (200, 600))
    assert daemon.status["pid"] != pid
    assert len(other.of("press")) == len(other.of("release")) == drags


def test_a_stopped_worker_is_replaced_and_the_pause_and_mode_are_kept(x11, user):
    daemon = Daemon(x11, user=user)
    control.ask("mode", "type")
    pid = control.ask("pause")["pid"]
    os.kill(pid, signal.SIGSTOP)
    status = daemon.status
    assert (status["control"], status["mode"]) == ("paused", "type") and status["pid"] != pid
    daemon.resume_by_eye()
    pointer_follows(daemon, (1000, 200))


def test_a_worker_whose_loop_hangs_is_replaced(x11, user, tmp_path):
    daemon = Daemon(x11, user=user)
    pid = daemon.status["pid"]
    os.mkfifo(tmp_path / "pipe")
    (tmp_path / "pipe").replace(tmp_path / "user" / "person")  # The camera reads this for each frame.
    with (tmp_path / "user" / "person").open("wb"):  # It opens once the loop has, and then gives nothing.
        user.become()
        assert daemon.status["pid"] != pid
    pointer_follows(daemon, (1000, 200))


def test_a_new_worker_does_not_take_another_face_for_the_user(x11, camera):
    save_profile()
    person = Body()
    camera.picture = person.frame
    camera.plug()
    daemon = Daemon(x11, env=camera.env).take_control()
    person.do(wait(3), leave(), visitor_passes(600, (2.5, 0.0), (2.5, 0.0)))
    os.kill(pid := daemon.until(sight="no_face")["pid"], signal.SIGKILL)
    assert daemon.status["pid"] != pid
    assert daemon.until(sight="face")["control"] == "paused"


def test_at_login_it_waits_for_the_camera_and_survives_its_unplugging(x11, camera):
    save_profile()
    write_settings("sounds = false")  # There is nothing to play them on, which would be a problem too.
    person = Body()
    camera.picture = person.frame
    daemon = Daemon(x11, "--at-login", env=camera.env)
    pid = daemon.until(sight="no_camera")["pid"]
    camera.plug(0)
    daemon.take_control()
    camera.unplug(0)
    assert daemon.until(sight="no_camera")["state"] == "Waiting for the camera"
    wait_for(lambda: any("camera" in problem.lower() for problem in daemon.status["problems"]), "the cause")

    person.do(look(0.2, 0.8))
    camera.plug(2)
    assert daemon.until(sight="face", problems=[])["pid"] == pid
    wait_for(lambda: math.dist(x11.pointer(), (256, 640)) < 100, "the pointer to follow")


def test_a_new_picture_size_reopens_the_camera_and_is_on_trial(x11, camera):
    save_profile()
    camera.picture = Body().frame
    camera.plug()
    daemon = Daemon(x11, env=camera.env).take_control()
    write_settings('camera_size = "1280 × 720"')
    wait_for(lambda: "1280x720" in camera.sizes_asked, "the camera to be asked")
    wait_for(lambda: _("To keep them, open the palette and pick Keep") in daemon.shown.words, "the trial")
    assert daemon.until(sight="face")["control"] == "active"


@pytest.mark.long
def test_sleep_pauses_a_real_player_and_runs_a_command_once_even_across_a_crash(x11, user, tmp_path):
    notes = tmp_path / "television"
    run = [sys.executable, "-c", "import sys; open(sys.argv[1], 'a').write('off ')", str(notes)]
    write_settings(f"[auto_off]\npause_media = 2\ncommand = 1\nrun = {json.dumps(run)}")
    player = Player(x11)
    daemon = Daemon(x11, user=user).take_control()
    user.perform(doze(1))
    wait_for(lambda: player.status == "Paused", "the player to pause", 120)
    wait_for(notes.exists, "the command")
    status = daemon.until(control="paused", alertness="asleep")

    player.play()
    os.kill(status["pid"], signal.SIGKILL)
    user.perform(wait(1), doze(1))
    wait_for(lambda: player.status == "Paused", "the next worker to see sleep", 120)
    assert notes.read_text() == "off "


def test_at_login_damaged_files_give_way_to_the_last_good_ones(x11, user):
    write_settings('pointing = "head"')
    daemon = Daemon(x11, user=user)
    daemon.until(sight="face")
    control.ask("quit")
    daemon.process.wait(60)
    write_settings('pointing = "he')
    open_store().path("default").write_bytes(b"PK\x03\x04")

    status = Daemon(x11, "--at-login", user=user).until(sight="face")
    assert (status["profile"], status["pointing"], status["calibrating"]) == ("default", "head", False)
    assert any("settings.toml" in problem for problem in status["problems"])


def test_a_full_disk_and_a_failing_command_are_reported_and_survived(x11, user):
    write_settings('[bindings]\nheld_blink = { run = ["false"] }')
    full_disk = ("prlimit", "--fsize=100")  # No file may grow past 100 bytes.
    daemon = Daemon(x11, user=user, program=(*full_disk, *GAZECTL), env={"PYTHONDONTWRITEBYTECODE": "1"}).take_control()
    pid = daemon.status["pid"]
    daemon.hold_blink_at((640, 400), lambda: any("false failed" in text for text in daemon.status["problems"]))
    assert any("Could not" in text for text in daemon.status["problems"])
    pointer_follows(daemon, (200, 600))
    assert daemon.status["pid"] == pid
