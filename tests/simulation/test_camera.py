import time

import numpy as np
import pytest

from gazectl.demo.pose import Looks
from gazectl.simulation.camera import DrawnCamera, Remote
from gazectl.simulation.habits import STARING
from gazectl.simulation.script import leave, look, wait


def watch(camera, remote):
    while remote.busy:
        frame = camera.read(1)
    return frame


def test_a_remote_steers_the_camera(tmp_path):
    remote = Remote(tmp_path, habits=STARING)
    camera = DrawnCamera.for_source(remote.source)
    remote.do(look(0.1, 0.1, 0.1), look(0.9, 0.2, 0.2))
    assert watch(camera, remote).image.std() > 20
    assert camera.user.pose(time.monotonic()).gaze == pytest.approx((0.9, 0.2))

    remote.do(wait(600))
    remote.react(leave(0.1))
    remote.become(Looks(wall=(9, 9, 9), noise=0))
    assert np.all(watch(camera, remote).image == 9)


def test_a_new_camera_forgets_what_the_last_one_began(tmp_path):
    remote = Remote(tmp_path)
    remote.do(wait(600))
    DrawnCamera(tmp_path).read(1)
    assert remote.busy
    DrawnCamera(tmp_path).read(1)
    assert not remote.busy


def test_only_drawn_names_the_drawn_user(tmp_path):
    assert DrawnCamera.for_source("drawn").read(1).image.shape == (480, 640, 3)
    assert DrawnCamera.for_source("drawn.mp4") is None
    with pytest.raises(ValueError, match="does not steer"):
        DrawnCamera.for_source(f"drawn:{tmp_path}")
