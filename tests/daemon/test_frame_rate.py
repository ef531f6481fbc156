import math

import pytest

from gazectl.daemon.sources.trace import TrackedFrame
from gazectl.daemon.worker.engine.frame_rate import ALONE_FPS, CALM_FPS, IDLE_FPS, FrameRate
from gazectl.desktop.camera.frame_picker import RATE_SLACK
from gazectl.simulation.habits import STARING
from gazectl.simulation.pilot import Pilot
from gazectl.simulation.script import leave, look, shut, turn, wait


def limits(*steps, paused=False, **settings):
    """For each frame of these steps, which follow two calm seconds."""
    pilot, rate, found = Pilot(habits=STARING, **settings), FrameRate(), []
    if paused:
        pilot.mapper.pause()
    for t in pilot.body.times(wait(2), *steps, fps=30):
        tracked = TrackedFrame(t, pilot.see(t))
        limit = rate.limit(tracked, pilot.mapper, tracked.shown_to(pilot.mapper))
        found += [limit] * (t > 2.1)
    return found


def test_looking_about_takes_a_third_of_the_frames():
    assert set(limits(look(0.2, 0.3, 0.5), look(0.8, 0.4, 0.5))) == {CALM_FPS}


def test_a_look_past_an_edge_takes_every_frame():
    assert limits(look(-0.3, 0.5, 0.4))[-1] is None


def test_a_held_blink_and_its_offer_take_every_frame():
    assert set(limits(shut(0.9), wait(1))) == {None}


@pytest.mark.parametrize("pointing", ["gaze", "head"])
def test_a_turning_head_takes_every_frame_until_it_is_still(pointing):
    found = limits(turn(10, 0, seconds=0.4), wait(2), pointing=pointing)
    assert (found[5], found[-1]) == (None, CALM_FPS)


def test_few_are_taken_while_paused_and_fewer_with_nobody_there():
    assert set(limits(wait(1), paused=True)) == {IDLE_FPS}
    assert limits(leave(5))[-1] == ALONE_FPS


@pytest.mark.parametrize("phase_s", [0.0, 0.1, 0.2])
@pytest.mark.parametrize(
    "knock", [[shut(0.95), wait(0.6)] * 2, [look(x, 0.5, 0.5) for x in (-0.4, 1.4, -0.4)]], ids=["blinks", "looks"]
)
def test_the_few_frames_of_a_pause_are_enough_for_the_knock(knock, phase_s):
    pilot, rate, due_t = Pilot(), FrameRate(), 0.0
    pilot.mapper.pause()
    for t in pilot.body.times(wait(2 + phase_s), *knock, wait(0.3), fps=30):
        if t >= due_t:
            tracked = TrackedFrame(t, pilot.see(t))
            due_t = t + RATE_SLACK / (rate.limit(tracked, pilot.mapper, tracked.shown_to(pilot.mapper)) or math.inf)
    assert pilot.mapper.stack


def test_eyes_that_stay_shut_in_a_pause_soon_get_few_frames_again():
    found = limits(shut(4), paused=True)
    assert (found[10], found[-1]) == (CALM_FPS, IDLE_FPS)


def test_a_slow_camera_loses_no_frame_while_the_user_is_in_control():
    pilot, rate = Pilot(), FrameRate()
    for t in pilot.body.times(wait(3), fps=15):
        tracked = TrackedFrame(t, pilot.see(t))
        assert rate.limit(tracked, pilot.mapper, tracked.shown_to(pilot.mapper)) is None
