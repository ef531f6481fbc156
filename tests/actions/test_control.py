from dataclasses import replace

import pytest

from gazectl.actions.config.abilities import Abilities
from gazectl.actions.interaction import Interaction
from gazectl.actions.mapper import Mapper
from gazectl.actions.messages.action import OpenWizard, Restore
from gazectl.actions.messages.events import MouseMoved, PictureShown, Suspended
from gazectl.actions.messages.output import Click, Keys, Move, Press, Release
from gazectl.actions.safety.gate import LONGEST_COVER_S
from gazectl.common.geometry import Rect
from gazectl.common.screens import Screen, Screens
from gazectl.simulation.habits import Habits
from gazectl.simulation.pilot import DWELL_ONLY, Pilot
from gazectl.simulation.script import come_back, knock_by_blinks, knock_by_looks, leave, look, shut, wait


def paused(*arguments, **options):
    pilot = Pilot(*arguments, **options).do(wait(1))
    pilot.take(pilot.mapper.pause())
    return pilot


def changed(pilot, **settings):
    setup = pilot.mapper.context
    pilot.take(pilot.mapper.configure(replace(setup, settings=replace(setup.settings, **settings))))
    return pilot


def test_a_rest_stops_control_until_the_eyes_have_been_open_a_second():
    pilot = Pilot().do(wait(1), shut(5), wait(0.8))
    assert pilot.shown.control == "resting"
    assert pilot.do(wait(0.5)).shown.control == "active"


@pytest.mark.parametrize("steps", [[shut(21)], [leave(15), come_back()]], ids=["shut", "gone"])
def test_after_a_long_rest_or_loss_it_takes_the_knock(steps):
    pilot = Pilot(fps=10).do(wait(1), *steps, wait(5))
    assert (pilot.shown.control, pilot.events("pause"), pilot.mapper.idle) == ("paused", ["pause"], True)


@pytest.mark.parametrize("fps", [7, 30])
@pytest.mark.parametrize("has_gaze", [True, False])
@pytest.mark.parametrize("knock", [knock_by_blinks, knock_by_looks])
def test_the_knock_and_the_dots_resume_without_a_click(knock, has_gaze, fps):
    pilot = paused(has_gaze=has_gaze, fps=fps).do(*knock())
    assert pilot.shown.control == "paused"
    pilot.follow_dots().do(wait(2))
    assert (pilot.shown.control, pilot.events("resume"), pilot.clicks) == ("active", ["resume"], [])


def test_a_good_gaze_knocks_when_the_pupils_zero_has_wandered():
    pilot = paused()

    def see(t):
        face = pilot.see(t)
        return replace(face, look=face.look and (0.75 * face.look[0] + 0.4, face.look[1]))

    assert pilot.do(wait(2), *knock_by_looks(), see=see).shown.dot


def test_a_slow_person_resumes():
    pilot = paused(Abilities(reaction_s=1.2), habits=Habits(reaction_s=1.2))
    assert pilot.knock().follow_dots().shown.control == "active"


def test_eyes_that_move_only_up_and_down_resume():
    pilot = paused().knock()
    while dot := pilot.shown.dot:
        pilot.do(look(0.5, dot.at[1] / 1080, 0.2))
    assert pilot.shown.control == "active"


def test_dots_that_cannot_be_followed_on_one_monitor_come_on_the_next():
    screens = Screens((Screen(Rect(0, 0, 1920, 1080)), Screen(Rect(1920, 0, 1920, 1080))))
    pilot = paused(screens=screens, has_gaze=False).knock()
    assert pilot.shown.dot.at[0] < 1920
    assert pilot.do(leave(6), come_back(3)).knock().shown.dot.at[0] > 1920
    assert pilot.follow_dots().shown.control == "active"


def test_a_knock_alone_does_not_resume():
    pilot = paused().knock()
    pilot.actions.clear()
    pilot.do(look(0.5, 0.5, 8), look(0.2, 0.2), shut(0.9), wait(1))
    assert (pilot.shown.control, pilot.shown.dot, pilot.of(Move, Click)) == ("paused", None, [])


@pytest.mark.parametrize(
    ("start", "knock"),
    [(paused, knock_by_blinks), (paused, knock_by_looks), (Pilot, knock_by_looks)],
)
def test_three_knocks_call_for_attention_even_with_sounds_off(start, knock):
    pilot = start(sounds=False).do(wait(1), *knock(), *knock())
    assert pilot.sounds() == []
    assert pilot.do(*knock()).shown.calling
    assert (pilot.do(wait(12)).sounds(), pilot.shown.calling, pilot.clicks) == (["attention"] * 7, True, [])


def test_the_attention_call_works_when_only_watching():
    pilot = Pilot()
    pilot.mapper = Mapper(pilot.mapper.context, watch_only=True)
    pilot.do(*knock_by_blinks() * 3)
    assert (pilot.events("attention"), pilot.of(Move, Click)) == (["attention"], [])


@pytest.mark.parametrize("how", ["pause", "release", "mouse", "lost"])
def test_a_held_button_is_let_go(how):
    pilot = Pilot(bindings={"held_blink": "drag"})
    pilot.mapper.set_mode("type")
    pilot.do(look(0.2, 0.2, 2), shut(0.9), look(0.8, 0.8, 1.5), shut(0.9))
    assert pilot.until(lambda: pilot.shown.button_held)
    if how == "lost":
        pilot.do(leave(0.7))
    else:
        pilot.take(pilot.mapper.handle(MouseMoved((5, 5))) if how == "mouse" else getattr(pilot.mapper, how)())
    assert (pilot.of(Release), pilot.shown.button_held) == ([Release()], False)


def test_a_risky_change_is_undone_and_a_harmless_one_stays():
    pilot = changed(Pilot(fps=10).do(wait(1)), hold_s=3.0, scroll_speed=2.0)
    assert pilot.shown.trial_s == 45
    (restore,) = pilot.do(wait(46)).of(Restore)
    assert (restore.settings.hold_s, restore.settings.scroll_speed) == (None, 2.0)
    assert pilot.mapper.context.settings == restore.settings


def test_a_risky_change_stays_once_the_user_has_worked_the_palette_with_it():
    pilot = changed(Pilot(DWELL_ONLY, fps=10).do(wait(1)), dwell_s=0.7).pick("keep")
    assert (pilot.do(wait(46)).of(Restore), pilot.mapper.context.settings.dwell_s) == ([], 0.7)


def test_a_trial_waits_for_an_absent_user():
    assert changed(Pilot(fps=2).do(leave(1)), hold_s=1.0).do(wait(60)).shown.trial_s == 45


def test_giving_up_the_pointer_can_be_confirmed_and_taken_back_by_eye():
    pilot = changed(Pilot().do(wait(1)), want="auto_off")
    assert pilot.pick("keep").shown.watch_only
    assert pilot.do(wait(8)).knock().follow_dots().of(OpenWizard) == [OpenWizard()]


@pytest.mark.parametrize(("gap_s", "control"), [(5, "active"), (60, "paused"), (1e6, "paused")])
@pytest.mark.parametrize("clock_runs", [True, False], ids=["stalled", "suspended"])
def test_after_a_long_gap_whoever_sits_there_must_knock(gap_s, control, clock_runs):
    pilot = Pilot(has_gaze=False, confirm=False).do(wait(2))
    if clock_runs:
        pilot.clock_s = gap_s
    else:
        pilot.mapper.handle(Suspended(gap_s))
    pilot.do(wait(3), shut(0.9), wait(1))
    assert (pilot.shown.control, len(pilot.clicks)) == (control, control == "active")


def test_nudging_goes_on_when_the_desktop_owns_that_it_cannot_capture():
    pilot = Pilot()
    pilot.mapper.configure(replace(pilot.mapper.context, awaits_picture=True))
    pilot.do(look(0.3, 0.3, 2), shut(0.9), wait(0.3)).mapper.handle(PictureShown(pilot.shown.zoom.picture, False))
    assert pilot.mapper.configure(replace(pilot.mapper.context, can_capture=False)) == []
    assert pilot.do(wait(0.2)).shown.nudge


@pytest.mark.parametrize("change", [{"can_capture": False}, {"sounds": False}, {"hold_s": 1.0}, {"pointing": "head"}])
def test_a_change_does_not_drop_a_drag(change):
    pilot = Pilot(bindings={"held_blink": "drag"})
    pilot.mapper.set_mode("type")
    pilot.do(look(0.2, 0.2, 2), shut(0.9), look(0.8, 0.8, 1.5), shut(0.9)).until(lambda: pilot.shown.button_held)
    if "can_capture" in change:
        pilot.take(pilot.mapper.configure(replace(pilot.mapper.context, **change)))
    else:
        changed(pilot, **change)
    assert pilot.do(wait(1)).presses == [(Press(), (384, 216)), (Release(), (1536, 864))]


class Unruly(Interaction):
    covers = while_stopped = True

    def update(self, sample, trigger):
        return [Keys(("a",)), Press()]


def test_nothing_covers_the_screen_for_long_without_the_users_acts():
    pilot, unruly = Pilot(fps=5).do(wait(1)), Unruly()
    pilot.mapper.push(unruly)
    assert unruly in pilot.do(wait(LONGEST_COVER_S - 2)).mapper.stack
    assert unruly not in pilot.do(wait(4)).mapper.stack
    assert pilot.presses[-1][0] == Release()


def test_no_interaction_gets_input_past_a_pause():
    pilot = paused()
    pilot.mapper.push(Unruly())
    assert pilot.do(wait(1)).of(Keys, Press) == []
