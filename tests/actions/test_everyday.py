"""Ten simulated minutes of doing something else."""

import random

import pytest

from gazectl.actions.messages.action import Report
from gazectl.actions.messages.output import Click, Press, Scroll
from gazectl.simulation.habits import Habits
from gazectl.simulation.pilot import DWELL_ONLY, Pilot
from gazectl.simulation.script import film, look
from tests.actions.tracked import tracked


def reading(chance):
    """Pages from the first line to the last, with regressions, pauses for thought and looks back up the page."""
    while True:
        left, right = chance.choice([(0.03, 0.97), (0.25, 0.75), (0.05, 0.5)])
        for line in range(2, 100, 4):
            x = left
            while x < right:
                yield look(
                    x, line / 100, chance.uniform(1, 4) if chance.random() < 0.02 else chance.uniform(0.18, 0.35)
                )
                x += chance.uniform(0.02, 0.06) * (-1 if chance.random() < 0.12 else 1)
            if chance.random() < 0.1:
                yield look(chance.uniform(left, right), chance.uniform(0.15, 0.85), 0.4)


def only_follows(pilot):
    """No look past an edge was seen: each scroll is one of two notches at most, downwards."""
    starts = [report.details["direction"] for report in pilot.of(Report) if report.event == "scroll"]
    return set(starts) == {"down"} and sum(scroll.dy for scroll in pilot.of(Scroll)) <= 2 * len(starts) + 1e-6


@pytest.mark.parametrize("abilities", [None, DWELL_ONLY], ids=["blinks", "dwell"])
@pytest.mark.parametrize(("pastime", "mode"), [(reading, "point"), (reading, "read"), (film, "point"), (film, "watch")])
def test_nothing_happens(abilities, pastime, mode):
    pilot = Pilot(abilities, habits=Habits(gaze_error=0.03, jitter=0.005), fps=15)
    pilot.mapper.set_mode(mode)
    steps = pastime(random.Random(0))
    while pilot.t < 600:
        pilot.do(next(steps))
    assert pilot.of(Click, Press) == []
    assert only_follows(pilot) if mode == "read" else pilot.of(Scroll) == []
    assert pilot.sounds() == []


def test_reading_the_first_and_last_lines_through_the_real_tracker_turns_no_page():
    reader = tracked(Pilot(habits=Habits(jitter=0.005), fps=15))
    for y in (-0.06, 1.06):  # As far off as a webcam's gaze often is.
        reader.do(look(0.5, 0.5, 1), *(look(x / 100, y, 0.3) for x in range(20, 80, 4)))
    assert not reader.of(Scroll)
    assert reader.do(look(0.5, 1.4, 1.5)).of(Scroll)


def test_reading_through_the_real_tracker_only_follows_the_lines():
    """Its usual look follows the reader down the page, which puts the next first line far above it."""
    reader = tracked(Pilot(habits=Habits(gaze_error=0.03, jitter=0.005), fps=15))
    reader.mapper.set_mode("read")
    steps = reading(random.Random(0))
    while reader.t < 600:
        reader.do(next(steps))
    assert reader.of(Click, Press) == []
    assert only_follows(reader)
