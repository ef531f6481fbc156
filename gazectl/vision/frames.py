"""The check on pictures that come through the public interface."""

import cv2
import numpy as np

from gazectl.vision.face import Array
from gazectl.vision.maths.compiled import plain


def as_frame(picture: Array) -> Array:
    """The picture as BGR; a grey one is welcome too."""
    if not isinstance(picture, np.ndarray):
        raise TypeError(f"a frame must be a NumPy array, not {type(picture).__name__}")
    if picture.dtype != np.uint8 or picture.ndim < 2 or picture.shape[2:] not in ((), (3,)) or not picture.size:
        raise ValueError(f"a frame must be uint8 of shape (height, width, 3), not {picture.dtype} of {picture.shape}")
    return cv2.merge([picture] * 3) if picture.ndim == 2 else plain(picture)


def is_same(frame: Array, other: Array | None) -> bool:
    """Another picture with the very same pixels. A caller's one buffer, filled anew, is no repeat."""
    if other is None or frame.shape != other.shape or np.may_share_memory(frame, other):
        return False
    row = len(frame) // 2  # A sensor's noise shows in any one row, which spares the rest.
    return frame[row].tobytes() == other[row].tobytes() and np.array_equal(frame, other)
