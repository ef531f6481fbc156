import pytest

from gazectl.calibration.profiles.hardware import Hardware
from gazectl.calibration.wizard.labelling import labelled
from gazectl.calibration.wizard.sitting import Sitting
from gazectl.common.screens import Screens
from gazectl.demo.portrait import draw, truth
from gazectl.demo.pose import Looks, Pose
from gazectl.vision.training.samples import Labeller


def test_a_carer_who_leans_in_is_not_learned():
    pose, sitting = Pose(shift=(1.5, 0), visitor=(-1.8, 0)), Sitting(Hardware("", Screens()), None)
    image, sitting.face = draw(pose, Looks()), truth(pose, Looks())
    user = pytest.approx(sitting.face.centre_px, abs=5)
    assert Labeller().label(image).face.centre_px != user
    assert [sample.face.centre_px for sample in labelled(sitting, [image] * 3, 3)] == [user] * 3
