"""What the latest few lessons say when taken together."""

import itertools
import math
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import median

import numpy as np

from gazectl.common.geometry import mean_of
from gazectl.vision.gaze.looks import GazeMiss, KnownLook
from gazectl.vision.gaze.spread import ErrorScale

RECENT = 5
"""So many lessons are judged together: a touch-up's worth."""
SHIFTED_SIGMAS, WITNESSES = 3.5, 3
AGREEING, APART = 0.35, 0.2
"""Their misses must agree to within this share, and their places lie this far apart, in screen fractions."""
STEEPEST = 0.7
"""At 1 the gaze would not follow the places at all, as when somebody else clicks."""
COMPARED, WORSE, HARMLESS = 7, 2.0, 0.05
"""So many lessons must be missed by this many times the calibration's miss, and by more than this, to fall back."""


@dataclass(slots=True, eq=False)
class RecentLesson:
    look: KnownLook
    miss: GazeMiss
    """By the model without the recent lessons."""
    is_sure: bool


def witnesses_of_shift(recent: Sequence[RecentLesson], scale: ErrorScale) -> list[RecentLesson]:
    """The lessons that show the whole gaze to have shifted, the newest among them; none if it has not."""
    *earlier, last = recent
    dots = [each for each in recent if each.is_sure and scale.is_wrong(each.miss)]
    if len(dots) > 1 and last in dots:
        return dots  # They need not agree, or no touch-up could mend a gaze that is wrong everywhere.
    missed = [each for each in earlier if scale.sigmas(each.miss) > SHIFTED_SIGMAS]
    if scale.sigmas(last.miss) > SHIFTED_SIGMAS:
        for others in itertools.combinations(missed, WITNESSES - 1):
            if _agree([*others, last]):
                return [*others, last]
        if len(missed) >= WITNESSES and _are_stretched([*missed, last]):
            return [*missed, last]
    return []


def _agree(group: list[RecentLesson]) -> bool:
    usual = mean_of(each.miss.offset for each in group)
    is_alike = all(math.dist(each.miss.offset, usual) < AGREEING * math.hypot(*usual) for each in group)
    return is_alike and any(math.dist(each.look.target, group[0].look.target) > APART for each in group)


def _are_stretched(group: list[RecentLesson]) -> bool:
    """Whether along each axis the misses lie on a gentle straight line."""
    places, offsets = np.array([each.look.target for each in group]), np.array([each.miss.offset for each in group])
    if np.ptp(places, axis=0).min() < APART:
        return False
    fits = [np.polyfit(place, offset, 1) for place, offset in zip(places.T, offsets.T, strict=True)]
    slopes, levels = np.transpose(fits)
    left = np.linalg.norm(offsets - slopes * places - levels) / np.linalg.norm(offsets)
    return bool(left < AGREEING / 2 and np.abs(slopes).max() < STEEPEST)


def lessons_mislead(misses: Sequence[tuple[float, float]]) -> bool:
    """From how far the latest lessons were missed with all that was learned, and by the calibration alone."""
    learned, plain = map(median, zip(*misses, strict=True))
    return len(misses) >= COMPARED and learned > max(WORSE * plain, HARMLESS)
