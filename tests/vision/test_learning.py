"""The gaze learns from the drawn user's looks. A drift is a moved screen: like looks, other places."""

import itertools
import math
from dataclasses import replace

import numpy as np
import pytest

import gazectl
from gazectl.demo.portrait import draw, visitor_of
from gazectl.demo.pose import Looks, Pose
from gazectl.vision.gaze import looks as known_looks
from gazectl.vision.gaze.sittings import LASTS_S
from tests.rigs.profile import calibrate_drawn
from tests.vision.drawn import Sitting

TOUCH_UP = (0.5, 0.5), (0.1, 0.1), (0.9, 0.1), (0.9, 0.9), (0.1, 0.9)
FRESH = (0.25, 0.3), (0.75, 0.2), (0.55, 0.7), (0.2, 0.8), (0.85, 0.6)
DRIFTS = {
    "shifted": lambda x, y: (x + 0.24, y + 0.28),
    "stretched": lambda x, y: (0.35 + 0.6 * x, 0.1 + 0.6 * y),
    "nudged": lambda x, y: (x - 0.08, y + 0.08),
}


class Pupil(Sitting):
    def __init__(self, profile=None, looks=None, drift=lambda x, y: (x, y), **pose):
        super().__init__(gazectl.Tracker(profile or calibrate_drawn()), looks)
        self.drift, self.pose, self.chance = drift, pose, np.random.default_rng(0)

    def face(self, place):
        return self.hold(0.07, gaze=self.drift(*place), **self.pose)

    def teach(self, places, sure=False):
        for place in places:
            self.tracker.learn(self.face(place), place, sure)
        return self

    def anywhere(self, count):
        return [tuple(place) for place in self.chance.uniform(0.05, 0.95, (count, 2))]

    @property
    def error(self):
        return np.median([math.dist(self.face(place).gaze, place) for place in FRESH])

    @property
    def spread(self):
        return math.hypot(*self.face((0.5, 0.5)).gaze_spread)


def test_after_a_move_and_in_another_light_it_gets_more_exact_and_stays_so():
    seat = {"looks": Looks(light=0.5), "shift": (0.65, 0.1)}
    pupil = Pupil(**seat)
    before = pupil.error
    assert pupil.teach(pupil.anywhere(20)).error < min(before / 2, 0.03)
    assert Pupil(pupil.tracker.profile, **seat).error < 0.035
    assert Pupil(pupil.tracker.profile).error < 0.06


@pytest.mark.parametrize("sure", [True, False])
@pytest.mark.parametrize("drift", DRIFTS)
def test_five_dots_repair_even_a_very_large_drift_whatever_was_learned_before(drift, sure):
    pupil = Pupil()
    pupil.teach(pupil.anywhere(30)).drift = DRIFTS[drift]
    assert pupil.error > 0.1
    assert pupil.teach(TOUCH_UP, sure).error < 0.08
    assert Pupil(pupil.tracker.profile, drift=pupil.drift).error < 0.08


def test_a_touch_up_that_was_not_followed_is_undone_by_the_next():
    pupil = Pupil()
    for dot, looked_at in zip(TOUCH_UP, pupil.anywhere(5), strict=True):
        pupil.tracker.learn(pupil.face(looked_at), dot, sure=True)
    assert pupil.teach(TOUCH_UP, sure=True).error < 0.05


def test_one_dot_that_was_not_looked_at_does_not_spoil_a_touch_up():
    pupil = Pupil(drift=DRIFTS["stretched"]).teach(TOUCH_UP[:2], sure=True)
    pupil.tracker.learn(pupil.face((0.3, 0.6)), TOUCH_UP[2], sure=True)
    assert pupil.teach(TOUCH_UP[3:], sure=True).error < 0.1


def test_misses_and_a_carers_clicks_do_no_harm():
    pupil = Pupil()
    for number, place in enumerate(pupil.anywhere(40)):
        pupil.tracker.learn(pupil.face(place), pupil.anywhere(1)[0] if number % 5 == 0 else place)
    assert pupil.error < 0.03
    for looked_at, clicked in zip(pupil.anywhere(25), pupil.anywhere(25), strict=True):
        pupil.tracker.learn(pupil.face(looked_at), clicked)
    assert pupil.teach(TOUCH_UP).error < 0.04


@pytest.mark.parametrize("drift", ["nudged", "shifted"])
def test_a_strangers_lessons_in_the_users_seat_leave_the_users_gaze_alone(drift):
    pupil, untaught = (Pupil(looks=replace(visitor_of(Looks()), span=Looks().span), drift=DRIFTS[drift]) for _ in "12")
    pupil.teach(TOUCH_UP, sure=True).teach(pupil.anywhere(10))
    assert Pupil(pupil.tracker.profile).error < 0.04
    for place in (*TOUCH_UP, *untaught.anywhere(10)):  # The lids' baseline follows any face, lessons or none.
        untaught.face(place)
    for each in pupil, untaught:
        each.hold(3, present=False)
        each.looks, each.drift = Looks(), lambda x, y: (x, y)
        each.hold(1.5)
    assert pupil.error < 1.5 * untaught.error
    pupil.hold(5)
    assert pupil.error < 1.5 * Pupil().error


def test_an_hour_on_one_toolbar_crowds_out_nothing_and_spoils_nothing():
    pupil = Pupil()
    elsewhere = {place for place in pupil.anywhere(20) if place[0] > 0.25}
    pupil.teach(sorted(elsewhere))
    buttons = [(pupil.face((x, 0.03)), (x, 0.05)) for x in np.linspace(0.03, 0.22, 6)]
    for face, place in buttons * 60:
        pupil.tracker.learn(face, place)
    kept = [look.target for look in pupil.tracker.profile.eye_model.lessons.looks]
    assert elsewhere <= set(kept)
    assert len(kept) == len(elsewhere) + known_looks.MOST_IN_A_CELL
    assert pupil.error < 0.03


def test_it_falls_back_on_the_calibration_while_that_does_better():
    learned = Pupil()
    model = learned.teach(learned.anywhere(60)).tracker.profile.eye_model
    mirrored = tuple(replace(look, target=(1 - look.target[0], look.target[1])) for look in model.lessons.looks)
    pupil = Pupil(gazectl.Profile(replace(model, lessons=replace(model.lessons, looks=mirrored))))
    assert pupil.error > 0.1
    assert pupil.teach(pupil.anywhere(8)).error < 0.04


def test_lessons_are_bounded_and_spread_over_sittings_and_many_leave_the_sums_exact():
    pupil = Pupil()
    seen = [(pupil.face(place), place) for place in pupil.anywhere(80)]
    profile = calibrate_drawn()
    for _ in range(3):
        tracker = gazectl.Tracker(profile)
        for face, place in seen * 6:
            tracker.learn(face, place)
        profile = tracker.profile
    kept = profile.eye_model.lessons.looks
    assert known_looks.MOST_LESSONS / 2 < len(kept) <= known_looks.MOST_LESSONS
    assert {look.sitting for look in kept} == {1, 2, 3}
    afresh = gazectl.vision.tracker.FaceTracker(profile.eye_model, same_sitting=True)
    assert Sitting(tracker).hold().gaze == pytest.approx(Sitting(afresh).hold().gaze, abs=1e-6)


def test_the_spread_is_honest_and_grows_with_a_new_sitting_a_move_and_a_missed_dot():
    pupil = Pupil()
    at_first = pupil.spread
    settled = pupil.teach(pupil.anywhere(40)).spread
    faces = [(pupil.face(place), place) for place in pupil.anywhere(40)]
    inside = [np.hypot(*np.subtract(face.gaze, place) / face.gaze_spread) < 2.146 for face, place in faces]
    assert np.mean(inside) >= 0.75
    assert settled < min(at_first, 3 * pupil.error)
    assert Pupil(pupil.tracker.profile).spread > settled

    pupil.tracker.learn(pupil.face((0.2, 0.3)), (0.5, 0.5), sure=True)
    assert pupil.spread > 0.15
    assert pupil.teach(TOUCH_UP, sure=True).spread < 2 * settled

    pupil.pose = {"shift": (0.7, 0)}
    pupil.hold(LASTS_S + 0.5, **pupil.pose)
    assert pupil.spread > 0.055


def test_the_gaze_goes_on_beyond_the_calibrated_area():
    inner = itertools.product((0.3, 0.43, 0.57, 0.7), (0.3, 0.5, 0.7))
    pupil = Pupil(gazectl.calibrate((draw(Pose(gaze=dot), Looks()), dot) for dot in inner))
    for place in (0.05, 0.5), (0.95, 0.5), (0.5, 0.05), (0.5, 0.95):
        assert math.dist(pupil.hold(gaze=place).gaze, place) < 0.22  # The nearest known look is 0.25 away.


def is_past(pupil, gaze):
    pupil.hold(0.5)
    return np.dot(pupil.hold(0.5, gaze=gaze).beyond, np.subtract(gaze, 0.5)) > 0


def test_a_look_past_an_edge_is_told_from_one_at_the_first_line_or_a_corner():
    pupil = Pupil()
    assert all(is_past(pupil, gaze) for gaze in [(0.5, 1.3), (0.5, -0.3), (-0.3, 0.5), (1.3, 0.5)])
    assert not any(is_past(pupil, gaze) for gaze in [(0.5, 0.01), *itertools.product((0.03, 0.97), repeat=2)])


@pytest.mark.parametrize(("axis", "far", "real_share"), [(1, 1.37, 0.78), (1, -0.37, 0.7), (0, 1.37, 0.9)])
def test_the_drawn_face_is_told_past_an_edge_no_more_often_than_real_ones(axis, far, real_share):
    pupil = Pupil()
    told = [is_past(pupil, (along, far) if axis else (far, along)) for along in (0.04, 0.35, 0.65, 0.96)]
    assert 0 < np.mean(told) <= real_share


def test_there_is_a_spread_just_where_there_is_a_gaze_and_a_lesson_without_one_is_passed_over():
    pupil = Pupil()
    pupil.hold()
    shut = pupil.hold(left=0, right=0)
    assert (shut.gaze, shut.gaze_spread) == (None, None)
    pupil.tracker.learn(shut, (0.5, 0.5))
    assert not pupil.tracker.profile.eye_model.lessons.looks
    bare = Sitting(gazectl.Tracker())
    bare.tracker.learn(bare.hold(), (0.5, 0.5))
    assert (bare.hold().gaze_spread, bare.tracker.profile) == (None, None)


def test_a_bad_lesson_is_refused_by_name():
    pupil = Pupil()
    with pytest.raises(ValueError, match="screen fractions"):
        pupil.tracker.learn(pupil.hold(), (960, 540))
    with pytest.raises(TypeError, match="NoneType"):
        pupil.tracker.learn(None, (0.5, 0.5))


def test_another_picture_size_or_a_turned_camera_is_not_taken_for_a_move():
    for looks in Looks(size_px=(1280, 720)), Looks(rotation_deg=90):
        assert Pupil(looks=looks).error < 0.05
