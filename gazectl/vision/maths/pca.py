"""Principal component analysis, shared by the shape models and the eigeneyes."""

from dataclasses import dataclass

import numpy as np

from gazectl.vision.face import Array
from gazectl.vision.maths.compiled import compiled, dot, times

PLAUSIBLE_DEVIATIONS = 3
KEPT_SHARE = 0.95


@dataclass(frozen=True, eq=False)
class PCA:
    mean: Array
    axes: Array
    """One unit vector a row, the most telling first."""
    deviations: Array

    @classmethod
    def fit(cls, rows: Array, count: int | None = None) -> "PCA":
        """Keeps `count` axes, or else as many as hold KEPT_SHARE of the variance."""
        rows = np.asarray(rows, np.float64)
        mean = rows.mean(0)
        centred = rows - mean
        if len(rows) < len(mean):
            variances, mixtures = np.linalg.eigh(centred @ centred.T)
            axes = mixtures.T @ centred
        else:
            variances, columns = np.linalg.eigh(centred.T @ centred)
            axes = columns.T
        variances, axes = variances[::-1], axes[::-1]
        rank = int(np.sum(variances > max(1e-9 * variances[0], 1e-12)))
        count = min(count or 1 + int(np.sum(np.cumsum(variances) < KEPT_SHARE * variances.sum())), rank)
        axes = axes[:count] / np.linalg.norm(axes[:count], axis=1, keepdims=True)
        deviations = np.sqrt(variances[:count] / len(rows))
        return cls(*(np.ascontiguousarray(part, np.float32) for part in (mean, axes, deviations)))

    def project(self, row: Array) -> Array:
        return times(self.axes, np.asarray(row - self.mean, np.float32))

    def distance(self, row: Array) -> float:
        """The squared distance from the space that the axes span."""
        return _distance(row, self.mean, self.axes)

    def corrected(self, row: Array) -> Array:
        """The nearest row that the training rows make plausible."""
        limits = PLAUSIBLE_DEVIATIONS * self.deviations
        return np.asarray(self.mean + np.clip(self.project(row), -limits, limits) @ self.axes)


@compiled
def _distance(row: Array, mean: Array, axes: Array) -> float:
    away = row - mean
    return max(dot(away, away) - sum([dot(axis, away) ** 2 for axis in axes]), 0.0)
