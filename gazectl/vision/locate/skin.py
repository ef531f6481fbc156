"""The user's skin as a hue histogram, and the face as CAMSHIFT's window on it (Savas, chapter 4)."""

from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from gazectl.vision.face import Array
from gazectl.vision.locate import crop

BINS = 32
_COLOURED = np.array((0, 25, 16)), np.array((255, 255, 255))
"""Hue means nothing in grey or near-black pixels."""
_WORKING_PX = 160
_CRITERIA = (cv2.TERM_CRITERIA_EPS | cv2.TERM_CRITERIA_COUNT, 10, 1)

Box = tuple[float, float, float, float]
"""Left, top, width and height."""


@dataclass(frozen=True, eq=False)
class Skin:
    histogram: Array
    """Up to 255; all zero for a grey or infrared camera."""
    tint: Array
    """Blue's, green's and red's shares of the light from the cheeks."""

    @classmethod
    def of(cls, crops: Sequence[Array]) -> "Skin":
        cheeks = np.vstack([crop.cheeks(each) for each in crops])
        hues, coloured = _hues(cheeks)
        counts = cv2.calcHist([hues], [0], coloured, [BINS], [0, 256]).ravel()
        return cls(np.asarray(255 * counts / max(counts.max(), 1), np.float32), tint_of(cheeks))

    def likelihood(self, picture: Array) -> Array:
        hues, coloured = _hues(picture)
        levels = np.repeat(self.histogram.reshape(BINS), 256 // BINS).astype(np.uint8)
        return np.asarray(cv2.LUT(hues, levels) & coloured)

    def window(self, frame: Array, last: Box | None) -> Box | None:
        """Around the skin nearest the last window, or None where there is none."""
        height, width = frame.shape[:2]
        step = max(max(height, width) // _WORKING_PX, 1)
        likelihood = self.likelihood(frame[::step, ::step])
        left, top, wide, high = (round(value / step) for value in last or (0, 0, width, height))
        left, top = min(max(left, 0), likelihood.shape[1] - 1), min(max(top, 0), likelihood.shape[0] - 1)
        (_, size, _), (left, top, wide, high) = cv2.CamShift(likelihood, (left, top, wide + 1, high + 1), _CRITERIA)
        return (left * step, top * step, wide * step, high * step) if min(size) > 2 else None


def tint_of(cheeks: Array) -> Array:
    colour = np.median(cheeks.reshape(-1, 3), 0) + 1
    return np.asarray(colour / colour.sum())


def _hues(picture: Array) -> tuple[Array, Array]:
    hsv = cv2.cvtColor(picture, cv2.COLOR_BGR2HSV_FULL)
    return cv2.extractChannel(hsv, 0), cv2.inRange(hsv, *_COLOURED)
