"""A restless head and a strobing camera, with the real tracker."""

import math
from dataclasses import replace

import cv2
import numpy as np

from gazectl.common.geometry import Rect
from gazectl.simulation.body import Body
from gazectl.simulation.habits import Habits
from gazectl.simulation.pilot import Pilot
from tests.actions.tracked import tracked
from tests.calibration.run import FPS, Run


class Restless(Body):
    """The head sways by some six degrees, and they have no say in it."""

    def __init__(self, seed):
        super().__init__(habits=Habits(moves_head=False), seed=seed)

    def pose(self, t):
        pose, yaw_deg = super().pose(t), 4 * math.sin(1.9 * t) + 2 * math.sin(4.7 * t)
        return replace(pose, head=replace(pose.head, yaw_deg=yaw_deg, pitch_deg=3 * math.sin(1.3 * t + 1)))


class Strobed(Body):
    frames = 0

    def frame(self, t):
        self.frames += 1
        return cv2.convertScaleAbs(super().frame(t)[..., [2, 2, 2]], alpha=1 if self.frames % 2 else 0.04)


def test_someone_with_a_restless_head_is_calibrated_and_hits_small_targets():
    run = Run(Restless(1)).until(lambda page: page.stage == "Practice")
    able = run.profile.abilities
    pilot = tracked(Pilot(able, fps=FPS), run.profile)
    pilot.body = Restless(2)
    pilot.look_at((960, 540), 2)
    for place in np.random.default_rng(3).uniform((200, 150), (1700, 950), (4, 2)).tolist():
        pilot.select(tuple(place), 32)
        assert pilot.clicks and Rect.around(place, 32, 32).contains(pilot.clicks[-1][1]), (able, pilot.clicks)


def test_an_infrared_camera_that_lights_every_second_frame_reaches_the_dots_and_never_shows_a_dark_mirror():
    levels = []

    def is_at_the_dots(page):
        if page.mirror is not None:
            levels.append(page.mirror.mean())
        return page.stage == "Gaze"

    assert Run(Strobed(), fps=15).until(is_at_the_dots).wizard.page.stage == "Gaze"
    assert min(levels[3:]) > 50
