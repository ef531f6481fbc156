"""The interactions under way, on top of the mode."""

from collections.abc import Callable

from gazectl.actions.gestures.sample import GazeSample, Trigger
from gazectl.actions.interaction import Cause, Do, Done, Interaction, Outcome, Push
from gazectl.actions.messages.scene import Scene

_NONE = Interaction()


class Stack:
    def __init__(self, base: Callable[[], Interaction]) -> None:
        """`base` gives the present mode's interaction, which never leaves."""
        self._base = base
        self._items: list[Interaction] = []
        self._aside = _NONE

    def __len__(self) -> int:
        return len(self._items)

    def __contains__(self, interaction: Interaction) -> bool:
        return interaction in self._items

    @property
    def top(self) -> Interaction:
        return self._items[-1] if self._items else self._base()

    def update(self, sample: GazeSample, trigger: Trigger | None) -> Outcome:
        outcome = [] if self._items else self._aside.update(sample, trigger)
        if any(isinstance(each, Do | Push) for each in outcome) or (self._aside.has_the_eyes and not trigger):
            return outcome
        return outcome + self.top.update(sample, trigger)

    def scene(self) -> Scene:
        return (*(() if self._aside.has_the_eyes else self.top.scene()), *self._aside.scene())

    def push(self, interaction: Interaction) -> Outcome:
        self._aside = interaction if interaction.is_aside else _NONE
        self._items += [interaction] * (not interaction.is_aside)
        return interaction.start()

    def pop(self, done: Done) -> Outcome:
        top, self._aside = self.top, _NONE if done.who is self._aside else self._aside
        self._items = [each for each in self._items if each is not (done.who or top)]
        return [] if self.top is top else self.top.resume(done.result)

    def cancel(self, cause: Cause) -> None:
        self._aside = _NONE
        for interaction in (self._base(), *self._items):
            interaction.cancel()
        while self._items and cause not in self._items[-1].endures:
            self._items.pop()
