"""Trackers other than the camera."""

import itertools
import random
import re
import socket
import sys
import threading
import time
from dataclasses import replace

import pytest

from gazectl.actions.config.settings import TRIAL_S, Settings
from gazectl.actions.messages.action import Lesson
from gazectl.actions.messages.output import Scroll
from gazectl.common.geometry import Rect
from gazectl.common.screens import Screens
from gazectl.daemon.sources.correction import GazeCorrection
from gazectl.daemon.sources.pointer import UNMEASURED, PointerTracker
from gazectl.desktop.linux import x11 as xlib
from gazectl.simulation.habits import STARING
from gazectl.simulation.live import ThreadedBody
from gazectl.simulation.pilot import Pilot
from gazectl.vision.face import Face
from tests.daemon.running import Daemon, write_settings
from tests.rigs.session import wait_for

BOUNDS = Screens().bounds
DOTS = [(0.5, 0.5), (0.15, 0.15), (0.85, 0.85), (0.15, 0.85), (0.85, 0.15)]
SHIFT = (0.06, -0.05)


def taught(path, scatter, misled=0):
    chance, correction = random.Random(0), GazeCorrection(path, ("pointer",))

    def seen(x, y):
        gaze = 1.05 * x + SHIFT[0] + chance.gauss(0, scatter), y + SHIFT[1] + chance.gauss(0, scatter)
        return correction.applied(Face(None, None, gaze), BOUNDS)

    for face, dot in [(seen(*dot), dot) for dot in DOTS]:
        correction.learn(face, dot, sure=True)
    for click in range(20):
        place = chance.random(), chance.random()
        correction.learn(seen(*place), (chance.random(), chance.random()) if click < misled else place, sure=False)
    return correction, seen


@pytest.mark.parametrize("scatter", [0.006, 0.03])
def test_lessons_correct_the_offset_and_measure_the_spread_despite_a_few_misses(tmp_path, scatter):
    _, seen = taught(tmp_path / "file", scatter, misled=3)
    faces = [seen(0.3, 0.7) for _ in range(200)]
    assert [sum(axis) / 200 for axis in zip(*(face.gaze for face in faces), strict=True)] == pytest.approx(
        [0.3, 0.7], abs=scatter
    )
    assert 0.6 * scatter < faces[0].gaze_spread[0] < 1.5 * scatter


def test_the_correction_is_kept_for_the_same_tracker_alone(tmp_path):
    taught(tmp_path / "file", 0.005)[0].save()
    face = Face(None, None, (0.585, 0.45))
    same, other = (GazeCorrection(tmp_path / "file", name).applied(face, BOUNDS) for name in [("pointer",), ("x",)])
    assert (same.gaze, other.gaze) == (pytest.approx((0.5, 0.5), abs=0.01), face.gaze)


@pytest.mark.parametrize(("trembles", "lost_s"), [(True, 0.4), (False, 6.0)])
def test_a_pointer_that_stands_still_is_eyes_out_of_sight(trembles, lost_s):
    places = [(900 + (frame if trembles else frame // 30) % 2, 500) for frame in range(301)]
    places = itertools.chain(places, itertools.repeat(places[-1]))
    tracker, start_t = PointerTracker(lambda: (next(places), Screens())), time.monotonic()
    lost = next(frame for frame in itertools.count() if not tracker.frame_at(start_t + frame / 30).face)
    assert lost / 30 - 10 == pytest.approx(lost_s, abs=0.1)


def test_a_new_tracker_is_on_trial_though_it_brings_other_abilities():
    user = Pilot(fps=5).wait(1)
    user.take(user.mapper.configure(replace(user.context, settings=Settings(tracker="pointer"), abilities=UNMEASURED)))
    for _ in range(round(TRIAL_S) + 2):
        user.watch(user.t + 1, None, no_camera=True)
    assert user.context.settings.tracker == "camera"


def shifted(face, shift=SHIFT):
    return face and face.gaze and (face.gaze[0] + shift[0], face.gaze[1] + shift[1])


class PointerPilot(Pilot):
    """Behind a tracker whose pointer is out by `shift` and stops at the screen's edges. The dots have been followed."""

    def __init__(self, path, shift):
        super().__init__(UNMEASURED, tracker="pointer", sleepiness=False)
        self._shift, self._place = shift, BOUNDS.centre
        self._tracker = PointerTracker(lambda: (self._place, self.screens))
        self._correction = GazeCorrection(path, ("pointer",))
        self.mapper.configure(replace(self.context, learns=True))
        self.wait(1).take(self.mapper.touch_up())
        self.follow_dots()

    def see(self, t):
        if gaze := shifted(self.body.face(t), self._shift):
            self._place = BOUNDS.nearest([round(self._chance.gauss(at, 3)) for at in BOUNDS.at(gaze)])
        face = self._tracker.frame_at(t).face
        return face and self._correction.applied(face, BOUNDS)

    def record(self, actions):
        super().record(actions)
        for each in actions:
            if isinstance(each, Lesson):
                self._correction.learn(each.face, each.target, each.sure)


@pytest.mark.parametrize("shift", [(0.08, 0.08), (-0.08, 0.08), (0.08, -0.08)])
def test_markers_and_keys_stand_where_a_pointer_that_is_out_has_not_yet_met_the_edge(tmp_path, shift):
    user = PointerPilot(tmp_path / "file", shift)
    for target in (Rect(500, 300, 24, 24), Rect(1300, 700, 24, 24)):
        assert user.look_at(target.centre, 0.2).click(target, tries=1) and target.contains(user.clicks[-1][1])
    assert not user.of(Scroll)
    for _, place in user.open().await_keyboard().letters.places:
        x, y = BOUNDS.fractions(place)
        assert 0.02 < x + shift[0] < 0.98 and 0.02 < y + shift[1] < 0.98


def test_a_pointer_that_is_right_leaves_the_whole_screen_to_the_keyboard(tmp_path):
    assert PointerPilot(tmp_path / "file", (0, 0)).open().await_keyboard().pad.screen == BOUNDS


def click_after_the_dots(daemon, body, other):
    daemon.user = body
    user = daemon.follow_dots().seated(UNMEASURED)
    target = Rect(400, 300, 24, 24)
    assert user.click(target, lambda: other.of("release"))
    assert target.contains(other.of("press")[0].at) and other.of("release")[0].at == other.of("press")[0].at
    return user


def test_one_that_moves_the_pointer_clicks_by_dwell_and_gives_way_to_a_carers_click(x11):
    write_settings('tracker = "pointer"\nsleepiness = false')
    other, display, chance = x11.recorder(), xlib.connect(x11.env["DISPLAY"]), random.Random(0)

    def move(t, face):
        if gaze := shifted(face):
            x, y = (round(at * size + chance.gauss(0, 3)) for at, size in zip(gaze, x11.size, strict=True))
            display.xtest_fake_input(6, x=x, y=y)
            display.sync()

    daemon = Daemon(x11)
    with ThreadedBody(move) as body:
        click_after_the_dots(daemon, body, other)
        assert daemon.status["control"] == "active"
        x11.xdotool("mousedown", 1)
        daemon.until(control="mouse")
        x11.xdotool("mouseup", 1)


class OpenGaze:
    """A tracker's software on loopback. It sends what was asked for, once data is enabled."""

    def __init__(self):
        self.server, self.client, self.connections = socket.create_server(("127.0.0.1", 0)), None, 0
        self._sending = threading.Lock()
        threading.Thread(target=self._serve, daemon=True).start()

    def _serve(self):
        for _ in range(2):
            client, asked = self.server.accept()[0], ""
            while "ENABLE_SEND_DATA" not in asked:
                asked += client.recv(999).decode()
            assert "ENABLE_SEND_TIME" in asked and "ENABLE_SEND_POG_BEST" in asked
            client.sendall(b'<ACK ID="ENABLE_SEND_DATA" STATE="1" />\r\n')
            self.client, self.connections = client, self.connections + 1

    def send(self, t, face):
        x, y = (gaze := shifted(face)) or (0, 0)
        record = f'<REC TIME="{t:.5f}" BPOGX="{x:.5f}" BPOGY="{y:.5f}" BPOGV="{int(bool(gaze))}" />\r\n'
        with self._sending:
            if client := self.client:
                client.sendall(record.encode())

    def hang_up(self):
        with self._sending:
            client, self.client = self.client, None
        client.close()


def test_the_manuals_bridge_clicks_and_is_started_again_when_the_tracker_hangs_up(x11, tmp_path, pytestconfig):
    manual = (pytestconfig.rootpath / "docs" / "reference" / "trackers.md").read_text("utf-8")
    (tmp_path / "bridge.py").write_text(re.search(r"```python\n(.*?)```", manual, re.DOTALL)[1])
    tracker = OpenGaze()
    command = [sys.executable, str(tmp_path / "bridge.py"), str(tracker.server.getsockname()[1])]
    write_settings(f'tracker = "command"\ntracker_command = {command}\nsleepiness = false')
    other, daemon = x11.recorder(), Daemon(x11)
    with tracker.server, ThreadedBody(tracker.send) as body:
        click_after_the_dots(daemon, body, other)
        tracker.hang_up()
        wait_for(lambda: tracker.connections == 2)
        wait_for(lambda: "started again" in x11.log())
        wait_for(lambda: not any("started again" in problem for problem in daemon.until(sight="face")["problems"]))
    tracker.hang_up()


def test_with_no_lids_the_looks_resume_and_call():
    user = Pilot(
        replace(UNMEASURED, gaze_error=0.01),
        habits=STARING,
        fps=15,
        tracker="pointer",
        camera="none",
    ).wait(1)
    user.take(user.mapper.pause())
    assert user.wait(1).knock().follow_dots().shown.control == "active"
    assert user.wait(8).knock(3).events("attention")
