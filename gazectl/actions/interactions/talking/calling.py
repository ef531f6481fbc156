"""The call for attention, over the whole monitor, until someone answers or the user ends it. Then comes Talk."""

from dataclasses import replace

from gazectl.actions.interaction import Do, Done, Outcome, Push, UserActed
from gazectl.actions.interactions.boards.board import Board, Tile, board_tile
from gazectl.actions.interactions.talking.talk import Talk
from gazectl.actions.interactions.writing.text_chooser import TextChooser
from gazectl.actions.messages.events import Event, MouseMoved
from gazectl.actions.messages.scene import Scene, ShownPad
from gazectl.common.geometry import Rect
from gazectl.common.i18n import _

WORDS = Rect(0, 0, 1, 0.68)
CORNERS = Rect(0, 0.68, 0.3, 0.32), Rect(0.7, 0.68, 0.3, 0.32)


class Calling(TextChooser):
    while_drowsy = while_stopped = guides = True
    confidential = False
    endures = frozenset({"unseen", "closure", "drowsy", "rest", "pause", "mouse", "knock"})

    def start(self) -> Outcome:
        self._go_home()
        return []

    def handle(self, event: Event) -> Outcome:
        return self._end() if isinstance(event, MouseMoved) else []

    def scene(self) -> Scene:
        [pad] = super().scene()
        assert isinstance(pad, ShownPad)
        return (replace(pad, board=replace(pad.board, hint=_("Move the mouse to answer")), is_alarm=True),)

    def _home(self) -> Board:
        return self._board_of(
            Tile("keep", _("Keep calling"), list, icon="check"), board_tile("end", _("End the call"), self._sure)
        )

    def _sure(self) -> Board:
        """The other corner, so that no single stare ends it."""
        return self._board_of(
            Tile("end_now", _("Yes, end it"), self._end), Tile("keep", _("Keep calling"), list, icon="check")
        )

    def _board_of(self, *keys: Tile) -> Board:
        return Board("", keys, places=CORNERS, middle=WORDS, loud=self._language.call)

    def _end(self) -> Outcome:
        return [UserActed(), Done(), Do("end_call"), Push(Talk(self._situation, self._memory, after_call=True))]
