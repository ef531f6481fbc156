"""A webcam is kept from slowing down, unless it must in order to see."""

import numpy as np
import pytest

from gazectl.desktop import native
from gazectl.desktop.camera import exposure
from tests.rigs.camera import SHAPE, noise
from tests.rigs.camera_reader import Watcher
from tests.rigs.session import wait_for


class Webcam:
    """If it may, it halves its rate to double a level of under 100."""

    def __init__(self, monkeypatch, may_slow=True):
        self.may_slow, self.changes, self.t = may_slow, 0, 0.0
        monkeypatch.setattr(native.camera, "may_slow_down", lambda path: self.may_slow)
        monkeypatch.setattr(native.camera, "let_slow_down", self._let_slow_down)
        self.priority = exposure.ExposurePriority("camera", self.t)

    def _let_slow_down(self, path, allowed):
        self.may_slow, self.changes = allowed, self.changes + 1

    def film(self, light, seconds):
        """Returns the frame rate at the end."""
        end_t = self.t + seconds
        while self.t < end_t:
            fps = 15 if self.may_slow is not False and light < 100 else 30
            self.t += 1 / fps
            self.priority.count_frame()
            self.priority.judge(np.full((32, 32, 3), light * 30 // fps, np.uint8), self.t)
        return fps


@pytest.mark.parametrize(("light", "fps", "changes"), [(120, 30, 0), (60, 30, 1), (25, 15, 0)])
def test_the_full_rate_is_kept_where_the_light_allows(monkeypatch, light, fps, changes):
    webcam = Webcam(monkeypatch)
    assert (webcam.film(light, 20), webcam.changes) == (fps, changes)
    webcam.priority.close()
    assert webcam.may_slow


def test_a_light_that_comes_and_goes_does_not_make_it_flicker(monkeypatch):
    webcam = Webcam(monkeypatch)
    assert [webcam.film(light, 10) for light in (60, 20, 60, 20, 60)] == [30, 15, 15, 15, 15]
    assert webcam.film(60, exposure.DARK_LASTS_S) == 30


def test_one_that_a_killed_gazectl_left_steady_may_slow_down_in_the_dark(monkeypatch):
    assert Webcam(monkeypatch, may_slow=False).film(20, 10) == 15


def test_a_camera_without_the_choice_is_left_alone(monkeypatch):
    webcam = Webcam(monkeypatch, may_slow=None)
    webcam.film(60, 10)
    webcam.priority.close()
    assert webcam.changes == 0


def test_the_choice_reaches_a_v4l2_driver(session, camera):
    camera.picture = lambda t: noise(t) if int(t * 30) % 3 == 0 else None
    camera.plug()
    Watcher(session, camera).sees("live")
    wait_for(lambda: not camera.may_slow_down, "a steady rate")
    camera.picture = lambda t: np.random.default_rng(int(t * 1000)).integers(10, 30, SHAPE, np.uint8)
    wait_for(lambda: camera.may_slow_down, "a longer exposure")
