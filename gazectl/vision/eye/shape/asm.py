"""The improved active shape model (Aldibaja, 3.7): it starts from the nearest known eye, and matches 7×7 patches."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from gazectl.vision.eye.examples import Example
from gazectl.vision.eye.patch import Patch
from gazectl.vision.eye.shape.method import Fit
from gazectl.vision.eye.shape.model import ShapeModel
from gazectl.vision.eye.shape.outline import normals
from gazectl.vision.face import INNER, OUTER, Array
from gazectl.vision.maths.cascade import Cascade, windows
from gazectl.vision.maths.compiled import compiled, times
from gazectl.vision.maths.pca import PCA

EIGENVECTORS, WINDOW = 7, 7
MOST_KNOWN_EYES = 300
SEARCH_PX = np.linspace(-3, 3, 11)
LID_ITERATIONS, CORNER_ITERATIONS, SETTLED_PX = 8, 2, 0.1
LEARNED_SPACINGS_PX = (2.0, 1.5, 1.0, 1.0)


@dataclass(frozen=True, eq=False)
class KnownEyes:
    eigeneyes: PCA
    directions: Array
    """Of each eye in eye space."""
    contours: Array

    @classmethod
    def of(cls, examples: Sequence[Example]) -> "KnownEyes":
        vectors = np.array([each.patch.vector for each in examples])
        eigeneyes = PCA.fit(vectors, EIGENVECTORS)
        places = (vectors - eigeneyes.mean) @ eigeneyes.axes.T
        directions = places / (np.linalg.norm(places, axis=1, keepdims=True) + 1e-9)
        return cls(eigeneyes, directions, np.array([each.contour for each in examples]))

    def nearest(self, patch: Patch) -> Array:
        return np.asarray(
            self.contours[_nearest(patch.vector, self.eigeneyes.mean, self.eigeneyes.axes, self.directions)]
        )


@compiled
def _nearest(vector: Array, mean: Array, axes: Array, directions: Array) -> int:
    return int(times(directions, times(axes, vector - mean)).argmax())


@dataclass(frozen=True, eq=False)
class ImprovedASM:
    """As written, but for a distance in each point's eigenspace where the text has a cosine with the zero vector."""

    known: KnownEyes
    shapes: ShapeModel
    spaces: tuple[PCA, ...]

    @classmethod
    def train(cls, examples: Sequence[Example], prior: Self | None) -> Self:
        patches = np.array([windows(each.patch.detail, each.contour, 1.0, WINDOW) for each in examples])
        spaces = tuple(PCA.fit(patches[:, point], EIGENVECTORS) for point in range(patches.shape[1]))
        shapes = ShapeModel.fit(np.array([each.contour for each in examples]))
        return cls(KnownEyes.of(examples[:MOST_KNOWN_EYES]), shapes, spaces)

    def fit(self, patch: Patch) -> Fit:
        contour, iterations = self.known.nearest(patch).astype(float), 0
        lids = [point for point in range(len(contour)) if point not in (INNER, OUTER)]
        for points, most in (lids, LID_ITERATIONS), ([INNER, OUTER], CORNER_ITERATIONS):
            for _ in range(most):
                before, contour = contour, self.shapes.corrected(self._searched(patch, contour, points))
                iterations += 1
                if np.abs(contour - before).mean() < SETTLED_PX:
                    break
        return Fit(contour, iterations)

    def _searched(self, patch: Patch, contour: Array, points: list[int]) -> Array:
        moved, lines = contour.copy(), contour[:, None] + SEARCH_PX[:, None] * normals(contour)[:, None]
        for point in points:
            space = self.spaces[point]
            unlike = windows(patch.detail, lines[point], 1.0, WINDOW) - space.mean
            within = unlike @ space.axes.T
            outside = (unlike**2).sum(1) - (within**2).sum(1)
            # What the axes leave unexplained counts as if along the weakest of them.
            weakest = space.deviations.min(initial=1) ** 2
            moved[point] = lines[point, (((within / space.deviations) ** 2).sum(1) + outside / weakest).argmin()]
        return moved


@dataclass(frozen=True, eq=False)
class LearnedASM:
    """The same start and patches, with four learned steps in place of the search."""

    known: KnownEyes
    steps: Cascade

    @classmethod
    def train(cls, examples: Sequence[Example], prior: Self | None) -> Self:
        # An example that was its own nearest eye would teach that no step is needed.
        count = min(MOST_KNOWN_EYES, max(len(examples) // 4, 1))
        known, rest = KnownEyes.of(examples[:count]), examples[count:]
        starts = np.array([known.nearest(each.patch) for each in rest])
        details, truths = [each.patch.detail for each in rest], np.array([each.contour for each in rest])
        return cls(
            known, Cascade.train(details, starts, truths, LEARNED_SPACINGS_PX, WINDOW, prior.steps if prior else None)
        )

    def fit(self, patch: Patch) -> Fit:
        return Fit(self.steps.refine(patch.detail, self.known.nearest(patch)), len(LEARNED_SPACINGS_PX))
