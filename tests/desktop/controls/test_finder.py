"""What is made of a tree's answers, and of its silence."""

import contextlib
import logging
import math
import queue
import threading
from dataclasses import replace

from hypothesis import given, settings
from hypothesis import strategies as st

from gazectl.actions.messages.queries import CheckControl, FindControls, FindFocus, FocusFound
from gazectl.common.geometry import Rect
from gazectl.common.screens import Screen, Screens
from gazectl.desktop.asker import Asker
from gazectl.desktop.controls.finder import ControlFinder
from gazectl.desktop.controls.tree import Surface, TreeControl
from tests.rigs.session import PATIENCE_S, wait_for

SCREENS = Screens((Screen(Rect(0, 0, 100, 100)), Screen(Rect(-100, 20, 100, 100), 2)))
WINDOW = Surface(1, Rect(-100, 0, 200, 120), pid=-1)
EVERYWHERE = FindControls(Rect(-100, 0, 200, 120))
rects = st.builds(Rect, st.integers(-120, 100), st.integers(-20, 120), st.integers(1, 80), st.integers(1, 80))


class StandInTree:
    def __init__(self, places=(), covers=()):
        self.surfaces = [*(Surface(2, cover, -2, is_trusted=False) for cover in covers), WINDOW]
        self.found = [TreeControl(str(number), place, WINDOW) for number, place in enumerate(places)]
        self.asked, self.meanwhile = 0, lambda: None

    def wake(self):
        pass

    def stack(self):
        return self.surfaces

    def picture(self, surface, rect):
        return None

    def program(self, pid):
        return ""

    def candidates(self, surfaces, area, deadline):
        self.asked += 1
        self.meanwhile()
        return self.found

    def is_unchanged(self, key, deadline):
        self.meanwhile()
        return True

    def read(self, deadline):
        raise ValueError("Dear diary")


def controls(finder):
    return [*finder.find(EVERYWHERE, SCREENS, math.inf)][-1].controls


@settings(derandomize=True, deadline=None)
@given(st.lists(rects, max_size=8), st.lists(rects, max_size=3))
def test_each_point_is_on_its_own_control_on_a_monitor_and_under_no_window(places, covers):
    found = controls(ControlFinder(StandInTree(places, covers), None))
    for control in found:
        assert control.rect.contains(control.point) and any(place.contains(control.point) for place in places)
        assert any(screen.rect.contains(control.point) for screen in SCREENS.all)
        assert not any(cover.contains(control.point) for cover in covers)
    assert len({control.rect for control in found}) == len(found)


def test_nested_controls_count_once_but_a_small_one_within_a_large_one_is_its_own():
    link, button, tab, cross = Rect(0, 0, 42, 22), Rect(1, 1, 40, 20), Rect(0, 50, 90, 20), Rect(40, 55, 10, 10)
    found = controls(ControlFinder(StandInTree([link, button, button, tab, cross]), None))
    assert {control.rect for control in found} == {button, cross, Rect(0, 50, 40, 20)}


def test_a_program_that_is_late_twice_is_skipped():
    def hang():
        raise TimeoutError

    tree = StandInTree([Rect(0, 0, 9, 9)])
    tree.meanwhile, finder = hang, ControlFinder(tree, None)
    assert [controls(finder) for _ in range(5)] == [()] * 5 and tree.asked == 2


def test_a_hung_page_gets_no_click_on_what_may_have_been_covered():
    def hang():
        raise TimeoutError

    tree = StandInTree([Rect(0, 0, 9, 9), Rect(20, 0, 9, 9)])
    tree.found[0], tree.hits = replace(tree.found[0], may_be_covered=True), lambda *_: True
    finder, verdicts = ControlFinder(tree, None), {}
    found, tree.meanwhile = controls(finder), hang
    for control in found:
        with contextlib.suppress(TimeoutError):
            for answer in finder.check(CheckControl(control), math.inf):
                verdicts[control.rect.x] = answer.is_there
    assert verdicts == {0: False, 20: True}


def test_a_search_that_a_newer_one_has_overtaken_is_not_made():
    tree, answers, go = StandInTree([Rect(0, 0, 9, 9)]), queue.Queue(), threading.Event()
    tree.meanwhile, asker = go.wait, Asker(lambda: tree, None, None)
    asker.ask(EVERYWHERE, SCREENS, answers.put)
    wait_for(lambda: tree.asked)
    for _ in range(3):
        asker.ask(EVERYWHERE, SCREENS, answers.put)
    go.set()
    assert [len(answers.get(timeout=PATIENCE_S).controls) for _ in range(4)] == [1, 0, 0, 1]
    asker.close()


def test_a_hung_search_is_answered_once_and_holds_up_no_click(caplog):
    caplog.set_level(logging.DEBUG)
    tree, answers, go = StandInTree([Rect(0, 0, 9, 9)]), queue.Queue(), threading.Event()
    [control] = controls(ControlFinder(tree, None))
    tree.meanwhile, asker = go.wait, Asker(lambda: tree, None, None, lambda: tree)

    def answer_to(query):
        asker.ask(query, SCREENS, answers.put)
        return answers.get(timeout=PATIENCE_S)

    assert answer_to(EVERYWHERE).controls == ()
    tree.is_unchanged = lambda key, deadline: True
    wait_for(lambda: answer_to(CheckControl(control)).is_there)
    go.set()
    wait_for(lambda: answer_to(EVERYWHERE).controls == (control,))
    wait_for(lambda: answer_to(FindFocus()) == FocusFound(None) and "ValueError" in caplog.text)
    asker.close()
    assert answers.empty() and "diary" not in caplog.text
