import math
from itertools import groupby

import numpy as np
import pytest

from gazectl.simulation.body import Body
from gazectl.simulation.habits import STARING, Habits
from gazectl.simulation.script import come_back, cover_eyes, doze, lean, leave, look, shut, turn, wait, wake, wink


def poses(user, *steps):
    return [user.pose(t) for t in user.times(*steps, fps=100)]


def closures_s(seen):
    return [len(list(run)) / 100 for is_shut, run in groupby(seen, lambda pose: pose.left < 0.5) if is_shut]


def test_a_closure_lasts_as_long_as_the_script_says():
    assert closures_s(poses(Body(habits=STARING), wait(1), shut(0.9), wait(1))) == [pytest.approx(0.9, abs=0.04)]


def test_natural_blinks_are_short_and_come_every_few_seconds():
    blinks = closures_s(poses(Body(), wait(60)))
    assert 10 <= len(blinks) <= 20
    assert max(blinks) < 0.25


def test_a_reaction_comes_late_and_replaces_the_script():
    user = Body(habits=STARING)
    user.pose(0)
    user.do(look(0.1, 0.1, 5), look(0.2, 0.2))
    user.pose(1)
    user.react(look(0.9, 0.9))
    assert [user.pose(t).gaze[0] for t in (1.2, 1.4, 9)] == pytest.approx([0.1, 0.9, 0.9])


def test_each_fixation_has_one_offset_of_the_stated_median():
    user = Body(habits=Habits(gaze_error=0.03))
    fixations = [poses(user, look(0.5, 0.5, 0.1))[-2:] for _ in range(400)]
    assert all(first.gaze == second.gaze for first, second in fixations)
    offsets = (np.array([first.gaze for first, _ in fixations]) - 0.5) * (16, 9) / math.hypot(16, 9)
    assert np.median(np.hypot(*offsets.T)) == pytest.approx(0.03, rel=0.12)


def test_habits_limit_what_the_script_achieves():
    habits = Habits(blink_every_s=math.inf, deepest=0.3, longest_hold_s=0.2, winks=(), moves_head=False)
    seen = poses(Body(habits=habits), turn(10), wink("right", 1), wait(1))
    assert {pose.head.yaw_deg for pose in seen} == {0}
    assert min(pose.left for pose in seen) == pytest.approx(0.3)
    assert closures_s(seen)[0] < 0.3


def test_dozing_brings_microsleeps_and_ends_in_sleep():
    user = Body()
    assert max(closures_s(poses(user, doze(90))[:-100])) > 1
    assert {pose.left for pose in poses(user, wait(30))} == {0}
    assert max(pose.left for pose in poses(user, wake(), wait(6))) == 1


def test_the_truth_has_no_eyes_under_a_hand_and_no_face_when_away():
    user = Body()
    assert [user.face(t).eyes for t in user.times(cover_eyes(0.1))][1] == []
    assert [user.face(t) for t in user.times(leave(0.1))][-1] is None
    assert len([user.face(t) for t in user.times(come_back(0.1))][-1].eyes) == 2


def test_leaning_moves_the_face_and_not_the_gaze():
    user = Body()
    start, end = ([user.face(t) for t in user.times(step, fps=30)][-1] for step in (look(0.3, 0.6), lean(0.5, 0)))
    assert start.centre_px[0] - end.centre_px[0] == pytest.approx(0.5 * start.span_px, abs=3)
    assert end.gaze == pytest.approx(start.gaze, abs=0.03)
