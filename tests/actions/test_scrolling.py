import math
import random
from dataclasses import replace
from types import SimpleNamespace

import pytest

from benchmarks.recorded import laid_in
from benchmarks.recorded.errors import real_fields
from gazectl.actions.config.abilities import Abilities
from gazectl.actions.messages.output import Move, Scroll
from gazectl.actions.messages.queries import MeasureShift
from gazectl.actions.messages.scene import ReadingPlace
from gazectl.actions.messages.writing import Speak
from gazectl.common.geometry import Rect, clamp
from gazectl.simulation.habits import STARING
from gazectl.simulation.pilot import DWELL_ONLY, Pilot, RoughPilot
from gazectl.simulation.script import look, shut, wait
from gazectl.simulation.webcam import Webcam
from tests.actions.tracked import tracked


@pytest.fixture
def reader():
    pilot = Pilot(habits=STARING)
    pilot.mapper.set_mode("read")
    return pilot.do(look(0.7, 0.5, 3))


@pytest.mark.parametrize(("x", "y"), [(0, 1), (0, -1), (1, 0), (-1, 0)])
def test_it_starts_after_a_moment_in_each_direction(reader, x, y):
    assert not reader.do(look(0.5 + 0.75 * x, 0.5 + 0.75 * y, 0.55)).of(Scroll)
    first = reader.do(wait(0.3)).of(Scroll)[0]
    assert (math.copysign(bool(first.dx), first.dx), math.copysign(bool(first.dy), first.dy)) == (x, y)


def test_a_still_look_at_the_edge_scrolls_and_a_further_one_faster(reader):
    slow, fast = (reader.do(look(0.5, y, 1.5)).shown.scrolling[1] for y in (0.97, 1.3))
    assert 0 < 3 * slow < fast


@pytest.mark.parametrize(
    "step", [look(0.5, 0.5, 0.15), look(0.5, 0.95, 0.15), shut(0.1)], ids=["back", "last line", "shut"]
)
def test_it_stops_at_once(reader, step):
    assert any(reader.do(look(0.5, 1.3, 2)).shown.scrolling)
    assert not any(reader.do(step).shown.scrolling)


def test_it_goes_on_after_a_natural_blink(reader):
    assert any(reader.do(look(0.5, 0.97, 1.5), shut(0.15), wait(0.3)).shown.scrolling)


def test_it_goes_to_the_window_being_read(reader):
    assert reader.do(look(0.5, 1.25, 2)).of(Move) == [Move(1344, 540)]


def test_reading_down_to_the_last_line_and_staying_there_does_not_scroll(reader):
    assert not reader.do(*(look(0.5, y / 100, 1) for y in range(50, 99, 4)), wait(5)).of(Scroll)


@pytest.mark.parametrize(("origin", "scale"), [(0.0, 2.0), (0.0, 0.7), (0.6, 1.0), (-0.4, 1.5)])
def test_a_good_gaze_puts_the_pupils_to_scale_even_if_it_levels_off_at_the_edge(origin, scale):
    reader = Pilot(habits=STARING, fps=15)
    reader.mapper.set_mode("read")

    def see(t):
        face = reader.see(t)
        gaze = (face.gaze[0], clamp(face.gaze[1], 0.0, 1.0))
        return replace(face, gaze=gaze, look=(face.look[0], origin + scale * face.look[1]))

    page = [look(0.05, y / 100, 1) for y in range(2, 100, 4)]
    assert not reader.do(*page * 2, see=see).of(Scroll)
    assert reader.do(look(0.05, 1.45, 1), see=see).shown.scrolling[1] > 0


def test_through_the_tracker_a_look_past_each_edge_scrolls():
    reader, chance = tracked(Pilot(fps=15)), random.Random(5)
    reader.mapper.set_mode("read")
    reader.do(*(look(chance.uniform(0.05, 0.95), chance.uniform(0.2, 0.8), 0.6) for _ in range(25)))
    assert not reader.of(Scroll)
    for x, y in (1, 0), (-1, 0), (0, 1), (0, -1):
        reader.do(look(0.5, 0.5, 1))
        reader.actions.clear()
        scrolls = reader.do(look(0.5 + 0.85 * x, 0.5 + 0.85 * y, 1.5)).of(Scroll)
        assert sum(scroll.dx * x + scroll.dy * y for scroll in scrolls) > 1, (x, y)


def test_through_the_tracker_the_edges_turn_pages_and_open_the_palette_and_the_corners_do_not():
    pilot = tracked(Pilot(fps=8))
    for corner in (0.03, 0.9), (0.97, 0.05), (0.03, 0.05), (0.97, 0.95):
        assert not pilot.do(look(0.5, 0.5, 0.5), look(*corner, 2)).shown.palette
    assert not pilot.of(Scroll)
    for y in 1.25, -0.35:
        assert pilot.do(look(0.5, 0.5, 2), look(0.5, y, 1)).of(Scroll)[-1].dy * y > 0
    assert pilot.do(look(0.5, 0.5, 2), look(-0.25, 0.5, 1.5)).shown.palette


def test_through_the_tracker_the_left_tile_lights_straight_after_the_look_that_opened_the_palette():
    pilot = tracked(Pilot(habits=STARING)).do(look(0.5, 0.5, 2), look(-0.35, 0.5, 1.2))
    assert [tile.name for tile in pilot.do(look(0.1, 0.5, 0.6)).shown.palette.tiles if tile.lit] == ["more"]


def test_through_the_tracker_a_look_at_someone_beside_the_screen_says_nothing():
    pilot = tracked(Pilot(fps=6)).do(look(0.5, 0.5, 2))
    pilot.open("talk")
    for place in (-0.25, 0.5), (1.4, 0.8), (-0.7, 0.2), (1.25, 0.5), (-1.2, 0.5), (1.8, 0.3):
        pilot.do(look(0.5, 0.5, 0.7), look(*place, 3))
        assert (bool(pilot.mapper.stack), pilot.of(Speak)) == (True, []), place


@pytest.mark.parametrize(("pointing", "scrolls"), [("auto", True), ("joystick", False)])
def test_a_profile_too_rough_to_point_with_turns_pages_on_a_good_day(pointing, scrolls):
    pilot = Pilot(Abilities(gaze_error=0.11), pointing=pointing)
    pilot.webcam = Webcam(0.04)
    assert pilot.mapper.context.pointing == "joystick"
    assert bool(pilot.do(look(0.5, 0.5, 2), look(0.5, 1.4, 2)).of(Scroll)) == scrolls


def test_a_link_is_followed_without_leaving_read_mode(reader):
    assert reader.select((700, 400))
    assert (Rect.around((700, 400), 16, 16).contains(reader.clicks[0][1]), reader.shown.mode) == (True, "read")


def test_with_a_steered_pointer_a_held_blink_goes_back_to_point_without_a_click():
    pilot = Pilot(pointing="head")
    pilot.mapper.set_mode("read")
    assert (pilot.do(wait(2), shut(0.9), wait(1)).shown.mode, pilot.shown.offer, pilot.clicks) == ("point", None, [])


def test_scrolling_only_never_clicks():
    pilot = Pilot(want="scrolling", has_gaze=False).do(wait(2), shut(0.9), wait(1), look(0.5, 1.25, 2))
    assert pilot.of(Scroll)
    assert (pilot.clicks, pilot.of(Move), pilot.shown.mode) == ([], [], "read")


def turn_a_page(pilot, notch_px, pane_px):
    """How far it moves."""
    pilot.desktop.notch_px, pilot.desktop.pane_px = notch_px, pane_px
    pilot.do(*(look(x / 10, 0.9, 0.3) for x in (*range(3, 8), *range(3, 8))), look(0.5, 1.3, 0.7), look(0.3, 0.3, 0.1))
    pilot.do(*(look(x / 20, 0.25, 0.35) for x in range(6, 16)))
    return notch_px * sum(scroll.dy for scroll in pilot.of(Scroll))


@pytest.mark.parametrize("notch_px", [45, 70, 120])
@pytest.mark.parametrize("abilities", [None, DWELL_ONLY], ids=["blinks", "dwell"])
def test_in_point_mode_a_short_look_turns_one_page_and_marks_the_place(notch_px, abilities):
    moved_px = turn_a_page(pilot := Pilot(abilities).among([]), notch_px, 1000)
    assert 0.6 * 1080 < moved_px < 0.69 * 1080
    assert max(scroll.dy for scroll in pilot.of(Scroll)) < 1
    assert pilot.shown(ReadingPlace).at[1] == pytest.approx(972 - moved_px)


@pytest.mark.parametrize(("notch_px", "pane_px"), [(45, 164), (120, 164), (57, 400), (120, 500)])
def test_a_turn_fits_a_small_pane(notch_px, pane_px):
    assert pane_px / 2 < turn_a_page(Pilot().among([]), notch_px, pane_px) <= pane_px - 30


@pytest.mark.parametrize(("is_named", "gaze_y"), [(True, 700), (False, 600)])
def test_the_wheel_turns_over_the_pane_that_was_just_read(is_named, gaze_y):
    pilot, pane = Pilot().among([]), Rect(100, 500, 600, 164)
    pilot.desktop.panes = (Rect(0, 100, 1920, 980), pane, Rect(100, 780, 600, 200)) * is_named
    pilot.do(look(0.7, 0.3, 8)).look_at((400, gaze_y), 2).do(look(0.5, 1.3, 0.7), look(0.5, 0.5, 1))
    before = pilot.actions[: pilot.actions.index(pilot.of(Scroll)[0])]
    last = [action for action in before if isinstance(action, Move)][-1]
    assert pane.contains((last.x, last.y))


def test_a_turn_stops_where_an_inner_panes_end_has_cut_its_first_notch_short():
    pilot = Pilot().among([])
    pilot.desktop.notch_px, pilot.desktop.pane_px = 20, 400
    pilot.do(look(0.5, 0.5, 2), look(0.5, 1.3, 0.7), look(0.5, 0.5, 0.1))
    assert pilot.until(lambda: len(pilot.of(MeasureShift)) == 2, 3)
    pilot.desktop.notch_px = (20 + 120) / 2
    assert sum(scroll.dy for scroll in pilot.wait(3).of(Scroll)) == pytest.approx(2)


def test_a_turn_begins_as_the_look_is_long_enough_although_the_desktop_takes_time_to_answer():
    pilot = Pilot(habits=STARING).among([]).do(look(0.5, 0.5, 2))
    assert pilot.do(look(0.5, 1.3, 0.6)).of(Scroll)


def test_a_held_blink_ends_a_turn():
    pilot = Pilot().among([]).do(look(0.5, 0.5, 2), look(0.5, 1.3, 0.7))
    assert pilot.mapper.stack
    assert not pilot.do(shut(0.9), wait(0.1)).mapper.stack


def test_a_second_blink_at_a_link_whose_gaze_lands_past_the_edge_turns_no_page_and_is_answered():
    pilot = Pilot().among([]).do(look(0.5, 0.5, 2), look(0.5, 1.17, 0.7), shut(0.9))
    pilot.actions.clear()
    pilot.do(look(0.5, 1.05, 0.2), look(0.5, 1.17, 1.0))
    assert not pilot.of(Scroll)
    assert pilot.do(shut(0.9), wait(0.2)).sounds()[-1] != "hold"


def test_a_turn_that_cannot_be_seen_is_one_notch():
    assert turn_a_page(Pilot(), 1, 0) == pytest.approx(1)


def test_the_wheel_turns_over_the_page_and_not_at_the_edge():
    pilot = Pilot().do(look(0.7, 0.5, 3), look(0.5, 1.3, 3))
    first = pilot.actions.index(pilot.of(Scroll)[0])
    assert [action for action in pilot.actions[first - 1 :] if isinstance(action, Move)] == [Move(1344, 540)]


@pytest.mark.parametrize(("x", "y"), [(0, 1), (0, -1), (1, 0)])
def test_a_longer_look_goes_on_until_the_eyes_come_back(x, y):
    pilot = Pilot(habits=STARING).do(look(0.5, 0.5), look(0.5 + 0.8 * x, 0.5 + 0.8 * y, 5))
    assert sum(scroll.dx * x + scroll.dy * y for scroll in pilot.of(Scroll)) > 18
    pilot.do(look(0.5, 0.5, 0.2)).actions.clear()
    assert not pilot.do(wait(2)).of(Scroll)


@pytest.mark.parametrize("look_s", [0.4, 0.55, 0.65])
def test_a_knock_does_not_scroll_on_its_way(look_s):
    pilot = Pilot().do(wait(2), *(look(x, 0.5, look_s) for x in (-0.4, 1.4, -0.4)), look(0.5, 0.5, 0.5))
    assert pilot.shown.palette
    assert not any(isinstance(action, Scroll) for action in pilot.actions)


def test_an_edge_that_is_bound_does_not_scroll():
    pilot = Pilot(bindings={"look_down": "enter"}).do(look(0.5, 0.5), look(0.5, 1.3, 3), look(-0.3, 0.5, 2))
    assert (pilot.of(Scroll), bool(pilot.shown.palette)) == ([], True)


@pytest.mark.parametrize("seed", range(8))
def test_a_stare_at_something_near_an_edge_neither_scrolls_nor_opens_the_palette(seed):
    pilot = RoughPilot(seed=seed, fps=15)
    for place in (0.03, 0.85), (0.03, 0.3), (0.3, 0.03), (0.6, 0.97), (0.98, 0.5):
        assert not pilot.do(look(0.5, 0.5), look(*place, 3)).shown.palette
    assert not pilot.of(Scroll)


def lines(start, end, way=1):
    """Steps along lines of text, from one height to another."""
    return [look(0.5 + way * x / 100, y / 100, 0.25) for y in range(start, end, 3) for x in range(-25, 26, 6)]


@pytest.mark.parametrize("way", [1, -1], ids=["left to right", "right to left"])
def test_the_page_follows_a_reader_near_the_bottom_and_no_higher(reader, way):
    assert not reader.do(*lines(20, 60, way)).of(Scroll)
    assert sum(scroll.dy for scroll in reader.do(*lines(62, 72, way)).of(Scroll)) == pytest.approx(3)


@pytest.mark.parametrize("then", [lines(55, 56), [look(-1.2, 0.7, 3)], [wait(5)]], ids=["rereads", "away", "stops"])
def test_it_does_not_follow_a_reader_who(reader, then):
    assert not reader.do(*lines(75, 76), *then).of(Scroll)


def sittings(data):
    yield SimpleNamespace(see=lambda face, t: face)
    yield from (Webcam(None, field, seed) for seed, field in enumerate(real_fields(data)))


@pytest.mark.parametrize("abilities", [None, DWELL_ONLY], ids=["blinks", "dwell"])
def test_real_reading_causes_nothing_in_point_mode(data, abilities):
    """For speed, each sitting's errors go with a sixth of it and the line before. The benchmark runs the whole."""
    looks = laid_in.reading(data)
    for number, webcam in enumerate(sittings(data)):
        pilot = Pilot(abilities)
        for frame, gaze in enumerate(
            looks[max(0, number % 6 * 1400 - 90) : number % 6 * 1400 + 1400] if number else looks
        ):
            pilot.watch(t := frame / laid_in.FPS, webcam.see(laid_in.face_at(gaze), t))
            assert not pilot.mapper.stack, (number, frame)


def test_in_real_reading_the_line_stays_on_the_screen_and_moves_only_as_it_begins(data):
    looks, followed = laid_in.reading(data)[::2], 0.0
    for number, webcam in enumerate(sittings(data)):
        pilot, raised, began = Pilot(), 0.0, 0
        pilot.mapper.set_mode("read")
        part = looks[number % 3 * 1400 :][:1400]
        for frame, (x, y) in enumerate(part):
            last_x, last_y = part[max(0, frame - 2)]
            began, raised = frame if last_x - x > 0.1 else began, 0.0 if last_y - y > 0.25 else raised
            pilot.actions.clear()
            pilot.watch(t := frame / 15, webcam.see(laid_in.face_at((x, y + 0.1 - raised)), t))
            notches = sum(scroll.dy for scroll in pilot.of(Scroll))
            raised, followed = raised + notches * 120 / 1080, followed + notches
            assert not notches or (notches > 0 and (frame - began) / 15 < 0.4 and y + 0.1 - raised > 0.1), (
                number,
                frame,
            )
    assert followed > 60
