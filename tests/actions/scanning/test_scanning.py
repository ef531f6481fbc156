"""Working by timing, with the ideal tracker."""

import random

import pytest

from gazectl.actions.config.abilities import Abilities
from gazectl.actions.config.objections import objections
from gazectl.actions.config.settings import Settings
from gazectl.actions.messages.action import Choose, OpenWizard
from gazectl.actions.messages.output import InputAction, Press, Release, Sound
from gazectl.common.geometry import Rect
from gazectl.simulation.desktop import CONTROLS, LINKS
from gazectl.simulation.habits import SCANNERS, Habits
from gazectl.simulation.pilot import Pilot, scanner_of
from gazectl.simulation.script import doze, knock_by_blinks, knock_by_looks, look, shut, wait
from tests.actions.scanning.day import get_through_the_day


@pytest.mark.parametrize("kind", SCANNERS)
def test_a_day(kind):
    get_through_the_day(scanner_of(kind, fps=15), "hi")


@pytest.mark.parametrize("kind", ["blink", "up and down", "switch, no camera"])
def test_the_line_reaches_a_place_that_is_no_control(kind):
    target = Rect(1500, 900, 20, 20)
    user = scanner_of(kind).among(CONTROLS)
    assert user.click(target)
    assert target.contains(user.clicks[-1][1])


def test_a_drag_takes_both_ends_from_the_line():
    user, start, end = scanner_of("switch"), Rect(300, 200, 20, 20), Rect(900, 600, 20, 20)
    user.open("drag")
    for place in (start, end):
        for axis in (0, 0, 1, 1):
            user.stop_line(place.centre[axis])
    (press, first), (release, last) = user.do(wait(2)).presses
    assert (press, release) == (Press(), Release())
    assert start.contains(first) and end.contains(last)


def test_controls_light_up_in_groups_and_then_singly():
    user, sizes = scanner_of("blink").among(CONTROLS), []
    user.from_menu("left_click", lambda: user.shown.armed)
    while user.until(lambda: user.scan and user.scan.lit) and user.scan.waiting:
        sizes.append(len(user.scan.lit))
        user.answer()
    assert sizes[0] > 1 == sizes[-1]
    assert user.scan.lit == (LINKS[0],)
    user.do(wait(5))
    assert not user.clicks, "it was not confirmed"


def opened_at_each_depth(kind):
    """Users at rest, in the menu, and at each step of a click up to the last before it would be confirmed."""
    for depth in range(5):
        user = scanner_of(kind, fps=15).among(CONTROLS)
        for step in range(depth):
            user.until(lambda user=user: user.shown.lit_tile if user.shown.palette else user.scan and user.scan.lit, 3)
            user.answer() if step else user.signal()
        yield user.do(wait(1.6))


@pytest.mark.parametrize("kind", ["blink", "up and down", "sideways"])
def test_three_knocks_call_from_the_middle_of_a_scan_and_click_nothing(kind):
    for user in opened_at_each_depth(kind):
        user.do(*(knock_by_blinks() if kind == "blink" else knock_by_looks(user.abilities.only_axis)) * 3)
        assert user.events("attention") and not user.clicks


def test_a_run_of_presses_calls_from_the_middle_of_a_scan():
    for user in opened_at_each_depth("switch, no camera"):
        assert user.knock(3).events("attention")


def test_one_closure_of_any_length_does_nothing_to_the_desktop():
    user = scanner_of("blink", fps=15, sleepiness=False).among(CONTROLS)
    for seconds in (0.3, 0.8, 1.2, 2.0, 4.0):
        user.do(shut(seconds), wait(25))
    assert not user.of(InputAction)


def test_dozing_off_clicks_nothing():
    for seed in range(8):
        user = scanner_of("blink", fps=10, seed=seed).among(CONTROLS).do(wait(20), doze(100), wait(25))
        assert not user.clicks and user.shown.control == "paused"


def test_closures_at_random_times_rarely_resume():
    chance, resumed = random.Random(0), 0
    for seed in range(20):
        user = scanner_of("blink", fps=10, seed=seed, sleepiness=False)
        user.take(user.mapper.pause())
        for _ in range(5):
            user.do(wait(chance.uniform(1, 4))).blink()
        resumed += user.shown.control == "active"
    assert resumed <= 1


def test_one_axis_does_not_resume_without_following_the_dot():
    user = scanner_of("up and down", fps=15)
    user.take(user.mapper.pause())
    assert user.knock(1).shown.dot
    assert user.do(wait(10)).shown.control == "paused"


def test_looking_about_the_screen_is_no_far_look():
    user, chance = scanner_of("up and down", fps=15), random.Random(0)
    user.do(*(look(0.5, chance.random(), chance.uniform(0.2, 1.5)) for _ in range(100)))
    assert not user.of(Sound, InputAction)


def test_the_pace_follows_the_reaction_time_and_the_user_can_change_it():
    assert scanner_of("blink", abilities=Abilities(eye_movement="none", reaction_s=0.8)).mapper.context.scan_s == 1.8
    user = scanner_of("blink", fps=15)
    user.from_menu("pace", lambda: "slower" in user.tiles).try_to_pick("slower")
    assert user.of(Choose) == [Choose("scan_s", 1)]
    user.do(wait(1)).signal().try_to_pick("keep")
    assert user.do(wait(60)).mapper.context.scan_s == 1


def test_a_way_to_point_from_better_days_does_not_strand_them():
    assert scanner_of("blink", fps=15, pointing="gaze").among(CONTROLS).click(LINKS[0])


def test_a_pace_too_quick_to_work_with_is_undone():
    user = scanner_of("switch, no camera", fps=10)
    user.open(Choose("scan_s", 0.3))
    assert (user.context.scan_s, user.mapper.on_trial) == (0.3, True)
    assert user.do(wait(50)).mapper.context.scan_s == 0.8


def test_someone_whose_eyes_have_stopped_moving_reaches_the_wizard_by_blinks():
    user = Pilot(habits=Habits(eye_movement="none"), fps=15).do(wait(1), shut(21), wait(2))
    for _ in range(2):
        user.do(wait(8)).knock(1).until(lambda: not user.shown.dot)
    while user.scan and user.when(lambda: user.scan.tiles[0].lit, lambda: user.scan):
        pass
    assert user.of(OpenWizard) == [OpenWizard()]


@pytest.mark.parametrize(
    ("abilities", "settings"),
    [
        (Abilities(eye_movement="none"), Settings(knock=("looks",))),
        (Abilities(eye_movement="none"), Settings(bindings={"held_blink": "copy"})),
        (Abilities(can_hold_blink=False), Settings(pointing="scan")),
        (Abilities(), Settings(camera="none", bindings={"press": "nothing"})),
    ],
)
def test_settings_that_would_strand_a_scanner_are_refused(abilities, settings):
    assert list(objections(settings, abilities))
    assert not list(objections(Settings(), abilities))
