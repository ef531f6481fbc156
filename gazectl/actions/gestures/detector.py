"""Faces to triggers. Dwell is not here, since it depends on what is being pointed at."""

import math
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import field, replace

from gazectl.actions.config.context import Context
from gazectl.actions.config.triggers import LONGEST_PATTERN, TRIGGERS, is_pattern
from gazectl.actions.gestures.accuracy import Accuracy
from gazectl.actions.gestures.closures import Closure, Closures
from gazectl.actions.gestures.edges import RIM, Edges, is_averted
from gazectl.actions.gestures.expressions import ExpressionDetector
from gazectl.actions.gestures.far_look import FarLook
from gazectl.actions.gestures.fixation import Fixation
from gazectl.actions.gestures.lids import lid_levels
from gazectl.actions.gestures.sample import GazeSample, Trigger
from gazectl.actions.gestures.timer import Timer
from gazectl.actions.gestures.winks import Wink, Winks
from gazectl.common.geometry import Pair
from gazectl.common.values import Value
from gazectl.vision.face import EXPRESSIONS, Face, Side

PATTERN_GAP_S = 0.9
LID_LEAD_S = 0.05
"""The gaze goes wrong slightly before the lids are seen to move."""


class Detection(Value):
    sample: GazeSample
    closure: Closure | None
    wink: Wink | None
    trigger: Trigger | None
    making: Mapping[str, float] = field(default_factory=dict)
    """How far each expression that is under way has come."""

    @property
    def averted(self) -> bool:
        return is_averted(self.sample)


class GestureDetector:
    def __init__(self, context: Context) -> None:
        self._context = context
        self.closures = Closures(context.in_use, context.settings.hold_s)
        self.accuracy = Accuracy(context)
        self._winks, self._far_look = Winks(), FarLook()
        self._timers: dict[str, Timer] = defaultdict(Timer)
        self._blinks: list[Closure] = []
        self._learn_anew()

    def configure(self, context: Context) -> None:
        old, self._context = self._context, context
        self.closures.configure(context.in_use, context.settings.hold_s)
        if (context.abilities, context.has_gaze, context.screens) != (old.abilities, old.has_gaze, old.screens):
            self.accuracy.start_over(context)
            self._learn_anew()

    def _learn_anew(self) -> None:
        self._expressions = {name: ExpressionDetector(name, self._context.abilities) for name in EXPRESSIONS}
        self._bounds = self._context.screens.bounds
        self._gaze, self._look, self._edges = Fixation(0.012 * self._bounds.diagonal), Fixation(0.05), Edges()

    def update(self, t: float, dt: float, face: Face | None) -> Detection:
        levels = lid_levels(face, self._context.in_use)
        closure, wink = self.closures.update(t, face), self._winks.update(t, levels, self.closures.cancel_s)
        sample, held = GazeSample(t, dt), None
        if face and self.closures.looking and not self._winks.eye:
            sample = self._sample(t, dt, face)
            held = self._held(sample, levels)
        elif not levels or self.closures.shut_s > self.closures.hold_s / 2:
            self._timers.clear()
        else:
            for timer in self._timers.values():
                timer.skip(dt)
        if face and not sample.face and not self.closures.shut_s:
            sample = replace(sample, lowered_look=_finite(face.look))
            self._gaze.point = self._look.point = None  # Eyes often leap during a blink.
        if self._context.abilities.only_axis is not None:
            held = self._far_look.update(sample, self._context.abilities) or held
            sample = replace(sample, signalling=self._far_look.is_under_way(t))
        trigger = self._blinked(closure) if closure else None
        if wink and not trigger:
            trigger = Trigger(f"{wink.eye}_wink", wink.before_t - LID_LEAD_S)
        bound = {name: each for name, each in self._expressions.items() if name in self._context.bindings}
        made = [each.update(t, None if self.closures.shut_s else face) for each in bound.values()]
        making: dict[str, float] = {name: each.progress for name, each in bound.items() if each.progress}
        return Detection(sample, closure, wink, trigger or next(filter(None, made), held), making)

    def _held(self, sample: GazeSample, levels: Mapping[Side, float]) -> Trigger | None:
        """A bound trigger that has just been so for long enough."""
        trigger = None
        for name in self._context.bindings:
            if (kind := TRIGGERS.get(name)) and kind.is_so:
                timer = self._timers[name]
                gained_s = timer.update(sample.dt, kind.is_so(sample, levels))
                if timer.thing and timer.seconds - gained_s < kind.held_s <= timer.seconds:
                    trigger = Trigger(name, sample.t - timer.seconds - 2 * LID_LEAD_S)
        return trigger

    def _sample(self, t: float, dt: float, face: Face) -> GazeSample:
        raw, look = _finite(face.gaze) if self._context.has_gaze else None, _finite(face.look)
        gaze = self._gaze.update(t, self._bounds.at(raw)) if raw else None
        bearing = look = self._look.update(t, look) if look else None
        if gaze and look and self.accuracy.good:
            bearing = self._edges.bearing(dt, self._bounds.fractions(gaze), look)
        if raw and (spread := _finite(face.gaze_spread)):
            out = max(abs(2 * raw[0] - 1), abs(2 * raw[1] - 1), *map(abs, bearing or ()), any(face.beyond or ()))
            self.accuracy.update(dt, spread, on_screen=out < RIM or not self.accuracy.good)
        sample = GazeSample(t, dt, raw, gaze, look, bearing, _finite((face.head.yaw_deg, face.head.pitch_deg)), face)
        edge = self._edges.passed(sample, self._context, self.accuracy)
        return replace(sample, edge=edge) if edge else sample

    def _blinked(self, closure: Closure) -> Trigger | None:
        last = self._blinks[-1] if self._blinks else None
        gap_s = closure.start_t - last.start_t - last.seconds if last else math.inf
        if gap_s > self._context.abilities.allow(PATTERN_GAP_S):
            self._blinks = []
        self._blinks = [*self._blinks[1 - LONGEST_PATTERN :], closure]
        words = [{"blink": "short", "held": "long", "long": "neither"}[blink.kind] for blink in self._blinks]
        for name in sorted(filter(is_pattern, self._context.bindings), key=len, reverse=True):
            pattern = name.split("_")
            if words[-len(pattern) :] == pattern:
                first, self._blinks = self._blinks[-len(pattern)], []
                return Trigger(name, first.before_t - LID_LEAD_S)
        if closure.kind == "held" and closure.deliberate:
            return Trigger("held_blink", closure.before_t - LID_LEAD_S, sureness=closure.sureness)
        return None


def _finite(pair: Pair | None) -> Pair | None:
    """No look and no angle is so large, and one wild number would spoil every running mean for minutes."""
    return pair if pair and abs(pair[0]) + abs(pair[1]) < 360 else None
