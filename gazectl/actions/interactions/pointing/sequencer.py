"""What a hand would do with the mouse, spread over time where programs need that."""

from collections import deque

from gazectl.actions.commands import AimedCommand
from gazectl.actions.gestures.sample import GazeSample, Trigger
from gazectl.actions.interaction import Done, Interaction, Outcome
from gazectl.actions.interactions.cursor import move_to
from gazectl.actions.interactions.workspace import Workspace
from gazectl.actions.output import Click, Move, Press, Release
from gazectl.actions.scene import Mark, Notice, Scene
from gazectl.common.geometry import Pair, towards

DRAG_STEPS = 10
DRAG_STEP_S = 0.05
"""Programs tell a drag from a click by the moves in between."""
LINGER_S = 0.35
"""The pointer stays after a click, or a menu that is opening would take the move for a choice."""
CLICKS = {
    "left_click": Click(),
    "right_click": Click("right"),
    "middle_click": Click("middle"),
    "double_click": Click(count=2),
}


class ClickSequencer(Interaction):
    def __init__(self, workspace: Workspace, command: AimedCommand, place: Pair | None, start: Pair | None) -> None:
        """Without a place, it acts wherever the pointer is."""
        self._workspace = workspace
        self._plan: deque[tuple[float, Move | Press | Release | Click | Done]] = deque()
        """Each step, after the wait before it."""
        self._waited_s = 0.0
        self._button_held = False
        if start and place and command == "drag":
            path = [towards(start, place, step / DRAG_STEPS) for step in range(1, DRAG_STEPS + 1)]
            self._plan += [(0.0, move_to(start)), (DRAG_STEP_S, Press())]
            self._plan += [*((DRAG_STEP_S, move_to(point)) for point in path), (2 * DRAG_STEP_S, Release())]
        elif start and place:
            self._plan += [(0.0, move_to(start)), (0.0, Click()), (0.1, move_to(place)), (0.0, Click(shift=True))]
        else:
            self._plan += [*([(0.0, move_to(place))] if place else []), (0.0, CLICKS[command])]
        self._plan.append((LINGER_S, Done()))

    def start(self) -> Outcome:
        return self._due()

    def heeds(self, trigger: str) -> bool:
        return trigger in self._workspace.context.bindings

    def update(self, sample: GazeSample, trigger: Trigger | None) -> Outcome:
        self._waited_s += sample.dt
        return self._due()

    def scene(self) -> Scene:
        at = self._workspace.cursor.at
        if self._button_held:
            return Notice("Button held", tone="warning"), Mark(at, tone="held")
        return (Mark(at),) if self._workspace.context.settings.gaze_mark else ()

    def _due(self) -> Outcome:
        outcome: Outcome = []
        while self._plan and self._plan[0][0] <= self._waited_s:
            wait_s, step = self._plan.popleft()
            self._waited_s -= wait_s
            if isinstance(step, Move):
                self._workspace.cursor.put((step.x, step.y))
            elif isinstance(step, Press | Release):
                self._button_held, self._waited_s = isinstance(step, Press), 0.0
            outcome.append(step)
        return outcome
