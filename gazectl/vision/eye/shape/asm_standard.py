"""The standard active shape model (Aldibaja, 3.3 and 3.4)."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from gazectl.vision.eye.examples import Example
from gazectl.vision.eye.patch import Patch
from gazectl.vision.eye.shape.method import Fit
from gazectl.vision.eye.shape.model import ShapeModel
from gazectl.vision.eye.shape.outline import normals
from gazectl.vision.face import Array
from gazectl.vision.maths.compiled import levels_at

PROFILE, SEARCH_LINE = 7, 20
SPACING_PX = 0.6
"""The thesis's eye images are larger than the patch."""
MOST_ITERATIONS, SETTLED_PX = 20, 0.1
_RIDGE = 1e-3
"""Normalised profiles have a singular covariance."""


@dataclass(frozen=True, eq=False)
class StandardASM:
    shapes: ShapeModel
    profiles: Array
    """The mean for each point."""
    precisions: Array

    @classmethod
    def train(cls, examples: Sequence[Example], prior: Self | None) -> Self:
        profiles = np.array([_profiles(each.patch, each.contour, PROFILE)[:, 0] for each in examples])
        centred = profiles - profiles.mean(0)
        covariances = np.einsum("npi,npj->pij", centred, centred) / len(examples) + _RIDGE * np.eye(PROFILE)
        shapes = ShapeModel.fit(np.array([each.contour for each in examples]))
        return cls(shapes, profiles.mean(0), np.linalg.inv(covariances))

    def fit(self, patch: Patch) -> Fit:
        contour, iterations, moved = self.shapes.mean, 0, np.inf
        while iterations < MOST_ITERATIONS and moved > SETTLED_PX:
            unlike = _profiles(patch, contour, SEARCH_LINE + 1) - self.profiles[:, None]
            mahalanobis = ((unlike @ self.precisions) * unlike).sum(2)
            steps = (mahalanobis.argmin(1) - (SEARCH_LINE + 1 - PROFILE) / 2) * SPACING_PX
            before, contour = contour, self.shapes.corrected(contour + steps[:, None] * normals(contour))
            iterations, moved = iterations + 1, np.abs(contour - before).mean()
        return Fit(contour, iterations)


def _profiles(patch: Patch, contour: Array, length: int) -> Array:
    """Each profile of normalised slopes that lies on a line of this length through each point."""
    along = (np.arange(length + 1) - length / 2) * SPACING_PX
    slopes = np.diff(levels_at(patch.detail, contour[:, None] + along[:, None] * normals(contour)[:, None]))
    profiles = sliding_window_view(slopes, PROFILE, 1)
    return np.asarray(profiles / (np.abs(profiles).sum(2, keepdims=True) + 1e-3))
