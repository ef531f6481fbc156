"""From the wizard to a day's errands, on simulated time, with the real tracker."""

import pytest

from gazectl.actions.messages.action import Report
from gazectl.actions.messages.output import Scroll
from gazectl.calibration.wizard.page import Calibrated
from gazectl.demo.pose import Looks
from gazectl.simulation.body import Body
from gazectl.simulation.desktop import CONTROLS, LINKS
from gazectl.simulation.habits import SCANNERS, Habits
from gazectl.simulation.pilot import Pilot, scanner_of
from gazectl.simulation.script import knock_by_blinks, look, wait
from tests.actions.scanning.day import get_through_the_day
from tests.actions.tracked import tracked
from tests.calibration.run import PRAISE, Run, reopened
from tests.rigs.profile import calibrate_drawn

FPS = 10


def through_the_wizard(habits, folder, has_switch=False):
    run = Run(Body(Looks(), habits), has_switch=has_switch).until()
    assert run.praise == PRAISE, run.titles
    assert run.t < 240
    assert len([each for each in run.of(Report) if each.event == "attention"]) <= 1, "only the practice may call"
    return reopened(run.profile, folder)


@pytest.mark.parametrize("kind", ["blink", "up and down", "sideways", "switch"])
def test_someone_who_needs_scanning(kind, tmp_path):
    profile = through_the_wizard(SCANNERS[kind], tmp_path, has_switch=kind == "switch")
    assert profile.abilities.eye_movement == SCANNERS[kind].eye_movement
    assert profile.abilities.can_hold_blink == (kind == "blink")
    assert not profile.eye_model.has_gaze
    get_through_the_day(tracked(scanner_of(kind, abilities=profile.abilities, fps=FPS), profile).wait(2))


def test_someone_with_low_lids(tmp_path):
    habits = Habits(usual=(0.5, 0.5), moves_head=False, overlooks=0)
    profile = through_the_wizard(habits, tmp_path)
    user = tracked(Pilot(profile.abilities, habits=habits, fps=FPS), profile).wait(2).among(CONTROLS)
    assert user.click(LINKS[37]) and LINKS[37].contains(user.clicks[-1][1])
    assert sum(each.dy for each in user.do(look(0.5, 0.5, 1), look(0.5, 1.4, 2), look(0.5, 0.5, 2)).of(Scroll)) > 0
    user.pick("keyboard")
    user.write("i am cold")
    assert user.field.lower().strip() == "i am cold"
    user.pick("more", "close")
    user.pick("talk")
    user.pick("yes")
    assert user.said == ["Yes"]
    assert user.do(look(0.5, 0.5, 6), *knock_by_blinks() * 3).events("attention")
    user.pick("end", "end_now", "more", "close")
    assert user.pick("pause").shown.control == "paused"
    assert user.do(wait(8)).knock().follow_dots().shown.control == "active"


def test_a_profile_that_can_do_more_is_not_given_up_unasked():
    run = Run(Body(habits=SCANNERS["blink"]), {"scanning": 0.85}, options={"current": calibrate_drawn()}).until()
    assert not run.of(Calibrated)
    assert "old profile stays" in run.pages[-1].text
