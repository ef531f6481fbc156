"""The program in front: its board, its menus, and keys that are held for it."""

from dataclasses import replace

import pytest

from gazectl.actions.config.abilities import Abilities
from gazectl.actions.messages.output import Click, HoldKeys, Keys
from gazectl.actions.messages.queries import Control, MenuItem, ProgramFound, ProgramTile
from gazectl.actions.messages.scene import OfferedTile, ShownBoard
from gazectl.common.geometry import Rect
from gazectl.simulation.desktop import controls_at
from gazectl.simulation.pilot import DWELL_ONLY, Pilot, RoughPilot
from gazectl.simulation.script import leave, look, wait

BUTTON = Rect(900, 500, 120, 30)
ROWS = [Rect(900, 530 + 25 * row, 120, 25) for row in range(3)]
DAYS = tuple(MenuItem(f"Day {n}", Control(row, row.centre, kind="choice")) for n, row in enumerate(ROWS))


def test_the_front_programs_tiles_and_menu_bar():
    pilot = Pilot().among([item.control for item in DAYS])
    pilot.desktop.program = ProgramFound("writer", (ProgramTile("Bold", Keys(("ctrl", "b"))),))
    pilot.open("program")
    pilot.do(wait(0.5)).pick("own:Bold")
    assert pilot.of(Keys) == [Keys(("ctrl", "b"))]
    pilot.desktop.menu = DAYS
    pilot.open("menus")
    pilot.do(wait(0.5)).pick("item:1")
    assert pilot.do(wait(0.2)).clicks == [(Click(), pytest.approx(ROWS[1].centre, abs=1))]


@pytest.mark.parametrize("was_open", [False, True])
def test_a_list_that_a_click_has_opened_is_offered_without_another_trigger(was_open):
    rows = [item.control for item in DAYS]
    pilot = Pilot().among([*controls_at([BUTTON]), *(rows if was_open else ())])
    pilot.desktop.menu = DAYS
    pilot.select(BUTTON.centre)
    board = pilot.do(wait(0.7)).shown(ShownBoard)
    assert [tile.label for tile in board.tiles[:3]] == ["Day 0", "Day 1", "Day 2"] if not was_open else not board


def test_a_blinker_who_rests_on_an_item_has_longer_if_it_acts_at_once():
    def seconds(label):
        pilot = Pilot().among([*controls_at([BUTTON])])
        pilot.desktop.menu = (replace(DAYS[0], name=label), *DAYS[1:])
        pilot.select(BUTTON.centre)
        start_t = pilot.wait(0.7).rest(0.5).t
        assert pilot.look_at(pilot.tiles["item:0"].rect.centre, 0.1).until(lambda: not pilot.tiles, 3)
        return pilot.t - start_t

    assert 1 <= seconds("Rename…") < seconds("Delete") - 0.4


FILES = [Rect(500 + 150 * column, 400 + 120 * row, 70, 80) for row in range(2) for column in range(5)]


def among_files(abilities=None):
    return Pilot(abilities).among([Control(rect, rect.centre, kind="file") for rect in FILES]).wait(1)


def used(pilot):
    return [(click, next(n for n, rect in enumerate(FILES) if rect.contains(at))) for click, at in pilot.clicks]


@pytest.mark.parametrize(
    "abilities", [None, DWELL_ONLY, Abilities(gaze_error=0.08)], ids=["blink", "dwell", "room for few markers"]
)
def test_a_file_opens_and_one_more_marker_leads_to_its_other_clicks(abilities):
    pilot = among_files(abilities).use(FILES[2])
    for number, name in enumerate(("right_click", "left_click", "ctrl_click", "shift_click"), 4):
        pilot.wait(1).use(FILES[number], name)
    clicks = Click(count=2), Click("right"), Click(), Click(ctrl=True), Click(shift=True)
    assert used(pilot) == list(zip(clicks, (2, 4, 5, 6, 7), strict=True))


@pytest.mark.parametrize("centre", [(960, 110), (1130, 267), (1800, 560)])
def test_a_look_back_at_the_file_chooses_none_of_its_other_clicks(centre):
    pilot = Pilot().among([Control(Rect.around(centre, 70, 80), centre, kind="file")]).wait(1)
    pilot.look_at(centre, 0.6).blink().wait(0.4)
    more = next(option for option in pilot.shown.options if option.name == "kinds")
    assert pilot.move_eyes(more.marker.centre).until(lambda: "drag" in [each.name for each in pilot.shown.options], 3)
    assert not pilot.look_at(centre, 2.5).clicks and pilot.shown.offer


@pytest.mark.parametrize("turn_off", [lambda p: p.use(FILES[0], "stop"), lambda p: p.open("left_click").wait(25)])
def test_a_drag_stays_on_until_it_is_turned_off(turn_off):
    pilot = among_files().drag(FILES[0], FILES[8], keep=True).wait(1).drag(FILES[4], FILES[1]).wait(1)
    assert [at for _, at in pilot.presses] == [FILES[number].centre for number in (0, 8, 4, 1)]
    pilot.drag(FILES[3], FILES[3]).wait(1)
    turn_off(pilot)
    assert used(pilot.wait(1).use(FILES[6])) == [(Click(), 3), (Click(count=2), 6)]


def test_a_selected_word_brings_the_programs_tiles_for_it():
    pilot = Pilot().among([Control(BUTTON, BUTTON.centre, "text", kind="word")])
    tiles = ProgramTile("Bold", Keys(("ctrl", "b")), for_words=True), ProgramTile("Print", Keys(("ctrl", "p")))
    pilot.desktop.program = ProgramFound("writer", tiles)
    assert "own:Print" not in pilot.wait(1).use(BUTTON, "double_click").wait(0.7).tiles
    assert pilot.pick_item("Bold").of(Keys) == [Keys(("ctrl", "b"))]


def test_a_slider_is_set_by_its_knob():
    stops = [Rect(500 + 100 * step, 500, 90, 20) for step in range(5)]
    pilot = RoughPilot().among([Control(stop, stop.centre, kind="slider", grip=(520, 510)) for stop in stops])
    assert [at for _, at in pilot.use(stops[3]).wait(1).presses] == [(520, 510), stops[3].centre]


@pytest.mark.parametrize("seed", range(3))
def test_a_large_target_needs_no_zoom(seed):
    pilot = RoughPilot(seed=seed).among(controls_at([Rect(200, 150, 1500, 800)])).wait(1)
    pilot.look_at((700, 500), 0.6).blink()
    assert pilot.shown.options[0].outline and not pilot.shown.zoom


def holding_left():
    pilot = Pilot().do(look(0.5, 0.5, 1))
    pilot.open("hold_keys")
    pilot.do(look(0.5, 0.5, 1), *(look(x, y, 0.6) for x in (0.2, 0.8) for y in (0.25, 0.75)))
    assert not pilot.of(HoldKeys) and sum(isinstance(shape, OfferedTile) for shape in pilot.mapper.scene) == 8
    pilot.do(look(0.05, 0.5, 5))
    assert set(pilot.of(HoldKeys)) == {HoldKeys(("left",))} and len(pilot.of(HoldKeys)) > 20
    return pilot


@pytest.mark.parametrize(
    "end",
    [
        lambda pilot: pilot.do(look(0.5, 0.5, 0.3)),
        lambda pilot: pilot.do(leave(0.7)),
        lambda pilot: pilot.take(pilot.mapper.pause()),
        lambda pilot: pilot.take(pilot.mapper.configure(replace(pilot.mapper.context, has_gaze=False))),
    ],
    ids=["looking back", "face lost", "pause", "another user"],
)
def test_a_key_is_held_while_it_is_looked_at_and_no_longer(end):
    end(pilot := holding_left())
    assert pilot.of(HoldKeys)[-1] == HoldKeys(())


def test_the_rim_swaps_its_keys_and_closes():
    pilot = holding_left().do(look(0.05, 0.07, 1.6), look(0.05, 0.5, 1))
    assert pilot.of(HoldKeys)[-1] == HoldKeys(("a",))
    assert not pilot.do(look(0.95, 0.07, 1.6)).shown(OfferedTile)
