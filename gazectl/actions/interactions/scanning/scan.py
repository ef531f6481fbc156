"""A scan over any things: in groups, and then singly."""

import itertools
import math
from collections.abc import Collection, Sequence
from functools import cache
from typing import Generic, TypeVar

from gazectl.actions.gestures.sample import GazeSample, Trigger
from gazectl.actions.interactions.scanning.clock import LEAD_S, ScanClock, SteppedClock
from gazectl.actions.interactions.situation import Situation

T = TypeVar("T")

ROUNDS = 2
MOST_GROUPS = 8
GESTURE_S = {"press": 0.9, "far_look": 1.2}
"""What each costs; any other, as much as a held blink. A press is quick, but must often wait for its run to end."""
STEPPED_PICK = 2.5
"""For someone who steps, in their steps: the pick, a look at what is new, and the step that lights the first."""


@cache
def plan(count: int, pick_steps: float) -> tuple[float, int]:
    """The mean steps to one of so many things, and the number of groups that gives it. A pick costs `pick_steps`."""
    singly = [((count - 1) / 2, count)] if count <= MOST_GROUPS else []
    grouped = (
        ((groups - 1) / 2 + pick_steps + plan(math.ceil(count / groups), pick_steps)[0], groups)
        for groups in range(2, min(count - 1, MOST_GROUPS) + 1)
    )
    return min(*singly, *grouped, (math.inf, 0))


class Scan(Generic[T]):
    """A group that is picked and then left alone gives way to the whole again."""

    def __init__(
        self,
        situation: Situation,
        things: Sequence[T],
        apart: Sequence[T] = (),
        rounds: int = ROUNDS,
        harmless: Collection[T] = (),
    ) -> None:
        """Those `apart` come last, and in no group. Picking a `harmless` one only leads to a further choice."""
        self._situation, self._rounds, self._harmless = situation, rounds, harmless
        self._whole = self._grouped(things) + [(thing,) for thing in apart]
        self.is_over = False
        """The last update ended its rounds, with nothing picked."""
        self.narrowed = False
        """The last update picked a group."""
        self._enter(self._whole)

    @property
    def lit(self) -> tuple[T, ...]:
        return self._at(self._clock.steps) if self._clock.seconds >= 0 else ()

    @property
    def left(self) -> tuple[T, ...]:
        """All that can still be picked."""
        return tuple(thing for group in self._groups for thing in group)

    def update(self, sample: GazeSample, trigger: Trigger | None) -> T | None:
        steps, self.narrowed, self.is_over = self._clock.update(sample, trigger), False, False
        if steps is not None:
            picked = self._at(steps)
            if len(picked) == 1:
                return picked[0]
            self.narrowed = True
            self._enter(self._grouped(picked))
        elif self._clock.steps >= self._rounds * len(self._groups):
            self.is_over = self._groups is self._whole
            self._enter(self._whole)
        return None

    def _at(self, steps: float) -> tuple[T, ...]:
        return self._groups[int(steps) % len(self._groups)]

    def _enter(self, groups: list[tuple[T, ...]]) -> None:
        first = itertools.takewhile(lambda group: len(group) > 1 or group[0] in self._harmless, groups)
        clock = SteppedClock if self._situation.steps_scans else ScanClock
        self._groups, self._clock = groups, clock(self._situation, len(list(first)))

    def _grouped(self, things: Sequence[T]) -> list[tuple[T, ...]]:
        """Singly, where a further pick would take longer than the waiting that it saves."""
        situation, context = self._situation, self._situation.context
        held_blink_s = context.abilities.hold_s + 2 * context.abilities.reaction_s
        gesture_s = GESTURE_S.get(situation.last_trigger.name, held_blink_s)
        pick_steps = STEPPED_PICK if situation.steps_scans else round((LEAD_S + gesture_s) / context.scan_s, 1)
        groups = plan(len(things), pick_steps)[1]
        if context.settings.spoken_cues and len(things) <= MOST_GROUPS:
            groups = len(things)  # A group is told at a glance, but not in a word.
        ends = [math.ceil(len(things) * number / groups) for number in range(1, groups + 1)]
        return [tuple(things[start:end]) for start, end in zip([0, *ends], ends, strict=False)]
