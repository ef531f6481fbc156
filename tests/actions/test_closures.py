import math

import pytest

from gazectl.actions.config.abilities import Abilities
from gazectl.actions.config.context import Context
from gazectl.actions.gestures.detector import GestureDetector
from gazectl.actions.messages.action import Report
from gazectl.actions.messages.output import Click, Move
from gazectl.demo.pose import Looks
from gazectl.simulation.habits import STARING, Habits
from gazectl.simulation.pilot import Pilot
from gazectl.simulation.script import Step, come_back, cover_eyes, leave, look, shut, turn, wait, wink


def clicks(*steps, abilities=None, habits=STARING, **options):
    return len(
        Pilot(abilities, habits=habits, has_gaze=False, confirm=False, **options).do(wait(2), *steps, wait(0.5)).clicks
    )


def lids(level, seconds):
    return Step(seconds, lids=(level, level))


@pytest.mark.parametrize("fps", [7, 10, 15, 30, 60])
@pytest.mark.parametrize(("seconds", "expected"), [(0.15, 0), (0.5, 0), (0.9, 1), (1.3, 1), (1.8, 0), (5, 0)])
def test_only_a_closure_of_the_right_length_clicks(fps, seconds, expected):
    assert clicks(shut(seconds), fps=fps) == expected


def test_without_a_calibration_a_held_blink_clicks_where_the_pointer_is():
    pilot = Pilot(has_gaze=False, confirm=False).do(look(0.2, 0.2, 2), shut(0.9), wait(0.5))
    assert pilot.of(Move, Click) == [Click()]


def test_a_tone_says_when_to_open():
    pilot = Pilot(habits=STARING, pointing="head").do(wait(2), shut(0.6))
    assert (pilot.sounds(), round(pilot.shown.dwell, 1)) == ([], 0.8)
    assert pilot.do(shut(0.3)).sounds() == ["hold"]


def test_a_natural_blink_is_reported_within_it():
    (report,) = Pilot(habits=STARING).do(wait(2), shut(0.2), wait(1)).of(Report)
    assert report.event == "blink"
    assert 2 <= report.t <= 2.3


@pytest.mark.parametrize(
    "steps",
    [
        pytest.param([lids(0.62, 0.2)], id="lids that drop and never meet"),
        pytest.param([shut(0.2), lids(0.74, 0.25), lids(0.66, 0.15)], id="lids that waver on their way back up"),
    ],
)
def test_these_are_one_blink(steps):
    reports = Pilot(habits=STARING).do(wait(2), *steps, wait(1)).of(Report)
    assert [report.event for report in reports] == ["blink"]


@pytest.mark.parametrize(
    "steps",
    [
        pytest.param([shut(0.2), wait(0.2), shut(0.2)], id="double blink"),
        pytest.param([*[shut(0.15), wait(1)] * 3, lids(0.42, 1.0)], id="squint"),
        pytest.param([*(lids(level, 0.15) for level in (0.8, 0.7, 0.6, 0.55)), shut(0.9)], id="slow droop"),
        pytest.param([cover_eyes(1.0)], id="hand"),
        pytest.param([shut(0.3), leave(0.5), come_back(), shut(0.3)], id="unseen midway"),
        pytest.param([leave(3), come_back(), shut(0.9)], id="found shut"),
        pytest.param([turn(30, seconds=0.3), shut(0.9)], id="turning away"),
        pytest.param([wink("left")], id="unbound wink"),
    ],
)
def test_these_never_click(steps):
    assert clicks(*steps) == 0


def test_a_blink_that_comes_with_a_look_elsewhere_is_a_doubtful_one():
    def sureness(*steps):
        pilot, detector = Pilot(habits=STARING), GestureDetector(Context())
        times = pilot.body.times(look(0.1, 0.5, 2), *steps, shut(0.95), wait(0.5), fps=30)
        return [each.sureness for t in times if (each := detector.update(t, 1 / 30, pilot.see(t)).trigger)]

    assert sureness() == [1]
    assert sureness(look(0.9, 0.5, 0.1)) == [pytest.approx(0.5)]


@pytest.mark.parametrize(("level", "winks"), [(0.1, 1), (0.35, 0)])
def test_an_eye_that_only_reads_low_has_not_winked(level, winks):
    pilot = Pilot(habits=STARING).do(wait(2), Step(0.7, lids=(level, 1.0)), wait(1))
    assert len(pilot.events("wink")) == winks


def test_nothing_clicks_at_start_up():
    assert not Pilot(has_gaze=False, confirm=False).do(wait(0.2), shut(0.9), wait(1)).clicks


def test_a_natural_blink_just_before_does_not_spoil_a_held_one():
    assert clicks(shut(0.15), wait(0.3), shut(0.9)) == 1


def test_lids_that_do_not_meet():
    habits = Habits(blink_every_s=math.inf, deepest=0.55)
    assert clicks(shut(0.9), habits=habits) == 0
    assert clicks(shut(0.9), habits=habits, abilities=Abilities(shut_openness=0.55)) == 1


def test_a_slow_blinker_has_longer_times():
    slow = Abilities(blink_s=0.8)
    assert [clicks(shut(seconds), abilities=slow) for seconds in (0.9, 1.7)] == [0, 1]


def test_one_eye_is_enough():
    pilot = Pilot(Abilities(eyes=("right",)), has_gaze=False, confirm=False)
    pilot.body.looks = Looks(patch="left")
    assert len(pilot.do(wait(2), shut(0.9), wait(0.5)).clicks) == 1


@pytest.mark.parametrize("jump_s", [-3600, 3600])
def test_a_jump_of_the_clock_is_no_closure(jump_s):
    pilot = Pilot(habits=STARING, has_gaze=False, confirm=False).do(wait(2), shut(0.4))
    pilot.clock_s = jump_s
    pilot.do(shut(0.5), wait(2))
    assert (pilot.clicks, pilot.shown.control, pilot.shown.alertness) == ([], "paused", "awake")
