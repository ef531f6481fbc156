"""One frame, as the parts of the mapper see it."""

import math
from collections import deque
from typing import Generic, TypeVar

from gazectl.common.geometry import Pair, Rect
from gazectl.common.values import Value
from gazectl.vision.face import Face

T = TypeVar("T")

HEAD_DEG_PER_LOOK = 22.0
"""From a screen's middle to its edge. Some people turn their head where others turn their eyes."""


class GazeSample(Value):
    """While the lids move or the eyes are out of sight, everything but the time and `lowered_look` is None."""

    t: float
    dt: float
    raw_gaze: Pair | None = None
    """As the tracker gave it, in fractions."""
    gaze: Pair | None = None
    """Steadied, in pixels; it may lie off the screens."""
    look: Pair | None = None
    """The pupils' place, steadied, in rough half screens. It needs no calibration."""
    bearing: Pair | None = None
    """The same, put to the screens' true scale by the gaze where that is good."""
    head: Pair | None = None
    """Yaw and pitch in degrees."""
    face: Face | None = None
    edge: str | None = None
    """The edge that the eyes are past, named as its trigger."""
    signalling: bool = False
    """The eyes have left the screen for a far look."""
    lowered_look: Pair | None = None
    """The pupils' place under lids that have dipped and not shut, as they do in a look far down."""
    between_signals: bool = False
    """The eyes may only be waiting here for the next blink or press of a call for help."""

    def rough_place(self, screen: Rect) -> Pair | None:
        """Where the bare pupils and the head together seem to point. Its changes mean more than its place."""
        if not (self.look and self.head):
            return None
        x, y = (0.5 + (look + deg / HEAD_DEG_PER_LOOK) / 2 for look, deg in zip(self.look, self.head, strict=True))
        return screen.at((x, y))


class Trigger(Value):
    name: str
    aim_t: float
    """It acts on what the user was looking at then."""
    repeats: bool = False
    """It followed the last so closely that it may be part of a call for help."""
    sureness: float = 1.0
    """That it was meant, above 0 and up to 1."""


class Trail(Generic[T]):
    """The last few seconds of a value, since a blink acts on what was so before the lids moved."""

    def __init__(self, seconds: float = 6.0) -> None:
        self._seconds = seconds
        self._values: deque[tuple[float, T]] = deque()

    def add(self, t: float, value: T) -> None:
        self._values.append((t, value))
        while t - self._values[0][0] > self._seconds:
            self._values.popleft()

    def at(self, t: float) -> T | None:
        return next((value for then, value in reversed(self._values) if then <= t), None)

    def between(self, start_t: float, end_t: float = math.inf) -> list[T]:
        return [value for then, value in self._values if start_t <= then <= end_t]
