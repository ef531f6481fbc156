import math
from dataclasses import replace
from unittest import mock

import cv2
import numpy as np
import pytest

from gazectl.demo.portrait import draw, truth, visitor_of
from gazectl.demo.pose import DARK_SKIN, Looks, Pose
from gazectl.simulation.body import Body
from gazectl.simulation.habits import STARING
from gazectl.simulation.script import look, turn, wait
from gazectl.vision.face import HeadPose
from gazectl.vision.locate import database
from gazectl.vision.locate.claim import Claim
from gazectl.vision.locate.lookout import ANYONE_AFTER_S
from gazectl.vision.networks.runtime import Network
from gazectl.vision.tracker import FaceTracker
from tests.rigs.profile import calibrate_drawn
from tests.vision.drawn import Sitting


def is_shut(face):
    return bool(face) and any(eye.openness < 0.5 for eye in face.eyes)


@pytest.fixture
def runs():
    with mock.patch.object(Network, "run", autospec=True, side_effect=Network.run) as run:
        yield run


@pytest.mark.parametrize(
    "looks",
    [
        Looks(),
        Looks(skin=DARK_SKIN, light=0.35, noise=3),
        *(Looks(rotation_deg=angle) for angle in (40, 90, 180, -90)),
        Looks(size_px=(480, 640), span=0.14),
        Looks(size_px=(1920, 1080), span=0.07),
    ],
    ids=["usual", "dark and dim", "40°", "90°", "180°", "-90°", "portrait", "far off"],
)
def test_it_finds_the_eyes_and_tells_the_persons_own_left(looks):
    sitting = Sitting(FaceTracker(), looks)
    assert sitting.iris_error(sitting.hold(0.8)) < 0.025
    wink = sitting.hold(left=0)
    assert wink.left.openness < 0.3
    assert wink.right.openness == pytest.approx(1, abs=0.15)
    assert abs((wink.head.roll_deg - looks.rotation_deg + 180) % 360 - 180) < 3


def test_look_and_head_have_their_documented_signs():
    sitting = Sitting(FaceTracker())
    start = sitting.hold(3)
    assert min(sitting.hold(gaze=(1, 1)).look) > 0.6
    assert max(sitting.hold(gaze=(0, 0)).look) < -0.6
    for step in range(1, 11):
        turned = sitting.hold(0.1, head=HeadPose(step, step))
    assert turned.head.yaw_deg - start.head.yaw_deg == pytest.approx(10, abs=5)
    assert turned.head.pitch_deg - start.head.pitch_deg == pytest.approx(10, abs=5)


def test_a_long_look_down_does_not_become_the_usual_one(model):
    sitting = Sitting(FaceTracker(model))
    sitting.hold(1)
    assert sitting.hold(12, gaze=(0.5, 1.3)).look[1] > 1.1
    assert sitting.hold().look[1] == pytest.approx(0, abs=0.6)


def test_eyes_that_stay_shut_stay_shut():
    sitting = Sitting(FaceTracker())
    sitting.hold(1)
    assert all(len(face.eyes) == 2 and is_shut(face) for face in sitting.film(15, left=0, right=0))
    assert sitting.hold().left.openness == pytest.approx(1, abs=0.15)


def test_a_long_closure_leaves_the_gaze_and_the_head_where_they_were(model):
    sitting = Sitting(FaceTracker(model))
    before = sitting.hold(12)
    sitting.hold(7, left=0, right=0)
    after = sitting.hold(1)
    assert after.head.pitch_deg == pytest.approx(before.head.pitch_deg, abs=0.4)
    assert after.gaze == pytest.approx(before.gaze, abs=0.015)


def test_the_networks_run_often_only_while_the_head_moves_and_the_gaze_needs_them(model, runs):
    def runs_a_frame(tracker, speed):
        sitting, counts = Sitting(tracker), []
        sitting.hold(0)
        for t in speed * np.arange(0, 8, 1 / 30):
            runs.reset_mock()
            pose = {
                "shift": (0.4 * np.sin(t), 0.1 * np.sin(2 * t)),
                "head": HeadPose(8 * np.sin(1.5 * t), 0, 6 * np.sin(t)),
            }
            assert sitting.iris_error(sitting.hold(0, **pose), **pose) < 0.04
            counts.append(runs.call_count)
        return counts

    for seldom in runs_a_frame(FaceTracker(model), speed=0), runs_a_frame(FaceTracker(), speed=1):
        assert max(seldom) == 1
        assert np.mean(seldom) < 0.13
    assert 0.15 < np.mean(runs_a_frame(FaceTracker(model), speed=1)) < 0.4


@pytest.mark.parametrize("method", ["asm", "snake"])
def test_a_profile_needs_no_network_even_to_find_the_face_again(model, runs, method):
    sitting = Sitting(FaceTracker(model, method, networks=False))
    assert sitting.iris_error(sitting.hold(shift=(0.8, 0.3)), shift=(0.8, 0.3)) < 0.04
    assert sitting.hold(present=False) is None
    pose = {"shift": (-1.2, -0.3), "gaze": (0.9, 0.5)}
    face = sitting.hold(0.7, **pose)
    assert sitting.iris_error(face, **pose) < 0.04
    assert face.look[0] > 0.3
    runs.assert_not_called()


def test_skin_and_eigeneyes_catch_a_jump_in_the_same_frame(model, runs):
    sitting = Sitting(FaceTracker(replace(model, samples=tuple(replace(each, target=None) for each in model.samples))))
    sitting.hold(1)
    runs.reset_mock()
    assert sitting.iris_error(sitting.hold(0, shift=(1.1, 0)), shift=(1.1, 0)) < 0.04
    assert runs.call_count <= 1


def test_without_the_networks_a_profile_is_needed():
    with pytest.raises(ValueError, match="needs a profile"):
        FaceTracker(networks=False)


@pytest.mark.parametrize("seconds", [1, 7])
def test_a_hand_is_never_a_closure_and_the_eyes_are_back_at_once(seconds):
    sitting = Sitting(FaceTracker())
    sitting.hold(1)
    assert not any(face and face.eyes for face in sitting.film(seconds, hand=True))
    assert sitting.iris_error(sitting.hold()) < 0.025


def test_the_dark_is_unknown_and_says_so():
    sitting = Sitting(FaceTracker())
    sitting.hold(1)
    assert not sitting.tracker.too_dark
    sitting.looks = Looks(light=0.04, noise=4)
    assert not any(face and face.eyes for face in sitting.film(1))
    assert sitting.tracker.too_dark
    sitting.looks = Looks()
    assert len(sitting.hold().eyes) == 2


@pytest.mark.parametrize("seed", range(3))
def test_the_gaze_is_right_again_soon_after_a_shake_of_the_head_before_a_slow_camera(seed):
    tracker, user = (
        FaceTracker(calibrate_drawn().eye_model),
        Body(habits=STARING, seed=seed),
    )

    def gaze_after(*steps):
        return [tracker.track(user.frame(t), t) for t in user.times(*steps, fps=7.5)][-1].gaze

    shake = [turn(yaw_deg=way * (11 + 2 * seed), seconds=0.7) for way in (-1, 1, -1, 0)]
    nod = [turn(pitch_deg=way * (8 + seed), seconds=0.7) for way in (-1, 1, -1, 0)]
    gaze_after(wait(15), *shake, *nod, wait(2))
    misses = [math.dist(gaze_after(look(*dot, 0.8)), dot) for dot in ((0.2, 0.3), (0.8, 0.7), (0.5, 0.5))]
    assert np.median(misses) < 0.06


def test_a_nearer_face_is_not_followed_even_when_it_hides_the_user():
    sitting = Sitting(FaceTracker())
    user = sitting.hold(1)
    sitting.hold(left=0, right=0)
    for x in np.linspace(-3, 3, 90):
        face = sitting.hold(0, visitor=(x, 0))
        assert not is_shut(face)
        assert not (face and face.eyes) or np.hypot(*np.subtract(face.centre_px, user.centre_px)) < 0.15 * user.span_px
    assert not any(sitting.film(2, visitor=(0, 0))[2:])
    assert sitting.iris_error(sitting.hold()) < 0.025


def test_a_face_taken_while_the_user_was_away_is_left_when_they_return(model):
    sitting = Sitting(FaceTracker(model))
    user = sitting.hold(1)
    sitting.hold(present=False)
    sitting.frames += round(30 * ANYONE_AFTER_S)
    assert sitting.hold(1, present=False, visitor=(2.2, 0)).span_px > 1.15 * user.span_px
    assert len(sitting.tracker.database.views) == len(model.views)
    pose = {"shift": (-1, 0), "visitor": (2.2, 0)}
    assert sitting.iris_error(sitting.hold(2, **pose), **pose) < 0.025


@pytest.mark.parametrize("first_s", [0, 1])
def test_the_face_that_the_profile_knows_wins_over_a_nearer_one_that_was_there_first_and_blinked(model, first_s):
    sitting, both = Sitting(FaceTracker(model)), {"shift": (-1, 0), "visitor": (2.2, 0)}
    if first_s:
        sitting.looks = visitor_of(Looks())
        for lids in 1, 0, 1:
            assert sitting.hold(first_s / 3, shift=(2.2 / 1.25, 0), left=lids, right=lids)
        sitting.looks = Looks()
    assert sitting.iris_error(sitting.hold(2 * first_s, **both), **both) < 0.025
    assert all(sitting.iris_error(face, **both) < 0.025 for face in sitting.film(3, **both))


def test_without_a_profile_the_nearest_face_wins_once_it_stays():
    sitting = Sitting(FaceTracker())
    far = [sitting.hold(0.3, shift=(-1, 0), left=lids, right=lids) for lids in (1, 0, 1)][-1]
    assert sitting.hold(2, shift=(-1, 0), visitor=(2.2, 0)).span_px > 1.15 * far.span_px


def test_a_nearer_face_that_is_turned_away_or_a_photograph_of_the_user_does_not_win():
    user = Claim.of(likeness=0.3, yaw_deg=5, span_px=60)
    assert user.beats(turned := Claim.of(0.3, 50, 90), larger=1.2) and not turned.beats(user, larger=1.2)
    assert not Claim.of(0.3, 0, 60).beats(turned.after(user), larger=1.2)
    assert not Claim.of(0.9, 0, 20).beats(user, larger=1.2)


def test_new_views_are_learned_up_to_a_bound_and_never_push_out_the_profiles(model, monkeypatch):
    monkeypatch.setattr(database, "MOST_LEARNED", 2)
    sitting = Sitting(FaceTracker(model))
    sitting.hold(3)
    assert sitting.tracker.database.views == list(model.views)
    for yaw in *range(25), *range(25, -25, -1):
        sitting.hold(2 if yaw % 12 == 0 else 0, head=HeadPose(yaw, yaw / 3))
    views = sitting.tracker.database.views
    assert len(views) == len(model.views) + 2
    assert views[:-2] == list(model.views)


def test_a_bad_stretch_teaches_nothing(model):
    sitting = Sitting(FaceTracker(model))
    sitting.hold(1)
    for pose in {"hand": True}, {"left": 0, "right": 0}, {"visitor": (0, 0)}:
        sitting.hold(3, **pose)
    assert sitting.tracker.database.views == list(model.views)


def test_a_replay_gives_the_same_faces_after_a_reset(model):
    tracker, traces = FaceTracker(model), []
    for _ in range(2):
        tracker.reset()
        traces.append([face.gaze for face in Sitting(tracker).film(1, gaze=(0.3, 0.7))])
    assert traces[0] == traces[1]


def test_the_picture_may_change_its_size_and_the_clock_may_jump():
    sitting = Sitting(FaceTracker())
    sitting.frames = 3000
    sitting.hold(1)
    sitting.looks, sitting.frames = replace(sitting.looks, size_px=(320, 240)), 0
    assert sitting.iris_error(sitting.hold()) < 0.04


@pytest.mark.parametrize("shape", [(1, 1, 3), (2, 900, 3), (480, 640, 3)])
def test_a_picture_without_a_face_gives_none(shape):
    sitting = Sitting(FaceTracker())
    noise = np.random.default_rng(0).integers(0, 256, shape, np.uint8)
    assert sitting.show(noise) is None
    sitting.hold()
    assert [sitting.show(noise) for _ in range(3)] == [None] * 3


@pytest.mark.parametrize(
    ("frame", "error"), [(None, "NoneType"), (np.zeros((9, 9, 3)), "float64"), (np.zeros((9, 9, 4), "u1"), "9, 9, 4")]
)
def test_what_is_no_frame_is_named(frame, error):
    with pytest.raises((TypeError, ValueError), match=error):
        FaceTracker().track(frame, 0)


def test_a_mirrored_picture_swaps_the_eyes():
    face = FaceTracker().track(cv2.flip(draw(Pose(left=0), Looks()), 1), 0)
    assert face.right.openness < 0.5 < face.left.openness
    assert face.span_px == pytest.approx(truth(Pose(), Looks()).span_px, rel=0.05)


@pytest.mark.parametrize("unlit", [0.04, 0.35])
def test_an_infrared_camera_that_lights_every_second_frame_is_tracked_in_every_frame(unlit):
    tracker = FaceTracker()

    def film(start, **pose):
        pictures = (draw(Pose(**pose), Looks(), n)[..., 2] for n in range(20))
        strobed = (cv2.convertScaleAbs(each, alpha=1 if n % 2 else unlit) for n, each in enumerate(pictures))
        return [tracker.track(each, start + n / 30) for n, each in enumerate(strobed)]

    assert all(len(face.eyes) == 2 and not is_shut(face) for face in film(0)[6:])
    assert all(is_shut(face) for face in film(20 / 30, left=0, right=0)[1:])
    assert not tracker.too_dark


def test_still_eyes_are_read_in_one_frame_of_four_and_any_move_at_once(model):
    sitting = Sitting(FaceTracker(model))
    sitting.hold(1)
    assert len(set(map(id, sitting.film(2)))) == pytest.approx(15, abs=2)
    for pose in {"gaze": (0.58, 0.5)}, {"left": 0.8}, {"shift": (0.02, 0)}:
        still = sitting.hold(0.3)
        assert sitting.hold(0, **pose) is not still


def test_a_head_that_leaps_between_two_frames_keeps_its_gaze(model):
    sitting = Sitting(FaceTracker(model))
    sitting.hold(1)
    assert sitting.hold(0, shift=(0.9, 0.2), head=HeadPose(18, 0)).gaze


def test_the_gaze_can_be_spared_and_is_back_within_a_few_frames(model):
    sitting = Sitting(FaceTracker(model))
    sitting.tracker.reads_gaze = False
    assert [(face.gaze, face.features, len(face.eyes)) for face in sitting.film(0.2)] == [(None, None, 2)] * 6
    sitting.tracker.reads_gaze = True
    assert sitting.hold(0.14).gaze == pytest.approx((0.5, 0.5), abs=0.06)
