"""Lids that sink and rise, on readings that are given frame by frame. `test_tiring_lids.py` has the real tracker."""

import random

import pytest

from gazectl.vision.eye.baseline import EyeBaseline, EyePose, Reach

MORNING, SHUT, FPS = 0.34, 0.04, 6


class Readings:
    def __init__(self, noise=0.002):
        self.baseline = EyeBaseline(EyePose(MORNING, 0, -MORNING / 2, 0), Reach())
        self.t, self._noise, self._random = 0.0, noise, random.Random(0)

    def stay(self, seconds, aperture, until=None, looks=False, blinks=False, iris_y=0.0):
        """The openness in each frame, blinks aside. The lids go evenly from `aperture` to `until`."""
        seen, frames = [], round(seconds * FPS)
        for frame in range(frames):
            self.t += 1 / FPS
            is_blink = blinks and frame % (3 * FPS) == 0
            now = SHUT if is_blink else aperture + ((until or aperture) - aperture) * frame / frames
            x = (-0.06, 0.06)[int(self.t) % 2] if looks else 0.0
            now, x, y = (self._random.gauss(value, self._noise) for value in (now, x, iris_y))
            self.pose = EyePose(now, x, (y - now) / 2, 0)
            seen += [] if is_blink else [self.baseline.openness(now)]
            self.baseline.note(self.pose, self.t)
        return seen


@pytest.mark.parametrize("seconds", [30, 300, 3600])
@pytest.mark.parametrize("life", ["looks", "blinks"])
def test_lids_that_sink_to_a_third_stay_open_and_can_still_shut(seconds, life):
    eye, alive = Readings(), {life: True}
    assert min(eye.stay(seconds, MORNING, MORNING / 3, **alive)) > 0.55
    assert eye.stay(20, MORNING / 3, **alive)[-1] == pytest.approx(1, abs=0.12)
    assert eye.baseline.openness(SHUT) < 0.2
    assert max(eye.stay(10, MORNING, **alive)) < 1.3
    assert eye.baseline.lid_height == pytest.approx(1, abs=0.1)


def test_lids_that_are_low_from_the_start_are_open_within_seconds():
    assert min(Readings().stay(20, MORNING / 3, looks=True)[8 * FPS :]) > 0.65


def test_lids_that_were_low_at_the_calibration_are_not_wide_once_rested():
    assert Readings().stay(40, 1.5 * MORNING, looks=True)[-1] == pytest.approx(1, abs=0.1)


@pytest.mark.parametrize("noise", [0.002, 0.02])
@pytest.mark.parametrize("before", [1, 0.75])
def test_a_sleeping_eye_stays_shut_though_its_lashes_read_as_a_slit(noise, before):
    eye = Readings(noise)
    eye.stay(30, before * MORNING, looks=True, blinks=True)
    openness = eye.stay(600, 0.11)
    assert sum(value > 0.5 for value in openness) < 0.02 * len(openness)


def test_low_lids_that_stop_moving_come_to_count_as_shut():
    eye = Readings()
    assert eye.stay(20, 0.13, looks=True)[-1] > 0.8
    assert eye.stay(30, 0.13)[-1] < 0.5


def test_a_long_look_downwards_stays_one():
    eye = Readings()
    eye.stay(60, MORNING, looks=True)
    eye.stay(30, 0.75 * MORNING, looks=True, blinks=True, iris_y=0.07)
    assert eye.baseline.look(eye.pose)[1] > 1.8
