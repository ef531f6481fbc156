from typing import get_args

import pytest

from gazectl.actions.abilities import Abilities
from gazectl.actions.action import Choose
from gazectl.actions.commands import CommandName
from gazectl.actions.output import Keys, Shortcut
from gazectl.common.geometry import Rect
from gazectl.common.screens import Screen, Screens
from gazectl.demo.script import look, shut, wait
from gazectl.demo.user import Habits
from tests.actions.pilot import DWELL_ONLY, Pilot


def test_a_look_past_the_left_edge_opens_it():
    assert Pilot().do(look(0.5, 0.5), look(-0.25, 0.5, 1.3)).shown.palette


@pytest.mark.parametrize("steps", [[wait(4)], [look(0.5, 1.4, 14)], [shut(0.9), wait(0.2)], [shut(2)]])
def test_it_closes_without_acting(steps):
    pilot = Pilot().pick()
    assert (pilot.do(*steps).shown.palette, pilot.shown.armed, pilot.clicks) == (None, None, [])


def test_every_action_has_a_tile():
    screens = Screens((Screen(Rect(0, 0, 1920, 1080)), Screen(Rect(0, 1080, 1920, 200))))
    names = {"point", "palette", "nothing"}
    for path in [(), ("clicks",), ("edit",), ("more",), ("more", "view"), ("more", "set_up")]:
        names |= {tile.name for tile in Pilot(screens=screens).pick(*path).shown.palette.tiles}
    assert names >= set(get_args(CommandName))


@pytest.mark.parametrize(
    "abilities",
    [None, DWELL_ONLY, Abilities(gaze_error=0.2), Abilities(gaze_error=0.2, can_hold_blink=False)],
    ids=["blinks", "dwell", "scanning", "dwell with poor gaze"],
)
def test_one_trigger_is_enough(abilities):
    pilot = Pilot(abilities, habits=Habits(gaze_error=0.03, jitter=0.005)).pick("edit", "paste")
    assert pilot.of(Shortcut) == [Shortcut("paste")]


def test_dwell_picks_a_tile_that_is_looked_at_at_once_but_not_one_that_appears_under_the_eyes():
    pilot = Pilot(DWELL_ONLY).do(look(0.5, 0.5))
    pilot.do(look(-0.25, 0.5, 2), stop=lambda: pilot.shown.palette).user.react(look(0.5, 0.85, 4))
    assert [tile.name for tile in pilot.do().shown.palette.tiles][:2] == ["select", "copy"]


def test_the_way_to_point_is_switched_by_eye():
    pilot = Pilot().pick("more", "set_up", "pointing", "head")
    assert (pilot.of(Choose), pilot.shown.pointing) == ([Choose("pointing", "head")], "head")


def test_own_tiles_run_over_several_pages():
    tiles = {f"Key {i}": Keys((str(i),)) for i in range(10)}
    assert Pilot(tiles=tiles).pick("more", "own0", "own7", "own:Key 9").of(Keys) == [Keys(("9",))]


def test_an_armed_action_is_forgotten():
    pilot = Pilot().pick("clicks", "right_click")
    assert pilot.shown.armed == "Right click"
    assert pilot.do(wait(21)).shown.armed is None


@pytest.mark.parametrize("abilities", [None, DWELL_ONLY], ids=["blinks", "dwell"])
def test_watch_mode_heeds_only_the_knock(abilities):
    pilot = Pilot(abilities).pick("more", "watch")
    pilot.actions.clear()
    pilot.do(look(0.2, 0.2, 3), shut(0.9), look(-0.25, 0.5, 3), look(0.5, 1.3, 4))
    assert (pilot.shown.palette, pilot.clicks, pilot.shown.mark) == (None, [], None)
    assert pilot.do(look(0.5, 0.5)).knock().pick("point").shown.mode == "point"
