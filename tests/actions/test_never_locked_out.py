"""Whatever has happened, the user gets control back by eye."""

import math
import random
from dataclasses import replace
from unittest.mock import Mock

import numpy as np
import pytest
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st

from benchmarks.recorded.errors import real_fields
from gazectl.actions.config.abilities import Abilities
from gazectl.actions.config.commands import COMMANDS
from gazectl.actions.config.settings import POINTINGS
from gazectl.actions.interaction import Interaction
from gazectl.actions.messages.action import OpenWizard
from gazectl.actions.messages.events import MouseMoved, SwitchPressed
from gazectl.actions.messages.output import InputAction, Press, Release
from gazectl.actions.safety.gate import LONGEST_COVER_S
from gazectl.calibration.profiles.hardware import Hardware
from gazectl.calibration.wizard.interaction import Calibration
from gazectl.calibration.wizard.wizard import Wizard
from gazectl.common.geometry import Rect
from gazectl.common.screens import Screens
from gazectl.simulation import script
from gazectl.simulation.desktop import CONTROLS, LINKS
from gazectl.simulation.habits import SCANNERS
from gazectl.simulation.pilot import Pilot, scanner_of
from gazectl.simulation.script import come_back, look, shut, wait, wake
from gazectl.simulation.webcam import Webcam
from gazectl.vision.face import Eye, Face, HeadPose


def opened_by(command):
    return lambda pilot: pilot.open(command)


def aimed(can_capture):
    def aim(pilot):
        pilot.mapper.configure(replace(pilot.mapper.context, can_capture=can_capture))
        pilot.do(look(0.3, 0.3, 1.5), shut(0.9), wait(0.3))

    return aim


def keyboard_offer(pilot):
    pilot.mapper.configure(replace(pilot.mapper.context, answers_queries=True))
    pilot.desktop.field.kind = "text"
    pilot.do(wait(1)).select((700, 400), size=200)
    pilot.do(wait(0.5))


def wizard(pilot):
    """It is given the true face instead of tracking one, for speed."""
    run = Wizard(Hardware("Drawn user", Screens()))
    run._sitting.tracker = Mock(track=lambda image, t: pilot.body.face(pilot.t), too_dark=False, passed_over=False)
    run._sitting.labeller = Mock(label=lambda image, target: None)
    pilot.calibration = Calibration(run, on_result=None)
    pilot.take(pilot.mapper.push(pilot.calibration))


OWN = ("ask_trial", "offer_touch_up", "prove_awake")
ALIKE = {name for name, kind in COMMANDS.items() if kind.action} - {
    "back",
    "enter",
    "mute",
    "close_window",
    "scroll_down",
}
"""Commands that are one action, of a kind that another stands for."""
OPENINGS = {
    **{name: opened_by(name) for name in (*COMMANDS, *OWN) if name not in ALIKE},
    "zoom": aimed(True),
    "nudge": aimed(False),
    "click": lambda pilot: pilot.do(wait(1)).select((700, 400), size=200),
    "keyboard_offer": keyboard_offer,
    "fitting": lambda pilot: pilot.open("keyboard").wait(1).pick("more", "other", "fit"),
    "listening": lambda pilot: pilot.open("talk").try_to_pick("rest"),
    "page_turn": lambda pilot: pilot.do(look(0.5, 1.4, 0.8)),
    "wizard": wizard,
}
"""Every other command is here by itself. The dispatcher's own are listed in `OWN`."""
GREY = np.full((48, 64, 3), 128, np.uint8)

seconds = st.sampled_from([0.1, 0.4, 0.9, 1.3, 2.0, 4.0, 25.0])
fraction = st.floats(-0.5, 1.5)
steps = st.one_of(
    st.builds(look, fraction, fraction, st.sampled_from([0.2, 0.6, 1.5, 3.0])),
    *(st.builds(word, seconds) for word in (shut, wait, script.leave, script.cover_eyes, script.widen, script.doze)),
    st.builds(script.wink, st.sampled_from(["left", "right"]), seconds),
    st.builds(script.turn, st.floats(-40, 40), st.floats(-20, 20)),
    st.sampled_from([come_back(1), wake(), shut(45)]),
)
happenings = st.one_of(
    st.tuples(st.just("act"), st.lists(steps, max_size=4)),
    st.tuples(st.just("act"), st.sampled_from([script.knock_by_blinks(), script.knock_by_looks()])),
    st.tuples(st.just("open"), st.sampled_from(list(OPENINGS))),
    st.tuples(st.just("drag"), st.none()),
    st.tuples(st.just("garbage"), st.integers(0, 1000)),
    st.tuples(st.just("fault"), st.tuples(st.sampled_from(["too_dark", "no_camera"]), seconds)),
    st.tuples(st.just("clock"), st.sampled_from([-1e4, -0.5, 1.5, 30.0, 1e6])),
    st.tuples(st.just("tell"), st.sampled_from(["pause", "resume", "touch_up", "release"])),
    st.tuples(st.just("mode"), st.sampled_from(["point", "read", "type", "watch"])),
    st.tuples(st.just("mouse"), st.none()),
    st.tuples(st.just("press"), st.integers(1, 6)),
    st.tuples(st.just("change"), st.sampled_from([{"hold_s": 3.0}, {"dwell_s": 5.0}, {"want": "auto_off"}])),
)


class Watched(Pilot):
    """Checks the rules after every frame."""

    down = was_paused = False
    calibration = None
    met = frozenset()

    def record(self, actions):
        super().record(actions)
        stack = self.mapper.stack
        self.met |= set(map(type, (stack.top, stack._aside, *stack._items)))
        if self.calibration in self.mapper.stack:
            self.calibration.see(GREY, self.t)
        self.down = bool(self.presses) and isinstance(self.presses[-1][0], Press)
        shown = self.shown
        if self.was_paused or shown.control != "active":
            assert not [a for a in actions if isinstance(a, InputAction) and not isinstance(a, Release)]
        assert not (self.down and (shown.control != "active" or (shown.sight != "face" and not shown.by_switch)))
        assert self.pointer is None or self.mapper.context.screens.bounds.contains(self.pointer)
        self.was_paused = shown.control == "paused"

    def press(self, steps=False):
        self.was_paused = False
        return super().press(steps)


def garbage(chance):
    def number():
        return chance.choice([chance.uniform(-3, 3), chance.random(), 1.0, 0.0, math.nan, math.inf, 1e6])

    def eye():
        return chance.choice([None, *[Eye(None, None, number())] * 3])

    return Face(eye(), eye(), (number(), number()), (number(), number()), HeadPose(number(), number(), number()))


def undergo(pilot, kind, detail):
    mapper = pilot.mapper
    match kind:
        case "act":
            pilot.do(*detail)
        case "open":
            OPENINGS[detail](pilot)
        case "drag":
            pilot.take(mapper.set_mode("type"))
            pilot.do(
                look(0.2, 0.2, 1.5), script.wink("left", 0.5), look(0.8, 0.8, 0.8), script.wink("left", 0.5), wait(0.3)
            )
        case "garbage":
            chance = random.Random(detail)
            pilot.do(wait(3), see=lambda t: garbage(chance))
        case "fault":
            pilot.do(wait(detail[1]), see=lambda t: None, **{detail[0]: True})
        case "clock":
            pilot.clock_s += detail
        case "tell":
            pilot.take(getattr(mapper, detail)())
        case "mode":
            pilot.take(mapper.set_mode(detail))
        case "mouse":
            pilot.take(mapper.handle(MouseMoved((10, 10))))
        case "press":
            for _ in range(detail):
                pilot.was_paused = False
                pilot.take(mapper.handle(SwitchPressed()))
                pilot.do(wait(0.3))
        case "change":
            pilot.take(mapper.configure(replace(mapper.context, settings=replace(mapper.context.settings, **detail))))


@settings(max_examples=60, phases=[Phase.generate])
@given(
    st.lists(happenings, max_size=10),
    st.booleans(),
    st.sampled_from([way for way in POINTINGS if way != "scan"]),
    st.booleans(),
)
def test_control_can_always_be_regained(history, can_blink, pointing, can_capture):
    abilities = Abilities(can_hold_blink=can_blink, gaze_error=0.03, head_range_deg=(10, 8))
    pilot = Watched(abilities, fps=10, pointing=pointing, can_capture=can_capture, bindings={"left_wink": "drag"})
    for happening in history:
        undergo(pilot, *happening)

    regain_control(pilot)


@settings(max_examples=38, phases=[Phase.generate], suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(history=st.lists(happenings, max_size=8), can_blink=st.booleans(), sitting=st.integers(0, 18))
def test_with_a_real_sittings_errors_help_can_be_called_and_control_regained(data, history, can_blink, sitting):
    pilot = Watched(Abilities(can_hold_blink=can_blink), fps=10, bindings={"left_wink": "drag"})
    pilot.webcam = Webcam(None, real_fields(data)[sitting], sitting)
    for happening in history:
        undergo(pilot, *happening)

    pilot.do(come_back(), wake(), script.turn(), look(0.3, 0.3, 1))

    def call():
        hold_s = pilot.context.settings.hold_s or pilot.abilities.hold_s
        return [shut(hold_s + 0.25), wait(1)] * 6 if can_blink else script.knock_by_looks() * 3

    # A natural blink can hide one look, and a setting's trial can end in mid-call.
    assert any(pilot.do(*call()).shown.calling for _ in range(2))
    regain_control(pilot)


def end_any_call(pilot):
    for _ in range(4):
        for name in ("end", "end_now", "more", "close"):
            if name != "more" or "rest" in pilot.tiles:  # Talk closes from its second page.
                pilot.try_to_pick(name)


def regain_control(pilot):
    pilot.do(come_back(), wake(), script.turn(), look(0.5, 0.5, 9))
    assert not pilot.down
    end_any_call(pilot)
    pilot.do(look(0.5, 0.5, 3))  # The eyes take over from a switch that stood in for them.
    assert pilot.until(lambda: not pilot.mapper.on_trial and not pilot.mapper.stack.top.covers, LONGEST_COVER_S + 5)
    for _ in range(3):  # A natural blink can hide one look of a knock from a slow camera.
        if pilot.shown.control == "paused" or pilot.shown.alertness == "drowsy":
            pilot.knock().follow_dots().do(wait(8))
    if pilot.context.settings.want == "auto_off":  # It was kept by choice, and the way back leads through the wizard.
        assert any(pilot.knock().follow_dots().do(wait(8)).of(OpenWizard) for _ in range(3))
        return
    for _ in range(3):  # Type mode has no zoom, so a rough gaze goes back to Point first, and may miss that tile.
        if pilot.webcam and pilot.shown.mode == "type":
            pilot.pick("point")
    pilot.clicks.clear()
    assert pilot.pick("left_click").click(Rect.around((700, 400), 200, 200))


@pytest.mark.parametrize("kind", SCANNERS)
@settings(max_examples=10, phases=[Phase.generate])
@given(history=st.lists(happenings.filter(lambda each: each != ("open", "click")), max_size=8))
def test_control_can_always_be_regained_by_scanning(kind, history):
    pilot = scanner_of(kind, Watched, fps=10).among(CONTROLS)
    for happening in history:
        undergo(pilot, *happening)

    pilot.do(come_back(), wake(), script.turn(), look(0.5, 0.5, 9))
    assert not pilot.down
    assert pilot.until(lambda: not pilot.mapper.on_trial, 60)
    pilot.actions.clear()
    assert any(pilot.knock(3).mapper.is_calling for _ in range(2))  # A natural blink can hide one look.
    pilot.close_pad()
    assert pilot.until(lambda: not len(pilot.mapper.stack), LONGEST_COVER_S + 5)
    pilot.resume().do(wait(8))
    assert pilot.click(LINKS[0])


def kinds_of(kind):
    below = [each for each in kind.__subclasses__() if each.__module__.startswith("gazectl.")]
    return set().union(*map(kinds_of, below)) if below else {kind}


def test_every_kind_of_interaction_is_among_the_openings():
    met = set()
    for opening in OPENINGS.values():
        pilot = Watched(fps=10).do(wait(1))
        opening(pilot)
        met |= pilot.do(wait(0.5)).met
    scanner = scanner_of("blink", Watched, fps=10).among(CONTROLS)
    scanner.click(Rect(1500, 900, 60, 60))
    scanner.scan_a_page_down()
    met |= scanner.from_menu("pause", lambda: scanner.shown.control == "paused").resume().met
    assert kinds_of(Interaction) - met == set()


@pytest.mark.parametrize("opening", OPENINGS)
def test_from_each_opening_help_can_be_called_and_control_regained(opening):
    blinker = Watched(fps=8).do(wait(1))
    OPENINGS[opening](blinker)
    assert blinker.do(wait(1), *[shut(0.95), wait(1.5)] * 6).events("attention")

    pilot = Watched(fps=8).do(wait(1))
    OPENINGS[opening](pilot)
    assert pilot.do(wait(1), *script.knock_by_looks() * 3).events("attention")
    regain_control(pilot)
