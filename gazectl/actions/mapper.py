"""Faces in, actions out. The mapper decides who is in control; the driver does the work while the user is."""

import math
from dataclasses import replace
from typing import Any

from gazectl.actions import reports
from gazectl.actions.action import Action, Choose, Open, Report, Restore
from gazectl.actions.commands import Mode
from gazectl.actions.context import Context
from gazectl.actions.feedback import Control, Feedback, Sight
from gazectl.actions.gestures.closures import OPEN_ABOVE
from gazectl.actions.gestures.detector import ELSEWHERE, TURNED_AWAY_DEG, Detection, GestureDetector
from gazectl.actions.gestures.drift import Drift
from gazectl.actions.gestures.knock import CALLING_KNOCKS, Knock
from gazectl.actions.interactions.dots import RESUME, TOUCH_UP, Dots
from gazectl.actions.interactions.driver import Driver, Outcome
from gazectl.actions.interactions.palette import Verdict
from gazectl.actions.interactions.sequencer import ClickSequencer
from gazectl.actions.output import Sound
from gazectl.actions.safety.attention import AttentionCall
from gazectl.actions.safety.auto_off import AutoOffTimer
from gazectl.actions.safety.sleepiness import Sleepiness
from gazectl.actions.safety.trial import SettingsTrial
from gazectl.common.geometry import Pair
from gazectl.common.screens import Screen
from gazectl.vision.face import SHUT_BELOW, Face

CLOCK_JUMP_S = 2.0
"""A longer step, or one backwards, is a suspend or a reset clock: the eyes were unseen, for no known time."""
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


class Mapper:
    def __init__(
        self, context: Context | None = None, *, paused: bool = False, watch_only: bool = False, commanded: bool = False
    ) -> None:
        """`paused` and `commanded` carry over from a mapper that was cut short."""
        self.context = context or Context()
        self._only_watching = watch_only
        self._control: Control = "paused" if paused else "active"
        self._sight: Sight = "no_face"
        self._face: Face | None = None
        self._t: float | None = None
        """The caller's clock."""
        self._now = 0.0
        """The mapper's own, which never jumps."""
        self._seen_t: float | None = None
        self._guard_t = 0.0
        self._mouse_t = -math.inf
        self._call = AttentionCall()
        self._toned = self._told_lost = False
        self._dots: Dots | None = None
        self._trial = SettingsTrial()
        self._drift = Drift()
        self._sequencer = ClickSequencer(self.context.screens.primary.rect.centre)
        self._sleepiness = Sleepiness(self.context.abilities)
        self._auto_off = AutoOffTimer(commanded)
        self._build("point")

    def step(self, t: float, face: Face | None, *, too_dark: bool = False, no_camera: bool = False) -> list[Action]:
        """Call it for each frame, and at least twice a second without any."""
        dt = 0.0 if self._t is None else t - self._t
        self._t = t
        actions: list[Action] = []
        if not 0 <= dt <= CLOCK_JUMP_S:
            self._now += CLOCK_JUMP_S
            actions, dt = self._interrupt(), 0.0
        self._now += dt
        self._face = face
        detection = self._gestures.update(self._now, dt, face)
        seen = self._gestures.closures.level is not None
        self._sight = "face" if seen else "no_camera" if no_camera else "too_dark" if too_dark else "no_face"
        was_scrolling = self._driver.scrolling
        actions += reports.of_eyes(t, detection)
        actions += self._watch_sleep(detection)
        if not self._watch_only:
            actions += self._watch_control()
        if seen:
            self._seen_t, self._told_lost = self._now, False
        actions += self._watch_knock(detection)
        if self._dots:
            actions += self._follow_dots(self._dots, detection)
        elif self._driving:
            trigger = detection.trigger if detection.trigger and detection.trigger.aim_t >= self._guard_t else None
            actions += self._carry_out(self._driver.update(detection.sample, trigger))
        actions += self._tone() + self._call.update(dt) + self._run_trial(dt)
        return self._audible([*actions, *reports.of_actions(t, actions, was_scrolling)])

    @property
    def feedback(self) -> Feedback:
        lids, floor = self._gestures.closures, self.context.abilities.shut_openness
        feedback = Feedback(
            control=self._control,
            sight="face" if self._unseen_s < LOST_S and self._seen_t is not None else self._sight,
            alertness=self._sleepiness.alertness,
            mode=self._driver.mode,
            pointing=self.context.pointing,
            watch_only=self._watch_only,
            pointer=self._sequencer.at,
            hold=min(1.0, lids.shut_s / lids.hold_s) if self._holding else 0.0,
            button_held=self._sequencer.button_held,
            dot=self._dots.dot if self._dots else None,
            knock=self._knock.progress,
            knock_by=tuple(
                by for by in self.context.settings.knock if by == "looks" or self.context.abilities.can_hold_blink
            ),
            countdown=self._auto_off.countdown,
            trial_s=None if self._trial.left_s is None else math.ceil(self._trial.left_s),
            calling=self._call.sounding,
            glow=self._auto_off.glow,
            face=self._face,
            shut_below=floor + (1 - floor) * SHUT_BELOW,
            open_above=floor + (1 - floor) * OPEN_ABOVE,
        )
        if not self._driving or self._dots:
            return feedback
        feedback = self._driver.shown(feedback)
        wanted = self.context.settings.gaze_mark or feedback.zoom or feedback.dwell or feedback.hold
        return feedback if wanted and feedback.sight == "face" else replace(feedback, mark=None)

    @property
    def idle(self) -> bool:
        """Six frames a second are enough for now."""
        waiting = self._control == "paused" or self._watch_only or self._unseen_s > TELL_LOST_S
        return waiting and not self._dots and not self._knock.progress

    @property
    def commanded(self) -> bool:
        """The auto-off command has run, and must not run again until the user has been up."""
        return self._auto_off.commanded

    @property
    def on_trial(self) -> bool:
        return self._trial.left_s is not None

    def configure(self, context: Context) -> list[Action]:
        old = self.context
        if context == old:
            return []
        if (context.abilities, context.has_gaze) != (old.abilities, old.has_gaze):
            # Another profile, or a new calibration, which the wizard has checked.
            self._drift, self._sleepiness = Drift(), Sleepiness(context.abilities)
            self._trial.end()
        elif not self._only_watching:
            self._trial.consider(old.settings, context.settings, self._seen_t is not None and self._unseen_s < GONE_S)
        if context.screens != old.screens:
            self._drift = Drift()
        return self._adopt(context)

    def keep_settings(self) -> list[Action]:
        self._trial.end()
        return []

    def pause(self) -> list[Action]:
        actions = self.release()
        if self._control == "paused":
            return actions
        self._control = "paused"
        return self._audible([*actions, Sound("pause"), self._report("pause")])

    def resume(self) -> list[Action]:
        was_paused = self._control == "paused"
        self._control = "active"
        self._sleepiness.clear()
        if self._seen_t is not None:
            self._seen_t = max(self._seen_t, self._now - TELL_LOST_S)
        told: list[Action] = [Sound("resume"), self._report("resume")] if was_paused else []
        return self._audible(self.release() + told)

    def set_mode(self, mode: Mode) -> list[Action]:
        return [*self._driver.set_mode(mode), self._report("mode", mode=self._driver.mode)]

    def touch_up(self) -> list[Action]:
        """Five dots in five seconds, to correct drift."""
        if not self.context.has_gaze or self._watch_only or self._control == "paused":
            return []
        return self._audible(self._show_dots(TOUCH_UP))

    def real_mouse(self, at: Pair) -> list[Action]:
        """Someone has moved the real mouse there."""
        self.place_pointer(at)
        self._mouse_t = self._now
        if self._control in ("paused", "mouse"):
            return []
        self._control = "mouse"
        return self.release()

    def picture_shown(self, number: int, captured: bool) -> list[Action]:
        """The overlay now shows that picture of the zoom. If it could not be captured, the user nudges instead."""
        return self._audible(self._driver.selection.picture_shown(number, captured))

    def expect_user(self) -> None:
        """They were here a moment ago, so a long absence from now on pauses as any other does."""
        self._seen_t = self._now - LOST_S

    def place_pointer(self, at: Pair) -> None:
        self._sequencer.put(at)

    def release(self) -> list[Action]:
        """Let go of any button, and drop whatever is half done."""
        self._dots = None
        return self._interrupt()

    @property
    def _watch_only(self) -> bool:
        return self._only_watching or (self.context.settings.want == "auto_off" and not self.on_trial)

    @property
    def _driving(self) -> bool:
        return self._control == "active" and not self._watch_only

    @property
    def _unseen_s(self) -> float:
        return 0.0 if self._seen_t is None else self._now - self._seen_t

    @property
    def _blinks_knock(self) -> bool:
        """Not where a held blink does something else."""
        taken = self._driving and not self._dots and self._driver.heeds_blinks
        return "blinks" in self.context.settings.knock and not taken

    @property
    def _holding(self) -> bool:
        lids = self._gestures.closures
        if not lids.holding or lids.shut_s >= lids.cancel_s or self._sleepiness.alertness == "asleep":
            return False
        return self._blinks_knock or (self._driving and lids.deliberate and self._driver.heeds_blinks)

    def _build(self, mode: Mode) -> None:
        self._gestures = GestureDetector(self.context, self._drift)
        self._retry_on: Screen | None = None
        self._knock = Knock(self.context.abilities.slowness_s)
        self._driver = Driver(self.context, self._drift, self._sequencer, mode)

    def _adopt(self, context: Context) -> list[Action]:
        actions = self.release()
        was_scrolling_only, self.context = self.context.settings.want == "scrolling", context
        self._sequencer.at = context.screens.nearest(self._sequencer.at)
        self._build("point" if was_scrolling_only else self._driver.mode)
        return actions

    def _interrupt(self) -> list[Action]:
        self._guard_t = self._now + GUARD_S
        return self._driver.stop(after_mouse=self._control == "mouse")

    def _watch_sleep(self, detection: Detection) -> list[Action]:
        sleepiness, sample, before = self._sleepiness, detection.sample, self._sleepiness.alertness
        if self.context.settings.sleepiness:
            turned = sample.head is not None and abs(sample.head[0]) > TURNED_AWAY_DEG
            averted = turned or (sample.look is not None and max(map(abs, sample.look)) > ELSEWHERE)
            sleepiness.update(sample.dt, self._sight, self._gestures.closures, detection.closure, averted)
        else:
            sleepiness.clear()
        alertness, actions = sleepiness.alertness, list[Action]()
        gone = alertness in ("asleep", "away")
        self._driver.drowsy = alertness == "drowsy"
        if alertness != before:
            actions.append(self._report(alertness))
            if gone and not self._watch_only:
                actions += self.pause()
            elif alertness == "drowsy" and self._control != "paused" and not self._watch_only:
                actions += [*self._interrupt(), Sound("warning")]
        gone = gone and self._now - self._mouse_t > CARER_S
        eyes_open = self._gestures.closures.open_s > 0
        return actions + self._auto_off.update(sample.dt, self.context.settings.auto_off, gone, self._sight, eyes_open)

    def _watch_control(self) -> list[Action]:
        lids, actions = self._gestures.closures, list[Action]()
        unseen_s = self._unseen_s
        if self._control == "paused":
            return []
        if lids.shut_s >= PAUSE_S or unseen_s >= GONE_S:
            return self.pause()
        if unseen_s >= LOST_S:
            actions += self._interrupt()
        if unseen_s >= TELL_LOST_S and self._sight != "face" and not self._told_lost:
            self._told_lost = True
            actions += [Sound("lost")] if self._sight != "too_dark" and self._driver.mode != "watch" else []
        if self._control == "mouse" and self._now - self._mouse_t >= MOUSE_IDLE_S:
            actions += self._interrupt()
            self._control = "active"
        elif self._control == "active" and lids.shut_s >= lids.rest_s:
            self._control = "resting"
            actions += [*self.release(), self._report("rest")]
        elif self._control == "resting" and lids.open_s >= RETURN_S:
            self._control = "active"
            actions += self._interrupt()
        elif lids.shut_s >= lids.cancel_s and self._driver.midway:
            actions += [*self._interrupt(), Sound("cancel")]
        return actions

    def _watch_knock(self, detection: Detection) -> list[Action]:
        by_looks = "looks" in self.context.settings.knock
        count = self._knock.update(detection.sample, detection.closure, self._blinks_knock, by_looks)
        if not count:
            return []
        actions: list[Action] = [self._report("knock")]
        if count == CALLING_KNOCKS:
            return [*actions, *self.release(), *self._carry_out(["attention"])]
        if self._only_watching or (self._dots and count > 1):
            return actions
        if self._control == "paused" or self._sleepiness.alertness == "drowsy" or self._watch_only:
            return actions + self._show_dots(RESUME)
        if not self._driving:
            return actions
        if self._driver.choosing and self.context.has_gaze:
            return actions + self._show_dots(TOUCH_UP)  # The gaze may be too far out to pick that tile.
        return [*actions, *self.release(), *self._driver.open_palette()]

    def _show_dots(self, places: tuple[Pair, ...]) -> list[Action]:
        actions = self.release()
        self._dots = Dots(self.context, self._retry_on or self._driver.faced_screen, places, self._now)
        return [*actions, Sound("open")]

    def _follow_dots(self, dots: Dots, detection: Detection) -> list[Action]:
        if dots.update(detection.sample):
            return [Sound("step")]
        if not dots.done:
            return []
        # The camera may not see eyes that are on that monitor, so each failure moves the dots to the next.
        self._retry_on = None if dots.followed else self.context.screens.after(dots.screen)
        if self._retry_on:
            return [*self.release(), Sound("cancel")]
        if corrections := dots.corrections:
            self._drift.start_over(corrections)
        if self._watch_only:
            return [*self.resume(), Open("wizard")]  # Whoever gave up the pointer by eye can ask for it again.
        if self._control == "paused":
            return self.resume()
        return [*self.resume(), Sound("resume"), self._report("touch_up")]

    def _carry_out(self, outcome: Outcome) -> list[Action]:
        actions: list[Action] = []
        for item in outcome:
            match item:
                case "pause":
                    actions += self.pause()
                case "touch_up":
                    actions += self.touch_up() or [Sound("cancel")]
                case "prove_awake":
                    actions += self._show_dots(RESUME)
                case "attention":
                    self._call.start()
                    actions.append(self._report("attention"))
                case Verdict(keep):
                    actions += self.keep_settings() if keep else self._undo_trial()
                case Choose(key, value):
                    change: dict[str, Any] = {key: value}
                    actions += [
                        item,
                        *self._adopt(replace(self.context, settings=replace(self.context.settings, **change))),
                    ]
                case _:
                    actions.append(item)
        return actions

    def _tone(self) -> list[Action]:
        """Shut eyes see no progress ring, so a tone says when to open them."""
        lids = self._gestures.closures
        toned, self._toned = self._toned, lids.shut_s >= lids.hold_s
        quiet = self._watch_only and not self._knock.progress
        return [Sound("hold")] if self._toned and not toned and self._holding and not quiet else []

    def _run_trial(self, dt: float) -> list[Action]:
        self._driver.first_page = "trial" if self.on_trial else "main"
        return self._undo_trial() if self._trial.update(dt, self._sight == "face") else []

    def _undo_trial(self) -> list[Action]:
        if not self.on_trial:
            return []
        self._trial.end()
        settings = self._trial.undone(self.context.settings)
        actions = self._adopt(replace(self.context, settings=settings))
        return [*actions, Restore(settings), Sound("cancel"), self._report("settings_undone")]

    def _audible(self, actions: list[Action]) -> list[Action]:
        """The attention call sounds even when all else is silenced."""
        if self.context.settings.sounds:
            return actions
        return [action for action in actions if not isinstance(action, Sound) or action.name == "attention"]

    def _report(self, event: str, **details: str) -> Report:
        return Report(self._t or 0.0, event, details)
