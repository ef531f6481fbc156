import math
import random
from dataclasses import replace

import pytest

from gazectl.actions.config.abilities import Abilities
from gazectl.actions.messages.action import Lesson
from gazectl.actions.messages.events import MouseMoved, PictureShown
from gazectl.actions.messages.output import Click, Move, Press, Release
from gazectl.common.geometry import Rect, median_of
from gazectl.common.screens import Screen, Screens
from gazectl.simulation.habits import Habits
from gazectl.simulation.pilot import DWELL_ONLY, Pilot
from gazectl.simulation.script import leave, look, shut, turn, wait

ROUGH = Habits(gaze_error=0.03, jitter=0.005)
NECK = Abilities(gaze_error=0.03, head_range_deg=(10, 8))
TWO = Screens((Screen(Rect(0, 0, 2560, 1440), 2.0), Screen(Rect(-1280, -200, 1280, 1024))))


class Drifted(Pilot):
    """The tracker's gaze is out by a fixed amount."""

    offset = (0.0, 0.0)

    def see(self, t):
        face = super().see(t)
        if not (face and face.gaze):
            return face
        return replace(face, gaze=(face.gaze[0] + self.offset[0], face.gaze[1] + self.offset[1]))

    def take(self, actions):
        """Stands in for a tracker that learns a shift."""
        super().take(actions)
        if lessons := [action for action in actions if isinstance(action, Lesson) and action.sure]:
            misses = [(each.target[0] - each.face.gaze[0], each.target[1] - each.face.gaze[1]) for each in lessons]
            self.offset = tuple(was + by for was, by in zip(self.offset, median_of(misses), strict=True))


def near(x, y):
    """Eyes do not correct a small miss, which the zoom only shrinks."""
    return pytest.approx((x, y), abs=8)


def hit(pilot, place, size=16):
    return pilot.select(place, size) and Rect.around(place, size, size).contains(pilot.clicks[-1][1])


def test_the_pointer_is_still_during_a_fixation_and_follows_a_jump():
    pilot = Pilot(habits=Habits(jitter=0.005)).do(look(0.2, 0.2, 2))
    pilot.actions.clear()
    assert len(pilot.do(wait(5)).of(Move)) <= 5
    assert math.dist(pilot.do(look(0.8, 0.7, 0.2)).pointer, (1536, 756)) < 40


@pytest.mark.parametrize("way", ["gaze", "hybrid", "head", "joystick"])
def test_each_way_hits_links(way):
    pilot, places = Pilot(NECK, habits=ROUGH, pointing=way).do(wait(1)), random.Random(1)
    assert sum(hit(pilot, (places.randrange(1920), places.randrange(1080))) for _ in range(8)) >= 7


def test_without_a_capture_the_frozen_pointer_is_nudged():
    pilot = Pilot(habits=ROUGH, can_capture=False).do(look(0.3, 0.3, 2), shut(0.9), wait(0.5))
    assert pilot.shown.nudge
    assert not pilot.shown.zoom
    target = Rect.around((576, 324), 16, 16)
    pilot.refine(target, lambda: pilot.clicks)
    assert target.contains(pilot.clicks[0][1])


@pytest.mark.parametrize("captured", [True, False])
def test_the_zoom_waits_for_its_picture_and_nudges_without_one(captured):
    pilot = Pilot()
    pilot.mapper.configure(replace(pilot.mapper.context, awaits_picture=True))
    zoom = pilot.do(look(0.3, 0.3, 2), shut(0.9), wait(0.2)).shown.zoom
    assert (pilot.do(wait(2), shut(0.9), wait(0.5)).shown.zoom, pilot.clicks) == (zoom, [])
    pilot.mapper.handle(PictureShown(zoom.picture, captured))
    assert bool(pilot.shown.zoom) == captured != bool(pilot.shown.nudge)
    pilot.refine(Rect.around((576, 324), 16, 16), lambda: pilot.clicks)
    assert pilot.clicks == [(Click(), near(576, 324))]


@pytest.mark.parametrize("can_capture", [True, False])
def test_without_confirming_a_blink_that_could_be_part_of_a_call_only_offers(can_capture):
    pilot = Pilot(confirm=False, can_capture=can_capture).do(look(0.3, 0.3, 2), shut(0.9), wait(1.2))
    assert pilot.do(shut(0.9), wait(0.3)).shown.offer
    assert not pilot.clicks


def test_the_zoom_goes_further_for_a_rougher_gaze():
    def magnification(error):
        pilot = Pilot(Abilities(gaze_error=error), confirm=False).do(look(0.5, 0.5, 2), shut(0.9))
        assert pilot.until(lambda: pilot.shown.zoom and pilot.shown.zoom.ready)
        return pilot.shown.zoom.view.width / pilot.shown.zoom.source.width

    assert magnification(0.06) == pytest.approx(2 * magnification(0.03))


@pytest.mark.parametrize(
    "steps", [[look(-0.15, 0.5, 1.5)], [wait(6)], [shut(2)], [leave(1)]], ids=["outside", "waiting", "long", "lost"]
)
def test_the_zoom_can_be_cancelled(steps):
    pilot = Pilot().do(look(0.5, 0.5, 2), shut(0.9), wait(0.3))
    assert pilot.shown.zoom
    assert (pilot.do(*steps).shown.zoom, pilot.clicks) == (None, [])


@pytest.mark.parametrize(("x", "stays"), [(-0.02, True), (-0.15, False)])
def test_a_zoom_that_the_gaze_left_allows_more_error_next_time(x, stays):
    pilot, stayed = Pilot(), []
    for _ in range(2):
        assert pilot.do(look(0.5, 0.5, 2), shut(0.9), wait(0.3)).shown.zoom
        stayed.append(bool(pilot.do(look(x, 0.5, 1.5)).shown.zoom))
    assert (stayed[0], stayed[-1], pilot.clicks) == (False, stays, [])


@pytest.mark.parametrize("corner", [(0, 0), (2559, 1439), (2559, 0), (-1280, -200), (-1280, 823), (-1, 823)])
def test_every_corner_of_every_monitor_is_reached(corner):
    pilot = Pilot(Abilities(gaze_error=0.02), TWO).do(wait(1))
    assert pilot.select(corner)
    assert math.dist(pilot.clicks[0][1], corner) < 4


@pytest.mark.parametrize("can_capture", [True, False])
def test_next_screen_is_worked_without_looking_at_it(can_capture):
    pilot = Pilot(Abilities(gaze_error=0.02), TWO, can_capture=can_capture).look_at((1280, 720), 2)
    pilot.look_at((1280, 720), 6).pick("more", "next_screen")
    target = Rect.around((-900, 400), 24, 24)
    if can_capture:
        assert (pilot.shown.zoom.source, TWO.at(pilot.shown.zoom.view.centre)) == (TWO.all[1].rect, TWO.primary)
        pilot.look_at(pilot.shown.zoom.shown_at(target.centre), 1.5).do(shut(0.9), wait(0.2))
    pilot.refine(target, lambda: pilot.clicks)
    assert target.contains(pilot.clicks[0][1])


def test_the_gaze_does_not_pull_away_while_the_head_finishes():
    pilot = Pilot(NECK).do(look(0.5, 0.5, 2), turn(3, 0))
    x, y = pilot.do(look(0.45, 0.55, 2)).pointer
    assert x > 1000
    assert y == 540


def test_a_click_lands_where_the_user_looked_before_the_lids_moved():
    pilot = Pilot()
    pilot.mapper.set_mode("type")
    pilot.do(look(0.25, 0.25, 2), shut(0.4), replace(shut(0.5), gaze=(0.9, 0.9)), wait(0.5))
    assert pilot.clicks == [(Click(), (480, 270))]


@pytest.mark.parametrize("way", ["gaze", "hybrid"])
def test_a_held_blink_at_something_in_the_room_does_nothing(way):
    pilot = Pilot(NECK, pointing=way).do(look(0.5, 0.5), look(1.6, 0.5, 2), shut(0.9), wait(0.5))
    assert (pilot.clicks, pilot.shown.zoom) == ([], None)


def test_the_touch_up_takes_five_seconds_and_corrects_a_large_drift():
    pilot = Drifted().do(wait(1))
    pilot.offset = (0.2, -0.15)
    pilot.take(pilot.mapper.touch_up())
    pilot.follow_dots()
    assert pilot.t - 1.6 == pytest.approx(5, abs=0.8)
    assert math.dist(pilot.do(look(0.3, 0.6)).pointer, (576, 648)) < 10


def test_a_touch_up_that_is_not_followed_changes_nothing():
    pilot = Drifted().do(look(0.1, 0.1))
    pilot.take(pilot.mapper.touch_up())
    assert (pilot.do(wait(8), look(0.5, 0.5)).pointer, pilot.of(Lesson)) == ((960, 540), [])


def test_a_second_knock_touches_up_when_the_tiles_cannot_be_hit():
    pilot = Drifted(DWELL_ONLY).do(wait(1))
    pilot.offset = (0.5, 0.4)
    assert pilot.knock().shown.palette
    assert pilot.knock().shown.dot
    assert math.dist(pilot.follow_dots().pointer, (960, 540)) < 30


@pytest.mark.parametrize("abilities", [None, DWELL_ONLY], ids=["blinks", "dwell"])
def test_both_ends_of_a_drag_are_picked_before_the_button_goes_down(abilities):
    pilot = Pilot(abilities).pick("clicks", "drag")
    pilot.select((300, 300))
    assert (pilot.presses, pilot.shown.armed) == ([], "Drag: pick the end")
    pilot.select((1500, 800))
    assert pilot.presses == [(Press(), near(300, 300)), (Release(), near(1500, 800))]


def test_a_selection_is_a_click_and_a_shift_click():
    pilot = Pilot().pick("edit", "select")
    pilot.select((300, 300))
    pilot.select((900, 340))
    assert pilot.clicks == [(Click(), near(300, 300)), (Click(shift=True), near(900, 340))]


def test_the_real_mouse_wins_and_hands_back_without_a_jump_or_a_click():
    pilot = Pilot().do(look(0.2, 0.2, 2), shut(0.9), wait(0.3))
    pilot.take(pilot.mapper.handle(MouseMoved((1500, 900))))
    pilot.actions.clear()
    assert (pilot.shown.control, pilot.shown.zoom) == ("mouse", None)
    pilot.do(look(0.6, 0.6, 1.4), shut(0.9), wait(3))
    assert (pilot.shown.control, pilot.shown.zoom, pilot.of(Move, Click)) == ("active", None, [])
    assert pilot.do(look(0.1, 0.1)).pointer == (192, 108)
