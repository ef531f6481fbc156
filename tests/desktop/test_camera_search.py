"""The search among cameras, on simulated time. tests/daemon/test_choosing_a_camera.py has it in the daemon."""

import pytest

from gazectl.desktop.camera.device import CameraState, Device
from gazectl.desktop.camera.search import AWAY_S, BROKEN_S, CameraSearch

FAULTS = [CameraState.FROZEN, CameraState.BUSY, CameraState.MISSING, CameraState.DENIED]


class Room:
    """Each camera, by name, shows "face" or "nobody", or has a fault. None is unplugged."""

    def __init__(self, favourite=None, **shows):
        self.search, self.shows, self.t = CameraSearch(), shows, 0.0
        self.search.favourite = favourite
        self.open, self.told = None, set()

    def after(self, seconds, **changes):
        self.shows |= changes
        for _ in range(round(2 * seconds)):
            self.t += 0.5
            cameras = [Device(index, name, "") for index, name in enumerate(self.shows) if self.shows[name]]
            if self.search.may_move or self.shows[self.open] not in ("face", "nobody"):
                chosen = self.search.choose(self.t, cameras)
                self.open = chosen.name if chosen else self.open
            shown = self.shows[self.open] or CameraState.MISSING
            if not isinstance(shown, CameraState):
                self.search.note(self.t, shown == "face")
            elif self.search.failed(self.t, shown):
                self.told.add(self.open)
        return self.open


@pytest.mark.parametrize("first", ["nobody", *FAULTS])
def test_it_passes_over_whatever_shows_no_face_and_says_nothing_of_it(first):
    room = Room(a=first, b="nobody", c="face")
    assert room.after(15) == "c" and not room.search.is_undecided and not room.told


def test_it_goes_round_until_the_user_comes_and_then_stays_through_the_night():
    room = Room(a=CameraState.FROZEN, b="nobody", c="nobody")
    room.after(600)
    assert room.search.is_undecided and not room.told
    assert room.after(15, b="face") == "b"
    assert room.after(3600, b="nobody", c="face") == "b"


def test_when_every_camera_fails_that_is_told():
    room = Room(a=CameraState.FROZEN, b=CameraState.BUSY)
    room.after(2)
    assert room.told


def test_the_profiles_camera_comes_first_and_another_stands_in_while_a_video_call_has_it():
    room = Room("b", a="face", b="face")
    assert room.after(0.5) == room.after(BROKEN_S - 1, b=CameraState.BUSY) == "b"
    assert room.after(3600) == "a" and room.told == {"b"} and room.search.withheld.name == "b"
    room.search.take_back()
    assert room.after(1, b="face") == "b" and not room.search.withheld


def test_a_carer_at_another_camera_does_not_keep_it_from_the_user():
    room = Room("bed", laptop="face", bed="nobody")
    assert room.after(10) == "laptop"
    assert room.after(AWAY_S + 10, laptop="nobody", bed="face") == "bed"


def test_an_unplugged_camera_is_awaited_then_replaced_and_taken_back_when_it_returns():
    room = Room("bed", laptop="face", bed="face")
    room.after(5)
    assert room.after(BROKEN_S - 1, bed=None) == "bed" and room.told == {"bed"}
    assert room.after(5) == "laptop"
    assert room.after(1, bed="face") == "bed"
