"""The call for help always comes, and nothing is typed, said or clicked on the way but what its first signal picks."""

from dataclasses import replace

import pytest

from gazectl.actions.config.abilities import Abilities
from gazectl.actions.messages.action import Lesson
from gazectl.actions.messages.events import SwitchPressed, SwitchReleased
from gazectl.actions.messages.output import Click, Keys, Media, Shortcut, TypeText
from gazectl.actions.messages.writing import Speak
from gazectl.actions.safety.attention import LONGEST_S
from gazectl.common.geometry import Rect
from gazectl.common.screens import Screen, Screens
from gazectl.simulation.desktop import CONTROLS
from gazectl.simulation.habits import STARING
from gazectl.simulation.pilot import DWELL_ONLY, Pilot, RoughPilot, scanner_of
from gazectl.simulation.script import knock_by_looks, look, shut, wait

ACTS = (Click, Keys, TypeText, Speak, Media, Shortcut)
USERS = {
    "gaze": lambda: RoughPilot(0.04, fps=12),
    "rough gaze": lambda: RoughPilot(0.08, fps=12, seed=3),
    "head": lambda: Pilot(Abilities(head_range_deg=(10, 8)), pointing="head", fps=12),
    "blink alone": lambda: scanner_of("blink", fps=12),
    "switch alone": lambda: scanner_of("switch, no camera", fps=12),
}
STATES = ["point", "type", "read", "watch", "pause", "palette", "media", "keys", "keyboard", "talk", "left_click"]


def blink(pilot):
    pilot.do(shut(0.95))


def press(pilot, held_s=0.15):
    pilot.take(pilot.mapper.handle(SwitchPressed(pilot.t, stays=True)))
    pilot.do(wait(held_s)).take(pilot.mapper.handle(SwitchReleased(pilot.t)))


@pytest.mark.parametrize("state", STATES)
@pytest.mark.parametrize(
    ("user", "signal", "count"),
    [*((user, blink, 6) for user in list(USERS)[:4]), ("gaze", press, 5), ("switch alone", press, 5)],
)
def test_it_comes_at_any_gap_and_only_the_first_signal_acts(user, signal, count, state):
    for gap_s in (0.5, 1.4, 2.0):
        pilot = USERS[user]().among(CONTROLS).do(look(0.5, 0.5, 1.5))
        pilot.open(state).do(wait(0.5), look(0.2, 0.2, 0.7))
        signal(pilot)
        pilot.do(wait(0.45)).actions.clear()
        pilot.do(wait(gap_s - 0.45))
        for _ in range(count - 1):
            signal(pilot)
            pilot.do(wait(gap_s))
        assert (pilot.mapper.is_calling, pilot.of(*ACTS)) == (True, []), gap_s


@pytest.mark.parametrize("state", STATES)
@pytest.mark.parametrize("look_s", [0.4, 0.8])
def test_three_knocks_by_looks_call_through_natural_blinks_on_a_slow_camera(look_s, state):
    for seed in range(6):
        pilot = Pilot(DWELL_ONLY, fps=10, seed=seed).do(look(0.5, 0.5, 1)).open(state).do(wait(0.3 + seed / 10))
        pilot.do(*[*(look(x, 0.5, look_s) for x in (-0.4, 1.4, -0.4)), look(0.5, 0.5, 0.5)] * 3)
        assert (pilot.mapper.is_calling, pilot.of(*ACTS, Lesson)) == (True, []), seed


def test_knocks_that_chance_to_match_the_dots_still_call_and_teach_nothing():
    pilot = Pilot(DWELL_ONLY, habits=STARING).do(wait(1)).open("pause").do(*knock_by_looks())
    while pilot.shown.dot.number < 2:
        pilot.do(look(0.5, 0.85, 0.05))
    pilot.do(look(-0.4, 0.5, 0.25))
    while dot := pilot.shown.dot:
        pilot.do(look({2: 1.4, 3: -0.4, 4: 0.6}[dot.number], 0.5, 0.05))
    assert pilot.shown.control == "active"
    assert (pilot.do(*knock_by_looks()).mapper.is_calling, pilot.of(Lesson)) == (True, [])


def test_whoever_blinks_on_neither_ends_it_nor_starts_it_again():
    pilot = scanner_of("blink", fps=10).do(*[shut(0.95), wait(1.4)] * 30)
    assert (pilot.events("attention"), pilot.mapper.is_calling, pilot.clicks) == (["attention"], True, [])


def test_a_blink_pattern_acts_only_once_on_the_way():
    pilot = Pilot(fps=15, bindings={"held_blink": "nothing", "long_long": "enter", "dwell": "left_click"})
    pilot.do(wait(1), *[shut(0.95), wait(0.6)] * 6)
    assert (pilot.mapper.is_calling, len(pilot.of(Keys))) == (True, 1)


def test_picking_tile_after_tile_by_blinks_is_no_call():
    pilot = Pilot(fps=15).do(wait(1))
    pilot.open("keys").do(wait(0.5))
    tiles = {tile.name: tile.rect.centre for tile in pilot.shown.palette.tiles}
    for name in ("arrow_left", "arrow_up") * 4:
        pilot.look_at(tiles[name], 0.8).do(shut(0.95), wait(0.2))
    assert (len(pilot.of(Keys)), pilot.events("attention")) == (8, [])


@pytest.mark.parametrize(("held_s", "calls"), [(4, False), (5, True)])
def test_a_long_hold_of_the_switch_calls(held_s, calls):
    pilot = scanner_of("switch, no camera", fps=5)
    press(pilot, held_s)
    assert pilot.do(wait(6)).mapper.is_calling == calls


@pytest.mark.parametrize("contacts", [[0, 0.02, 0.04, 0.06, 0.08], [0, 2.02], [step / 20 for step in range(40)]])
def test_a_switch_that_chatters_is_one_press(contacts):
    pilot = scanner_of("switch, no camera")
    pilot.take(pilot.mapper.pause())
    pilot.wait(3)
    for closed_s, next_s in zip(contacts, [*contacts[1:], contacts[-1] + 0.02], strict=True):
        pilot.take(pilot.mapper.handle(SwitchPressed(1 + closed_s, stays=True)))
        pilot.take(pilot.mapper.handle(SwitchReleased(1 + next_s - 0.01)))
    assert (pilot.do(wait(1)).shown.control, len(pilot.mapper.stack)) == ("active", 0)


def calling(**options):
    pilot = Pilot(fps=5, **options).do(wait(1))
    pilot.open("attention")
    return pilot


@pytest.mark.parametrize("change", [{"screens": Screens()}, {"abilities": Abilities(reaction_s=0.5)}])
def test_it_outlasts_a_change_of_monitors_or_of_profile(change):
    pilot = calling(screens=Screens((Screen(Rect(0, 0, 1920, 1080)), Screen(Rect(1920, 0, 1920, 1080))))).do(wait(12))
    pilot.take(pilot.mapper.configure(replace(pilot.mapper.context, **change)))
    pilot.actions.clear()
    assert pilot.do(shut(40)).sounds().count("attention") >= 18
    assert pilot.pad.is_alarm


def test_a_call_that_nobody_answers_gives_the_screen_back():
    pilot = calling(sleepiness=False)
    pilot.fps = 1
    assert pilot.do(wait(LONGEST_S - 5)).mapper.is_calling
    assert (pilot.do(wait(10)).mapper.is_calling, len(pilot.mapper.stack)) == (False, 0)
