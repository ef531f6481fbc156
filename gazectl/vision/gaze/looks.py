"""Looks at known places: the calibration's, and the lessons since."""

import math
from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass

from gazectl.common.geometry import Pair, Rect, clamp
from gazectl.vision.gaze.features import GazeFeatures

CELLS, MOST_IN_A_CELL = (4, 3), 20
"""Each part of the screen has its own room for lessons, so that an hour on one toolbar crowds out nothing else."""
MOST_LESSONS = CELLS[0] * CELLS[1] * MOST_IN_A_CELL
TODAYS_WEIGHT = 6
"""In a full cell, the present sitting keeps this many times as many lessons as any other."""


Slip = tuple[GazeFeatures, GazeFeatures]
"""One picture, read with its corners misplaced one way and the other."""


@dataclass(frozen=True, slots=True, eq=False)
class KnownLook:
    features: GazeFeatures
    target: Pair
    sitting: int = 0
    """Counted from the calibration, which is 0."""
    shift: int = 0
    """Looks with one number share a correction of the whole gaze, as after the screen was moved. 0 has none."""


@dataclass(frozen=True, slots=True)
class GazeMiss:
    """How a lesson's target lay from the gaze, before it was learned."""

    offset: Pair
    """In screen fractions."""
    doubt: float
    """The model's own standard deviation for that look, in its own units."""

    def share_of(self, screen: Rect) -> float:
        """Of its diagonal."""
        return math.hypot(self.offset[0] * screen.width, self.offset[1] * screen.height) / screen.diagonal

    @property
    def size(self) -> float:
        return math.hypot(*self.offset)


@dataclass(frozen=True, slots=True, eq=False)
class Lessons:
    """All that was learned since the calibration. The oldest come first; none holds a time."""

    looks: tuple[KnownLook, ...] = ()
    misses: tuple[GazeMiss, ...] = ()


def crowded_out(looks: Collection[KnownLook], new: KnownLook) -> KnownLook | None:
    """The lesson that must make room for this one: in its cell, the oldest of the sitting that has most there."""
    rivals = [look for look in looks if _cell(look) == _cell(new)]
    if len(rivals) < MOST_IN_A_CELL and len(looks) < MOST_LESSONS:
        return None
    rivals = rivals or list(looks)
    counts = Counter(look.sitting for look in rivals)
    return max(rivals, key=lambda look: counts[look.sitting] / (TODAYS_WEIGHT if look.sitting == new.sitting else 1))


def _cell(look: KnownLook) -> tuple[int, int]:
    (x, y), (columns, rows) = look.target, CELLS
    return int(clamp(x * columns, 0, columns - 1)), int(clamp(y * rows, 0, rows - 1))
