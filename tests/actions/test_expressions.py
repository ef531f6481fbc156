"""The mouth and the brows as triggers."""

from dataclasses import replace

import pytest

from gazectl.actions.config.abilities import Abilities
from gazectl.actions.config.settings import TRIAL_S, Settings
from gazectl.simulation.body import Body
from gazectl.simulation.desktop import CONTROLS, LINKS
from gazectl.simulation.habits import Habits
from gazectl.simulation.pilot import Pilot
from gazectl.simulation.script import express, turn, wait
from gazectl.vision.face import EXPRESSIONS
from gazectl.vision.tracker import FaceTracker

each_expression = pytest.mark.parametrize("name", EXPRESSIONS)


def bound(name, **options):
    bindings = {name: "left_click", "dwell": "nothing"}
    abilities = Abilities(gaze_error=0.03, can_hold_blink=False)
    return Pilot(abilities, habits=Habits(expressions=(name,)), bindings=bindings, **options).among(CONTROLS).wait(2)


@each_expression
def test_it_only_offers_and_a_look_clicks(name):
    user = bound(name)
    assert "open" in user.do(express(name), wait(8)).sounds() and not user.clicks
    assert user.click(LINKS[7]) and LINKS[7].contains(user.clicks[0][1])


@each_expression
def test_it_is_off_unless_bound_and_on_trial_when_it_first_is(name):
    user = Pilot(habits=Habits(expressions=(name,)), fps=10).do(wait(2), express(name), wait(1))
    assert not user.sounds()
    user.take(user.mapper.configure(replace(user.context, settings=Settings(bindings={name: "left_click"}))))
    assert user.mapper.on_trial and name in user.context.bindings
    assert name not in user.wait(TRIAL_S + 1).context.bindings


@pytest.mark.parametrize(
    ("name", "steps"),
    [
        ("mouth_open", [express("mouth_open", 0.2), wait(0.2)] * 4 + [express("mouth_open", 0.6)]),
        ("brows_raised", [wait(0.1), replace(turn(0, -15, seconds=0.6), expression="brows_raised")]),
    ],
    ids=["in speech", "with a toss of the head"],
)
def test_these_are_not_meant(name, steps):
    assert not bound(name).do(*steps, wait(1)).sounds()


@each_expression
def test_its_user_resumes_and_calls_by_looks(name):
    user = bound(name, fps=15)
    user.take(user.mapper.pause())
    assert user.do(wait(1), express(name), wait(1)).shown.control == "paused"
    assert user.knock().follow_dots().shown.control == "active"
    assert user.wait(8).knock(3).events("attention")


def test_the_tracker_measures_them_only_when_asked():
    tracker, body = FaceTracker(), Body()
    assert tracker.track(body.frame(0.0), 0.0).mouth is None
    tracker.reads_expressions = True
    assert tracker.track(body.frame(0.1), 0.1).mouth < 0.1
