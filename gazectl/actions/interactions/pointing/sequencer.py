"""What a hand would do with the mouse, spread over time where programs need that."""

from collections import deque

from gazectl.actions.config.commands import AimedCommand
from gazectl.actions.gestures.sample import GazeSample, Trigger
from gazectl.actions.interaction import Done, Interaction, Outcome, Tell
from gazectl.actions.interactions.cursor import Cursor, move_to
from gazectl.actions.interactions.pointing.refiner import Placed
from gazectl.actions.interactions.situation import Situation
from gazectl.actions.messages.events import Event
from gazectl.actions.messages.output import Click, Move, Press, Release, Sound
from gazectl.actions.messages.queries import CheckControl, ControlChecked
from gazectl.actions.messages.scene import Mark, Notice, Scene
from gazectl.common.geometry import Pair, towards
from gazectl.common.i18n import _

DRAG_STEPS = 6
DRAG_STEP_S = 0.05
"""Programs tell a drag from a click by the moves in between."""
LINGER_S = 0.35
"""The pointer stays after a click, or a menu that is opening would take the move for a choice."""
CHECK_S = 1.5
PARKED_S, HOVER_S = 12.0, 30.0
"""After that the pointer stays put for this much pointing, so that what has opened under it stays open."""
CLICKS = {
    "left_click": Click(),
    "right_click": Click("right"),
    "middle_click": Click("middle"),
    "double_click": Click(count=2),
    "ctrl_click": Click(ctrl=True),
    "shift_click": Click(shift=True),
}


class ClickSequencer(Interaction):
    def __init__(
        self, situation: Situation, cursor: Cursor, command: AimedCommand, placed: Placed | None, start: Pair | None
    ) -> None:
        """Without a place, it acts wherever the pointer is."""
        self._situation, self._command, place = situation, command, placed.at if placed else None
        self._cursor = cursor
        self._unchecked = placed.control if placed and situation.context.answers_queries else None
        self._plan: deque[tuple[float, Move | Press | Release | Click | Done]] = deque()
        """Each step, after the wait before it."""
        self._waited_s = 0.0
        self._button_held = False
        if placed and placed.control and placed.control.grip and command == "left_click":
            command, start = "drag", placed.control.grip  # A click on its track may move a slider only a step.
        if start and place and command == "drag":
            path = [towards(start, place, step / DRAG_STEPS) for step in range(1, DRAG_STEPS + 1)]
            self._plan += [(0.0, move_to(start)), (DRAG_STEP_S, Press())]
            self._plan += [*((DRAG_STEP_S, move_to(point)) for point in path), (2 * DRAG_STEP_S, Release())]
        elif start and place:
            self._plan += [(0.0, move_to(start)), (0.0, Click()), (0.1, move_to(place)), (0.0, Click(shift=True))]
        else:
            self._plan += [(0.0, step) for step in (place and move_to(place), CLICKS.get(command)) if step]
        self._plan.append((LINGER_S, Done()))

    def start(self) -> Outcome:
        return [CheckControl(self._unchecked)] if self._unchecked else self._begin()

    def handle(self, event: Event) -> Outcome:
        if not (isinstance(event, ControlChecked) and event.query.control == self._unchecked):
            return []
        self._unchecked = None
        return self._begin() if event.is_there else self._give_up()

    def heeds(self, trigger: str) -> bool:
        return trigger in self._situation.context.bindings

    def update(self, sample: GazeSample, trigger: Trigger | None) -> Outcome:
        self._waited_s += sample.dt
        if self._unchecked:
            return self._give_up() if self._waited_s > CHECK_S else []
        return self._due()

    def scene(self) -> Scene:
        at = self._cursor.at
        if self._button_held:
            return Notice(_("Button held"), tone="warning"), Mark(at, tone="held")
        return (Mark(at),) if self._situation.context.settings.gaze_mark else ()

    def _begin(self) -> Outcome:
        situation, self._waited_s = self._situation, 0.0
        if situation.context.pointing in ("gaze", "hybrid") and situation.mode != "type":
            self._cursor.parked_s = HOVER_S if self._command == "hover" else PARKED_S
        return [*self._due(), Sound("click")]

    def _give_up(self) -> Outcome:
        return [Tell(Notice(_("That has moved or gone, so it was not clicked"))), Done(), Sound("cancel")]

    def _due(self) -> Outcome:
        outcome: Outcome = []
        while self._plan and self._plan[0][0] <= self._waited_s:
            wait_s, step = self._plan.popleft()
            self._waited_s -= wait_s
            if isinstance(step, Move):
                self._cursor.put((step.x, step.y))
            elif isinstance(step, Press | Release):
                self._button_held, self._waited_s = isinstance(step, Press), 0.0
            outcome.append(step)
        return outcome
