"""Scans that the user moves on: by a second switch, or by holding one."""

from dataclasses import replace

import pytest

from gazectl.actions.messages.output import InputAction
from gazectl.actions.messages.scene import OfferedTile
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


def after_a_click_in_a_field(kind):
    field = replace(CONTROLS[3], takes="text")
    user = scanner_of(kind, fps=15).among([*CONTROLS[:3], field])
    user.desktop.field.kind = "text"
    assert user.click(field.rect)
    user.until(lambda: user.shown(OfferedTile), 3)
    return user


@pytest.mark.parametrize(("kind", "lets_it_pass"), [("blink", False), ("blink", True), ("switch", True), (TWO, False)])
def test_the_tile_after_a_click_in_a_field_opens_the_keyboard(kind, lets_it_pass):
    def is_lit():
        return user.shown(OfferedTile).tile.lit

    user = after_a_click_in_a_field(kind)
    if lets_it_pass:
        assert user.until(is_lit) and user.until(lambda: not is_lit())
    user.when(is_lit, lambda: user.shown(OfferedTile))
    assert user.wait(0.3).pad


def test_that_tile_is_not_shown_to_someone_whose_every_press_opens_the_menu():
    assert not after_a_click_in_a_field(KINDS[1]).shown(OfferedTile)


def test_steps_go_on_past_that_tile_to_the_menu():
    user = after_a_click_in_a_field(TWO)
    for _ in range(4):
        user.press(steps=True).wait(0.3)
    assert user.shown.lit_tile == "left_click"
