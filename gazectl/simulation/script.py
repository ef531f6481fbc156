"""The words in which the body is told what to do: `look(0.2, 0.8), shut(0.9), wait(1)`."""

import random
from collections.abc import Iterator
from dataclasses import dataclass

from gazectl.common.geometry import Pair
from gazectl.vision.face import Expression, HeadPose, Side


@dataclass(frozen=True, slots=True)
class Step:
    """What is None stays as it was, except `lids`, which return to their usual place when the step ends."""

    seconds: float
    gaze: Pair | None = None
    lids: Pair | None = None
    """Left and right."""
    head: HeadPose | None = None
    shift: Pair | None = None
    present: bool | None = None
    hand: bool = False
    visitor: tuple[Pair, Pair] | None = None
    """A second face passes from one place to the other."""
    sleepiness: float | None = None
    """Reached by the end of the step: 0 awake, 1 asleep."""
    expression: Expression | None = None
    """Like `lids`, it ends with the step."""


def wait(seconds: float) -> Step:
    return Step(seconds)


def look(x: float, y: float, seconds: float = 1.0) -> Step:
    """At a place in screen fractions, which may lie past an edge."""
    return Step(seconds, gaze=(x, y))


def shut(seconds: float) -> Step:
    return Step(seconds, lids=(0.0, 0.0))


def wink(eye: Side, seconds: float = 0.9) -> Step:
    return Step(seconds, lids=(0.0, 1.0) if eye == "left" else (1.0, 0.0))


def express(expression: Expression, seconds: float = 0.45) -> Step:
    return Step(seconds, expression=expression)


def widen(seconds: float = 1.0) -> Step:
    return Step(seconds, lids=(1.45, 1.45))


def turn(yaw_deg: float = 0.0, pitch_deg: float = 0.0, seconds: float = 0.5) -> Step:
    return Step(seconds, head=HeadPose(yaw_deg, pitch_deg))


def lean(x: float, y: float, seconds: float = 0.5) -> Step:
    """In eye spans: x to the person's right, y downwards."""
    return Step(seconds, shift=(x, y))


def leave(seconds: float = 0.0) -> Step:
    """Until `come_back`."""
    return Step(seconds, present=False)


def come_back(seconds: float = 0.0) -> Step:
    return Step(seconds, present=True)


def cover_eyes(seconds: float) -> Step:
    return Step(seconds, hand=True)


def visitor_passes(seconds: float, start: Pair = (-5.0, 0.0), end: Pair = (5.0, 0.0)) -> Step:
    """In front of the user, who is at (0, 0). With the same start and end, the visitor stands still."""
    return Step(seconds, visitor=(start, end))


def doze(seconds: float) -> Step:
    """The lids droop, blinks lengthen into microsleeps, and at the end the eyes stay shut until `wake`."""
    return Step(seconds, sleepiness=1.0)


def wake(seconds: float = 0.5) -> Step:
    return Step(seconds, sleepiness=0.0)


def knock_by_blinks() -> list[Step]:
    return [wait(1.0), shut(0.95), wait(1.0), shut(0.95), wait(0.3)]


def look_along(axis: int, at: float, seconds: float) -> Step:
    return look(0.5, at, seconds) if axis else look(at, 0.5, seconds)


def knock_by_looks(axis: int = 0) -> list[Step]:
    return [*(look_along(axis, at, 0.55) for at in (-0.4, 1.4, -0.4)), look(0.5, 0.5, 0.5)]


def far_look(axis: int) -> list[Step]:
    return [look_along(axis, -0.4, 0.45), look(0.5, 0.5, 0.1)]


def film(chance: random.Random) -> Iterator[Step]:
    """Stares, subtitles, and now and then a glance around the room."""
    while True:
        yield look(chance.gauss(0.5, 0.15), chance.gauss(0.45, 0.12), chance.expovariate(1 / 1.2) + 0.15)
        if chance.random() < 0.2:
            yield from (look(0.3 + 0.06 * word, 0.9, 0.25) for word in range(7))
        if chance.random() < 0.02:
            yield look(chance.choice([-1.2, 2.0]), 0.5, chance.uniform(0.5, 4))
