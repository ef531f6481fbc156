import random
from collections import defaultdict
from dataclasses import replace

import pytest

from gazectl.actions.config.abilities import Abilities
from gazectl.actions.config.commands import COMMAND_GROUPS, COMMANDS
from gazectl.actions.config.context import Context
from gazectl.actions.config.settings import DECLARATIONS, Settings
from gazectl.actions.interaction import Do
from gazectl.actions.interactions.boards.layout import places_of
from gazectl.actions.messages.action import Choose, Lesson
from gazectl.actions.messages.output import ChangeWindow, Keys, Media, Shortcut, StartProgram, SwitchWindow
from gazectl.actions.messages.queries import Named
from gazectl.common.geometry import Rect
from gazectl.common.screens import Screen, Screens
from gazectl.simulation.habits import STARING, Habits
from gazectl.simulation.pilot import DWELL_ONLY, Pilot, RoughPilot
from gazectl.simulation.routes import BACK, pages_at
from gazectl.simulation.script import knock_by_looks, look, shut, wait

SCREEN = Rect(0, 0, 1920, 1080)
ERRORS = pytest.mark.parametrize("error", [0.04, 0.08])


def installed(count):
    """Names that crowd under a few beginnings, as real ones do."""
    chance = random.Random(count)
    starts = ["GNOME ", "LibreOffice ", "K", "S", "S", "System ", "Ü", "7", *"ABCDEFMPTVW"]
    names = (chance.choice(starts) + "".join(chance.choices("abcdefghiklmnoprstu", k=6)) for _ in range(count))
    return tuple(Named(f"p{i}", name) for i, name in enumerate(names))


def depths(error, context=None, items=()):
    """How many picks each tile takes."""
    found = sorted(pages_at(error, context, items), key=lambda page: -len(page[0]))
    return {tile.name: len(path) + 1 for path, board in found for tile in board.tiles}


def test_a_look_past_the_left_edge_opens_it():
    assert Pilot().do(look(0.5, 0.5), look(-0.25, 0.5, 1.3)).shown.palette


@pytest.mark.parametrize("steps", [[wait(4)], [look(0.5, 1.4, 14)], [shut(0.9), wait(0.2)], [shut(2)]])
def test_it_closes_without_acting(steps):
    pilot = Pilot().pick()
    assert (pilot.do(*steps).shown.palette, pilot.shown.armed, pilot.clicks) == (None, None, [])
    assert (pilot.of(Shortcut, Media, Keys, Choose), pilot.pad, pilot.shown.control) == ([], None, "active")


@ERRORS
def test_every_action_and_setting_has_a_tile(error):
    screens = Screens((Screen(SCREEN), Screen(Rect(0, 1080, 1920, 200))))
    names = set(depths(error, Context(screens=screens, has_gaze=True)))
    assert names | {"palette", "nothing"} >= set(COMMANDS)
    by_eye = {key for key, declared in DECLARATIONS.items() if declared.section} - {"bindings", "auto_off.command"}
    assert names >= by_eye
    assert {"nothing"}.union(*COMMAND_GROUPS.values()) == set(COMMANDS)


@ERRORS
def test_what_is_needed_most_is_nearest(error):
    picks = depths(error)
    assert {picks[name] for name in ("back", "keyboard", "talk", "pause", "media", "windows")} == {1}
    assert {picks[name] for name in ("play_pause", "volume_up", "close_window")} == {2}
    assert picks["attention"] <= 2
    assert picks["sounds"] <= (4 if error < 0.05 else 5)


@ERRORS
def test_every_page_has_a_title_and_a_harmless_way_back_and_no_label_means_two_things(error):
    meanings, found = defaultdict(set), pages_at(error)
    assert all(board.title for _, board in found)
    for path, board in found:
        places = places_of(board, SCREEN)
        left = next(tile for tile in board.tiles if places[tile.name].contains((1, 540)))
        assert left.name in (BACK if path else ["more"])
        assert len(places) == len(board.tiles) <= (12 if error < 0.05 else 8)
        assert len({tile.label for tile in board.tiles}) == len(board.tiles)
        for tile in board.tiles:
            if isinstance(tile.pick, Do) and not isinstance(tile.pick.command, Choose):
                meanings[tile.label].add(tile.pick.command)
    assert all(len(commands) == 1 for commands in meanings.values())


def test_a_tile_lies_in_the_same_direction_however_good_the_gaze_is():
    roomy, plain = (places_of(pages_at(error)[0][1], SCREEN) for error in (0.04, 0.08))
    assert (len(roomy), len(plain)) == (12, 8)
    assert all(rect.contains(roomy[name].centre) for name, rect in plain.items())


def test_the_doubtful_look_past_the_edge_that_opens_it_costs_no_tiles():
    def see(t):
        face = pilot.see(t)
        return replace(face, gaze_spread=(0.02, 0.035) if face.gaze and 0 < face.gaze[0] < 1 else (0.15, 0.3))

    pilot = Pilot()
    assert len(pilot.do(look(0.5, 0.5, 1), *knock_by_looks(), see=see).shown.palette.tiles) == 12


def test_tiles_that_the_desktop_lacks_are_left_out():
    names = set(depths(0.04, Context(has_gaze=True, features=frozenset({"mute", "close_window"}))))
    assert {"mute", "close_window"} <= names
    assert not {"programs", "play_pause", "maximise_window"} & names


@pytest.mark.parametrize(
    "abilities",
    [None, DWELL_ONLY, Abilities(gaze_error=0.2), Abilities(gaze_error=0.2, can_hold_blink=False)],
    ids=["blinks", "dwell", "scanning", "dwell with poor gaze"],
)
def test_one_trigger_is_enough(abilities):
    pilot = Pilot(abilities, habits=Habits(gaze_error=0.03, jitter=0.005), fps=15).pick("paste")
    assert pilot.of(Shortcut) == [Shortcut("paste")]


@ERRORS
@pytest.mark.parametrize("dwells", [False, True], ids=["blinks", "dwell"])
def test_it_can_be_worked_under_a_webcams_errors(error, dwells):
    pilot = RoughPilot(error, dwells=dwells, fps=15).do(wait(1))
    pilot.pick("back").pick("volume_up").look_at((960, 540), 0.6).pick("volume_up", "play_pause")
    assert pilot.of(Shortcut, Media) == [Shortcut("back"), *map(Media, ["volume_up", "volume_up", "play_pause"])]


def test_dwell_picks_a_tile_that_is_looked_at_at_once_but_not_one_that_appears_under_the_eyes():
    pilot = Pilot(DWELL_ONLY).do(look(0.5, 0.5))
    pilot.do(look(-0.25, 0.5, 2), stop=lambda: pilot.shown.palette).body.react(look(0.1, 0.15, 4))
    assert (pilot.do().shown.palette.title, pilot.of(Media)) == ("Media", [])


def test_the_way_back_leads_to_the_board_before():
    pilot = Pilot().pick("settings", "return")
    assert pilot.shown.palette.title == "Palette, page 2"
    assert pilot.pick("return").shown.palette.title == "Palette"


def test_the_window_before_comes_first():
    pilot = Pilot(fps=15)
    pilot.desktop.windows = tuple(Named(str(i), f"Window {i}") for i in range(20))
    assert pilot.pick("windows").do(wait(0.2)).shown.palette.tiles[0].label == "Window 1"
    pilot.pick("Window 19").pick("maximise_window")
    assert pilot.of(SwitchWindow, ChangeWindow) == [SwitchWindow("19"), ChangeWindow("maximise_window")]


@pytest.mark.parametrize(("error", "count", "most"), [(0.04, 5, 2), (0.04, 90, 3), (0.04, 600, 4), (0.08, 300, 5)])
def test_any_of_hundreds_of_programs_is_a_few_picks_away(error, count, most):
    picks = depths(error, items=installed(count))
    assert max(picks[f"program:p{i}"] for i in range(count)) <= most


def test_programs_of_one_name_are_all_offered():
    assert {f"program:{i}" for i in range(30)} <= set(depths(0.04, items=[Named(str(i), "Run") for i in range(30)]))


def test_favourite_programs_come_first_and_the_rest_by_their_letters():
    pilot = Pilot(fps=15)
    pilot.desktop.programs, pilot.desktop.favourites = installed(300), ("gone", "p7")
    assert pilot.pick("programs").do(wait(0.2)).shown.palette.tiles[0].name == "program:p7"
    assert pilot.pick(pilot.desktop.programs[200].name).of(StartProgram) == [StartProgram("p200")]


def test_on_and_off_take_one_step_and_reading_the_explanation_takes_none():
    pilot = Pilot(DWELL_ONLY, fps=15).pick("section:Display and sounds")
    tile = next(tile for tile in pilot.shown.palette.tiles if tile.name == "gaze_mark")
    pilot.look_at(pilot.shown.palette.rest.centre).look_at(tile.rect.centre, len(tile.detail.split()) / 4)
    assert pilot.of(Choose) == []
    assert pilot.pick("gaze_mark").do(wait(3)).of(Choose) == [Choose("gaze_mark", False)]
    assert "Gaze mark: Off" in [tile.label for tile in pilot.shown.palette.tiles]


def test_the_way_to_point_is_switched_by_eye():
    pilot = Pilot(fps=15).pick("pointing=head")
    assert (pilot.of(Choose), pilot.shown.pointing) == ([Choose("pointing", "head")], "head")


def test_a_risky_change_goes_on_trial_and_one_that_would_strand_the_user_is_refused():
    pilot = Pilot(fps=15).pick("bindings.held_blink=nothing")
    assert (pilot.of(Choose), pilot.shown.palette.hint[:11]) == ([], "Not changed")
    assert pilot.pick("dwell_s=2").mapper.on_trial
    assert not pilot.shown.palette


@pytest.mark.parametrize("board", ["media", "windows", "programs", "browser", "keys", "settings"])
def test_each_board_can_be_bound_and_leads_to_the_palette(board):
    pilot = Pilot(fps=10, bindings={"held_blink": board}).do(wait(1), shut(0.9), wait(0.5))
    assert pilot.shown.palette.title == board.capitalize()
    assert pilot.pick("palette").shown.palette.title == "Palette"


def test_own_tiles_run_over_several_pages():
    tiles = {f"Key {i}": Keys((str(i),)) for i in range(14)}
    assert Pilot(tiles=tiles, fps=15).pick("own:Key 13").of(Keys) == [Keys(("13",))]


def test_whoever_must_arm_a_click_finds_it_on_the_first_page():
    context = Context(Settings(confirm=False), DWELL_ONLY, has_gaze=True)
    assert depths(0.08, context)["left_click"] == 1
    assert depths(0.08, replace(context, settings=Settings()))["left_click"] == 2


def test_an_armed_action_is_forgotten():
    pilot = Pilot().pick("right_click")
    assert pilot.shown.armed == "Right click"
    assert pilot.do(wait(21)).shown.armed is None


@pytest.mark.parametrize("abilities", [None, DWELL_ONLY], ids=["blinks", "dwell"])
def test_watch_mode_heeds_only_the_knock_which_opens_media(abilities):
    pilot = Pilot(abilities).pick("watch")
    pilot.actions.clear()
    pilot.do(look(0.2, 0.2, 3), shut(0.9), look(-0.25, 0.5, 3), look(0.5, 1.3, 4))
    assert (pilot.shown.palette, pilot.clicks, pilot.shown.mark) == (None, [], None)
    assert pilot.do(look(0.5, 0.5)).knock().shown.palette.title == "Media"
    assert pilot.pick("point").shown.mode == "point"


def test_a_blink_just_after_a_dwell_has_turned_the_page_picks_nothing_on_the_new_one():
    pilot = Pilot().pick()
    pilot.look_at((190, 160), 0.1).until(lambda: "play_pause" in pilot.tiles)
    assert (pilot.do(wait(0.2), shut(0.9), wait(0.3)).shown.palette.title, pilot.of(Media)) == ("Media", [])


@pytest.mark.parametrize("first_s", [0.3, 0.6, 0.9, 1.2])
def test_a_knock_opens_the_palette_and_no_more_however_slow_its_first_look(first_s):
    pilot = Pilot().do(
        wait(1), look(-0.4, 0.5, first_s), look(1.4, 0.5, 0.3), look(-0.4, 0.5, 0.3), look(0.5, 0.5, 0.3)
    )
    assert pilot.shown.palette


def test_a_tile_whose_board_was_left_unused_takes_longer_and_a_second_miss_brings_larger_tiles():
    user = Pilot(DWELL_ONLY, habits=STARING).pick()
    assert len(user.tiles) == 12
    user.pick_tile("media").pick_tile("return")
    assert "mute" not in user.look_at(user.tiles["media"].rect.centre, 1.5).tiles
    assert "mute" in user.look_at(user.tiles["media"].rect.centre, 2).tiles
    assert len(user.pick_tile("return").tiles) == 8


def test_only_a_tile_that_acts_teaches_the_gaze():
    user = Pilot().pick().pick_tile("media")
    mute = user.tiles["mute"].rect.centre
    taught = [lesson.target for lesson in user.pick_tile("mute").wait(15).of(Lesson)]
    assert taught == [pytest.approx(user.screens.bounds.fractions(mute))]


@pytest.mark.parametrize(("reaction_s", "is_picked"), [(0.3, True), (0.8, False)])
def test_a_slow_user_has_time_to_see_that_the_wrong_tile_is_lit(reaction_s, is_picked):
    pilot = Pilot(replace(DWELL_ONLY, reaction_s=reaction_s), habits=STARING).pick()
    back = pilot.tiles["back"].rect.centre
    assert bool(pilot.look_at(back, 1.4).of(Shortcut)) == is_picked
    assert pilot.look_at(back, 0.7).of(Shortcut) == [Shortcut("back")]


@pytest.mark.parametrize("name", ["attention", "pause"])
def test_a_tile_that_is_hard_to_take_back_outwaits_a_wrong_aim(name):
    pilot = Pilot(DWELL_ONLY, habits=STARING).pick()
    tile = pilot.tiles[name].rect.centre
    assert not pilot.look_at(tile, 1.8).events(name)
    assert pilot.look_at(tile, 0.5).events(name)
