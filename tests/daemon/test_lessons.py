"""What the daemon learns of the gaze, and what becomes of it."""

import itertools
import json
import math
import threading
import time
from dataclasses import replace

import numpy as np
import pytest

from gazectl.actions.messages.action import Lesson
from gazectl.actions.safety.lessons import WAIT_S
from gazectl.common.geometry import Rect
from gazectl.common.screens import Screens
from gazectl.daemon import control
from gazectl.daemon.worker.profile.lessons import SAVE_WITHIN_S
from gazectl.daemon.worker.profile.preferences import open_store
from gazectl.demo.pose import Looks
from gazectl.desktop.camera.frame import Frame
from gazectl.simulation.script import lean, look, shut, wait
from tests.daemon.bench import Bench
from tests.daemon.running import Daemon, gazectl, save_profile, write_settings
from tests.rigs.session import wait_for

PLACES = (0.25, 0.3), (0.75, 0.25), (0.55, 0.7), (0.2, 0.75), (0.8, 0.65)


def stored_lessons():
    return open_store().load("default", try_out=False).eye_model.lessons.looks


class Teacher(Bench):
    """The screen has moved by a quarter of its size."""

    def face_at(self, place):
        self.do(look(place[0] + 0.15, place[1] - 0.2, 0.5))
        return self.engine.watcher.see(
            Frame(self.user.frame(self.engine.recent[-1].t - self._start_t), self.engine.recent[-1].t)
        ).face

    def teach(self, sure):
        for place in PLACES:
            self.engine.lessons.learn(Lesson(self.face_at(place), place, sure), Screens(), self.engine.recent[-1].t)
        return self

    @property
    def error(self):
        return math.dist(self.face_at((0.45, 0.5)).gaze, (0.45, 0.5))


@pytest.fixture
def teacher():
    save_profile()
    return Teacher()


def test_a_restarted_worker_goes_on_with_the_touch_up_and_asks_for_no_other(teacher):
    assert teacher.error > 0.2
    assert teacher.teach(sure=True).error < 0.06
    teacher.do(look(0.5, 0.5, 1.5))
    wait_for(lambda: len(stored_lessons()) == len(PLACES), "the dots on disk")
    again = Teacher(restarts=1)
    assert again.error < 0.06
    assert again.face_at((0.45, 0.5)).gaze_spread < Teacher().face_at((0.45, 0.5)).gaze_spread


def test_clicks_are_saved_within_a_minute_and_a_slow_disk_holds_up_no_frame(teacher, monkeypatch):
    store, released = teacher.engine.preferences.store, threading.Event()
    save = store.save_lessons
    monkeypatch.setattr(store, "save_lessons", lambda *what: released.wait(60) and save(*what))
    teacher.teach(sure=False).engine.lessons.tick(teacher.engine.recent[-1].t + SAVE_WITHIN_S)
    assert teacher.error < 0.06
    assert not stored_lessons()
    released.set()
    wait_for(stored_lessons, "the lessons on disk")


def test_another_method_keeps_the_lessons_and_forgetting_drops_them_for_good(teacher):
    engine = teacher.teach(sure=False).engine
    engine.watcher.follow(replace(engine.preferences.settings, method="logpolar"), engine.preferences.profile)
    assert teacher.error < 0.06
    engine.lessons.forget("DEFAULT")
    engine.lessons.flush()
    assert teacher.error > 0.2
    assert not stored_lessons()


@pytest.mark.long
def test_a_user_who_has_moved_gets_more_exact_by_clicking_and_stays_so_after_a_restart(x11, user):
    def gaze_at(place):
        """From frames that were taken after the eyes had arrived, however few a busy machine gives."""
        user.perform(look(*place, 0.4))
        arrived_t, gazes = time.monotonic(), []

        def has_five():
            faces = (json.loads(line)["face"] for line in control.ask("trace", str(arrived_t))["lines"])
            gazes[:] = [face["gaze"] for face in faces if face and face["gaze"]]
            return len(gazes) >= 5

        wait_for(has_five, "five frames with a gaze")
        return np.median(gazes, axis=0)

    def error():
        return np.median([math.dist(gaze_at(place), place) for place in PLACES])

    def start():
        user.do(lean(0.63, 0, 0.01), look(0.5, 0.5, 1))  # 4 cm
        daemon = Daemon(x11, user=user)
        return daemon.take_control()

    def click(target):
        """Through the zoom, with a second blink. A zoom that came late would take the blink for the next target."""
        daemon.hold_blink_at(target.centre, lambda: daemon.seated().until(lambda: daemon.shown.zoom, 3))
        while (shown := daemon.shown).zoom:
            user.perform(look(*daemon.fractions(shown.next_look(target)), 0.3))
            if shown.zoom.ready and daemon.shown.zoom == shown.zoom:
                user.perform(wait(2), shut(1.0), wait(0.5))  # Any sooner, and it could be part of a call for help.

    write_settings("confirm = false")
    user.become(Looks(light=0.55))
    recorder, daemon = x11.recorder(), start()
    before = error()
    for x, y in itertools.islice(itertools.cycle([(0.35, 0.35), (0.7, 0.7), (0.7, 0.3), (0.3, 0.7), (0.5, 0.5)]), 15):
        if len(recorder.of("release")) < 5:
            click(Rect.around((x * x11.size[0], y * x11.size[1]), 24, 24))
    user.perform(look(0.5, 0.5, WAIT_S))
    after = error()
    assert after < 0.65 * before

    assert gazectl("quit").returncode == 0
    daemon.process.wait(60)
    assert "of the diagonal off, by the latest lessons" in gazectl("profile", "show").stdout
    daemon = start()
    assert error() < 0.65 * before
    assert gazectl("profile", "forget", "default").returncode == 0
    assert error() > 0.75 * before
    assert not stored_lessons()
