from unittest import mock

import cv2
import numpy as np
import pytest

from gazectl.demo.portrait import draw, truth
from gazectl.demo.pose import Looks, Pose
from gazectl.vision.eye import circle, patch
from gazectl.vision.eye.examples import LabelledEye, example_of, examples_from
from gazectl.vision.eye.general import general_shape
from gazectl.vision.eye.patch import Patch
from gazectl.vision.eye.shape import METHODS, THESIS_METHODS, asm, asm_standard, snake, template
from gazectl.vision.eye.shape.outline import distance_between, sane
from gazectl.vision.eye.shape.recurrent import Recurrent
from gazectl.vision.maths import codec
from gazectl.vision.tracker import FaceTracker
from gazectl.vision.training import choice
from gazectl.vision.training.learning import open_eyes

LOOKS = Looks()
MOST_ITERATIONS = max(
    asm_standard.MOST_ITERATIONS,
    asm.LID_ITERATIONS + asm.CORNER_ITERATIONS,
    snake.MOST_ITERATIONS,
    len(template.STAGES) * len(template.STEPS_PX) * template.SWEEPS,
)


def drawn_eye(**pose):
    eye = truth(Pose(**pose), LOOKS).left
    return LabelledEye(draw(Pose(**pose), LOOKS), "left", eye.contour, eye.iris)


def assert_sane(eye, true):
    width = np.linalg.norm(true.contour[8] - true.contour[0])
    assert eye.contour.shape == (16, 2)
    assert np.linalg.norm(eye.contour - true.contour, axis=1).max() < 0.6 * width
    assert eye.contour[4, 1] <= eye.contour[12, 1] + 0.05 * width


@pytest.mark.parametrize("method", METHODS)
def test_each_method_outlines_an_open_eye(method):
    face, true = FaceTracker(method=method).track(draw(Pose(), LOOKS), 0), truth(Pose(), LOOKS)
    for eye, real in zip(face.eyes, true.eyes, strict=True):
        assert distance_between(eye.contour, real.contour) < 0.05 * true.span_px
        assert np.linalg.norm(eye.iris - real.iris) < 0.025 * true.span_px


@pytest.mark.parametrize("method", METHODS)
def test_shut_eyes_and_grey_pictures_give_sane_shapes(method):
    shut, true = Pose(left=0, right=0), truth(Pose(), LOOKS)
    for frame, is_shut in (draw(shut, LOOKS), True), (cv2.cvtColor(draw(Pose(), LOOKS), cv2.COLOR_BGR2GRAY), False):
        face = FaceTracker(method=method).track(frame, 0)
        for eye, real in zip(face.eyes, true.eyes, strict=True):
            assert_sane(eye, real)
            assert (eye.openness < 0.5) == is_shut


@pytest.mark.parametrize("method", METHODS)
def test_an_eye_is_sane_up_to_the_pictures_edge_and_unseen_beyond(method):
    tracker, frame, true = FaceTracker(method=method), draw(Pose(), LOOKS), truth(Pose(), LOOKS)
    edge = round(true.left.contour[8, 0])
    faces = [tracker.track(frame[:, : edge + spare], index / 30) for index, spare in enumerate((90, 30, 10, 4, -12))]
    for face in faces[:-1]:
        assert_sane(face.left, true.left)
    assert faces[-1] is None or faces[-1].left is None


@pytest.mark.parametrize("method", THESIS_METHODS)
def test_no_patch_breaks_a_method_or_keeps_it_going(method):
    noise = np.random.default_rng(0).integers(0, 256, (3, 48, 64, 3), np.uint8)
    for picture in *(np.full((48, 64, 3), level, np.uint8) for level in (0, 128, 255)), *noise:
        fit = general_shape(method).fit(Patch.of(picture))
        assert np.isfinite(fit.contour).all()
        assert fit.contour.shape == (16, 2)
        assert fit.iterations <= MOST_ITERATIONS


@pytest.mark.parametrize("method", METHODS)
def test_a_blank_patch_over_an_eye_is_not_seen(method):
    frame, true = draw(Pose(), LOOKS), truth(Pose(), LOOKS)
    cv2.circle(frame, true.left.iris.astype(int), round(0.36 * true.span_px), LOOKS.skin, -1)
    face = FaceTracker(method=method).track(frame, 0)
    assert face.left is None
    assert_sane(face.right, true.right)


@pytest.mark.parametrize("method", THESIS_METHODS)
def test_each_method_trains_on_a_users_eyes_and_can_be_stored(method):
    eyes = [drawn_eye(gaze=(x, y)) for x in (0.1, 0.9) for y in (0.1, 0.9)]
    trained = THESIS_METHODS[method].train(examples_from(eyes, 200), general_shape(method))
    stored, fresh = codec.decode(codec.encode(trained), THESIS_METHODS[method]), example_of(drawn_eye())
    assert stored.fit(fresh.patch).contour == pytest.approx(trained.fit(fresh.patch).contour)
    limit_px = choice.CLOSE_PX if method in ("asm", "logpolar", "rnn") else 4.5
    assert distance_between(sane(trained.fit(fresh.patch).contour), fresh.contour) < limit_px


@pytest.mark.parametrize("method", ["asm", "logpolar", "rnn"])
def test_the_learned_methods_follow_the_lid(method):
    for openness in 0.4, 0.7, 1.1:
        example = example_of(drawn_eye(left=openness))
        found = patch.aperture_of(sane(general_shape(method).fit(example.patch).contour))
        assert found == pytest.approx(patch.aperture_of(example.contour), abs=0.08)


def test_the_recurrent_network_learns_what_lies_beyond_its_inputs():
    # The answer is a level that was set once, at the start: only the recurrent weights can hold it.
    series = np.zeros((2, 40))
    series[:, 0] = (-3, 3)
    network = Recurrent.train(series, np.repeat([[0.0], [1.0]], 40, 1), 1500, None)
    assert [round(network.answer(row)[-1]) for row in series] == [0, 1]


@pytest.mark.parametrize("x", [0.1, 0.5, 0.9])
def test_edges_vote_for_the_iris(x):
    example = example_of(drawn_eye(gaze=(x, 0.5)))
    assert np.linalg.norm(circle.voted(example.patch, example.contour) - example.iris) < 1.5


def test_a_blank_patch_has_no_circle():
    assert circle.voted(Patch.of(np.full((48, 64, 3), 99, np.uint8)), example_of(drawn_eye()).contour) is None


@pytest.mark.parametrize(
    ("trials", "chosen"),
    [
        ({"asm": (0.3, 0.5), "rnn": (0.6, 0.2)}, "rnn"),
        ({"rnn": (0.3, 0.2), "asm": (0.3, 0.22)}, "asm"),
        ({"asm": (2.0, 0.1), "logpolar": (0.5, 0.4)}, "logpolar"),
        ({"asm": (1.5, 0.1), "rnn": (2.0, 0.1)}, "network"),
    ],
    ids=["steadiest", "then cheapest", "only if close", "else the networks"],
)
def test_the_choice(trials, chosen):
    assert choice.best_of({name: choice.MethodScore(*trial) for name, trial in trials.items()}) == chosen


def test_only_the_methods_that_beat_the_mean_shape_are_tried(samples):
    with mock.patch.object(choice, "tried", return_value=choice.MethodScore(0.1, 0.1)) as tried:
        choice.choose(open_eyes(samples[:4]), lambda share: None)
    assert [type(call.args[0]) for call in tried.call_args_list] == [
        THESIS_METHODS[name] for name in ("asm", "logpolar", "rnn")
    ]


def test_an_unknown_method_is_named_with_the_known_ones():
    with pytest.raises(ValueError, match=r"no method 'snak'.*snake, template"):
        FaceTracker(method="snak")
