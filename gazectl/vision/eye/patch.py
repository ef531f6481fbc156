"""The eye patch: one eye, upright, at a standard size, mirrored if need be so that its inner corner is on the left."""

import math
from functools import cached_property

import numpy as np

from gazectl.vision.face import INNER, OUTER, Array, Side
from gazectl.vision.maths.compiled import compiled, standardise
from gazectl.vision.maths.detail import cut_detail
from gazectl.vision.maths.geometry import cut, length_of, middle, similarity

SIZE = (64, 48)
EYE_WIDTH = 32
VECTOR_SIZE = (20, 14)
CENTRE = middle(SIZE)
"""Midway between the corners, which a blink does not move."""


class Patch:
    def __init__(self, picture: Array, warp: Array) -> None:
        self._picture, self._warp = picture, warp
        self.detail = cut_detail(picture, warp, SIZE, 0.8, 8.0)
        self.vector = _vector(self.detail)
        """The middle of the detail at half scale and unit length: what the eigeneyes are made of."""

    @classmethod
    def of(cls, colour: Array) -> "Patch":
        """From one that is already cut."""
        return cls(colour, np.eye(3))

    @cached_property
    def colour(self) -> Array:
        """Only some methods need it."""
        return cut(self._picture, self._warp, SIZE)


@compiled
def _vector(detail: Array) -> Array:
    width, height = VECTOR_SIZE
    vector, left, top = np.zeros(width * height, np.float32), SIZE[0] // 2 - width, SIZE[1] // 2 - height
    for y in range(2 * height):
        for x in range(2 * width):
            vector[y // 2 * width + x // 2] += detail[top + y, left + x] / 4
    standardise(vector, 1e-6)
    return vector


def placed(corners: Array, side: Side) -> Array:
    """The warp from the patch to a picture in which the eye has these inner and outer corners."""
    mirrored = side == "right"
    (x0, y0), (x1, y1) = corners[:: -1 if mirrored else 1].tolist()
    scale = max(math.hypot(x1 - x0, y1 - y0), 1) / EYE_WIDTH
    return similarity(CENTRE, ((x0 + x1) / 2, (y0 + y1) / 2), scale, math.atan2(y1 - y0, x1 - x0), mirrored)


def corners_of(contour: Array) -> Array:
    return contour[[INNER, OUTER]]


def aperture_of(contour: Array) -> float:
    """The gap between the lids' middles, in eye widths."""
    gap = np.linalg.norm(contour[3:6].mean(0) - contour[11:14].mean(0))
    return float(gap) / max(length_of(contour[OUTER] - contour[INNER]), 1)
