"""Holding a conversation on the Talk board."""

from typing import Self

from gazectl.actions.messages.scene import OfferedTile, ShownListening
from gazectl.simulation.picking import TRIES, PickingSkill
from gazectl.simulation.script import knock_by_looks, look
from gazectl.simulation.senses import TICK_S

LONGEST_SEARCH = 16
OUT_OF_THE_KEYBOARD = ("close", "go_on", "more", "return")


class TalkingSkill(PickingSkill):
    @property
    def listens(self) -> bool:
        """Talk is at rest."""
        return bool(self.shown(ShownListening))

    def wake_talk(self) -> Self:
        for _ in range(TRIES):
            if not self.listens:
                break
            if self.dwells and not self.habits.has_switch:
                self.gestures += 1
                self.do(*knock_by_looks(self.abilities.only_axis or 0)[:-1], look(0.5, 0.5, TICK_S))
            else:
                if offered := self.shown(OfferedTile):
                    self.move_eyes(offered.tile.rect.centre).until(
                        lambda: (now := self.shown(OfferedTile)) and now.tile.lit, 0.5
                    )
                self.signal()
            self.until(lambda: not self.listens, 1.0)
        return self

    def pick_on_talk(self, name: str, *pages: str) -> bool:
        """Whether it came to a pick of that tile. They know on which pages it lies, and turn on until they see it."""
        tiles = [*(f"page:{title}" for title in pages), name]
        for _ in range(LONGEST_SEARCH):
            pad = self.wake_talk().shown.pad
            ways = OUT_OF_THE_KEYBOARD if pad and pad.has_caret else (*reversed(tiles), "more", "return")
            step = next((each for each in ways if each in self.tiles), None)
            if not step:
                return False
            if self._pick_soonest(step) and step == name:
                return True
        return False

    def _pick_soonest(self, name: str) -> bool:
        """Someone is waiting, so whoever can hold a blink does not sit out a phrase's long dwell."""
        board = self.shown.board
        if self.dwells or "say:" not in name or not board or board.scanning or not (tile := self.tiles.get(name)):
            return self.try_to_pick(name)
        picked = self._watch_for_pick(name)
        self.react()._find(tile, board.tiles, picked)
        self.move_eyes(tile.rect.centre)
        if self.until(lambda: picked() or self.shown.lit_tile == name, self.habits.reaction_s) and not picked():
            return self.trigger(picked)
        return bool(picked()) or self.try_to_pick(name, is_known=True)
