"""The tabs that stand in for looks past an edge."""

import csv
import itertools

import pytest

from benchmarks.recorded import laid_in
from benchmarks.recorded.errors import real_fields
from gazectl.actions.config.abilities import Abilities
from gazectl.actions.messages.output import Click, Scroll
from gazectl.actions.messages.scene import EdgeTab
from gazectl.simulation.pilot import Pilot, RoughPilot
from gazectl.simulation.script import look
from gazectl.simulation.webcam import Webcam

NO_EDGES = ("left", "right", "up", "down", "knock")


def tabs(pilot):
    return {each.name: each for each in pilot.mapper.scene if isinstance(each, EdgeTab)}


def take(pilot, tab, marker, done):
    """The seconds from the first move of the eyes; None if nothing came of it."""
    pilot.do(look(0.5, 0.5, 1.5))
    start_t = pilot.t
    if not pilot.move_eyes(tabs(pilot)[tab].rect.centre).until(lambda: marker in tabs(pilot), 2):
        return None
    place = tabs(pilot)[marker].rect.centre
    return pilot.t - start_t if pilot.react().move_eyes(place).until(done, 2) else None


@pytest.mark.parametrize("dwells", [False, True])
@pytest.mark.parametrize(("tab", "marker"), [("pages", "scroll_down"), ("pages", "scroll_up"), ("menu", "palette")])
def test_with_a_webcams_errors_most_work_within_two_and_a_half_seconds(tab, marker, dwells):
    def seconds(seed):
        abilities = Abilities(can_hold_blink=not dwells, unsure_looks=NO_EDGES)
        pilot, way = RoughPilot(0.04, seed=seed, abilities=abilities, fps=15), 1 if marker == "scroll_down" else -1
        spent_s = take(pilot, tab, marker, lambda: pilot.shown.palette or pilot.of(Scroll))
        assert not pilot.of(Click)
        assert all(tab == "pages" and scroll.dy * way > 0 for scroll in pilot.of(Scroll))
        return spent_s or 9

    assert sorted(map(seconds, range(6)))[4] < 2.5


@pytest.mark.parametrize(
    ("unsure", "setting", "expected"),
    [
        ((), "auto", []),
        (("right",), "auto", []),
        (("up",), "auto", ["pages"]),
        (("knock",), "auto", ["menu"]),
        ((), "on", ["pages", "menu"]),
        (NO_EDGES, "off", []),
    ],
)
def test_they_show_where_an_edge_is_unsure_and_cover_only_the_very_side(unsure, setting, expected):
    shown = tabs(Pilot(Abilities(unsure_looks=unsure), edge_tabs=setting).wait(1))
    assert list(shown) == expected
    assert all(min(tab.rect.x + tab.rect.width, 1920 - tab.rect.x) < 35 for tab in shown.values())


@pytest.mark.parametrize("mode", ["read", "type", "watch"])
def test_someone_with_no_sure_knock_leaves_every_mode_by_the_tab(mode):
    pilot = Pilot(Abilities(can_hold_blink=False, unsure_looks=NO_EDGES))
    pilot.mapper.set_mode(mode)
    assert take(pilot, "menu", "palette", lambda: pilot.shown.palette)


def test_a_look_at_a_marker_that_the_gaze_overshoots_scrolls_nothing_sideways():
    pilot = Pilot(Abilities(gaze_error=0.06, unsure_looks=NO_EDGES)).do(look(0.5, 0.5), look(1.0, 0.5, 0.8))
    assert "scroll_down" in tabs(pilot)
    assert not any(scroll.dx for scroll in pilot.do(look(1.25, 0.7, 0.9)).of(Scroll))


def test_a_dwell_beside_a_tab_still_offers_a_click():
    pilot = Pilot(Abilities(can_hold_blink=False, unsure_looks=NO_EDGES)).wait(0.5).do(look(0.04, 0.5, 0.1))
    assert pilot.until(lambda: pilot.shown.offer or pilot.shown.zoom, 4)


def test_nothing_stands_over_a_film_for_someone_who_can_knock():
    pilot = Pilot(Abilities(unsure_looks=NO_EDGES))
    pilot.mapper.set_mode("watch")
    assert not tabs(pilot.wait(1))


@pytest.mark.parametrize("name", ["people/traces/watch.csv", "people/traces/browse.csv", "traces/reading.csv"])
def test_real_looking_takes_no_marker(data, name):
    with (data / name).open(newline="") as file:
        people = [list(rows) for _, rows in itertools.groupby(csv.DictReader(file), lambda row: row.get("person"))]
    for number, (rows, field) in enumerate(zip(people, real_fields(data), strict=False)):
        pilot, webcam = Pilot(edge_tabs="on"), Webcam(0.04, field, number)
        for frame, row in enumerate(rows[:2400:4]):
            gaze = row["x"] and tuple(min(max(float(row[axis]), 0.01), 0.99) for axis in "xy")
            pilot.watch(t := frame / 7.5, webcam.see(laid_in.face_at(gaze), t) if gaze else None)
            assert not pilot.mapper.stack, (number, t)
