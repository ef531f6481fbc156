"""The band of the face that holds brows, eyes and nose: what is followed from frame to frame."""

from gazectl.vision.face import Array
from gazectl.vision.maths.detail import cut_detail
from gazectl.vision.maths.geometry import angle_of, length_of, similarity

SIZE = (128, 80)
SPAN = 64
ORIGIN = (63.5, 29.5)
"""Midway between the eyes."""


def placed(corners: Array, origin: tuple[float, float] = ORIGIN, span: float = SPAN) -> Array:
    """The warp from the band to a picture with these eye corners: the left eye's pair, then the right's."""
    left, right = (corners[:, 0] + corners[:, 1]) / 2
    return similarity(origin, (left + right) / 2, length_of(left - right) / span, angle_of(left - right))


def band_of(picture: Array, warp: Array) -> Array:
    return cut_detail(picture, warp, SIZE, 1.0, 5.0)
