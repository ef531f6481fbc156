"""Where gazectl has put the pointer."""

from gazectl.actions.messages.output import Move
from gazectl.common.geometry import Pair


class Cursor:
    def __init__(self, at: Pair) -> None:
        self.at = at
        self.moved_by_hand = False
        """The real mouse put it there, so it stays until the user looks elsewhere."""
        self.parked_s = 0.0
        """For this long the real pointer stays where it is, and only `at` moves."""
        self._sent: Move | None = None

    def unpark(self) -> None:
        self.parked_s = 0.0

    def put(self, at: Pair) -> Move:
        """It is there now, or will be after the move that this gives."""
        self.at, self._sent = at, Move(round(at[0]), round(at[1]))
        return self._sent

    def move(self, to: Pair) -> list[Move]:
        sent, unmoved, self.at = self._sent, to == self.at and self._sent is None, to
        return [] if unmoved or self.parked_s > 0 or (move := self.put(to)) == sent else [move]
