"""The part of a frame that is kept: brows, eyes and nose, upright and at a standard size."""

from gazectl.vision.face import Array
from gazectl.vision.locate import band
from gazectl.vision.maths.geometry import cut

SIZE, SPAN, ORIGIN = (176, 116), 80, (87.5, 43.5)


def cropped(frame: Array, corners: Array) -> tuple[Array, Array]:
    """The crop, and the warp from it to the frame."""
    warp = band.placed(corners, ORIGIN, SPAN)
    return cut(frame, warp, SIZE), warp


def cheeks(crop: Array) -> Array:
    """Cheeks and nose: skin, below most glasses and above any beard."""
    return crop[76:100, 44:132]
