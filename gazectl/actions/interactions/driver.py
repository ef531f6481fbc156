"""Control while it is active: the modes, the pointer, the palette, and what each trigger does in them."""

import math
from dataclasses import replace
from typing import Literal, TypeGuard, get_args

from gazectl.actions.action import Action, Choose
from gazectl.actions.commands import AimedCommand, Command, Mode
from gazectl.actions.context import Context
from gazectl.actions.feedback import Feedback
from gazectl.actions.gestures.detector import Trigger
from gazectl.actions.gestures.drift import Drift
from gazectl.actions.gestures.dwell import Dwell
from gazectl.actions.gestures.sample import GazeSample, Trail
from gazectl.actions.gestures.triggers import picks
from gazectl.actions.interactions.palette import Chooser, PalettePage, Pick, Verdict
from gazectl.actions.interactions.pointers import pointer_for
from gazectl.actions.interactions.scrolling import Scroller
from gazectl.actions.interactions.selection import Selection
from gazectl.actions.interactions.sequencer import ClickSequencer, action_for
from gazectl.actions.output import Scroll, Sound
from gazectl.actions.settings import EDGES, is_pattern
from gazectl.common.geometry import Pair, median_of
from gazectl.common.screens import Screen

NEW_MODE_S = 5.0
STILL_PX = 12
"""How far a steered pointer may wander during a dwell, in logical pixels."""
ELSEWHERE_SIGMAS = 4.0
"""A gaze this far off the screens is at something in the room, and aims at nothing."""

Request = Literal["pause", "touch_up", "attention", "prove_awake"] | Verdict
"""What only the mapper can do."""
Outcome = list[Action | Request]


def _is_aimed(command: object) -> TypeGuard[AimedCommand]:
    return command in get_args(AimedCommand)


def _is_mode(command: object) -> TypeGuard[Mode]:
    return command in get_args(Mode)


class Driver:
    def __init__(self, context: Context, drift: Drift, sequencer: ClickSequencer, mode: Mode) -> None:
        self._context, self._sequencer = context, sequencer
        self.mode: Mode = "read" if context.settings.want == "scrolling" and mode != "watch" else mode
        self.drowsy = False
        self.first_page = "main"
        self.selection = Selection(context, drift, sequencer)
        self._t, self._mode_t = 0.0, -math.inf
        self._visited = context.screens.primary
        self._dwell = Dwell(context.settings.dwell_s)
        self._places: Trail[Pair | None] = Trail()
        """What was being pointed at; None while the user looked elsewhere."""
        self._raw_gazes: Trail[Pair] = Trail()
        self._gazes: Trail[Pair] = Trail(30.0)
        """Only those on a screen."""
        self._chooser: Chooser | None = None
        self.stop()

    @property
    def choosing(self) -> bool:
        return self._chooser is not None

    @property
    def midway(self) -> bool:
        """There is something to cancel."""
        return bool(self._chooser or self.selection.aiming or self.selection.armed)

    @property
    def scrolling(self) -> bool:
        return any(self._scroller.velocity)

    @property
    def heeds_blinks(self) -> bool:
        return any(map(self._heeds, ["held_blink", *filter(is_pattern, self._context.bindings)]))

    @property
    def faced_screen(self) -> Screen:
        return self._context.screens.at(self._usual_gaze() or self._sequencer.at)

    def stop(self, after_mouse: bool = False) -> list[Action]:
        """Let go, and drop whatever is half done."""
        self._chooser = None
        self.selection.drop()
        self._pointer = pointer_for(self._context, after_mouse)
        self._scroller = Scroller(self._context.settings.scroll_speed)
        self._dwell.spend()
        return self._sequencer.let_go()

    def set_mode(self, mode: Mode) -> list[Action]:
        if self._context.settings.want != "scrolling" or mode in ("read", "watch"):
            self.mode, self._mode_t = mode, self._t
        return self.stop()

    def open_palette(self) -> list[Action]:
        actions = self.stop()
        self._chooser = Chooser(self._context, self.faced_screen, self.mode, self.first_page)
        return [*actions, Sound("open")]

    def update(self, sample: GazeSample, trigger: Trigger | None) -> Outcome:
        self._t = sample.t
        if self._sequencer.busy:
            return [*self._sequencer.update(sample.dt)]
        if trigger and not self._heeds(trigger.name):
            trigger = None
        if self._chooser:
            return self._choose(self._chooser.pick(trigger.aim_t) if trigger else self._chooser.update(sample))
        if self.selection.aiming:
            self._dwell.spend()
            return [*self.selection.refine(sample, trigger)]
        if sample.gaze and self._context.screens.bounds.contains(sample.gaze):
            self._gazes.add(sample.t, sample.gaze)
        if self.mode == "watch":
            return []
        return self._read(sample, trigger) if self.mode == "read" else self._point(sample, trigger)

    def shown(self, feedback: Feedback) -> Feedback:
        chooser = self._chooser
        pointing = not chooser and self.mode in ("point", "type") and self._places.at(self._t)
        feedback = replace(
            feedback,
            mode_is_new=self._t - self._mode_t < NEW_MODE_S,
            mark=self._sequencer.at if pointing else None,
            dwell=(chooser.dwell if chooser else self._dwell).progress,
            scrolling=self._scroller.velocity,
            palette=chooser.palette if chooser else None,
        )
        return self.selection.shown(feedback)

    def _heeds(self, trigger: str) -> bool:
        """Whether this trigger would do anything now."""
        bindings = self._context.bindings
        if self._chooser or self.selection.aiming:
            return picks(trigger) and (trigger in bindings or (trigger == "held_blink" and "dwell" not in bindings))
        if self.mode == "watch":
            return False
        if self.drowsy:
            return bindings.get(trigger) in ("palette", "attention", "pause")
        if self.mode == "read":
            leaves = picks(trigger) and (trigger in bindings or trigger == "held_blink")
            return leaves and self._context.settings.want == "everything"
        return trigger in bindings

    def _usual_gaze(self) -> Pair | None:
        """Where the user has been working, before the looks that made a gesture."""
        gazes = self._gazes.between(self._t - 10, self._t - 1) or self._gazes.between(-math.inf)
        return self._context.screens.nearest(median_of(gazes)) if gazes and self._context.good_gaze else None

    def _park(self) -> list[Action]:
        """The wheel goes to the window under the pointer, which must therefore be the one being read."""
        return self._sequencer.move(self._usual_gaze() or self._sequencer.at)

    def _read(self, sample: GazeSample, trigger: Trigger | None) -> Outcome:
        if trigger:
            return self._do(self._context.bindings[trigger.name] if self.drowsy else "point")
        was_scrolling = self.scrolling
        dx, dy = self._scroller.update(sample)
        if not (dx or dy):
            return []
        return [*([] if was_scrolling else self._park()), Scroll(dx * sample.dt, dy * sample.dt)]

    def _point(self, sample: GazeSample, trigger: Trigger | None) -> Outcome:
        context, sequencer, selection = self._context, self._sequencer, self.selection
        outcome: Outcome = [*selection.expire(sample.t)]
        outcome += sequencer.move(context.screens.nearest(self._pointer.update(sample, sequencer.at)))
        by_gaze = context.pointing == "gaze"
        place = sample.gaze if by_gaze else sequencer.at if sample.head else None
        elsewhere = self._looks_elsewhere(sample)
        if place:
            self._places.add(sample.t, None if elsewhere else context.screens.nearest(place))
        if sample.raw_gaze:
            self._raw_gazes.add(sample.t, sample.raw_gaze)
        armed = selection.armed or self.mode == "type" or context.settings.dwell_stays_armed
        if not armed or elsewhere or not self._heeds("dwell"):
            self._dwell.spend()
        elif self._dwell.update(
            sample.dt, place, context.gaze_dwell_px if by_gaze else STILL_PX * context.screens.at(sequencer.at).scale
        ):
            trigger = trigger or Trigger("dwell", sample.t)
        if not trigger or self._is_steering(trigger.name):
            return outcome
        command = selection.armed if selection.armed and picks(trigger.name) else context.bindings[trigger.name]
        return outcome + (self._aim(command, trigger) if _is_aimed(command) else self._do(command))

    def _looks_elsewhere(self, sample: GazeSample) -> bool:
        context, gaze = self._context, sample.gaze
        if gaze is None or context.pointing not in ("gaze", "hybrid"):
            return False
        return context.screens.at(gaze).rect.distance(gaze) > ELSEWHERE_SIGMAS * context.sigma_px

    def _is_steering(self, trigger: str) -> bool:
        """With the joystick, a look to one side is a trigger only once the pointer can go no further."""
        if self._context.pointing != "joystick" or trigger not in EDGES:
            return False
        dx, dy = ((-2, 0), (2, 0), (0, -2), (0, 2))[EDGES.index(trigger)]
        further = (self._sequencer.at[0] + dx, self._sequencer.at[1] + dy)
        return self._context.screens.nearest(further) == further

    def _aim(self, command: AimedCommand, trigger: Trigger) -> Outcome:
        context = self._context
        # A look past an edge has dragged the pointer along, so it acts on what was looked at before.
        aim_t = trigger.aim_t - (0.0 if picks(trigger.name) else 0.2)
        place, looks = self._places.at(aim_t), self._raw_gazes.between(aim_t - 0.25, aim_t)
        by_gaze = context.has_gaze and context.pointing in ("gaze", "hybrid")
        if by_gaze and place is None:
            return [Sound("cancel")]
        exact = by_gaze and self.mode != "type"
        first_look = median_of(looks) if exact and looks else None
        return [*self.selection.begin(command, place, first_look, rough=exact and context.pointing == "gaze")]

    def _choose(self, picked: Pick | PalettePage | None) -> Outcome:
        if picked is None:
            return []
        if isinstance(picked, PalettePage):
            return [Sound("step")]
        self._chooser = None
        if picked == "close":
            return [Sound("cancel")]
        if isinstance(picked, Verdict | Choose):
            return [picked, Sound("step")]
        if self.drowsy and picked not in ("pause", "attention", "watch"):
            return ["prove_awake"]
        if not _is_aimed(picked):
            return self._do(picked)
        if self.mode != "type":
            self.mode = "point"
        self.selection.arm(picked, self._t)
        return [Sound("step")]

    def _do(self, command: Command) -> Outcome:
        if action := action_for(command):
            return [*(self._park() if isinstance(action, Scroll) else []), action, Sound("click")]
        if _is_mode(command):
            return [*self.set_mode(command), Sound("step")]
        match command:
            case "palette":
                return [*self.open_palette()]
            case "next_screen":
                return [*self._next_screen()]
            case "pause" | "touch_up" | "attention":
                return [command]
        return []

    def _next_screen(self) -> list[Action]:
        context, screens = self._context, self._context.screens
        self.mode = "point"
        if context.pointing in ("head", "joystick") or not context.has_gaze:
            return [*self._sequencer.move(screens.after(screens.at(self._sequencer.at)).rect.centre), Sound("step")]
        here, self._visited = self.faced_screen, screens.after(self._visited)
        if self._visited == here:
            self._visited = screens.after(here)
        return self.selection.survey(self._visited, here, self._t)
