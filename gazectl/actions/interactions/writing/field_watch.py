"""After a click in a text field, one tile offers the keyboard for a few seconds."""

import math

from gazectl.actions.config.context import Context
from gazectl.actions.gestures.sample import GazeSample, Trigger
from gazectl.actions.interaction import Do, Done, Interaction, Outcome, Push
from gazectl.actions.interactions.boards.board import command_tiles
from gazectl.actions.interactions.boards.pickers import picker_for, resting_place
from gazectl.actions.interactions.situation import Situation
from gazectl.actions.interactions.writing.memory import WritingMemory
from gazectl.actions.messages.action import Action
from gazectl.actions.messages.events import Event
from gazectl.actions.messages.output import Click, InputAction, Move, Scroll, StartProgram, SwitchWindow
from gazectl.actions.messages.queries import FindFocus, FocusFound
from gazectl.actions.messages.scene import OfferedTile, Scene, ShownTile
from gazectl.common.geometry import Pair, Rect
from gazectl.common.i18n import _

FOCUS_S = 0.5
"""For a program to move its focus after a click."""
ANSWER_S = 3.0
OFFER_S = 5.0
ABOVE, BELOW = Rect(0.35, 0.0, 0.3, 0.26), Rect(0.35, 0.74, 0.3, 0.26)
[_TILE] = command_tiles(_NAME := "keyboard")


class FieldWatch:
    """It follows what is done to the desktop outside the keyboard."""

    def __init__(self, situation: Situation, memory: WritingMemory) -> None:
        self._situation, self._memory = situation, memory
        self._clicked_t = self._asked_t = -math.inf
        self._clicked_at = situation.pointer

    def note(self, action: Action) -> None:
        situation, context = self._situation, self._situation.context
        if isinstance(action, InputAction | SwitchWindow | StartProgram) and not isinstance(action, Move | Scroll):
            self._memory.for_programs.is_stale, self._clicked_at = True, situation.pointer
            offers = context.answers_queries and context.settings.offer_keyboard and situation.mode != "type"
            self._clicked_t, self._asked_t = situation.t if offers and action == Click() else -math.inf, -math.inf

    def due(self) -> Outcome:
        if not FOCUS_S < self._situation.t - self._clicked_t < ANSWER_S:
            return []
        self._clicked_t, self._asked_t = -math.inf, self._situation.t
        return [FindFocus()]

    def offer(self, found: FocusFound, mode: Interaction) -> Outcome:
        """Call it only while nothing else is under way."""
        is_due, self._asked_t = self._situation.t - self._asked_t < ANSWER_S, -math.inf
        return [Push(KeyboardOffer(self._situation, mode, self._clicked_at))] if is_due and found.takes else []


class KeyboardOffer(Interaction):
    """Pointing goes on around it, so that ignoring it costs nothing."""

    def __init__(self, situation: Situation, mode: Interaction, field: Pair) -> None:
        self._situation, self._mode = situation, mode
        screen = situation.context.screens.at(field).rect
        self._place = screen.part(BELOW if field[1] < screen.centre[1] else ABOVE)
        self._picker = picker_for(
            situation, [(_TILE, self._place)], resting_place(situation, Rect(*field, 1, 1), closes=False)
        )
        self._left_s, self.is_timed = situation.allow(OFFER_S), self._picker.scanning

    def heeds(self, trigger: str, context: Context) -> bool:
        return self._mode.heeds(trigger, context) or context.can_pick_with(trigger)

    def update(self, sample: GazeSample, trigger: Trigger | None) -> Outcome:
        picking = trigger if trigger and self._situation.context.can_pick_with(trigger.name) else None
        if self._picker.update(sample, picking) == _NAME:
            return [Done(), Do("keyboard")]
        self._left_s -= sample.dt
        if self._left_s < 0 and not self._picker.progress(_NAME):
            return [Done()]
        if self._is_looked_at and not trigger:
            return []
        return self._passed_on(
            self._mode.update(
                sample, trigger if trigger and self._mode.heeds(trigger.name, self._situation.context) else None
            )
        )

    def handle(self, event: Event) -> Outcome:
        return self._passed_on(self._mode.handle(event))

    def scene(self) -> Scene:
        picker = self._picker
        tile = ShownTile(
            _NAME, _("Keyboard"), self._place, "", _TILE.icon, picker.is_lit(_NAME), picker.progress(_NAME)
        )
        return (*(() if self._is_looked_at else self._mode.scene()), OfferedTile(tile))

    @property
    def _is_looked_at(self) -> bool:
        return self._picker.is_lit(_NAME) and not self._picker.scanning

    def _passed_on(self, outcome: Outcome) -> Outcome:
        return [Done(), *outcome] if any(isinstance(item, Do | Push) for item in outcome) else outcome
