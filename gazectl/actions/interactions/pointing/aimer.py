"""Steering the pointer, and knowing what it was aimed at when a gesture began."""

from dataclasses import dataclass

from gazectl.actions.gestures.dwell import PlaceDwell
from gazectl.actions.gestures.sample import GazeSample, Trail, Trigger
from gazectl.actions.gestures.triggers import picks
from gazectl.actions.interactions.pointing.pointers import Pointer, pointer_for
from gazectl.actions.interactions.workspace import Workspace
from gazectl.actions.output import Move
from gazectl.actions.scene import Mark, Scene
from gazectl.actions.settings import EDGES
from gazectl.common.geometry import Pair, median_of

STILL_PX = 12
"""How far a steered pointer may wander during a dwell, in logical pixels."""
ELSEWHERE_SIGMAS = 4.0
"""A gaze this far off the screens is at something in the room, and aims at nothing."""


@dataclass(frozen=True, slots=True)
class Aim:
    place: Pair | None
    """None while the user looked elsewhere."""
    raw_gaze: Pair | None


class Aimer:
    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self._pointer: Pointer | None = None
        self._made_for: object = None
        self._dwell = PlaceDwell()
        self._places: Trail[Pair | None] = Trail()
        self._raw_gazes: Trail[Pair] = Trail()

    def reset(self) -> None:
        self._pointer = None
        self.spend_dwell()

    def spend_dwell(self) -> None:
        self._dwell.spend()

    def update(self, sample: GazeSample, trigger: Trigger | None, armed: bool) -> tuple[list[Move], Trigger | None]:
        """The pointer's move, and the trigger that acts: a dwell does only when `armed`."""
        workspace = self._workspace
        context, cursor = workspace.context, workspace.cursor
        workspace.note_gaze(sample)
        moves = cursor.move(context.screens.nearest(self._steered().update(sample, cursor.at)))
        by_gaze = context.pointing == "gaze"
        place = sample.gaze if by_gaze else cursor.at if sample.head else None
        elsewhere = self._looks_elsewhere(sample)
        if place:
            self._places.add(sample.t, None if elsewhere else context.screens.nearest(place))
        if sample.raw_gaze:
            self._raw_gazes.add(sample.t, sample.raw_gaze)
        radius = 1.5 * self._workspace.sigma_px if by_gaze else STILL_PX * context.screens.at(cursor.at).scale
        if not (armed and workspace.may_dwell and "dwell" in context.bindings) or elsewhere:
            self._dwell.spend()
        elif self._dwell.rest(sample.dt, place, radius, context.settings.dwell_s):
            trigger = trigger or Trigger("dwell", sample.t)
        return moves, None if trigger and self._is_steering(trigger.name) else trigger

    def aim(self, trigger: Trigger) -> Aim:
        # A look past an edge has dragged the pointer along, so it acts on what was looked at before.
        aim_t = trigger.aim_t - (0.0 if picks(trigger.name) else 0.2)
        looks = self._raw_gazes.between(aim_t - 0.25, aim_t)
        return Aim(self._places.at(aim_t), median_of(looks) if looks else None)

    def scene(self, armed: bool = False) -> Scene:
        workspace = self._workspace
        progress = max(workspace.hold, self._dwell.progress())
        if not self._places.at(workspace.t) or not (progress or workspace.context.settings.gaze_mark):
            return ()
        return (Mark(workspace.cursor.at, progress, "armed" if armed else "plain"),)

    def _steered(self) -> Pointer:
        context, cursor = self._workspace.context, self._workspace.cursor
        made_for = context.pointing, context.settings.pointer_speed
        if not self._pointer or made_for != self._made_for:
            self._pointer, self._made_for = (
                pointer_for(context, self._workspace.accuracy, cursor.moved_by_hand),
                made_for,
            )
            cursor.moved_by_hand = False
        return self._pointer

    def _looks_elsewhere(self, sample: GazeSample) -> bool:
        context, gaze = self._workspace.context, sample.gaze
        if gaze is None or context.pointing not in ("gaze", "hybrid"):
            return False
        return context.screens.at(gaze).rect.distance(gaze) > ELSEWHERE_SIGMAS * self._workspace.sigma_px

    def _is_steering(self, trigger: str) -> bool:
        """With the joystick, a look to one side is a trigger only once the pointer can go no further."""
        context, (x, y) = self._workspace.context, self._workspace.cursor.at
        if context.pointing != "joystick" or trigger not in EDGES:
            return False
        dx, dy = ((-2, 0), (2, 0), (0, -2), (0, 2))[EDGES.index(trigger)]
        return context.screens.nearest((x + dx, y + dy)) == (x + dx, y + dy)
