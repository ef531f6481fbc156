"""The face around lowered lids, against how it looked a moment before. A blink moves the lids and nothing else."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from gazectl.common.geometry import clamp
from gazectl.vision.face import Array

LOWERED_BELOW, RAISED_ABOVE = 0.65, 0.75
EVERY_S = 0.2
"""The picture that is compared with is one or two such steps older than the last sight of open eyes."""
STALE_S = 5.0
"""After this long the light or the pose may have changed, and nothing is said."""
BLURRED_BELOW = 0.78
"""Of the sharpness before. A blink leaves 0.9 or more; a lens that loses focus enough to fool the lids, about 0.5."""
_SIZE = (64, 40)
_AROUND = np.zeros(_SIZE[::-1], np.uint8)
"""Brows, cheeks and nose: the band at half size, without the eyes and without its sides, where the room shows."""
_AROUND[:, 4:-4] = 1
_AROUND[8:22, 6:26] = _AROUND[8:22, 38:58] = 0


@dataclass(frozen=True, slots=True)
class FaceChange:
    grimace: float | None = None
    """0 for none, about 0.5 for a frown or a broad smile; None while the lids are up."""
    clear: tuple[bool, ...] = (True, True)
    """Whether each eye's reading can be believed. A blurred eye reads as a shut one."""


class Surroundings:
    def __init__(self) -> None:
        self._before: Array | None = None
        self._latest: Array | None = None
        self._noted_t = -math.inf

    def judge(self, band: Array, openness: Sequence[float | None], t: float) -> FaceChange:
        """`openness` is each eye's, or None. It costs nothing while the lids are up."""
        seen, change = [each for each in openness if each is not None], FaceChange()
        is_recent = 0 <= t - self._noted_t < STALE_S
        if self._before is not None and is_recent and min(seen, default=1) < LOWERED_BELOW:
            now, before = (cv2.resize(each, _SIZE, interpolation=cv2.INTER_AREA) for each in (band, self._before))
            if _sharpness(now) < BLURRED_BELOW * _sharpness(before):
                return FaceChange(clear=tuple((each or 0) >= LOWERED_BELOW for each in openness))
            change = FaceChange(_unlikeness(now, before))
        if max(seen, default=0) > RAISED_ABOVE and not 0 <= t - self._noted_t < EVERY_S:
            self._before, self._latest, self._noted_t = self._latest if is_recent else band, band, t
        return change


def _unlikeness(first: Array, second: Array) -> float:
    likeness = cv2.matchTemplate(first, second, cv2.TM_CCOEFF_NORMED, mask=_AROUND).item()
    return clamp(1 - likeness, 0, 1) if math.isfinite(likeness) else 0.0


def _sharpness(picture: Array) -> float:
    """The fine detail's share of all, which a change of exposure leaves alone."""
    fine = cv2.Laplacian(picture, -1)
    return cv2.norm(fine, cv2.NORM_L1, _AROUND) / (cv2.norm(picture, cv2.NORM_L1, _AROUND) + 1e-6)
