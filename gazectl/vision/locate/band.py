"""The band of the face that holds brows, eyes and nose: what is followed from frame to frame."""

import math

from gazectl.common.geometry import Pair
from gazectl.vision.face import Array
from gazectl.vision.maths.detail import cut_detail
from gazectl.vision.maths.geometry import similarity

SIZE = (128, 80)
SPAN = 64
ORIGIN = (63.5, 29.5)
"""Midway between the eyes."""


def eye_line_of(corners: Array) -> tuple[Pair, float, float]:
    """Its middle, length and angle. On eight numbers, plain sums are several times quicker than NumPy's."""
    x0, y0, x1, y1, x2, y2, x3, y3 = corners.ravel().tolist()
    across, down = (x0 + x1 - x2 - x3) / 2, (y0 + y1 - y2 - y3) / 2
    return ((x0 + x1 + x2 + x3) / 4, (y0 + y1 + y2 + y3) / 4), math.hypot(across, down), math.atan2(down, across)


def placed(corners: Array, origin: tuple[float, float] = ORIGIN, span: float = SPAN) -> Array:
    """The warp from the band to a picture with these eye corners: the left eye's pair, then the right's."""
    centre, span_px, roll = eye_line_of(corners)
    return similarity(origin, centre, span_px / span, roll)


def band_of(picture: Array, warp: Array) -> Array:
    return cut_detail(picture, warp, SIZE, 1.0, 5.0)
