"""Which controls a rough look may have meant."""

import math
from collections.abc import Collection, Iterable

from gazectl.actions.queries import Control
from gazectl.common.geometry import Pair

TAIL = 0.62
"""The scale of a logistic error, in standard deviations. Real misses have longer tails than a normal's."""
FURTHEST_SIGMAS = 3.5
NO_CONTROL_PX = 700.0
"""Wanting a place without any control is as likely as wanting one control in a square of this side."""


def likeliest(
    controls: Iterable[Control], gaze: Pair, sigma_px: float, refused: Collection[Control] = ()
) -> list[tuple[Control, float]]:
    """Each control in reach, with the chance that it is the wanted one; the likeliest first."""
    scale = TAIL * sigma_px
    weights = [
        (
            each,
            _density(each.rect.x - gaze[0], each.rect.width, scale)
            * _density(each.rect.y - gaze[1], each.rect.height, scale),
        )
        for each in controls
        if each.rect.distance(gaze) < FURTHEST_SIGMAS * sigma_px and each not in refused
    ]
    total = sum(weight for _, weight in weights) + NO_CONTROL_PX**-2
    return sorted(((control, weight / total) for control, weight in weights), key=lambda pair: -pair[1])


def control_at(controls: Iterable[Control], place: Pair) -> Control | None:
    under = (control for control in controls if control.rect.contains(place))
    return min(under, key=lambda control: control.rect.width * control.rect.height, default=None)


def _density(start: float, length: float, scale: float) -> float:
    """Of a gaze at 0, from someone who looks anywhere along that stretch."""
    length = max(1.0, length)
    return (math.tanh((start + length) / scale / 2) - math.tanh(start / scale / 2)) / 2 / length
