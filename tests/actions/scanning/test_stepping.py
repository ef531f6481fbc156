"""Scans that the user moves on: by a second switch, or by holding one."""

import pytest

from gazectl.actions.messages.output import InputAction
from gazectl.simulation.desktop import CONTROLS, LINKS
from gazectl.simulation.pilot import Pilot, scanner_of

TWO = "two switches, no camera"
KINDS = TWO, "a held switch, no camera"


def test_with_two_switches_a_scan_waits_for_each_step():
    user = scanner_of(TWO, fps=15).press(steps=True).wait(5)
    assert user.shown.lit_tile == "left_click"
    assert user.press(steps=True).wait(5).shown.lit_tile == "read"


def test_quick_steps_are_no_call_and_do_nothing():
    user = scanner_of(TWO, fps=15).among(CONTROLS)
    for _ in range(12):
        user.press(steps=True).wait(0.15)
    assert not user.events("attention") and not user.of(InputAction)


@pytest.mark.parametrize("kind", KINDS)
def test_the_presses_of_a_call_pick_nothing(kind):
    user = scanner_of(kind, fps=15).among(CONTROLS).knock(3)
    assert user.events("attention") and not user.of(InputAction) and not user.said


def test_when_the_second_switch_fails_the_scan_goes_on_by_itself():
    user = Pilot(
        habits=scanner_of("switch").habits, has_gaze=False, fps=15, camera="none", switch_key="f8", step_key="f7"
    )
    assert user.among(CONTROLS).wait(1).click(LINKS[8]) and LINKS[8].contains(user.clicks[-1][1])


def test_either_switch_resumes():
    user = scanner_of(TWO, fps=15)
    user.take(user.mapper.pause())
    assert (user.press(steps=True).wait(1).shown.control, user.shown.board) == ("active", None)
