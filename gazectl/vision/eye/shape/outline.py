"""The geometry of an eye's outline."""

import numpy as np

from gazectl.vision.eye import patch
from gazectl.vision.face import Array
from gazectl.vision.maths.compiled import compiled

STATIONS = np.array([0, 0.08, 0.2, 0.35, 0.52, 0.68, 0.82, 0.92, 1])
"""Where a lid's points lie from the inner corner to the outer, spaced much as the eye network spaces them."""
_CORNER_SLACK_PX = 8


def from_lids(x: Array, upper: Array, lower: Array) -> Array:
    """The 16 public points, from both lids' heights at the stations."""
    return np.vstack([np.column_stack([x, upper]), np.column_stack([x, lower])[-2:0:-1]])


def resampled(polygon: Array) -> Array:
    """The 16 public points of any closed outline; its leftmost and rightmost points become the corners."""
    ring = np.roll(polygon, -polygon[:, 0].argmin(), 0)
    outer = max(int(ring[:, 0].argmax()), 1)
    x = ring[0, 0] + STATIONS * (ring[outer, 0] - ring[0, 0])
    halves = ring[: outer + 1], np.vstack([ring[:1], ring[: outer - 1 : -1]])
    heights = [np.interp(x, np.maximum.accumulate(half[:, 0]), half[:, 1]) for half in halves]
    return from_lids(x, np.minimum(*heights), np.maximum(*heights))


def normals(contour: Array) -> Array:
    """Unit vectors that point out of the eye."""
    along = np.roll(contour, -1, 0) - np.roll(contour, 1, 0)
    return np.asarray(along[:, ::-1] * (1, -1) / (np.linalg.norm(along, axis=1, keepdims=True) + 1e-9))


def distance_between(first: Array, second: Array) -> float:
    """The mean distance from each outline's points to the other outline."""
    return (_distance_to(first, second) + _distance_to(second, first)) / 2


def _distance_to(points: Array, outline: Array) -> float:
    edges, offsets = np.roll(outline, -1, 0) - outline, points[:, None] - outline
    along = np.clip((offsets * edges).sum(2) / ((edges**2).sum(1) + 1e-9), 0, 1)
    return float(np.linalg.norm(offsets - along[..., None] * edges, axis=2).min(1).mean())


_LEFT, _RIGHT = patch.CENTRE[0] - patch.EYE_WIDTH / 2, patch.CENTRE[0] + patch.EYE_WIDTH / 2
_MIDDLE = patch.CENTRE[1]


@compiled
def sane(contour: Array) -> Array:
    """The contour with its corners near those it was given, its points between them, and its lids not crossed."""
    result = np.empty((16, 2))
    for index, corner in ((0, _LEFT), (8, _RIGHT)):
        result[index, 0] = _within(contour[index, 0], corner - _CORNER_SLACK_PX, corner + _CORNER_SLACK_PX)
        result[index, 1] = _within(contour[index, 1], _MIDDLE - _CORNER_SLACK_PX, _MIDDLE + _CORNER_SLACK_PX)
    for top in range(1, 8):
        for index in (top, 16 - top):
            result[index, 0] = _within(contour[index, 0], result[0, 0] - 1, result[8, 0] + 1)
            result[index, 1] = _within(contour[index, 1], _MIDDLE - 15, _MIDDLE + 12)
        if result[top, 1] > result[16 - top, 1]:
            result[top, 1] = result[16 - top, 1] = (result[top, 1] + result[16 - top, 1]) / 2
    return result


@compiled
def _within(value: float, low: float, high: float) -> float:
    return min(value, high) if value > low else low
