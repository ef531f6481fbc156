"""The drawn user's lids sink after the calibration, and the real tracker watches."""

import math

import pytest

from gazectl.actions.messages.queries import Control
from gazectl.common.geometry import Rect
from gazectl.simulation.habits import Habits
from gazectl.simulation.pilot import Pilot
from gazectl.simulation.script import doze, knock_by_blinks, knock_by_looks, look, wait
from tests.actions.tracked import tracked

BUTTONS = [Rect.around(place, 120, 40) for place in ((500, 300), (960, 540), (1400, 800))]


def tired(lowest, sinking_s, seconds, pilot=None):
    """They look about the screen meanwhile."""
    pilot = pilot or tracked(Pilot(fps=10, pointing="gaze")).among(Control(rect, rect.centre) for rect in BUTTONS)
    for second in range(seconds):
        lids = 1 - (1 - lowest) * (min(1, second / sinking_s) if sinking_s else 1)
        pilot.body.habits = Habits(usual=(lids, lids))
        pilot.do(look(0.2 + 0.15 * (second % 5), 0.3 + 0.2 * (second % 3), 1))
    return pilot


def hits(pilot):
    """An offer may close unanswered, since the gaze is rough. They then try once more."""
    for button in BUTTONS:
        assert pilot.select(button) or pilot.select(button)
    return [button.contains(at) for button, (_, at) in zip(BUTTONS, pilot.clicks, strict=True)]


@pytest.mark.parametrize(("lowest", "sinking_s", "seconds"), [(0.55, 30, 45), (1 / 3, 30, 45), (0.45, 0, 15)])
def test_they_stay_in_control_and_click(lowest, sinking_s, seconds):
    pilot = tired(lowest, sinking_s, seconds)
    assert (pilot.shown.control, pilot.events("drowsy", "asleep", "pause")) == ("active", [])
    face = pilot.do(look(0.8, 0.3, 0.5), wait(0.1)).see(pilot.t)
    assert math.dist(face.gaze, (0.8, 0.3)) < 0.15
    assert face.look[0] > 0.3
    assert hits(pilot) == [True] * 3


def test_they_click_again_once_rested():
    pilot = tired(1, 0, 10, tired(0.45, 0, 15))
    assert hits(pilot) == [True] * 3


@pytest.mark.parametrize("knock", [knock_by_blinks, knock_by_looks])
def test_knocking_restores_control_though_nothing_else_has_shown_them_awake(knock):
    pilot = tracked(Pilot(habits=Habits(usual=(1 / 3, 1 / 3), blink_every_s=math.inf), fps=10, pointing="gaze"))
    assert pilot.do(wait(22)).shown.control == "paused"
    for _ in range(4):
        if not pilot.shown.dot:
            pilot.do(*knock())
    assert pilot.follow_dots().shown.control == "active"


def test_a_doze_under_low_lids_is_still_caught():
    pilot = tired(0.45, 0, 30).do(doze(40), wait(33))
    assert (pilot.events("drowsy", "asleep"), pilot.clicks) == (["drowsy", "asleep"], [])
