from dataclasses import replace

import pytest

from gazectl.actions.config.abilities import Abilities
from gazectl.actions.config.objections import objections
from gazectl.actions.config.settings import Settings
from gazectl.actions.messages.action import OpenWizard, Report
from gazectl.actions.messages.output import Click, Keys, Media, RunProgram, Scroll, Shortcut
from gazectl.simulation.habits import STARING
from gazectl.simulation.pilot import DWELL_ONLY, Pilot
from gazectl.simulation.script import look, shut, wait, widen, wink

SWITCH = Keys(("f13",))
GESTURES = {
    "held_blink": [shut(0.9)],
    "left_wink": [wink("left", 0.6)],
    "right_wink": [wink("right", 0.6)],
    "wide_eyes": [widen(1.0)],
    "look_left": [look(-0.25, 0.5, 3)],
    "look_right": [look(1.25, 0.5, 3)],
    "look_up": [look(0.5, -0.25, 3)],
    "look_down": [look(0.5, 1.25, 3)],
    "short_short_long": [shut(0.15), wait(0.4), shut(0.15), wait(0.4), shut(0.9)],
}


def performed(steps, **settings):
    pilot = Pilot(habits=STARING, **settings)
    return pilot.do(look(0.5, 0.5, 2), *steps, look(0.5, 0.5, 1))


@pytest.mark.parametrize("name", GESTURES)
def test_each_gesture_fires_its_own_binding_once(name):
    bindings = {trigger: RunProgram((trigger,)) for trigger in GESTURES}
    assert performed(GESTURES[name], bindings=bindings).of(RunProgram) == [RunProgram((name,))]


def test_a_pattern_may_begin_with_a_long_blink_where_that_is_free():
    bindings = {"held_blink": "nothing", "long_long": SWITCH}
    assert performed([shut(0.9), wait(0.6), shut(0.9)], bindings=bindings).of(Keys) == [SWITCH]
    assert performed([shut(0.9), wait(3), shut(0.9)], bindings=bindings).of(Keys) == []


def test_winks_are_reported_even_when_unbound():
    reports = performed([wink("left", 0.5), wait(0.5), wink("right", 0.5)]).of(Report)
    assert [(report.event, report.details["eye"]) for report in reports] == [("wink", "left"), ("wink", "right")]


def test_eyes_that_open_one_after_the_other_have_not_winked():
    assert performed([shut(0.45), wink("left", 0.6)]).events("wink") == []


@pytest.mark.parametrize("place", [(0.0, 0.5), (-1.5, 0.5)], ids=["the edge itself", "across the room"])
def test_these_looks_are_not_past_the_edge(place):
    assert not performed([look(*place, 3)], bindings={"look_left": SWITCH}).of(Keys)


@pytest.mark.parametrize(("fps", "error"), [(15, 0.03), (30, 0.03), (15, 0.2), (30, 0.2)])
@pytest.mark.parametrize("before_s", [0.2, 0.35, 0.5])
def test_a_natural_blink_neither_shortens_nor_stretches_a_look_past_the_edge(before_s, fps, error):
    def fires(*steps):
        settings = {"pointing": "gaze", "bindings": {"look_left": SWITCH}}
        return performed(steps, abilities=Abilities(gaze_error=error), fps=fps, **settings).of(Keys)

    assert fires(look(-0.4, 0.5, before_s), shut(0.12), wait(0.95 - before_s))
    assert not fires(look(-0.4, 0.5, before_s + 0.1), replace(shut(0.2), gaze=(0.5, 0.5)))


@pytest.mark.parametrize(
    ("command", "action"),
    [
        ("left_click", Click()),
        ("right_click", Click("right")),
        ("middle_click", Click("middle")),
        ("double_click", Click(count=2)),
        *((name, Shortcut(name)) for name in ("copy", "paste", "undo", "back", "zoom_in", "zoom_out")),
        ("enter", Keys(("enter",))),
        ("esc", Keys(("esc",))),
        ("mute", Media("mute")),
        ("arrow_up", Keys(("up",))),
        ("calibrate", OpenWizard()),
    ],
)
def test_any_action_can_be_bound(command, action):
    assert performed([wink("left")], bindings={"left_wink": command}, confirm=False, has_gaze=False).of(
        type(action)
    ) == [action]


def test_a_bound_scroll_turns_one_notch_where_nothing_shows_how_far_that_goes():
    pilot = performed([wink("left")], bindings={"left_wink": "scroll_down"}, confirm=False, has_gaze=False)
    assert sum(each.dy for each in pilot.of(Scroll)) == pytest.approx(1)


def test_without_confirming_a_dwell_waits_to_be_armed_and_then_acts_once():
    pilot = Pilot(DWELL_ONLY, confirm=False).do(look(0.3, 0.3, 5), look(0.7, 0.7, 5))
    assert not pilot.shown.zoom
    assert pilot.pick("left_click").select((400, 700))
    pilot.do(look(0.7, 0.2, 8))
    assert len(pilot.clicks) == 1


def test_dwell_must_leave_before_it_acts_again():
    pilot = Pilot(DWELL_ONLY)
    pilot.mapper.set_mode("type")
    assert pilot.do(look(0.1, 0.1, 0.5)).select((960, 540), 200)
    assert len(pilot.do(look(0.8, 0.5, 0.4), look(0.5, 0.5, 6)).clicks) == 2
    assert len(pilot.do(look(0.8, 0.5, 0.4), look(0.5, 0.5, 2)).clicks) == 3


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        (Settings(bindings={"short_short": "esc"}), "short_short happens in natural blinking"),
        (Settings(bindings={"long_short": "esc"}), "long_short begins with held_blink"),
        (Settings(bindings={"short_long": "esc"}), "short_long is held_blink after a natural blink"),
        (Settings(bindings={"held_blink": "nothing"}), "no way to click"),
        (Settings(knock=()), "no way to resume"),
        (Settings(knock=("blinks",), bindings={"look_left": "nothing"}), "no way to open the palette"),
    ],
)
def test_unsafe_bindings_are_refused_by_name(settings, words):
    assert words in next(objections(settings, Abilities()))


def test_the_knock_must_suit_the_person():
    assert not list(objections(Settings(knock=("blinks",)), Abilities()))
    assert "no way to resume" in next(objections(Settings(knock=("blinks",)), DWELL_ONLY))
