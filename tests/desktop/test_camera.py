"""OpenCV's real V4L2 back end against the simulated camera."""

import numpy as np
import pytest

from tests.rigs.camera import SHAPE
from tests.rigs.camera_reader import Watcher, refusal
from tests.rigs.session import wait_for


def test_frames_arrive_as_filmed(session, camera):
    def red_with_noise(t):
        image = np.full(SHAPE, (10, 20, 200), np.uint8)
        image[0, 0], image[0, 1] = 255, int(t * 100) % 256
        return image

    camera.picture = red_with_noise
    camera.plug()
    seen = Watcher(session, camera).sees("live")
    assert (seen["name"], seen["frame"]["pixel"], seen["frame"]["shape"]) == (
        "Simulated Webcam",
        pytest.approx([10, 20, 200], abs=2),  # It has been through YUYV.
        [*SHAPE],
    )


def test_each_reason_for_not_opening_is_one_line(session, camera):
    assert "No camera was found" in refusal(session, camera)
    camera.plug(2, "Desk Cam")
    assert "Camera 'laptop' was not found: plug it in, or choose 2 (Desk Cam)" in refusal(session, camera, "laptop")
    camera.set_busy()
    assert "Camera 2 (Desk Cam) is busy: close any other program" in refusal(session, camera)
    camera.set_denied()
    assert "video group" in refusal(session, camera)


@pytest.mark.parametrize("choice", [2, "2", "usb\xa0" + "кАмера", "/dev/video2"])
def test_a_camera_is_chosen_by_index_name_or_path(session, camera, choice):
    camera.plug(0, "Laptop")
    camera.plug(2, "USB Камера")
    assert Watcher(session, camera, choice=choice).sees("live")["name"] == "USB Камера"


def test_at_login_it_waits_through_a_missing_and_a_busy_camera(session, camera):
    watcher = Watcher(session, camera, wait=True)
    watcher.sees("missing")
    camera.set_busy()
    camera.plug()
    assert "close any other program" in watcher.sees("busy")["problem"]
    camera.set_busy(False)
    assert watcher.sees("live")["problem"] is None


def test_while_a_call_has_the_users_camera_another_stands_in_and_the_remedy_stays(session, camera):
    camera.plug(0, "Laptop")
    camera.plug(2, "Bed")
    camera.set_busy(only=2)
    watcher = Watcher(session, camera, wait=True, own="Bed")
    report = watcher.sees("live")
    assert report["name"] == "Laptop" and "(Bed) is busy" in report["problem"]
    camera.set_busy(False)
    wait_for(lambda: (report := watcher.sees("live"))["name"] == "Bed" and not report["problem"])


def test_a_replugged_camera_is_found_under_its_new_number_and_no_other_is_taken(session, camera):
    camera.plug(0, "Bed")
    watcher = Watcher(session, camera)
    watcher.sees("live")
    camera.unplug(0)
    watcher.sees("missing")
    camera.plug(0, "Laptop")
    wait_for(lambda: "choose 0 (Laptop)" in watcher.lines[-1]["problem"])
    camera.plug(4, "Bed")
    assert watcher.sees("live")["name"] == "Bed"


@pytest.mark.parametrize(("fault", "state"), [("frozen", "frozen"), ("black", "black"), ("stalled", "missing")])
def test_a_fault_is_told_and_outlived(session, camera, fault, state):
    camera.plug()
    watcher = Watcher(session, camera)
    watcher.sees("live")
    camera.fault = fault
    assert "Simulated Webcam" in watcher.sees(state)["problem"]
    camera.fault = None
    watcher.sees("live")


def test_a_frozen_picture_is_not_passed_on(session, camera):
    """Stuck on shut eyes, it would be a held blink."""
    camera.plug()
    watcher = Watcher(session, camera)
    watcher.sees("live")
    camera.fault = "frozen"
    watcher.sees("frozen")
    pixels = [line["frame"]["pixel"] for line in watcher.lines if line["frame"]]
    assert pixels.count(pixels[-1]) == 1


def test_a_limited_rate_spaces_the_frames(session, camera):
    camera.plug()
    watcher = Watcher(session, camera, max_fps=5)
    wait_for(lambda: sum(bool(line["frame"]) for line in watcher.lines) >= 6)
    times = [line["frame"]["t"] for line in watcher.lines if line["frame"]]
    assert np.diff(times[1:]).min() > 0.17
