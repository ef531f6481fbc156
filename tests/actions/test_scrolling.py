import math
import random
from dataclasses import replace

import pytest

from gazectl.actions.output import Move, Scroll
from gazectl.common.geometry import clamp
from gazectl.demo.script import look, shut, wait
from gazectl.demo.user import Habits
from tests.actions.pilot import Pilot
from tests.actions.tracked import TrackedPilot


@pytest.fixture
def reader():
    pilot = Pilot(habits=Habits(blink_every_s=math.inf))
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
    reader = Pilot(habits=Habits(blink_every_s=math.inf), fps=15)
    reader.mapper.set_mode("read")

    def see(t):
        face = reader.see(t)
        gaze = (face.gaze[0], clamp(face.gaze[1], 0.0, 1.0))
        return replace(face, gaze=gaze, look=(face.look[0], origin + scale * face.look[1]))

    page = [look(0.05, y / 100, 1) for y in range(2, 100, 4)]
    assert not reader.do(*page * 2, see=see).of(Scroll)
    assert reader.do(look(0.05, 1.45, 1), see=see).shown.scrolling[1] > 0


def test_through_the_tracker_a_look_past_each_edge_scrolls():
    reader, chance = TrackedPilot(fps=15), random.Random(5)
    reader.mapper.set_mode("read")
    reader.do(*(look(chance.uniform(0.05, 0.95), chance.uniform(0.2, 0.8), 0.6) for _ in range(25)))
    assert not reader.of(Scroll)
    for x, y in (1, 0), (-1, 0), (0, 1), (0, -1):
        reader.do(look(0.5, 0.5, 1))
        reader.actions.clear()
        scrolls = reader.do(look(0.5 + 0.85 * x, 0.5 + 0.85 * y, 1.5)).of(Scroll)
        assert sum(scroll.dx * x + scroll.dy * y for scroll in scrolls) > 1, (x, y)


def test_a_held_blink_goes_back_to_point_without_a_click(reader):
    assert (reader.do(shut(0.9), wait(1)).shown.mode, reader.shown.zoom, reader.clicks) == ("point", None, [])


def test_scrolling_only_never_clicks():
    pilot = Pilot(want="scrolling", has_gaze=False).do(wait(2), shut(0.9), wait(1), look(0.5, 1.25, 2))
    assert pilot.of(Scroll)
    assert (pilot.clicks, pilot.of(Move), pilot.shown.mode) == ([], [], "read")
