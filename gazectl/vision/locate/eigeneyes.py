"""Adaptive eigeneyes (Savas, chapter 4): the space of this user's eyes, and finding them by it."""

from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from gazectl.common.geometry import Pair
from gazectl.vision.eye import patch
from gazectl.vision.eye.patch import Patch
from gazectl.vision.face import SIDES, Array
from gazectl.vision.locate import band
from gazectl.vision.locate.sighting import Keyframe
from gazectl.vision.locate.skin import Box
from gazectl.vision.maths.detail import cut_detail
from gazectl.vision.maths.geometry import apply, middle, similarity
from gazectl.vision.maths.pca import PCA

WINDOW = patch.VECTOR_SIZE
VECTORS = 5
FLAT = 0.02
"""A window with less contrast than this is skipped."""


@dataclass(frozen=True, eq=False)
class KnownView:
    """One picture of the eye database."""

    keyframe: Keyframe
    vectors: Array
    """The left and the right eye's."""

    @classmethod
    def of(cls, picture: Array, corners: Array, turn_deg: Pair) -> "KnownView":
        warps = map(patch.placed, corners, SIDES)
        vectors = [Patch(picture, warp).vector for warp in warps]
        return cls(Keyframe.of(picture, corners, turn_deg), np.array(vectors))


@dataclass(frozen=True, eq=False)
class Eigeneyes:
    spaces: tuple[PCA, PCA]
    """The left eye's and the right's, each mirrored as its patch is."""
    width_in_spans: float
    """An eye's width against the distance between the eyes."""

    @classmethod
    def of(cls, views: Sequence[KnownView], vectors: int = VECTORS) -> "Eigeneyes":
        left, right = (PCA.fit(np.array([view.vectors[eye] for view in views]), vectors) for eye in (0, 1))
        corners = np.array([view.keyframe.corners for view in views])
        width_px = np.median(np.linalg.norm(corners[:, :, 1] - corners[:, :, 0], axis=2))
        return cls((left, right), float(np.clip(width_px / band.SPAN, 0.25, 0.7)))

    def distance(self, eye: int, vector: Array) -> float:
        """From eye space: near 0 for this user's open eye, about 1 or more for anything else."""
        return self.spaces[eye].distance(vector)

    def find(self, frame: Array, box: Box, span_px: float, roll: float) -> tuple[Array, float]:
        """The band's warp for the pair of windows in the box that lie nearest eye space, and their mean distance."""
        gap = round(patch.EYE_WIDTH / 2 / self.width_in_spans)
        scale, (left, top, wide, high) = span_px / gap, box
        size = (max(round(max(wide, high) / scale), 3 * gap),) * 2
        warp = similarity(middle(size), (left + wide / 2, top + high / 2), scale, roll)
        area = cut_detail(frame, warp, size, 0.6, 4.0)
        squares = cv2.sqrBoxFilter(area, -1, WINDOW, anchor=(0, 0))[: 1 - WINDOW[1], : 1 - WINDOW[0]]
        left_eye, right_eye = (np.where(squares > FLAT**2, self._distances(area, eye), 2) for eye in (0, 1))
        # The other eye may lie a little off the place that span and roll give it.
        pairs = cv2.erode(left_eye, np.ones((5, 5), np.uint8))[:, gap:] + right_eye[:, :-gap]
        least, _, (x, y), _ = cv2.minMaxLoc(pairs)
        centre = apply(warp, np.add((x + gap / 2, y), middle(WINDOW)))
        return similarity(band.ORIGIN, centre, span_px / band.SPAN, roll), least / 2

    def _distances(self, area: Array, eye: int) -> Array:
        """Each window's distance, from its correlations with the mean eye and with the eigeneyes."""
        space = self.spaces[eye]

        def product(vector: Array) -> Array:
            image = np.ascontiguousarray(vector.reshape(WINDOW[::-1])[:, :: -1 if eye else 1])
            return np.asarray(cv2.matchTemplate(area, image, cv2.TM_CCOEFF_NORMED) * np.linalg.norm(vector))

        away = 1 - 2 * product(space.mean) + space.mean @ space.mean
        return np.asarray(away - sum((product(axis) - axis @ space.mean) ** 2 for axis in space.axes))
