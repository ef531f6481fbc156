"""Who is in control. Every input passes the gate, and every action leaves through it."""

import math
from dataclasses import replace
from typing import Literal

from gazectl.actions.config.commands import Command
from gazectl.actions.config.context import Context
from gazectl.actions.config.triggers import DIRECTIONS
from gazectl.actions.gestures.closures import Closures
from gazectl.actions.gestures.detector import Detection
from gazectl.actions.gestures.knock import CALLING_KNOCKS, Knock
from gazectl.actions.gestures.run import SignalRun
from gazectl.actions.gestures.sample import Trigger
from gazectl.actions.interaction import Cancel, Cause, Do, Interaction, Outcome
from gazectl.actions.messages.action import Action, OpenWizard, Report, Restore
from gazectl.actions.messages.events import SwitchPressed, SwitchReleased
from gazectl.actions.messages.output import Sound
from gazectl.actions.messages.state import Controller, GateState, Sight
from gazectl.actions.safety.attention import AttentionCall
from gazectl.actions.safety.auto_off import AutoOffTimer
from gazectl.actions.safety.clock import Clock
from gazectl.actions.safety.lessons import PendingLessons
from gazectl.actions.safety.outlet import Outlet, Passes
from gazectl.actions.safety.sleepiness import Sleepiness
from gazectl.actions.safety.switch import Switch
from gazectl.actions.safety.trial import SettingsTrial, is_another_source

LOST_S = 0.5
TELL_LOST_S = 2.0
PAUSE_S = 20.0
"""With the eyes shut for this long, it takes the knock to go on."""
GONE_S = 14.0
"""The same with the eyes out of sight, since the tracker will soon accept any face."""
RETURN_S = 1.0
"""Of open eyes, after a rest."""
GUARD_S = 0.5
"""No gesture that began this soon after control returned can act."""
MOUSE_IDLE_S = 2.0
CARER_S = 60.0
"""Nothing is switched off, or stays dark, within this long of someone using the real mouse."""
LONGEST_COVER_S = 140.0
"""Nothing hides the desktop for longer without the user's own act. It outlasts the wizard's wait for shut eyes."""
CONFIRMED_WITHIN_S = 4.0
"""An act this soon after a held blink shows that it was meant, so the closure detector may learn from it."""
BLINK_SHARE = 0.35
"""A hold shows only from here on, or every natural blink would flash."""
WHILE_DROWSY: tuple[Command, ...] = (
    *("palette", "attention", "show_call", "talk", "pause", "watch"),
    *("prove_awake", "ask_trial"),
)
"""Any other command first asks the user to show that they are awake."""

Phase = Literal["paused", "mouse", "resting", "absent", "drowsy", "active"]


class Gate:
    def __init__(self, context: Context, lids: Closures, paused: bool, watch_only: bool, commanded: bool) -> None:
        self.context, self.lids = context, lids
        self.clock = Clock(unknown_s=GONE_S)
        self.trial = SettingsTrial()
        self.auto_off = AutoOffTimer(commanded)
        self.switch, self.run, self.knock, self.call = Switch(), SignalRun(), Knock(), AttentionCall()
        self.last_trigger = Trigger("", -math.inf)
        self.hold = 0.0
        """How far a held blink that would do something has come, 0 to 1. A natural one shows nothing."""
        self._only_watching = watch_only
        self._control: Controller = "paused" if paused else "active"
        self._sight: Sight = "no_face"
        self._seen_t: float | None = None
        self._guard_t = self._covered_s = 0.0
        self._mouse_t = self._blinked_t = -math.inf
        self._toned = self._told_lost = False
        self._sleepiness = Sleepiness(context.abilities)
        self.outlet, self.lessons = Outlet(), PendingLessons()

    # How things stand

    @property
    def phase(self) -> Phase:
        """The one place where priority is decided."""
        if self._control != "active":
            return self._control
        if self.unseen_s >= LOST_S:
            return "absent"
        return "drowsy" if self._sleepiness.alertness == "drowsy" else "active"

    @property
    def watch_only(self) -> bool:
        return self._only_watching or (self.context.settings.want == "auto_off" and self.trial.left_s is None)

    @property
    def by_switch(self) -> bool:
        return not self.context.has_camera or self.switch.stands_in(self.clock.now)

    @property
    def unseen_s(self) -> float:
        return 0.0 if self._seen_t is None else self.clock.now - self._seen_t

    @property
    def state(self) -> GateState:
        return GateState(
            self._control,
            "face" if self._sees_eyes else self._sight,
            self._sleepiness.alertness,
            self.watch_only,
            self.knock.progress,
            self.run.progress,
            self.auto_off.countdown,
            None if self.trial.left_s is None else math.ceil(self.trial.left_s),
            self.call.sounding,
            self.by_switch,
        )

    @property
    def idle(self) -> bool:
        waiting = self._control == "paused" or self.watch_only or self.unseen_s > TELL_LOST_S
        return waiting and not (self.knock.progress or self.run.left_s)

    def serves(self, top: Interaction) -> bool:
        """Whether that interaction gets input now, and is drawn."""
        return top.while_stopped or (self._control == "active" and not self.watch_only)

    # What comes in

    def watch(self, detection: Detection, sight: Sight, top: Interaction, midway: bool, quiet: bool) -> Outcome:
        """For each frame. `midway`: there is something to cancel. `quiet`: a lost face is not worth a sound."""
        self._sight = sight
        if not midway:
            self.switch.note_eyes(self.lids.open_s)
        if self.lids.bridged or self.by_switch:
            self._seen_t = self.clock.now  # Dropped frames are no absence, and nor is working by a switch.
        outcome = self._watch_sleep(detection)
        if not self.watch_only:
            outcome += self._watch_control(midway and "closure" not in top.endures, quiet)
        if sight == "face":
            self._seen_t, self._told_lost = self.clock.now, False
        making = (progress for name, progress in detection.making.items() if self._heeds(name, top))
        self.hold = hold if (hold := self._holding(top)) > BLINK_SHARE else max(making, default=0.0)
        outcome += self._watch_signals(detection, top) + self._watch_cover(top) + self._tone(top)
        return [item for item in outcome if not (top.guides and isinstance(item, Sound))]

    def admit(self, trigger: Trigger | None, top: Interaction) -> tuple[Trigger | None, Outcome]:
        """The trigger that the interaction gets, or what the gate does with it instead."""
        if not trigger or trigger.aim_t < self._guard_t or not self._heeds(trigger.name, top):
            return None, []
        trigger = replace(trigger, repeats=self.run.repeats(trigger.name))
        if trigger.repeats and not (top.takes_repeats or top.is_timed):
            return None, []
        self.last_trigger = trigger
        self.knock.has_acted |= trigger.name in DIRECTIONS
        if trigger.name == "held_blink":
            self._blinked_t = self.clock.now
        if self.phase == "drowsy" and not top.while_drowsy:
            return None, [Do(self.context.bindings[trigger.name])]
        return trigger, []

    def hear(self, event: SwitchPressed | SwitchReleased, top: Interaction) -> Outcome:
        contact = self.switch.stepping if event.steps else self.switch.picking
        if isinstance(event, SwitchReleased):
            contact.opened(event.at_s)
        elif contact.closed(event.at_s, event.stays):
            self.switch.note_press(self.clock.now, self._sees_eyes and self.lids.shut_s < self.lids.cancel_s)
            return self._step(top) if event.steps else self._press(top) + top.handle(event)
        return []

    def _press(self, top: Interaction) -> Outcome:
        """Nobody presses a switch in their sleep, so it needs no proof of waking."""
        now = self.clock.now
        if self.run.note("press", now, now, self.context.abilities):
            return self._call_for_help()
        is_heeded = top.heeds("press", self.context)
        if self._only_watching or (not is_heeded and (top.guides or self.run.repeats("press"))):
            return []
        if (self._control == "paused" or self.watch_only) and not (top.while_stopped and is_heeded):
            return self._proved_awake()
        self._sleepiness.clear()
        self._guard_t = min(now, self._guard_t)
        if self._control == "resting":
            self._control = "active"
        if is_heeded:
            self.switch.offer(now)
            return []
        return [Do(top.on_knock)] if self._control == "active" and "press" in self.context.bindings else []

    def _step(self, top: Interaction) -> Outcome:
        """A press of the second switch. It is never part of a call, since a scan takes many in a row."""
        self._sleepiness.clear()
        if self._control in ("paused", "resting") and not (top.while_stopped or self.watch_only):
            return self.resume()
        self.switch.step()
        return []

    def obey(self, order: Do, top: Interaction) -> Outcome | None:
        """What the gate makes of a command; None lets it through."""
        match order.command:
            case "pause":
                return self.pause()
            case "attention":
                self.call.start(shown=(self.call.takes_screen or not top.guides) and not self._only_watching)
                return [self.report("attention"), *([Do("show_call")] if self.call.takes_screen else [])]
            case "end_call":
                self.knock.start_over()  # Or one more blink could finish a third knock, and call again.
                self.call.stop()
                return []
            case "proved_awake":
                return self._proved_awake()
            case "palette" if self.trial.left_s is not None:
                return [Do("ask_trial")]
            case "keep_settings":
                self.trial.end()
                return [Sound("step")]
            case "undo_settings":
                return [*self._undo_trial(), Sound("step")]
        return [Do("prove_awake")] if self.phase == "drowsy" and order.command not in WHILE_DROWSY else None

    def tick(self, dt: float) -> Outcome:
        """At the end of each frame."""
        is_up = self.trial.update(dt, "face" if self.by_switch else self._sight)
        return [*self.call.update(dt), *(self._undo_trial() if is_up else [])]

    def configure(self, context: Context, new_user: bool, on_trial: bool) -> None:
        old, self.context = self.context, context
        if new_user or context.screens != old.screens:
            self.lessons.drop()
        if on_trial and not self._only_watching and (not new_user or is_another_source(old.settings, context.settings)):
            self.trial.consider(old.settings, context.settings, self._seen_t is not None and self.unseen_s < GONE_S)
        if new_user:  # Another profile or tracker, or a new calibration, which the wizard has checked.
            self._sleepiness = Sleepiness(context.abilities)
            self.trial.change_user(context.settings)

    def pause(self, cause: Cause = "command") -> Outcome:
        was, self._control = self._control, "paused"
        return self.interrupt(cause) + ([] if was == "paused" else [Sound("pause"), self.report("pause")])

    def resume(self) -> Outcome:
        was, self._control = self._control, "active"
        self._sleepiness.clear()
        if self._seen_t is not None:
            self._seen_t = max(self._seen_t, self.clock.now - LOST_S / 2)
        return self.interrupt("change") + ([Sound("resume"), self.report("resume")] if was == "paused" else [])

    def real_mouse(self) -> Outcome:
        self._mouse_t = self.clock.now
        self.lessons.drop()  # The carer may be putting a miss right.
        if self._control in ("paused", "mouse"):
            return []
        self._control = "mouse"
        return self.interrupt("mouse")

    def expect_user(self) -> None:
        """They were here a moment ago, so a long absence from now on pauses as any other does."""
        self._seen_t = self.clock.now - LOST_S

    def user_acted(self) -> None:
        self._covered_s = 0.0
        self._guard_t = max(self._guard_t, self.clock.now)  # The look at a marker may also read as one past the edge.
        self.run.note_choice()
        self.knock.start_over()
        self._sleepiness.user_acted()
        if 0 < self.clock.now - self._blinked_t < CONFIRMED_WITHIN_S:
            self.lids.confirm()

    def interrupt(self, cause: Cause) -> Outcome:
        self._guard_t = self.clock.now + GUARD_S
        return [Cancel(cause)]

    # What goes out

    def let_out(self, action: Action, top: Interaction) -> list[Action]:
        if self.lessons.holds_back(self.clock.now, action):
            return []
        is_stopped = self._control != "active" or self.watch_only
        passes: Passes = "none" if is_stopped else "harmless" if self.phase == "drowsy" else "all"
        return self.outlet.let_out(action, passes, audible=self.context.settings.sounds or top.guides)

    def report(self, event: str, **details: str) -> Report:
        return Report(self.clock.given_t, event, details)

    # The rules

    @property
    def _sees_eyes(self) -> bool:
        return self._seen_t is not None and self.unseen_s < LOST_S and not self.by_switch

    def _holding(self, top: Interaction) -> float:
        lids = self.lids
        if not lids.holding or lids.shut_s >= lids.cancel_s or self._sleepiness.alertness == "asleep":
            return 0.0
        counts = lids.deliberate if self._blinks_act(top) else "blinks" in self.context.settings.knock
        return min(1.0, lids.shut_s / lids.hold_s) if counts else 0.0

    def _heeds(self, trigger: str, top: Interaction) -> bool:
        if self.phase == "drowsy" and not top.while_drowsy:
            return self.context.bindings.get(trigger) in WHILE_DROWSY
        return self.serves(top) and top.heeds(trigger, self.context)

    def _blinks_act(self, top: Interaction) -> bool:
        return any(self._heeds(trigger, top) for trigger in self.context.blink_triggers)

    def _watch_sleep(self, detection: Detection) -> Outcome:
        sleepiness, settings, dt = self._sleepiness, self.context.settings, detection.sample.dt
        before, outcome = sleepiness.alertness, Outcome()
        if settings.sleepiness and not self.by_switch:
            sleepiness.update(dt, self._sight, self.lids, detection.closure, detection.averted)
        else:
            sleepiness.clear()
        gone = sleepiness.alertness in ("asleep", "away")
        if sleepiness.alertness != before:
            outcome.append(self.report(sleepiness.alertness))
            if gone and not self.watch_only:
                outcome += self.pause("pause")
            elif sleepiness.alertness == "drowsy" and self._control != "paused" and not self.watch_only:
                outcome += [*self.interrupt("drowsy"), Sound("warning")]
        gone = gone and self.clock.now - self._mouse_t > CARER_S
        return [*outcome, *self.auto_off.update(dt, settings.auto_off, gone, self._sight, self.lids.open_s > 0)]

    def _watch_control(self, midway: bool, quiet: bool) -> Outcome:
        lids, outcome = self.lids, Outcome()
        if self._control == "paused":
            return []
        shut_s = 0.0 if self.by_switch else lids.shut_s
        if shut_s >= PAUSE_S or self.unseen_s >= GONE_S:
            return self.pause("pause")
        if self.unseen_s >= LOST_S:
            outcome += self.interrupt("unseen")
        if self.unseen_s >= TELL_LOST_S and self._sight != "face" and not self._told_lost:
            self._told_lost = True
            outcome += [] if quiet or self._sight == "too_dark" else [Sound("lost")]
        if self._control == "mouse" and self.clock.now - self._mouse_t >= MOUSE_IDLE_S:
            self._control = "active"
            outcome += self.interrupt("mouse")
        elif self._control == "active" and shut_s >= lids.rest_s:
            self._control = "resting"
            outcome += [*self.interrupt("rest"), self.report("rest")]
        elif self._control == "resting" and lids.open_s >= RETURN_S:
            self._control = "active"
            outcome += self.interrupt("closure")
        elif shut_s >= lids.cancel_s and midway:
            outcome += [*self.interrupt("closure"), Sound("cancel")]
        return outcome

    def _watch_signals(self, detection: Detection, top: Interaction) -> Outcome:
        now, closure, knocked = self.clock.now, detection.closure, self._watch_knock(detection, top)
        self.run.tick(now - self.lids.shut_s)  # A signal counts from when it began.
        is_held_to_call = self.switch.update(self.clock.dt, self.context)
        if self.switch.steps:
            self.run.end()
        if self.switch.picking.was_down():
            self.run.prolong(now, self.context.abilities)
        counts = "blinks" in self.context.settings.knock and not self.context.bare_recording
        calls = is_held_to_call
        if closure and closure.kind == "held" and counts:
            calls |= self.run.note("held_blink", closure.start_t, now, self.context.abilities, bool(detection.trigger))
        return self._call_for_help() if calls else knocked

    def _call_for_help(self) -> Outcome:
        return [] if self.call.takes_screen else [*self.interrupt("knock"), Do("attention")]

    def _watch_knock(self, detection: Detection, top: Interaction) -> Outcome:
        if not (knocked := self.knock.update(detection.sample, detection.closure, self.context, top.has_the_eyes)):
            return []
        count, outcome = knocked.in_a_row, Outcome([self.report("knock")])
        if count == CALLING_KNOCKS:
            return [*outcome, *self._call_for_help()]
        if knocked.by_blinks and self._blinks_act(top):
            return []  # Where a held blink does something else, it counts only towards the call.
        was_for_top = (knocked.has_acted and top.covers) or (knocked.was_led and count == 1)
        if was_for_top or self._only_watching or top.guides or (top.while_stopped and count > 1):
            return outcome
        if self._control == "paused" or self._sleepiness.alertness == "drowsy" or self.watch_only:
            return [*outcome, *self.interrupt("knock"), Do("prove_awake")]
        return [*outcome, *self.interrupt("knock"), Do(top.on_knock)] if self._control == "active" else outcome

    def _watch_cover(self, top: Interaction) -> Outcome:
        self._covered_s = self._covered_s + self.clock.dt if top.covers and not self.call.takes_screen else 0.0
        is_over = self._covered_s > (top.longest_cover_s or LONGEST_COVER_S)
        return [*self.interrupt("command"), Sound("cancel")] if is_over else []

    def _tone(self, top: Interaction) -> Outcome:
        """Shut eyes see no progress ring, so a tone says when to open them."""
        toned, self._toned = self._toned, self.lids.shut_s >= self.lids.hold_s
        quiet = self.watch_only and not self.knock.progress
        return [Sound("hold")] if self._toned and not toned and self.hold and not quiet else []

    def _proved_awake(self) -> Outcome:
        if self.watch_only:
            return [*self.resume(), OpenWizard()]  # Whoever gave up the pointer by eye can ask for it again.
        if self._control == "paused":
            return self.resume()
        return [*self.resume(), Sound("resume"), self.report("touch_up")]

    def _undo_trial(self) -> Outcome:
        if self.trial.left_s is None:
            return []
        self.trial.end()
        restore = Restore(self.trial.undone(self.context.settings))
        return [*self.interrupt("closure"), restore, Sound("cancel"), self.report("settings_undone")]
