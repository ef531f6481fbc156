from dataclasses import replace

import pytest

from gazectl.actions.config.abilities import Abilities
from gazectl.actions.gestures.accuracy import MEDIAN_SIGMAS
from gazectl.actions.messages.action import Lesson
from gazectl.simulation.pilot import Pilot
from gazectl.simulation.script import look, shut, wait


class Told(Pilot):
    """The tracker reports this error, whatever the wizard measured."""

    def __init__(self, error, **options):
        super().__init__(Abilities(gaze_error=0.02), fps=10, **options)
        self.error = error
        self.mapper.configure(replace(self.mapper.context, learns=True))

    def see(self, t):
        sigma_px, face = self.error * 2203 / MEDIAN_SIGMAS, super().see(t)
        return replace(face, gaze_spread=(sigma_px / 1920, sigma_px / 1080))


@pytest.mark.parametrize(("error", "dots"), [(0.02, None), (0.045, 3), (0.09, 5)])
def test_the_touch_up_at_the_start_is_as_long_as_it_needs_to_be(error, dots):
    pilot = Told(error)
    pilot.mapper.begin_sitting()
    dot = pilot.do(wait(1)).shown.dot
    assert (dot and dot.of) == dots
    assert [lesson.sure for lesson in pilot.follow_dots().of(Lesson)] == [True] * (dots or 0)


def test_it_is_offered_when_the_error_has_grown_and_says_how_it_went():
    pilot = Told(0.03).do(wait(30))
    pilot.error = 0.1
    assert pilot.until(lambda: pilot.shown.dot, 15)
    assert "pixels off" in pilot.follow_dots().shown.words


def test_a_dot_waits_for_eyes_that_are_late():
    pilot = Told(0.09)
    pilot.mapper.begin_sitting()
    pilot.until(lambda: pilot.shown.dot)
    while dot := pilot.shown.dot:
        pilot.wait(1.0 if dot.number == 3 else 0.3).look_at(dot.at, 0.1).until(lambda at=dot: pilot.shown.dot != at)
    lessons = pilot.of(Lesson)
    assert len(lessons) == 5 and all(each.face.gaze == pytest.approx(each.target, abs=0.02) for each in lessons)


def test_one_that_is_ignored_teaches_nothing_and_comes_ever_more_seldom():
    pilot = Told(0.1, sleepiness=False).do(wait(17))
    assert "not followed" in pilot.shown.words
    assert (pilot.do(wait(700)).sounds().count("open"), pilot.of(Lesson)) == (2, [])


def test_the_zoom_is_sized_from_todays_spread():
    def magnification(error):
        pilot = Told(error, confirm=False).do(look(0.5, 0.5, 2), shut(0.9))
        assert pilot.until(lambda: pilot.shown.zoom and pilot.shown.zoom.ready)
        return pilot.shown.zoom.view.width / pilot.shown.zoom.source.width

    assert magnification(0.06) == pytest.approx(2 * magnification(0.03))


def test_a_board_scans_only_while_the_gaze_is_useless():
    assert Told(0.2).do(wait(1)).pick().shown.palette.scanning
    assert not Told(0.08).do(wait(1)).pick().shown.palette.scanning
