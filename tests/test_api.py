import subprocess
import sys

import numpy as np
import pytest

import gazectl
from gazectl.calibration.profiles.stored_eyes import encode_eyes
from gazectl.demo.portrait import draw
from gazectl.demo.pose import Looks, Pose
from tests.vision.drawn import DOTS

WITHOUT_COMPILING = """
import sys
import gazectl, numba
from gazectl.demo.portrait import draw
from gazectl.demo.pose import Looks, Pose
from gazectl.calibration.profiles.stored_eyes import decode_eyes

def loaded():
    modules = [module for name, module in list(sys.modules.items()) if name.startswith("gazectl.vision")]
    loops = {id(each): each for module in modules for each in vars(module).values() if numba.extending.is_jitted(each)}
    return sorted((each.__name__, len(each.signatures)) for each in loops.values())

tracker = gazectl.Tracker(gazectl.Profile(decode_eyes(sys.stdin.buffer.read())))
tracker.warm_up()
before = loaded()
poses = [Pose(), Pose(left=0), Pose(hand=True), Pose(shift=(1.1, 0)), Pose(present=False), Pose()]
for index in range(120):
    if face := tracker.track(draw(poses[index // 20], Looks()), index / 10):
        tracker.learn(face, (index % 7 / 7, 0.5), sure=index % 2)
assert loaded() == before, set(loaded()) - set(before)
assert not {"PySide6", "pynput"} & sys.modules.keys()
"""


@pytest.fixture(scope="module")
def profile():
    empty = draw(Pose(present=False), Looks())
    return gazectl.calibrate([(empty, (0.5, 0.5)), *((draw(Pose(gaze=dot), Looks()), dot) for dot in DOTS)])


def test_twelve_targets_give_a_gaze(profile):
    face = gazectl.Tracker(profile=profile, method=None).track(draw(Pose(gaze=(0.8, 0.3)), Looks()), 0.0)
    assert face.gaze == pytest.approx((0.8, 0.3), abs=0.08)
    assert (face.left.contour.shape, face.left.iris.shape) == ((16, 2), (2,))
    assert face.right.contour[8, 0] < face.right.contour[0, 0] < face.left.contour[0, 0] < face.left.contour[8, 0]


def test_it_loads_no_desktop_library_and_compiles_nothing_after_warming_up(profile):
    done = subprocess.run(
        [sys.executable, "-c", WITHOUT_COMPILING], input=encode_eyes(profile.eye_model), capture_output=True
    )
    assert (done.returncode, done.stderr.decode()) == (0, "")


@pytest.mark.parametrize("target", [(960, 540), (0.5, np.nan), (0.5,)])
def test_a_target_that_is_no_screen_fraction_is_refused(target):
    with pytest.raises(gazectl.CalibrationError, match="screen fractions"):
        gazectl.calibrate([(draw(Pose(), Looks()), target)])
