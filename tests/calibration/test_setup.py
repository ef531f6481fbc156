import pytest

from gazectl.calibration.profiles.hardware import Hardware
from gazectl.common.geometry import Rect
from gazectl.common.screens import Screen, Screens
from gazectl.vision.face import Face

LAPTOP = Screen(Rect(0, 0, 1920, 1080), name="eDP")
BESIDE = Screen(Rect(1920, 0, 1920, 1080), name="HDMI")


def setup(*screens, camera="Webcam"):
    return Hardware(camera, Screens(screens))


def carried(gaze, was, now):
    return was.carried_to(now.screens, Face(None, None, gaze=gaze)).gaze


def test_another_resolution_or_one_monitor_fewer_needs_no_calibration():
    assert setup(LAPTOP).change_to(setup(Screen(Rect(0, 0, 1366, 768), name="eDP"))) is None
    assert setup(LAPTOP, BESIDE).change_to(setup(LAPTOP)) is None


def test_another_camera_or_a_new_or_turned_monitor_is_named():
    assert "Phone" in setup(LAPTOP).change_to(setup(LAPTOP, camera="Phone"))
    assert "HDMI" in setup(LAPTOP).change_to(setup(LAPTOP, BESIDE))
    assert "eDP" in setup(LAPTOP).change_to(setup(Screen(Rect(0, 0, 1080, 1920), name="eDP")))


def test_gaze_stays_on_its_monitor_when_another_comes_goes_or_moves():
    both, moved = setup(LAPTOP, BESIDE), setup(LAPTOP, Screen(Rect(-1920, 0, 1920, 1080), name="HDMI"))
    assert carried((0.5, 0.2), setup(LAPTOP), both) == pytest.approx((0.25, 0.2))
    assert carried((0.25, 0.2), both, setup(LAPTOP)) == pytest.approx((0.5, 0.2))
    assert carried((0.75, 0.2), both, moved) == pytest.approx((0.25, 0.2))
    assert carried((0.75, 0.2), both, setup(LAPTOP)) == pytest.approx((1.5, 0.2))


def test_gaze_goes_to_the_primary_monitor_when_none_is_known():
    assert carried((0.5, 0.5), setup(Screen(LAPTOP.rect, name="old")), setup(LAPTOP, BESIDE)) == (0.25, 0.5)


def test_a_lesson_goes_back_to_where_its_monitor_was_and_the_spread_comes_along():
    left, right = Screen(Rect(0, 0, 1920, 1080), name="a"), Screen(Rect(1920, 0, 1920, 1080), name="b")
    was = Hardware("camera", Screens((left, right)))
    alone = Screens((Screen(Rect(0, 0, 1280, 720), name="b"),))
    face = was.carried_to(alone, Face(None, None, gaze=(0.625, 0.5), gaze_spread=(0.02, 0.03)))
    assert (*face.gaze, *face.gaze_spread) == pytest.approx((0.25, 0.5, 0.04, 0.03))
    assert was.carried_back(alone, face.gaze) == pytest.approx((0.625, 0.5))
    with_new = Screens((left, Screen(right.rect, name="new")))
    assert was.carried_back(with_new, (0.75, 0.5)) is None
