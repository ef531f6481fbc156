import cv2
import numpy as np
import pytest

from gazectl.calibration.wizard.mirror import advice, mirror
from gazectl.demo.portrait import draw, truth
from gazectl.demo.pose import DARK_SKIN, Looks, Pose


@pytest.mark.parametrize(
    ("looks", "pose", "words"),
    [
        (Looks(light=0.2), Pose(), "too dark"),
        (Looks(span=0.08), Pose(), "too far"),
        (Looks(span=0.45), Pose(), "too close"),
        (Looks(wall=(700, 700, 700), light=0.4), Pose(), "behind you"),
        (Looks(), Pose(shift=(2.8, 0)), "edge of the picture"),
        (Looks(), Pose(present=False), "Aim the camera"),
    ],
)
def test_it_names_what_is_wrong(looks, pose, words):
    assert words in advice(draw(pose, looks), truth(pose, looks), too_dark=False)


def test_it_sees_glare():
    frame, face = draw(Pose(), Looks()), truth(Pose(), Looks())
    cv2.circle(frame, face.left.iris.astype(int).tolist(), 7, (255, 255, 255), -1)
    assert "glare" in advice(frame, face, too_dark=False)


@pytest.mark.parametrize("looks", [Looks(), Looks(skin=DARK_SKIN, wall=(255, 255, 255)), Looks(rotation_deg=90)])
def test_dark_skin_before_a_white_wall_and_lying_down_need_no_advice(looks):
    assert advice(draw(Pose(), looks), truth(Pose(), looks), too_dark=False) is None


@pytest.mark.parametrize("rotation_deg", [90, 180, 270])
def test_the_mirror_is_upright_and_mirrored(rotation_deg):
    def seen(looks):
        return mirror(draw(Pose(), looks), truth(Pose(), looks)).astype(float)

    upright, turned = (Looks(size_px=(480, 480), patch="left", rotation_deg=turn) for turn in (0, rotation_deg))
    assert np.abs(seen(turned) - seen(upright)).mean() < 5
    assert seen(upright)[208, 193].max() < 50  # The patch on the left eye shows on the left.
