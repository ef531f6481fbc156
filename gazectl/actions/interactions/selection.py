"""One aimed action, from being armed, through each of its places being made exact, to being done."""

import math
from dataclasses import replace

from gazectl.actions.action import Action
from gazectl.actions.commands import AimedCommand, label_of
from gazectl.actions.context import Context
from gazectl.actions.feedback import Feedback, Nudge
from gazectl.actions.gestures.detector import Trigger
from gazectl.actions.gestures.drift import Drift
from gazectl.actions.gestures.dwell import Dwell
from gazectl.actions.gestures.sample import GazeSample
from gazectl.actions.interactions.aiming import Magnifier, Nudger
from gazectl.actions.interactions.sequencer import ClickSequencer
from gazectl.actions.output import Sound
from gazectl.common.geometry import Pair
from gazectl.common.screens import Screen

ARMED_S = 20.0
"""An armed action is forgotten after this long, so that it cannot surprise anyone later."""
TWO_ENDED = ("drag", "select")
CHANGED_MIND_SIGMAS = 5.0
"""A first look that missed by more was meant for something else, and says nothing of drift."""


class Selection:
    def __init__(self, context: Context, drift: Drift, sequencer: ClickSequencer) -> None:
        self._context, self._drift, self._sequencer = context, drift, sequencer
        self._dwell = Dwell(context.settings.dwell_s)
        self._t = self._armed_t = 0.0
        self._pictures = 0
        self._first_look: Pair | None = None
        self._aim: Magnifier | Nudger | None = None
        self._anchor: Pair | None = None
        self.armed: AimedCommand | None = None

    @property
    def aiming(self) -> bool:
        return self._aim is not None

    def arm(self, command: AimedCommand, t: float) -> None:
        self.armed, self._anchor, self._armed_t = command, None, t

    def drop(self) -> None:
        self._aim = self.armed = self._anchor = None

    def expire(self, t: float) -> list[Action]:
        self._t = t
        if self.armed and t - self._armed_t > ARMED_S + 10 * self._context.abilities.slowness_s:
            return self._cancel()
        return []

    def begin(self, command: AimedCommand, place: Pair | None, first_look: Pair | None, rough: bool) -> list[Action]:
        """A `rough` place is made exact first. With `first_look`, the raw gaze at it, the result corrects drift."""
        self.armed, self._first_look = command, first_look
        if not rough:
            return self._finish(place)
        if place is None:
            return self._cancel()
        return [*self._sequencer.move(place), *self._open(place)]

    def survey(self, other: Screen, here: Screen, t: float) -> list[Action]:
        """The gaze cannot go to that monitor, so it is shown on this one, or the pointer is steered from here."""
        self._t, self._first_look = t, None
        return self._open(here.rect.centre, other)

    def picture_shown(self, number: int, captured: bool) -> list[Action]:
        aim = self._aim
        if not isinstance(aim, Magnifier) or aim.zoom.picture != number:
            return []
        aim.reveal(self._t)
        if not captured and aim.surveying:
            return self._cancel()
        if not captured:
            self._aim = Nudger(self._context, self._t, self._sequencer.at)
        return []

    def refine(self, sample: GazeSample, trigger: Trigger | None) -> list[Action]:
        self._t, aim = sample.t, self._aim
        if aim is None:
            return []
        if isinstance(aim, Magnifier) and aim.blank:
            trigger = None
        changed = not trigger and aim.update(sample)
        if aim.cancelled:
            return self._cancel()
        if changed or not aim.ready or "dwell" not in self._context.bindings:
            self._dwell.restart()
        elif self._dwell.update(sample.dt, sample.gaze, self._context.gaze_dwell_px):
            trigger = trigger or Trigger("dwell", sample.t)
        if not trigger:
            return self._sequencer.move(aim.at) if isinstance(aim, Nudger) else []
        if isinstance(aim, Magnifier) and aim.surveying:
            aim.close_in(sample.t, trigger.aim_t)
            return [Sound("step")]
        if not aim.ready:
            self._first_look = None
        return self._finish(aim.aim(trigger.aim_t))

    def shown(self, feedback: Feedback) -> Feedback:
        aim, armed = self._aim, self.armed
        if armed and (armed != "left_click" or (not aim and "dwell" in self._context.bindings)):
            step = "" if armed not in TWO_ENDED else ": pick the end" if self._anchor else ": pick the start"
            feedback = replace(feedback, armed=label_of(armed) + step, anchor=self._anchor)
        if isinstance(aim, Magnifier):
            mark = aim.zoom.shown_at(aim.aim(self._t))
            return replace(feedback, zoom=aim.zoom, mark=mark, dwell=self._dwell.progress)
        if aim:
            return replace(feedback, nudge=Nudge(aim.centre, aim.arrows_px), mark=aim.at, dwell=self._dwell.progress)
        return feedback

    def _open(self, around: Pair, other: Screen | None = None) -> list[Action]:
        self._pictures += 1
        if self._context.can_capture:
            self._aim = Magnifier(self._context, self._t, around, self._pictures, other)
        elif other:
            self._aim = Nudger(self._context, self._t, other.rect.centre, seen_at=around)
        else:
            self._aim = Nudger(self._context, self._t, around)
        self._dwell.restart()
        return [Sound("open")]

    def _cancel(self) -> list[Action]:
        self.drop()
        return [Sound("cancel")]

    def _finish(self, place: Pair | None) -> list[Action]:
        command, start, bounds = self.armed or "left_click", self._anchor, self._context.screens.bounds
        if place and self._first_look:
            miss_px = math.dist(bounds.at(self._drift.corrected(self._first_look)), place)
            if miss_px < CHANGED_MIND_SIGMAS * self._context.sigma_px:
                self._drift.learn(self._first_look, bounds.fractions(place))
        if command in TWO_ENDED and place is None:
            return self._cancel()
        self.drop()
        if command in TWO_ENDED and start is None:
            self.arm(command, self._t)
            self._anchor = place
            return [Sound("step")]
        return [*self._sequencer.perform(command, place, start), Sound("click")]
