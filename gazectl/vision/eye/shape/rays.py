"""The eye in log-polar form: 16 rays from its centre (Aldibaja, 4.6)."""

from collections.abc import Sequence

import numpy as np

from gazectl.vision.eye import patch
from gazectl.vision.eye.examples import Example
from gazectl.vision.eye.shape.outline import resampled
from gazectl.vision.face import Array
from gazectl.vision.maths.compiled import levels_at

COUNT, LENGTH = 16, 32
CENTRE = np.add(patch.CENTRE, (0, -1.5))
"""An eye opens mostly above the line of its corners."""
RADII_PX = np.geomspace(1.5, 25, LENGTH)
_ANGLES = np.radians(5 + 22.5 * np.arange(COUNT))
_DIRECTIONS = np.column_stack([np.cos(_ANGLES), np.sin(_ANGLES)])
POINTS = CENTRE + _DIRECTIONS[:, None] * RADII_PX[:, None]


def read(picture: Array) -> Array:
    """(rays, samples) of a one-channel picture."""
    return levels_at(np.ascontiguousarray(picture, np.float32), POINTS)


def standardised(rays: Array, flat: float) -> Array:
    centred = rays - rays.mean()
    return np.asarray(centred / (np.sqrt(np.mean(centred**2)) + flat), np.float32)


def crossings(contour: Array) -> Array:
    """Where the contour crosses each ray, in samples, which are steps of log radius. 0 where it does not."""
    starts, edges = contour - CENTRE, np.roll(contour, -1, 0) - contour
    turn = _cross(_DIRECTIONS[:, None], edges) + 1e-12
    radii, along = _cross(starts, edges) / turn, _cross(starts, _DIRECTIONS[:, None]) / turn
    furthest = np.where((along >= -1e-6) & (along <= 1 + 1e-6), radii, 0).max(1)
    return np.asarray(np.interp(np.log(np.maximum(furthest, 1e-6)), np.log(RADII_PX), np.arange(LENGTH)))


def contour_at(samples: Array) -> Array:
    return resampled(CENTRE + _DIRECTIONS * np.interp(samples, np.arange(LENGTH), RADII_PX)[:, None])


def open_crossings(examples: Sequence[Example]) -> Array:
    """Those of the examples whose eye surrounds the centre, as the rays need, or of all if none does."""
    found = np.array([crossings(each.contour) for each in examples])
    surrounding = found.min(1) > 0
    return found[surrounding] if surrounding.any() else found


def _cross(first: Array, second: Array) -> Array:
    return np.asarray(first[..., 0] * second[..., 1] - first[..., 1] * second[..., 0])
