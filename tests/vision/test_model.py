import random
from dataclasses import replace
from unittest import mock

import numpy as np
import pytest

from gazectl.calibration.profiles.stored_eyes import decode_eyes, encode_eyes
from gazectl.demo.portrait import draw
from gazectl.demo.pose import Looks, Pose
from gazectl.vision.eye.shape import THESIS_METHODS
from gazectl.vision.model import CalibrationError, EyeModel
from gazectl.vision.tracker import FaceTracker
from gazectl.vision.training.samples import Labeller
from tests.vision.drawn import Sitting, samples_of

FRESH_DOTS = [(0.2, 0.3), (0.8, 0.25), (0.5, 0.75)]


def gaze_error(sitting, **pose):
    return max(np.hypot(*np.subtract(sitting.hold(gaze=dot, **pose).gaze, dot)) for dot in FRESH_DOTS)


def test_gaze_lands_near_fresh_dots_and_needs_an_open_eye(model):
    sitting = Sitting(FaceTracker(model))
    assert gaze_error(sitting) < 0.08
    assert gaze_error(sitting, left=0) < 0.12
    assert sitting.hold(left=0, right=0).gaze is None


def test_one_eye_is_enough():
    looks = Looks(patch="right")
    sitting = Sitting(FaceTracker(EyeModel.fit(samples_of(looks))), looks)
    assert sitting.hold().right is None
    assert gaze_error(sitting) < 0.12


def test_held_out_gaze_exposes_a_dot_that_was_not_looked_at_and_skips_a_blink(samples):
    strayed = [replace(each, target=(0.9, 0.1)) if each.target == (0.35, 0.5) else each for each in samples]
    blink = Labeller().label(draw(Pose(left=0, right=0), Looks()), (0.5, 0.5))
    misses = EyeModel.fit([*strayed, blink]).gaze.misses
    assert len(misses) == len(strayed)
    assert max(misses, key=lambda look: np.hypot(*misses[look].offset)).target == (0.9, 0.1)


def test_without_targets_there_is_no_gaze(samples):
    model = EyeModel.fit([replace(each, target=None) for each in samples[:1]])
    assert not model.has_gaze
    assert Sitting(FaceTracker(model)).hold().gaze is None


def test_too_little_to_learn_from_is_said(samples):
    with pytest.raises(CalibrationError, match="open eye"):
        EyeModel.fit([])
    with pytest.raises(CalibrationError, match="4 different targets"):
        EyeModel.fit(samples[:3])


def test_a_thesis_method_is_chosen_with_progress_and_can_be_overridden(samples):
    shares = []
    model = EyeModel.fit(samples, choose_method=True, progress=shares.append)
    assert shares == sorted(shares) and shares[-1] == 1 and len(shares) > 5
    assert FaceTracker(model).method == model.method in THESIS_METHODS
    assert FaceTracker(model, "template").method == "template"


def test_a_stored_model_tracks_alike_and_keeps_its_samples(model):
    stored = decode_eyes(encode_eyes(model))
    assert Sitting(FaceTracker(stored)).hold().gaze == Sitting(FaceTracker(model)).hold().gaze
    assert list(EyeModel.fit(stored.samples).gaze.misses.values()) == list(model.gaze.misses.values())


@pytest.mark.parametrize(
    "damage",
    [
        lambda model: replace(model, method="rnn"),
        lambda model: replace(model, samples=()),
        lambda model: replace(model, views=()),
        lambda model: replace(model, reach=replace(model.reach, down=0.0)),
        lambda model: replace(model, iris=replace(model.iris, biases=model.iris.biases[:1])),
        lambda model: replace(model, iris=replace(model.iris, weights=model.iris.weights * np.nan)),
        lambda model: replace(model, skin=replace(model.skin, histogram=np.zeros(3))),
        lambda model: replace(model, samples=(*model.samples[:-1], replace(model.samples[-1], jpeg=b"no picture"))),
        lambda model: replace(
            model,
            views=(
                *model.views,
                replace(model.views[0], keyframe=replace(model.views[0].keyframe, band=np.zeros((2, 2)))),
            ),
        ),
    ],
)
def test_a_misshapen_model_is_refused(model, damage):
    with pytest.raises(ValueError, match="damaged"):
        decode_eyes(encode_eyes(damage(model)))


def test_cut_off_bytes_are_refused(model):
    data = encode_eyes(model)
    for length in 0, *random.Random(0).sample(range(len(data)), 10):
        with pytest.raises(ValueError, match="damaged"):
            decode_eyes(data[:length])


def test_a_picture_that_claims_to_be_huge_is_refused_before_it_is_decoded(samples):
    huge = samples[0].jpeg.replace(b"\x08\x00\x74\x00\xb0", b"\x08\x75\x30\x75\x30", 1)
    with mock.patch("cv2.imdecode") as decode, pytest.raises(ValueError, match="damaged"):
        _ = replace(samples[0], jpeg=huge).picture
    decode.assert_not_called()


@pytest.mark.parametrize("side", [-1, 1])
def test_the_look_keeps_its_scale_past_the_side_of_a_wide_screen(model, side):
    sitting = Sitting(FaceTracker(model))
    sitting.hold(1)
    edge, beyond = (sitting.hold(gaze=(0.5 + side * out / 2, 0.5)).look[0] for out in (1, 2))
    assert beyond / edge == pytest.approx(2, abs=0.3)
