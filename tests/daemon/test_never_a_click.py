"""What happens in a room, through the real tracker and mapper on simulated time."""

import math
from dataclasses import replace

import pytest

from gazectl.actions.config.context import Context
from gazectl.actions.config.settings import Settings
from gazectl.actions.mapper import Mapper
from gazectl.actions.messages.output import Click
from gazectl.daemon.sources.watcher import Watcher
from gazectl.daemon.supervisor.link import Launch
from gazectl.desktop.camera.frame import Frame
from gazectl.simulation.script import come_back, cover_eyes, leave, look, shut, turn, visitor_passes, wait
from tests.rigs.profile import calibrate_drawn

BESIDE = (3.2, 0.0)


class Room:
    def __init__(self, profile):
        self.watcher = Watcher(Launch(source="drawn"), Settings())
        self.watcher.follow(Settings(), profile)
        self.user = self.watcher.source.user
        self.mapper = Mapper(
            Context(Settings(pointing="head", confirm=False), has_gaze=bool(profile))
        )  # One held blink clicks.
        self.clicks = 0
        self.users_place = self.play(look(0.5, 0.5, 2), shut(0.2), wait(1.5))[-1].centre_px

    def play(self, *steps):
        """The faces that were reported."""
        faces = []
        for t in self.user.times(*steps, fps=15):
            tracked = self.watcher.see(Frame(self.user.frame(t), t))
            self.clicks += sum(isinstance(action, Click) for action in tracked.shown_to(self.mapper))
            faces += filter(None, [tracked.face])
        return faces

    def is_the_user(self, face):
        return math.dist(face.centre_px, self.users_place) < face.span_px

    def still_obeys_the_user(self):
        self.play(wait(2.5), shut(1.0), wait(1))
        return self.clicks == 1


@pytest.fixture(params=["with a profile", "without"])
def room(request):
    return Room(calibrate_drawn() if request.param == "with a profile" else None)


def test_a_hand_a_turn_and_the_dark_never_click_though_they_last_as_long_as_a_held_blink(room):
    room.play(cover_eyes(1.0), wait(2), turn(60, seconds=1.0), turn(0), wait(2))
    lit = room.user.looks
    for light in (0.0, 0.08):
        room.user.looks = replace(lit, light=light)
        room.play(wait(1.0))
        room.user.looks = lit
        room.play(wait(2))
    assert room.clicks == 0
    assert room.still_obeys_the_user()


def test_a_nearer_face_is_not_followed_beside_the_user_in_front_or_in_their_absence(room):
    standing = visitor_passes(6, BESIDE, BESIDE)
    faces = room.play(standing, visitor_passes(2, BESIDE, (-5.0, 0.0)), wait(2), leave(), standing, come_back())
    assert len(faces) > 100 and all(room.is_the_user(face) for face in faces if face.eyes)
    assert room.clicks == 0
    assert room.still_obeys_the_user()


@pytest.mark.parametrize(("seconds", "side"), [(1.3, 1), (2, -1)])
def test_nor_is_one_that_passes_at_another_pace_or_from_the_other_side(room, seconds, side):
    start = (side * BESIDE[0], 0.0)
    faces = room.play(visitor_passes(0.5, start, start), visitor_passes(seconds, start, (-4.8 * side, 0.0)), wait(1))
    assert any(face.eyes for face in faces) and all(room.is_the_user(face) for face in faces if face.eyes)


def test_whoever_comes_after_a_long_absence_finds_it_paused(room):
    room.play(leave())
    for _ in range(20):
        if room.play(visitor_passes(1, BESIDE, BESIDE)):
            assert room.mapper.state.gate.control == "paused"
    assert room.mapper.state.gate.control == "paused"
