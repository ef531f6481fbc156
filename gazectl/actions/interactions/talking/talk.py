"""The Talk board: words for someone in the room or on a call. It types into no program."""

import math
from dataclasses import replace
from functools import partial

from gazectl.actions.gestures.sample import GazeSample, Trigger
from gazectl.actions.interaction import Done, Outcome, Push, UserActed
from gazectl.actions.interactions.boards.board import Board, Tile
from gazectl.actions.interactions.boards.pickers import OPENING
from gazectl.actions.interactions.situation import Situation
from gazectl.actions.interactions.talking.boards import TalkBoards
from gazectl.actions.interactions.talking.listening import Listening
from gazectl.actions.interactions.writing.keyboard import Keyboard
from gazectl.actions.interactions.writing.memory import WritingMemory
from gazectl.actions.interactions.writing.text_chooser import TextChooser, shown_s
from gazectl.actions.messages.events import Event
from gazectl.actions.messages.output import Sound
from gazectl.actions.messages.scene import Scene, ShownPad
from gazectl.actions.messages.writing import PhrasesLoaded, Speak
from gazectl.common.geometry import Rect
from gazectl.common.i18n import _

ANSWERING_S = 8.0
"""After a call, the mouse that answered it does not close the board for this long."""
IDLE_S, WOKEN_S = 12.0, 5.0
"""Without a pick, it goes to rest after this long: once something has been said, and after it was woken."""
WATCHING = 3.0
"""The odds that a look near the opening is at the other person, and not at a tile."""


class Talk(TextChooser):
    while_drowsy = True

    def __init__(
        self, situation: Situation, memory: WritingMemory, after_call: bool = False, is_woken: bool = False
    ) -> None:
        """`after_call`: it works even while gazectl is paused, since the user has just shown that they need someone."""
        super().__init__(situation, memory)
        self.while_stopped, self._opened_t = after_call, situation.t
        self.endures = frozenset({"unseen", "drowsy", "mouse"} if after_call else {"unseen", "drowsy"})
        self._book = memory.phrasebook(situation.context.settings)
        self._boards = TalkBoards(situation, self._book, self._say)
        self._middle, self._rest_prior = self._boards.opening, WATCHING
        self._awake_s = situation.allow(WOKEN_S) if is_woken else math.inf
        """Until it goes to rest. If it was opened by mistake it never does, so the gate gives the screen back."""
        self._caption, self._caption_until_t = "", -math.inf

    def update(self, sample: GazeSample, trigger: Trigger | None) -> Outcome:
        if sample.t - self._opened_t > ANSWERING_S:
            self.endures -= {"mouse"}
        outcome = super().update(sample, trigger)
        if UserActed() in outcome and self._awake_s < math.inf:
            self._awake_s = self._situation.allow(IDLE_S)
        elif self._is_home and not self._picker.scanning:
            self._awake_s -= sample.dt
        is_picking = any(self._picker.progress(name) > 0.5 for name in self._offered)
        return outcome or (self._rest() if self._awake_s < 0 and not is_picking else [])

    def handle(self, event: Event) -> Outcome:
        return self._acted([]) if isinstance(event, PhrasesLoaded) and self._is_home else []

    def resume(self, result: object) -> Outcome:
        """The keyboard's result is a sentence to say."""
        return self._acted(self._say(result, True) if isinstance(result, str) else [])

    def scene(self) -> Scene:
        text = self._caption * (self._situation.t < self._caption_until_t)
        below_the_face = self._screen.part(self._middle).part(Rect(0, 0.6, 1, 0.4))
        shown = self._shown(self._about)
        return (ShownPad(shown, self._screen, text, bool(text), covers=False, text_at=below_the_face),)

    def _home(self) -> Board:
        write = Tile("write", _("Write…"), self._write, icon="keyboard", leads_on=True, dwells=OPENING)
        rest = Tile("rest", _("Listen"), self._rest, icon="ear", leads_on=True, dwells=OPENING)
        return self._boards.first(write, rest)

    def _room(self) -> int:
        if self._keeps_missing:
            self._boards.lay_out(is_fine=False)
            self._middle = self._boards.opening
        return self._boards.room

    def _laid_out(self, board: Board) -> dict[str, Rect]:
        return super()._laid_out(replace(board, places=self._boards.places_of(board)))

    def _leave(self) -> Outcome:
        """A scan that has gone round unanswered ends in rest."""
        return self._rest() if self._is_home and self._awake_s < math.inf else super()._leave()

    def _say(self, text: str, is_kept: bool) -> Outcome:
        self._caption, self._caption_until_t = text, self._situation.t + shown_s(text, self._situation.context.settings)
        self._awake_s = self._situation.allow(IDLE_S)
        return self._book.say(text, self._memory.is_private) if is_kept else [Speak(text)]

    def _write(self) -> Outcome:
        keyboard = Keyboard(self._situation, self._memory, for_the_voice=True)
        keyboard.while_drowsy, keyboard.while_stopped = True, self.while_stopped
        keyboard.endures = frozenset({"unseen", "drowsy"})
        return [Push(keyboard)]

    def _rest(self) -> Outcome:
        listening = Listening(self._situation, partial(Talk, self._situation, self._memory, self.while_stopped, True))
        listening.while_stopped = self.while_stopped
        return [Done(), Push(listening), Sound("step")]
