"""One aimed action, from being armed, through each of its places being made exact, to being done."""

from gazectl.actions.commands import AimedCommand, is_aimed, label_of
from gazectl.actions.gestures.sample import GazeSample, Trigger
from gazectl.actions.gestures.triggers import picks
from gazectl.actions.interaction import Do, Done, Interaction, Outcome, Push
from gazectl.actions.interactions.pointing.aimer import Aimer
from gazectl.actions.interactions.pointing.magnifier import Magnifier
from gazectl.actions.interactions.pointing.nudger import Nudger
from gazectl.actions.interactions.pointing.refiner import Placed
from gazectl.actions.interactions.pointing.sequencer import ClickSequencer
from gazectl.actions.interactions.workspace import Workspace
from gazectl.actions.output import Sound
from gazectl.actions.scene import DragStart, Notice, Scene
from gazectl.common.geometry import Pair
from gazectl.common.screens import Screen

ARMED_S = 20.0
"""An armed action is forgotten after this long, so that it cannot surprise anyone later."""
TWO_ENDED = ("drag", "select")
CHANGED_MIND_SIGMAS = 5.0
"""A first look that missed by more was meant for something else, and says nothing of drift."""


class Selection(Interaction):
    def __init__(
        self,
        workspace: Workspace,
        aimer: Aimer,
        command: AimedCommand,
        trigger: Trigger | None = None,
        survey: Screen | None = None,
    ) -> None:
        """It begins at the trigger's aim; or with another monitor to `survey`, shown on this one; or else armed."""
        self._workspace, self._aimer, self._command = workspace, aimer, command
        self._trigger, self._survey = trigger, survey
        self._armed_t = workspace.t
        self._first_look: Pair | None = None
        self._start: Pair | None = None

    def start(self) -> Outcome:
        if self._survey:
            return self._refine(self._workspace.faced_screen.rect.centre, self._survey)
        return self._begin(self._trigger, or_else=[Done()]) if self._trigger else [Sound("step")]

    def heeds(self, trigger: str) -> bool:
        return trigger in self._workspace.context.bindings

    def update(self, sample: GazeSample, trigger: Trigger | None) -> Outcome:
        context = self._workspace.context
        moves, trigger = self._aimer.update(sample, trigger, armed=True)
        if sample.t - self._armed_t > ARMED_S + 10 * context.abilities.slowness_s:
            return [Sound("cancel"), *moves, Done()]
        if not trigger:
            return [*moves]
        if picks(trigger.name):
            return [*moves, *self._begin(trigger, or_else=[])]
        command = context.bindings[trigger.name]
        return [*moves, *([Done()] if is_aimed(command) else []), Do(command, trigger)]

    def resume(self, result: object) -> Outcome:
        self._aimer.spend_dwell()
        if not isinstance(result, Placed):
            return [Sound("cancel"), Done()]
        self._first_look = self._first_look if result.exact else None
        return self._finish(result.at)

    def scene(self) -> Scene:
        command, start = self._command, self._start
        step = "" if command not in TWO_ENDED else ": pick the end" if start else ": pick the start"
        named = command != "left_click" or "dwell" in self._workspace.context.bindings
        return (
            *([DragStart(start)] if start else []),
            *([Notice(label_of(command) + step)] if named else []),
            *self._aimer.scene(armed=named),
        )

    def _begin(self, trigger: Trigger, or_else: Outcome) -> Outcome:
        workspace, aim = self._workspace, self._aimer.aim(trigger)
        context = workspace.context
        by_gaze = context.has_gaze and context.pointing in ("gaze", "hybrid")
        if by_gaze and aim.place is None:
            return [Sound("cancel"), *or_else]
        exact = by_gaze and workspace.mode != "type"
        self._first_look = aim.raw_gaze if exact else None
        if aim.place and exact and context.pointing == "gaze":
            return [*workspace.cursor.move(aim.place), *self._refine(aim.place)]
        return self._finish(aim.place)

    def _refine(self, around: Pair, other: Screen | None = None) -> Outcome:
        workspace = self._workspace
        if workspace.context.can_capture:
            return [Push(Magnifier(workspace, around, other)), Sound("open")]
        nudger = Nudger(workspace, other.rect.centre, seen_at=around) if other else Nudger(workspace, around)
        return [Push(nudger), Sound("open")]

    def _finish(self, place: Pair | None) -> Outcome:
        workspace = self._workspace
        if self._command in TWO_ENDED and place is None:
            return [Sound("cancel"), Done()]
        if self._command in TWO_ENDED and self._start is None:
            self._start, self._armed_t = place, workspace.t
            return [Sound("step")]
        return [Done(), Push(ClickSequencer(workspace, self._command, place, self._start)), Sound("click")]
