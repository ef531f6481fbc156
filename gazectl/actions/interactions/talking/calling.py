"""The call for attention, over the whole monitor, until someone answers or the user ends it. Then comes Talk."""

from dataclasses import replace

from gazectl.actions.interaction import Do, Done, Outcome, Push, UserActed
from gazectl.actions.interactions.boards.board import Board, Tile, board_tile
from gazectl.actions.interactions.talking.talk import Talk
from gazectl.actions.interactions.writing.layouts import row
from gazectl.actions.interactions.writing.text_chooser import LOUD, TextChooser
from gazectl.actions.messages.events import Event, MouseMoved
from gazectl.actions.messages.scene import Scene, ShownPad
from gazectl.common.i18n import _


class Calling(TextChooser):
    while_drowsy = while_stopped = guides = True
    confidential = False
    endures = frozenset({"unseen", "closure", "drowsy", "rest", "pause", "mouse", "knock"})

    def start(self) -> Outcome:
        return self._acted([])

    def handle(self, event: Event) -> Outcome:
        return self._end() if isinstance(event, MouseMoved) else []

    def scene(self) -> Scene:
        shown = self._shown(_("Move the mouse to answer"))
        return (ShownPad(shown, self._screen, self._language.call, is_loud=True, is_alarm=True),)

    def _home(self) -> Board:
        """Ending it takes one corner and then the other, so that no single stare does."""
        keep = Tile("keep", _("Keep calling"), list, icon="check")
        sure = Board("", (Tile("end_now", _("Yes, end it"), self._end), keep), places=(*row(3, LOUD.height)[::2],))
        return replace(sure, tiles=(keep, board_tile("end", _("End the call"), lambda: sure)))

    def _end(self) -> Outcome:
        return [UserActed(), Done(), Do("end_call"), Push(Talk(self._situation, self._memory, after_call=True))]
