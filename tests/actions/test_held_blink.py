"""The form of a held blink, and what is learned of the user's own, on lids that are given frame by frame."""

import math
from dataclasses import replace

import numpy as np
import pytest

from benchmarks.closures import reports
from benchmarks.recorded.traces import face_with, lid_trace
from gazectl.actions.config.abilities import Abilities
from gazectl.actions.gestures.closures import Closures

FPS = 30


class Lids:
    def __init__(self, abilities=None):
        self.closures, self.t = Closures(abilities or Abilities()), 0.0

    def move(self, *keys, dropped=(0, 0), frozen=(0, 0), **details):
        """Through (seconds, openness) keys, with open eyes before and after. How surely that was a held blink.

        `dropped` and `frozen` are spans of those seconds. `details` are fields of each face with lowered lids.
        """
        times, levels = zip((-2, 1), (0, 1), *keys, (keys[-1][0] + 0.1, 1), (keys[-1][0] + 1, 1), strict=True)
        ended, face = [], None
        for t in np.arange(times[0], times[-1], 1 / FPS):
            self.t += 1 / FPS
            level = np.interp(t, times, levels)
            fresh = replace(face_with(level), **details if level < 0.65 else {})
            face = replace(face, is_repeat=True) if frozen[0] < t < frozen[1] else fresh
            if not dropped[0] < t < dropped[1]:
                ended.append(self.closures.update(self.t, face))
        self.ended = list(filter(None, ended))
        return max((closure.sureness for closure in self.ended if closure.deliberate), default=0)

    def hold(self, seconds=0.95, depth=0.1, closing_s=0.08, **details):
        return self.move((closing_s, depth), (seconds + closing_s / 2, depth), **details)

    def confirmed(self, count=6, **blink):
        for _ in range(count):
            assert self.hold(**blink)
            self.closures.confirm()
        return self


@pytest.mark.parametrize(
    "keys",
    [
        pytest.param([(0.08, 0.05), (0.25, 0.05), (0.4, 0.47), (0.55, 0.47), (0.7, 0.05), (0.95, 0.05)], id="laugh"),
        pytest.param([(0.08, 0.15), (0.2, 0.15), (0.5, 0.44), (0.95, 0.48)], id="blink into a look down"),
        pytest.param([(0.2, 0.55), (0.45, 0.4), (1.2, 0.32)], id="squint"),
        pytest.param([(0.45, 0.1), (1.2, 0.1)], id="sinking shut"),
    ],
)
def test_other_closures_of_the_right_length_are_no_held_blink(keys):
    assert not Lids().move(*keys)


def test_a_held_blink_soon_after_a_look_that_lowered_the_lids():
    assert Lids().move((0.05, 0.78), (0.5, 0.78), (0.58, 0.1), (1.5, 0.1))
    assert not Lids().move((0.5, 0.75), (0.7, 0.7), (0.78, 0.1), (1.7, 0.1))


def test_a_held_blink_straight_after_a_look_that_lowered_the_lids_far():
    assert Lids().move((0.05, 0.68), (0.55, 0.68), (0.62, 0.05), (1.55, 0.05))


def test_talking_or_a_frown_makes_a_blink_doubtful_and_with_another_sign_refuses_it():
    clean, squeezed, frowned = (Lids().hold(grimace=grimace) for grimace in (None, 0.35, 0.7))
    assert clean == 1 > squeezed > 0.5 > frowned > 0
    assert not Lids().hold(grimace=0.7, closing_s=0.28)


def test_someone_who_always_squeezes_is_judged_by_that():
    assert Lids().confirmed(grimace=0.45).hold(grimace=0.7) > 0.8


def test_a_blink_just_before_or_a_flutter_does_not_refuse_it():
    assert Lids().move((0.05, 0.1), (0.12, 0.1), (0.2, 0.55), (0.27, 0.1), (1.2, 0.1)) > 0.7
    assert Lids().move((0.05, 0.1), (0.5, 0.1), (0.55, 0.4), (0.6, 0.1), (1.0, 0.1)) > 0.7


def test_two_in_a_row_are_two_though_the_lids_rise_only_part_of_the_way():
    lids = Lids()
    lids.move((0.05, 0.1), (0.95, 0.1), (1.0, 0.62), (1.3, 0.62), (1.35, 0.1), (2.25, 0.1))
    assert [closure.kind for closure in lids.ended] == ["held", "held"]


@pytest.mark.parametrize("start", [-0.6, -0.2, 0.2, 0.4, 0.7])
def test_a_held_blink_survives_a_burst_of_dropped_frames(start):
    assert Lids().hold(1.1, dropped=(start, start + 0.5))


@pytest.mark.parametrize("fault", ["dropped", "frozen"])
def test_a_camera_that_stalls_on_a_natural_blink_does_not_make_it_a_held_one(fault):
    assert not Lids().hold(0.25, **{fault: (0.21, 0.9)})


def test_glasses_that_keep_every_blink_high():
    behind_glasses, bare = Lids(), Lids()
    for _ in range(3):
        behind_glasses.hold(0.15, depth=0.48)
        bare.hold(0.15, depth=0.1)
    assert [lids.hold(depth=0.52) > 0 for lids in (behind_glasses, bare)] == [True, False]
    assert not bare.hold(depth=0.42)


def test_lids_that_stay_lowered_behind_such_glasses_are_not_shut():
    lids = Lids()
    for _ in range(3):
        lids.hold(0.15, depth=0.48)
    for step in range(4 * FPS):
        lids.closures.update(lids.t + step / FPS, face_with(0.55))
    assert lids.closures.looking


@pytest.mark.parametrize("unlike", [{"depth": 0.42}, {"closing_s": 0.28}], ids=str)
def test_a_blink_unlike_the_users_own_is_doubtful_until_such_ones_are_confirmed(unlike):
    lids = Lids().confirmed(closing_s=0.03)
    assert 0 < (doubtful := lids.hold(**unlike)) < 0.8
    assert lids.hold(**unlike) == pytest.approx(doubtful, abs=0.01)
    lids.confirmed(8, **unlike)
    assert lids.hold(**unlike) > doubtful + 0.1


def test_the_limits_follow_a_blink_that_tires_through_the_day():
    evening = {"seconds": 1.9, "depth": 0.4, "closing_s": 0.6}
    assert not Lids().hold(**evening)
    lids = Lids().confirmed()
    for share in np.linspace(0, 1, 30):
        lids.confirmed(1, seconds=0.95 + 0.95 * share, depth=0.1 + 0.3 * share, closing_s=0.08 + 0.52 * share)
    assert lids.hold(**evening)
    assert lids.closures.hold_s < 1.9 < lids.closures.cancel_s < lids.closures.rest_s < math.inf
    assert lids.hold() or lids.hold()


@pytest.mark.parametrize("known", [lambda: Lids().confirmed(), lambda: Lids(Abilities(closing_s=0.04))])
def test_a_blink_that_has_suddenly_slowed_passes_at_the_third_try(known):
    lids = known()
    assert [lids.hold(closing_s=0.55) > 0 for _ in range(3)] == [False, False, True]


def test_another_user_starts_afresh():
    lids = Lids().confirmed(grimace=0.6)
    lids.closures.configure(Abilities(gaze_error=0.05), None)
    assert lids.hold(grimace=0.6) < 0.6


@pytest.mark.parametrize(("every", "is_live"), [(1, False), (2, False), (1, True)], ids=["30 fps", "15 fps", "live"])
@pytest.mark.parametrize(
    ("kind", "expected"), [("long-blinks", 24), ("squints", 0), ("slow-blinks", 0), ("partial-blinks", 0)]
)
def test_real_lids(data, kind, expected, every, is_live):
    faces = [(face, t) for t, face in lid_trace(data / "traces" / f"lids-{kind}.csv")[::every]]
    assert sum(report.event == "click" for report in reports(faces, is_live=is_live)) == expected
