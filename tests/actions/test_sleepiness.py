from dataclasses import replace

import pytest

from gazectl.actions.config.abilities import Abilities
from gazectl.actions.config.settings import AutoOff
from gazectl.actions.mapper import Mapper
from gazectl.actions.messages.action import Report
from gazectl.actions.messages.events import MouseMoved
from gazectl.actions.messages.output import RunProgram, System
from gazectl.simulation.habits import Habits
from gazectl.simulation.pilot import Pilot
from gazectl.simulation.script import come_back, doze, leave, look, shut, turn, wait, wake

TELEVISION = AutoOff(display_off=20, command=30, run=("tv", "off"))


def requests(pilot):
    return [action.request for action in pilot.of(System)]


def drowsy(seed=0):
    pilot = Pilot(has_gaze=False, confirm=False, fps=15, seed=seed).do(wait(30))
    return pilot.do(doze(90), stop=lambda: pilot.shown.alertness == "drowsy")


@pytest.mark.parametrize("seed", range(4))
def test_a_user_who_dozes_off_is_warned_then_clicks_nothing_and_later_resumes(seed):
    pilot = drowsy(seed)
    assert pilot.t - 30 < 60
    assert "warning" in pilot.sounds()
    pilot.clicks.clear()
    pilot.do(wait(50))
    assert (pilot.shown.alertness, pilot.shown.control, requests(pilot)) == ("asleep", "paused", ["pause_media"])
    pilot.do(wake(), wait(3)).knock().follow_dots()
    assert (pilot.shown.alertness, pilot.shown.control, pilot.clicks) == ("awake", "active", [])
    assert len(pilot.do(wait(1), shut(0.9), wait(0.3)).clicks) == 1


@pytest.mark.parametrize("seed", range(3))
def test_blinks_that_the_wizard_timed_a_frame_short_do_not_make_low_lids_a_warning(seed):
    pilot = Pilot(Abilities(blink_s=0.13, blinks_per_min=15), fps=10, seed=seed).do(wait(20))
    pilot.body.habits = replace(pilot.habits, usual=(0.88, 0.88))
    assert not pilot.do(wait(60)).events("drowsy")


def test_when_drowsy_clicks_wait_for_the_knock():
    pilot = drowsy()
    pilot.body.react(wake())
    pilot.clicks.clear()
    pilot.do(wait(6), shut(0.9), wait(6))
    assert (pilot.clicks, pilot.shown.alertness) == ([], "drowsy")
    assert pilot.knock().follow_dots().do(wait(40)).shown.alertness == "awake"


def test_when_drowsy_the_palette_still_calls_for_attention():
    pilot = Pilot(fps=15).do(wait(20), doze(60))
    pilot.body.react(wake())
    pilot.do(wait(2))
    assert pilot.shown.alertness == "drowsy"
    pilot.do(look(-0.25, 0.5, 1.4))
    assert pilot.pick("more", "attention").shown.calling


def test_drowsiness_passes_by_itself():
    pilot = drowsy()
    pilot.body.react(wake())
    assert pilot.do(wait(90)).shown.alertness == "awake"


def test_clicking_all_the_time_is_not_drowsiness():
    pilot = Pilot(fps=15)
    pilot.mapper.set_mode("type")
    pilot.do(*[look(0.2, 0.8), shut(1.1), look(0.8, 0.8), shut(1.1)] * 40, wait(1))
    assert (pilot.events("drowsy", "asleep"), len(pilot.clicks)) == ([], 80)


@pytest.mark.parametrize("abilities", [Abilities(), Abilities(blink_s=0.55, blinks_per_min=30)])
def test_someone_who_always_blinks_slowly_and_often_is_not_drowsy(abilities):
    pilot = Pilot(abilities, habits=Habits(blink_s=0.4, blink_every_s=2), fps=15).do(wait(180))
    assert pilot.events("drowsy") == []


def test_eyes_shut_for_most_of_a_minute_are_asleep():
    assert Pilot(fps=10).do(*[wait(0.6), shut(9)] * 7).events("asleep") == ["asleep"]


def test_each_action_runs_once_at_its_own_delay_and_open_eyes_bring_the_display_back():
    pilot = Pilot(fps=5, auto_off=TELEVISION).do(wait(1), shut(35))
    assert (pilot.shown.countdown.action, pilot.shown.countdown.left_s) == ("pause_media", pytest.approx(5, abs=1))
    pilot.do(shut(120))
    times = [(report.event, round(report.t - 31)) for report in pilot.of(Report) if report.t > 30]
    assert times == [("asleep", 0), ("pause_media", 10), ("display_off", 20), ("command", 30)]
    assert (requests(pilot.do(wait(2)))[-1], pilot.shown.control) == ("display_on", "paused")
    assert pilot.do(shut(70)).of(RunProgram) == [RunProgram(("tv", "off"))]


def test_open_eyes_cancel_the_countdown():
    pilot = Pilot(fps=10).do(wait(1), shut(35), wait(20))
    assert (requests(pilot), pilot.shown.countdown, pilot.events("asleep")) == ([], None, ["asleep"])


def test_a_restart_does_not_run_the_command_again():
    pilot = Pilot(fps=5, auto_off=TELEVISION)
    pilot.mapper = Mapper(pilot.mapper.context, paused=True, commanded=True)
    assert pilot.do(shut(100)).of(RunProgram) == []
    assert len(pilot.do(wait(70), shut(70)).of(RunProgram)) == 1


@pytest.mark.parametrize("watch_only", [False, True])
def test_away(watch_only):
    pilot = Pilot(fps=2)
    pilot.mapper = Mapper(pilot.mapper.context, watch_only=watch_only)
    assert pilot.do(wait(1), leave(115)).events("away") == []
    assert (pilot.do(wait(20)).events("away"), requests(pilot)) == (["away"], ["pause_media"])


@pytest.mark.parametrize("fault", ["too_dark", "no_camera"])
def test_not_seeing_is_not_away(fault):
    pilot = Pilot(fps=2).do(wait(1)).do(leave(300), **{fault: True})
    assert (pilot.shown.sight, pilot.shown.alertness, requests(pilot)) == (fault, "awake", [])


def test_a_face_that_vanishes_with_the_display_gets_a_glow():
    pilot = Pilot(fps=5, auto_off=TELEVISION).do(wait(1), shut(51))
    assert requests(pilot)[-1] == "display_off"
    pilot.do(leave(3), too_dark=True)
    assert (requests(pilot)[-1], pilot.shown.glow) == ("display_on", True)
    assert not pilot.do(come_back(3)).shown.glow


def test_a_carer_at_the_mouse_gets_the_display_and_keeps_it():
    pilot = Pilot(fps=5, auto_off=TELEVISION).do(wait(1), shut(51)).do(leave(3), too_dark=True)
    pilot.actions.clear()
    for _ in range(4):
        pilot.mapper.handle(MouseMoved((5, 5)))
        assert not pilot.do(wait(40)).shown.glow
    assert requests(pilot) == []
    assert requests(pilot.do(wait(45))) == ["pause_media", "display_off"]


def test_it_can_be_switched_off():
    assert requests(Pilot(fps=2, sleepiness=False).do(wait(1), shut(100))) == []


def test_lids_that_are_low_for_good_neither_warn_nor_hold_a_warning():
    pilot = Pilot(has_gaze=False, habits=Habits(usual=(0.75, 0.75)), fps=10).do(wait(60))
    assert pilot.events("drowsy") == []
    pilot.do(doze(90), stop=lambda: pilot.shown.alertness == "drowsy")
    assert pilot.shown.alertness == "drowsy"
    pilot.body.react(wake())
    assert pilot.do(wait(90)).shown.alertness == "awake"


@pytest.mark.parametrize("away", [turn(40), look(2.2, 0.5)], ids=["head", "eyes"])
def test_looking_away_for_long_is_away_until_the_user_looks_back(away):
    pilot = Pilot(fps=5).do(wait(5), away, wait(60), turn(0), look(0.5, 0.5), away, wait(100))
    assert pilot.events("away") == []
    assert (pilot.do(wait(45)).events("away", "awake"), requests(pilot)) == (["away"], ["pause_media"])
    assert pilot.do(turn(0), look(0.5, 0.5, 2)).shown.alertness == "awake"
