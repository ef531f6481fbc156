"""Drawn users go through the wizard on simulated time, with the real tracker."""

import pytest

from gazectl.actions.config.abilities import Abilities
from gazectl.actions.config.context import Context
from gazectl.actions.config.settings import Settings
from gazectl.actions.messages.action import Choose, Report
from gazectl.actions.messages.output import Sound
from gazectl.calibration.wizard.page import Calibrated, StartAtLogin
from gazectl.calibration.wizard.question import TIMEOUT_S
from gazectl.common.geometry import Rect
from gazectl.common.i18n import _, use_language
from gazectl.common.screens import Screen, Screens
from gazectl.demo.pose import DARK_SKIN, Looks
from gazectl.simulation.body import Body
from gazectl.simulation.habits import Habits
from gazectl.simulation.learner import Learner
from gazectl.simulation.script import come_back, knock_by_blinks, knock_by_looks, leave, look, shut, wait
from tests.calibration.run import PRAISE, Run, reopened
from tests.rigs.profile import calibrate_drawn


def halfway(page):
    return page.stage == "Gaze" and page.dot and page.dot[1] > 500


USERS = {
    "one eye": (Looks(patch="left"), Habits(), lambda a: a.eyes == ("right",) and a.can_hold_blink and not a.winks),
    "no head movement": (
        Looks(),
        Habits(moves_head=False, winks=("left",)),
        lambda a: Context(abilities=a, has_gaze=True).pointing == "gaze" and a.winks == ("left",),
    ),
    "slow, incomplete blinks": (
        Looks(),
        Habits(blink_s=0.65, deepest=0.25, reaction_s=0.6),
        lambda a: a.can_hold_blink and a.hold_s > 0.95 and a.reaction_s > 0.55,
    ),
    "no held blink": (Looks(), Habits(longest_hold_s=0.2), lambda a: not a.can_hold_blink and not a.winks),
    "dark skin, dim light": (Looks(skin=DARK_SKIN, light=0.35, noise=3), Habits(), lambda a: a.can_hold_blink),
    "lying at 90 degrees": (
        Looks(rotation_deg=90),
        Habits(expressions=("mouth_open", "brows_raised")),
        lambda a: Context(abilities=a, has_gaze=True).pointing == "hybrid" and len(a.winks) == 2 and a.brows_reach,
    ),
}


@pytest.mark.parametrize("who", USERS)
def test_it_finds_a_way_that_works_for(who, tmp_path):
    looks, habits, suits = USERS[who]
    prefers_dwell = who == "no head movement"
    run = Run(Body(looks, habits), {"blink_or_dwell": 0.85} if prefers_dwell else {"click_by_mouth_open": 0.15}).until()
    by_mouth = [Choose("bindings.mouth_open", "left_click")] * bool(habits.expressions)
    assert run.of(Choose) == by_mouth + [Choose("dwell_stays_armed", True)] * prefers_dwell
    assert ("You clicked it by resting your gaze" in run.titles) == run.profile.abilities.can_hold_blink
    assert suits(run.profile.abilities), run.profile.abilities
    assert run.profile.abilities.gaze_error < 0.035
    assert run.praise == PRAISE, run.titles
    assert sum(page.ask.name == "look_down" for page in run.pages) / run.fps < 6, "one look below the screen is enough"
    assert run.t < 260
    assert reopened(run.profile, tmp_path).abilities == run.profile.abilities


@pytest.mark.parametrize(("instead", "camera"), [(leave(), True), (look(0.5, 0.5), True), (wait(1), False)])
def test_someone_who_leaves_or_stops_halfway_gets_the_desktop_back(instead, camera):
    run = Run().until(halfway)
    left_t = run.t
    run.user.react(instead)
    run.until(attentive=False, camera=camera)
    assert run.t - left_t < 30
    assert not run.of(Calibrated)
    assert "ask again in a minute" in run.pages[-1].text


def test_a_face_that_does_not_follow_the_dot_is_not_calibrated():
    run = Run().until(attentive=False)
    assert {page.stage for page in run.pages} == {"Position"}
    assert run.of(Report)[0].details == {"outcome": "abandoned", "reason": "Nobody followed the dot."}


def test_it_waits_for_a_rest_and_repeats_only_a_dot_that_was_not_looked_at():
    run = Run().until(halfway)
    resting_on = run.wizard.page.dot
    run.user.react(shut(25))
    run.until(lambda page: page.title == _("Have a rest"), attentive=False).until(
        lambda page: page.dot, attentive=False
    )
    assert run.wizard.page.dot == resting_on
    run.learner = Learner(run.user)

    run.until(lambda page: page.dot and page.dot[0] > 1000)
    missed = run.wizard.page.dot
    run.user.react(look(missed[0] / 1920, 0.95))
    run.until(lambda page: page.dot != missed, attentive=False).until(lambda page: "once more" in page.text)
    run.pages.clear()
    run.until(lambda page: page.ask.name == "sway")
    assert {page.dot for page in run.pages} == {None, missed}


def test_a_worse_calibration_leaves_the_old_profile_in_use():
    run = Run(Body(habits=Habits(gaze_error=0.08)), options={"current": calibrate_drawn()})
    run.until(lambda page: page.stage == "Abilities")
    run.user.habits = Habits()
    run.until(lambda page: page.misses)
    assert "old profile is more accurate" in run.wizard.page.text
    assert not run.of(Calibrated)


def test_in_german_scrolling_only_skips_the_gaze_and_the_end_offers_autostart(tmp_path):
    use_language("de")
    answers = {"purpose": 0.15, "no_pointer": 0.85, "autostart": 0.15}
    run = Run(answers=answers, options={"offer_autostart": True}).until()
    assert not reopened(run.profile, tmp_path).eye_model.has_gaze
    assert run.of(Choose) == [Choose("want", "scrolling")]
    assert run.praise == [PRAISE[1], *PRAISE[3:]], run.titles
    assert run.of(StartAtLogin) and run.titles[-1] == "Alles fertig"


def test_auto_off_only_keeps_a_gaze_calibration_and_starts_nothing_unasked():
    untried = {"gaze_error": 0.021, "far_looks": (-0.6, 0.7), "unsure_looks": ("up",), "mouth_reach": 0.4}
    current = calibrate_drawn(abilities=Abilities(**untried, winks=("left",)))
    run = Run(answers={"purpose": 0.85, "no_pointer": 0.15}, options={"current": current, "offer_autostart": True})
    run.until()
    assert {page.stage for page in run.pages} == {"Position", "Eyes", "Abilities"}
    assert (run.profile.eye_model, run.profile.abilities.winks) == (current.eye_model, ("left",))
    assert {name: getattr(run.profile.abilities, name) for name in untried} == untried
    assert run.of(Choose) == [Choose("want", "auto_off")]
    assert not run.of(StartAtLogin)


@pytest.mark.parametrize(("reaction_s", "least_s"), [(0.3, 7), (0.9, 12)])
def test_reading_an_answer_does_not_choose_it(reaction_s, least_s):
    run = Run(Body(habits=Habits(reaction_s=reaction_s)), {"purpose": 0.85}).until(lambda page: page.answers)
    shown_t = run.t
    assert run.until(lambda page: page.ask.name == "no_pointer").t - shown_t > least_s


@pytest.mark.parametrize("reaction_s", [0.1, 0.6])
def test_eyes_that_stay_on_the_question_have_not_answered_it(reaction_s):
    run = Run(Body(habits=Habits(reaction_s=reaction_s)), {"purpose": 0.85, "no_pointer": 0.5}, fps=15)
    run.until(lambda page: page.ask.name == "no_pointer")
    shown_t, clicks = run.t, run.actions.count(Sound("click"))
    assert run.until(lambda page: page.ask.name != "no_pointer").t - shown_t > TIMEOUT_S
    assert run.actions.count(Sound("click")) == clicks


def test_a_lingering_look_does_not_give_up_the_pointer():
    run = Run(answers={"purpose": 0.85, "no_pointer": 0.85}).until(lambda page: page.stage != "Position")
    assert "You will have no pointer. Is that right?" in run.titles
    assert "Gaze" in run.wizard.page.stages


def test_each_monitor_is_calibrated_unless_the_eyes_cannot_be_seen_there():
    main, beside, behind = (Screen(Rect(x, 0, 1920, 1080), name=str(x)) for x in (0, 1920, -1920))
    run = Run(screens=Screens((main, beside, behind))).until(lambda page: page.screen == behind)
    run.user.react(leave())
    run.until(lambda page: page.screen == main, attentive=False)
    run.user.do(come_back())
    run.until(lambda page: not run.user.busy, attentive=False)
    run.until(lambda page: page.misses)
    thirds = {int(3 * sample.target[0]) for sample in run.profile.eye_model.samples if sample.target}
    assert thirds == {1, 2}


@pytest.mark.parametrize("knock", [knock_by_blinks, knock_by_looks])
def test_three_knocks_call_for_attention_in_the_wizard(knock):
    run = Run()
    run.user.do(wait(2), *knock() * 3, wait(1))
    run.until(lambda page: not run.user.busy, attentive=False)
    assert Sound("attention") in run.actions
    assert run.wizard.page


def test_after_a_wizard_that_was_left_it_takes_the_knock():
    run = Run()
    run.user.do(wait(3), leave())
    assert run.until(attentive=False).mapper.state.gate.control == "paused"


def test_eyes_that_are_seen_only_in_flashes_end_it():
    run = Run()
    run.user.do(*[come_back(0.6), leave(0.8)] * 300)
    assert run.until(attentive=False).t < 140


def test_nothing_is_learned_from_an_eye_that_is_not_to_be_used():
    profile = Run(options={"settings": Settings(eye="left")}).until(lambda page: page.stage == "Practice").profile
    assert (profile.abilities.eyes, profile.abilities.winks, profile.abilities.can_hold_blink) == (("left",), (), True)
    assert profile.abilities.gaze_error < 0.05
    assert not any(sample.face.right for sample in profile.eye_model.samples)
