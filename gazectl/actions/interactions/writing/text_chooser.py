"""What the keyboard, the Talk board and the call share: boards around the user's own words."""

from dataclasses import replace

from gazectl.actions.config.settings import Settings
from gazectl.actions.gestures.selector import Candidate
from gazectl.actions.interaction import Outcome
from gazectl.actions.interactions.boards.board import Board, Tile
from gazectl.actions.interactions.boards.chooser import Chooser
from gazectl.actions.interactions.boards.pickers import resting_place
from gazectl.actions.interactions.situation import Situation
from gazectl.actions.interactions.writing.memory import WritingMemory
from gazectl.actions.messages.output import Sound
from gazectl.actions.messages.scene import Scene, ShownBoard, ShownPad
from gazectl.common.geometry import Rect

BLANK = Tile("", "", list)
"""It only keeps a place free."""
LOUD = Rect(0, 0, 1, 2 / 3)
"""For words that are read across the room."""


def shown_s(text: str, settings: Settings) -> float:
    """What is said stays on the screen for a while longer than it takes to hear, at 11 characters a second."""
    return 2.5 + len(text) / 11 / settings.speech_rate


class TextChooser(Chooser):
    """Its first board stays however long the user rests, and any other gives way to that."""

    confidential, while_drowsy = True, False
    _middle, _rest_prior = LOUD, 1.0
    """Where the eyes rest, and the odds that a look near there is at that and not at a tile."""

    def __init__(self, situation: Situation, memory: WritingMemory) -> None:
        super().__init__(situation, self._home)
        self._memory, self._language = memory, memory.language(situation.context.settings)

    def resume(self, result: object) -> Outcome:
        return self._acted([])

    def scene(self) -> Scene:
        return (ShownPad(self._shown(self._about), self._screen, self._board.loud, is_loud=True),)

    def _home(self) -> Board:
        raise NotImplementedError

    @property
    def _is_home(self) -> bool:
        return self._page is self._first

    def _go_home(self) -> None:
        self._show(self._first)

    def _acted(self, outcome: Outcome) -> Outcome:
        self._go_home()
        return outcome

    def _leave(self) -> Outcome:
        return self._acted([] if self._is_home or self._board.lasts_s else [Sound("cancel")])

    def _shown(self, hint: str) -> ShownBoard:
        return replace(super()._shown(hint), rest=self._screen.part(self._board.middle or self._middle))

    def _resting_place(self) -> Candidate:
        rect, closes = self._screen.part(self._board.middle or self._middle), not (self._is_home or self._board.lasts_s)
        return replace(resting_place(self._situation, rect, closes=closes), prior=self._rest_prior)
