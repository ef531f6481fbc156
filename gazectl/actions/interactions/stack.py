"""The interactions under way, on top of the mode."""

from collections.abc import Callable

from gazectl.actions.interaction import Cause, Done, Interaction, Outcome


class Stack:
    def __init__(self, base: Callable[[], Interaction]) -> None:
        """`base` gives the present mode's interaction, which never leaves."""
        self._base = base
        self._items: list[Interaction] = []

    def __len__(self) -> int:
        return len(self._items)

    def __contains__(self, interaction: Interaction) -> bool:
        return interaction in self._items

    @property
    def top(self) -> Interaction:
        return self._items[-1] if self._items else self._base()

    def push(self, interaction: Interaction) -> Outcome:
        self._items.append(interaction)
        return interaction.start()

    def pop(self, done: Done) -> Outcome:
        top = self.top
        self._items = [each for each in self._items if each is not (done.who or top)]
        return [] if self.top is top else self.top.resume(done.result)

    def cancel(self, cause: Cause) -> None:
        for interaction in (self._base(), *self._items):
            interaction.cancel()
        while self._items and cause not in self._items[-1].endures:
            self._items.pop()
