"""Steering the pointer, and knowing what it was aimed at when a gesture began."""

import itertools
import math
from dataclasses import replace

from gazectl.actions.config.commands import AimedCommand, label_of
from gazectl.actions.config.triggers import DIRECTIONS, picks
from gazectl.actions.gestures.accuracy import FURTHEST_SIGMAS
from gazectl.actions.gestures.reading import ReadingSteps
from gazectl.actions.gestures.sample import GazeSample, Trail, Trigger
from gazectl.actions.gestures.stare import Stare
from gazectl.actions.interaction import Outcome, UserActed
from gazectl.actions.interactions.cursor import Cursor
from gazectl.actions.interactions.pointing.nearby import Nearby
from gazectl.actions.interactions.pointing.offer.intent import Intent, haste_for
from gazectl.actions.interactions.pointing.pointers import JOYSTICK_DEAD_ZONE, POINTERS, GazePointer, Pointer
from gazectl.actions.interactions.situation import Situation
from gazectl.actions.messages.scene import Mark, Notice, Scene
from gazectl.common.geometry import Pair, Rect, clamp
from gazectl.common.i18n import _
from gazectl.common.values import Value
from gazectl.vision.face import Face

STILL_PX = 12
"""How far a steered pointer may wander during a dwell, in logical pixels."""
DWELL_SIGMAS, DWELL_DIAGONALS = 0.7, (0.022, 0.045)
"""How far the gaze may wander during a dwell. It is less than a reader covers in a second."""
ASK_AT = 0.35
"""How far a hold or dwell has come when the desktop is asked for its controls, so that the answer is there in time."""
LIDS_FALL_S = 0.4


class Aim(Value):
    place: Pair | None = None
    """What was pointed at; None while the user looked elsewhere."""
    gaze: Pair | None = None
    eyes: Pair | None = None
    """The best guess of where on the screen they looked, even without a good gaze."""
    face: Face | None = None


class Aimer:
    def __init__(self, situation: Situation, cursor: Cursor) -> None:
        self.situation, self.cursor = situation, cursor
        self.nearby = Nearby(situation)
        self.kept: AimedCommand | None = None
        """It takes the place of a plain click until the user turns it off."""
        self.intent, self.picture_numbers = Intent(), itertools.count(1)
        self._pointer: Pointer | None = None
        self.dwell, self._steps = Stare(), ReadingSteps()
        self._aims: Trail[Aim] = Trail()
        self._keys: list[Pair] = []
        """The places clicked in Type mode."""

    def reset(self) -> None:
        self._pointer = None
        self.dwell.spend()

    @property
    def progress(self) -> float:
        """Of a held blink or a dwell."""
        return max(self.situation.hold, self.dwell.progress)

    def dwelt(self, sample: GazeSample, waits: bool) -> Trigger | None:
        """In the zoom or among the arrows, while they wait for a trigger."""
        situation, context = self.situation, self.situation.context
        if not waits or "dwell" not in context.bindings:
            self.dwell.restart()
        elif self.dwell.update(sample.dt, sample.gaze, 1.5 * situation.sigma_px, context.settings.dwell_s):
            return Trigger("dwell", sample.t)
        return None

    def update(self, sample: GazeSample, trigger: Trigger | None, armed: bool) -> tuple[Outcome, Trigger | None]:
        """The pointer's move, and the trigger that acts: a dwell does only when `armed`."""
        situation = self.situation
        context, cursor = situation.context, self.cursor
        cursor.parked_s -= sample.dt
        outcome: Outcome = [*cursor.move(context.screens.nearest(self._steered().update(sample, cursor.at)))]
        place = self._note(sample)
        patience = self._steps.update(sample.t, sample.gaze, context.screens.primary.rect.diagonal)
        is_on_control = place and any(each.rect.distance(place) < situation.sigma_px for each in self.nearby.controls)
        haste = haste_for(situation.sigma_px) if context.confirms and is_on_control else 1.0
        dwell_s = context.settings.dwell_s * (1 if situation.mode == "type" else patience * haste)
        may_dwell = armed and situation.may_dwell and "dwell" in context.bindings
        if not may_dwell or sample.edge or self._looks_elsewhere(sample):
            self.dwell.spend()
        elif context.pointing == "joystick" and sample.look and max(map(abs, sample.look)) > JOYSTICK_DEAD_ZONE:
            self.dwell.restart()
        elif self.dwell.update(sample.dt, place, self._dwell_px, dwell_s):
            trigger = trigger or Trigger("dwell", sample.t)
        return outcome + self._ask_ahead(sample), None if trigger and self._is_steering(trigger.name) else trigger

    def watch(self, sample: GazeSample) -> Outcome:
        """Keeps the aim without moving the pointer."""
        self._note(sample)
        self.dwell.spend()
        return self._ask_ahead(sample)

    def aim(self, trigger: Trigger) -> Aim:
        # A look past an edge has dragged the pointer along, so it acts on what was looked at before.
        aim_t = trigger.aim_t - (0.0 if picks(trigger.name) else 0.2)
        return replace(self._aim_at(aim_t), face=self.situation.face_before(aim_t))

    def needs_confirming(self, trigger: Trigger, place: Pair | None, is_for_keys: bool) -> bool:
        """For keys only a dwell does, and only away from those clicked so far: there the user is rereading."""
        situation = self.situation
        if trigger.repeats:
            return True
        is_among_keys = place and self._keys and Rect.holding(self._keys).distance(place) < 2 * situation.sigma_px
        if not is_for_keys:
            self._keys.clear()
        elif trigger.name != "dwell" or is_among_keys:
            return False
        return situation.context.confirms and trigger.name != "press"

    def note_choice(self, place: Pair) -> list[UserActed]:
        """Blinks that keep clicking one key show no intent, since they may be knocks instead."""
        self.intent.note_answered()
        self.nearby.place = None
        last = self._keys[-1:]
        self._keys = [*self._keys[-100:], place] if self.situation.mode == "type" else []
        return [UserActed()] * (not (last and self._keys) or math.dist(last[0], place) > self.situation.sigma_px)

    def scene(self, armed: bool = False) -> Scene:
        situation, progress = self.situation, self.progress
        notices = (Notice(_("{click} stays on", click=label_of(self.kept))),) if self.kept and not armed else ()
        if not self._aim_at(situation.t).place or not (progress or situation.context.settings.gaze_mark):
            return notices
        return (*notices, Mark(self.cursor.at, progress, "armed" if armed or self.kept else "plain"))

    @property
    def _dwell_px(self) -> float:
        situation, screens = self.situation, self.situation.context.screens
        screen = screens.at(self.cursor.at)
        if situation.context.pointing != "gaze":
            return STILL_PX * screen.scale
        return clamp(DWELL_SIGMAS * situation.sigma_px, *(share * screen.rect.diagonal for share in DWELL_DIAGONALS))

    def _note(self, sample: GazeSample) -> Pair | None:
        """The place that is pointed at."""
        situation, context = self.situation, self.situation.context
        place = sample.gaze if context.pointing == "gaze" else self.cursor.at if sample.head else None
        if place:
            aimed = None if self._looks_elsewhere(sample) else context.screens.nearest(place)
            self._aims.add(sample.t, Aim(aimed, sample.gaze, situation.eyes))
        return place

    def _ask_ahead(self, sample: GazeSample) -> Outcome:
        situation = self.situation
        if self.progress < ASK_AT or situation.mode == "type":
            return []
        return [*self.nearby.ask_about(self._aim_at(situation.t - LIDS_FALL_S * (not sample.face)).place)]

    def _aim_at(self, t: float) -> Aim:
        return self._aims.at(t) or Aim()

    def _steered(self) -> Pointer:
        kind = POINTERS.get(self.situation.context.pointing, GazePointer)
        if not isinstance(self._pointer, kind):
            self._pointer, self.cursor.moved_by_hand = kind(self.situation, self.cursor.moved_by_hand), False
        return self._pointer

    def _looks_elsewhere(self, sample: GazeSample) -> bool:
        context, gaze = self.situation.context, sample.gaze
        if gaze is None or context.pointing not in ("gaze", "hybrid"):
            return False
        return context.screens.at(gaze).rect.distance(gaze) > FURTHEST_SIGMAS * self.situation.sigma_px

    def _is_steering(self, trigger: str) -> bool:
        """With the joystick, a look to one side is a trigger only once the pointer can go no further."""
        context, (x, y) = self.situation.context, self.cursor.at
        if context.pointing != "joystick" or trigger not in DIRECTIONS:
            return False
        dx, dy = (2 * step for step in DIRECTIONS[trigger])
        return context.screens.nearest((x + dx, y + dy)) == (x + dx, y + dy)
