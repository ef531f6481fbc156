"""The point distribution model: eye shapes aligned by Procrustes analysis, and their principal components."""

from dataclasses import dataclass

import numpy as np

from gazectl.vision.face import Array
from gazectl.vision.maths.pca import PCA

_ALIGNMENTS = 3


@dataclass(frozen=True, eq=False)
class ShapeModel:
    mean: Array
    """The mean shape, placed in the patch as the training shapes were."""
    pca: PCA

    @classmethod
    def fit(cls, contours: Array) -> "ShapeModel":
        # As complex numbers, scaling and turning are one product.
        shapes = _complex(contours)
        shapes = shapes - shapes.mean(1, keepdims=True)
        reference = shapes.mean(0)
        for _ in range(_ALIGNMENTS):
            shapes = shapes / _pose(shapes, reference)
            reference = shapes.mean(0)
        return cls(contours.mean(0), PCA.fit(_real(shapes).reshape(len(shapes), -1)))

    def corrected(self, contour: Array) -> Array:
        """The nearest plausible eye shape, in the same place, size and roll."""
        shape = _complex(contour)
        centre = shape.mean()
        pose = _pose(shape - centre, _complex(self.pca.mean.reshape(-1, 2))) + 1e-9
        plausible = self.pca.corrected(_real((shape - centre) / pose).ravel())
        return _real(_complex(plausible.reshape(-1, 2)) * pose + centre)


def _pose(shapes: Array, reference: Array) -> Array:
    return np.asarray((shapes * reference.conj()).sum(-1, keepdims=True) / (np.abs(reference) ** 2).sum())


def _complex(points: Array) -> Array:
    return np.asarray(points[..., 0] + 1j * points[..., 1])


def _real(numbers: Array) -> Array:
    return np.stack([numbers.real, numbers.imag], -1)
