"""Quick checks on real recordings. The figures themselves come from the benchmarks."""

import itertools

import numpy as np
import pytest

import gazectl
from benchmarks import learning, real_data
from benchmarks.tracking import covered
from gazectl.vision.eye.second_opinion import FIRST_AFTER_S

pytestmark = pytest.mark.usefixtures("data")


def test_lids_on_photographs():
    frames, truths = zip(*itertools.islice(real_data.labelled("lids"), 0, 400, 8), strict=True)
    faces = [gazectl.Tracker().track(frame, 0) for frame in frames]
    contours = [[eye and eye.contour for eye in (face.left, face.right)] for face in faces]
    assert np.median(real_data.errors_pct(truths, contours)) < 1.6


def test_blinks_behind_glasses_are_found_where_they_are_labelled():
    tracker, first = gazectl.Tracker(), itertools.takewhile(lambda pair: pair[1] < 22, real_data.clip("desk-1.avi"))
    shut = [t for frame, t in first if np.mean([eye.openness for eye in tracker.track(frame, t).eyes]) < 0.5]
    rows = [row for row in real_data.rows("video/events.csv") if row["file"] == "desk-1.avi"]
    blinks = [(float(row["start"]) - 0.1, float(row["end"]) + 0.1) for row in rows if float(row["end"]) < 22]
    within = np.array([[start <= t <= end for start, end in blinks] for t in shut])
    assert len(blinks) == 3
    assert within.any(0).all() and within.any(1).all()


@pytest.mark.parametrize("kind", ["both eyes", "fingers", "lights out"])
def test_a_cover_is_no_closure_and_leaves_no_trace(kind):
    tracker, faces = gazectl.Tracker(), []
    for frame, t in itertools.islice(real_data.clip("desk-1.avi"), 120, 240):
        depth = np.interp(t, (5.5, 5.7, 6.7, 6.9), (0, 1, 1, 0))
        faces.append((depth, tracker.track(covered(frame, faces[0][1], kind, depth) if depth else frame, t)))
    assert np.mean([bool(face and face.eyes) for depth, face in faces if depth == 1]) < 0.1
    assert [eye.openness for eye in faces[-1][1].eyes] == pytest.approx([1, 1], abs=0.25)


@pytest.mark.parametrize("has_profile", [True, False])
def test_the_seated_man_wins_over_the_one_who_was_seen_first_behind_him(has_profile):
    frames = list(itertools.islice(real_data.clip("bystanders-1.mp4", real_data.PEOPLE), 150))
    tracker = gazectl.Tracker(gazectl.calibrate((frame, None) for frame, _ in frames[90::10]) if has_profile else None)
    seated = [bool(face := tracker.track(frame, t)) and face.span_px > 38 for frame, t in frames]
    assert not seated[0] and all(seated[70:])


def test_five_dots_followed_by_somebody_else_do_no_harm():
    people = dict(learning.histories())
    first, *later = people["p3"]
    profile = learning.calibrated(first)
    for dots in later[:4]:
        profile = learning.taught(profile, dots, sure=False).profile
    spoiled = learning.taught(profile, learning.touch_up(people["p1"][2])[0], sure=True).profile
    before, after = (np.median(learning.errors_pct(gazectl.Tracker(each), later[5])) for each in (profile, spoiled))
    assert after < 1.2 * before


@pytest.mark.parametrize("number", [85, 143, 250])
def test_shut_lids_that_the_eye_network_leaves_apart_stay_shut(number):
    tracker, picture = gazectl.Tracker(), real_data.picture("closed", f"{number:03}.jpg")
    for t in 0.0, 2 * FIRST_AFTER_S:
        assert np.mean([eye.openness for eye in tracker.track(picture, t).eyes]) < 0.5
