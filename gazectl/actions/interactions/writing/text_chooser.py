"""What the keyboard, the Talk board and the call share: boards around the user's own words."""

from gazectl.actions.gestures.selector import Candidate
from gazectl.actions.interaction import Outcome
from gazectl.actions.interactions.boards.board import Board
from gazectl.actions.interactions.boards.chooser import Chooser
from gazectl.actions.interactions.boards.layout import PLAIN, rest_of
from gazectl.actions.interactions.boards.pickers import resting_place
from gazectl.actions.interactions.situation import Situation
from gazectl.actions.interactions.writing.memory import WritingMemory
from gazectl.actions.messages.output import Sound
from gazectl.actions.messages.scene import Scene, ShownPad

BACK = "return"
"""The name of the tile that leaves a board."""


class TextChooser(Chooser):
    """Its first board stays however long the user rests, and any other gives way to that."""

    confidential, while_drowsy = True, False

    def __init__(self, situation: Situation, memory: WritingMemory) -> None:
        super().__init__(situation, self._home)
        self._memory, self._language = memory, memory.language(situation.context.settings)

    def resume(self, result: object) -> Outcome:
        self._go_home()
        return []

    def scene(self) -> Scene:
        loud = self._board.loud
        return (ShownPad(self._shown(self._about), self._screen, loud or self._text(), is_loud=bool(loud)),)

    def _home(self) -> Board:
        raise NotImplementedError

    def _text(self) -> str:
        """What stands in the middle."""
        return ""

    @property
    def _is_home(self) -> bool:
        return self._page is self._first

    def _go_home(self) -> None:
        self._show(self._first)

    def _acted(self, outcome: Outcome) -> Outcome:
        self._go_home()
        return outcome

    def _leave(self) -> Outcome:
        if self._is_home:
            self._listen()
            return []
        is_quiet = self._board.lasts_s
        self._go_home()
        return [] if is_quiet else [Sound("cancel")]

    def _room(self) -> int:
        """A wrong key costs more than a further page."""
        return len(PLAIN)

    def _resting_place(self) -> Candidate:
        closes = not (self._is_home or self._board.lasts_s)
        return resting_place(self._situation, rest_of(self._board, self._screen), closes=closes)
