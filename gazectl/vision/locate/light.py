"""Whether there is light enough to tell an open eye from a shut one."""

import cv2
import numpy as np

from gazectl.vision.face import Array
from gazectl.vision.locate.sighting import Place
from gazectl.vision.maths.geometry import grey

BLACK, LIT = 9, 60
"""Grey levels of the face: always too dark, and never."""
PLAINLY_LIT = 75
"""Of a few green pixels, which are far cheaper to read."""
LEAST_SIGNAL_TO_NOISE = 6.0
DARK_ROOM = 28
_NOISE_KERNEL = np.outer((1, -2, 1), (1, -2, 1)).astype(np.float32) / 6
"""Immerkær's: it passes noise at full strength and little of the picture."""


def too_dark_at(frame: Array, face: Place) -> bool:
    reach, (height, width, _) = max(round(min(face.span_px * 0.6, 48)), 2), frame.shape
    x, y = min(max(round(face.centre[0]), 0), width - 1), min(max(round(face.centre[1]), 0), height - 1)
    around = frame[max(y - reach, 0) : y + reach, max(x - reach, 0) : x + reach]
    greens = around[::8, ::8, 1].tobytes()
    if sum(greens) > PLAINLY_LIT * len(greens):
        return False
    blue, green, red, _ = cv2.mean(around[::4])
    level = 0.114 * blue + 0.587 * green + 0.299 * red
    if not BLACK <= level < LIT:
        return level < BLACK
    noise = 1.25 * cv2.mean(np.abs(cv2.filter2D(grey(around), cv2.CV_32F, _NOISE_KERNEL)))[0]
    return level < LEAST_SIGNAL_TO_NOISE * noise


def is_dark(frame: Array) -> bool:
    """For a frame without a face: next to nothing in it is lit."""
    step = max(max(frame.shape) // 40, 1)
    return bool(np.mean(grey(frame[::step, ::step]) > DARK_ROOM) < 0.05)
