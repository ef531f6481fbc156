import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from gazectl.actions.output import Click, Keys, Move, Press, Release, Scroll
from gazectl.common.geometry import Rect
from gazectl.common.screens import Screen, Screens
from gazectl.desktop.capture import capture
from gazectl.desktop.errors import DesktopError
from gazectl.desktop.injector import InputInjector
from gazectl.desktop.real_mouse import RealMouse


class Route:
    """Records calls, and refuses those listed in `refused`."""

    sees_mouse = True

    def __init__(self, steps_per_notch=1):
        self.steps_per_notch = steps_per_notch
        self.calls, self.refused = [], []

    def position(self):
        return None

    def __getattr__(self, method):
        def record(*arguments):
            call = (method, *arguments[:2])
            if call in self.refused:
                raise DesktopError("refused")
            self.calls.append(call)

        return record


def perform(hands, *actions):
    for action in actions:
        hands.perform(action, Screens())


@given(st.lists(st.floats(0, 3), max_size=50), st.sampled_from([1, 6, 8]))
def test_fractions_of_a_notch_add_up(notches, steps_per_notch):
    route = Route(steps_per_notch)
    perform(InputInjector(route, {}), *(Scroll(-amount, amount) for amount in notches))
    right, down = np.sum([(0, 0)] + [call[1:] for call in route.calls], axis=0)
    assert -1e-6 <= sum(notches) * steps_per_notch - down < 1 and right == -down


def test_turning_back_owes_nothing_to_the_other_direction():
    route = Route()
    perform(InputInjector(route, {}), Scroll(0, 0.9), Scroll(0, -1))
    assert route.calls == [("scroll", 0, -1)]


def test_no_click_follows_a_move_that_was_refused():
    route = Route()
    hands = InputInjector(route, {})
    route.refused.append(("move", 5, 5))
    for action in (Move(5, 5), Click(), Press()):
        with pytest.raises(DesktopError):
            perform(hands, action)
    route.refused.clear()
    perform(hands, Click())
    assert route.calls == [("move", 5, 5), ("click", "left", 1)]


def test_a_chord_that_fails_halfway_leaves_no_key_down():
    route = Route()
    route.refused.append(("key", "x", True))
    with pytest.raises(DesktopError):
        perform(InputInjector(route, {}), Keys(("ctrl", "shift", "x")))
    assert [call[1:] for call in route.calls] == [("ctrl", True), ("shift", True), ("shift", False), ("ctrl", False)]


def test_only_what_is_held_is_released():
    route = Route()
    hands = InputInjector(route, {})
    perform(hands, Release("right"), Press())
    hands.release_all()
    perform(hands, Release())
    assert route.calls == [("button", "left", True), ("button", "left", False)]


def test_a_bumped_desk_is_no_mouse_but_a_slow_creep_is():
    mouse = RealMouse()
    assert [mouse.moved_to((x, 0)) for x in (100, 102, 100, 101, 102, 103, 104)] == [False] * 6 + [True]


def test_moves_that_arrive_late_are_no_mouse():
    mouse = RealMouse()
    mouse.moved_to((0, 0))
    for x in (100, 200, 300):
        mouse.sent((x, 0))
    assert not any(mouse.moved_to((x, 0)) for x in (0, 100, 200, 300))
    assert mouse.moved_to((100, 0))


def test_a_capture_spans_monitors_left_of_the_origin_and_of_mixed_density():
    plain, retina = Screen(Rect(-4, -2, 4, 4)), Screen(Rect(0, 0, 4, 4))
    shots = {plain: np.full((4, 4, 3), 10, np.uint8), retina: np.full((8, 8, 3), 20, np.uint8)}
    shots[plain][1, 3] = 11
    picture = capture(Rect(-1, -1, 2, 2), Screens((retina, plain)), shots.get)
    assert picture[..., 0].tolist() == [[11, 11, 0, 0], [11, 11, 0, 0], [10, 10, 20, 20], [10, 10, 20, 20]]
