"""Gaussian process regression to which a point can be added, or from which one taken, in quadratic time."""

import numpy as np

from gazectl.vision.face import Array
from gazectl.vision.maths.compiled import compiled


class GaussianProcess:
    """It keeps the inverse of the covariance matrix. The caller supplies the covariances, noise included."""

    def __init__(self, covariances: Array, values: Array, room: int) -> None:
        self.count = len(values)
        self._inverse, self._values = np.zeros((room, room)), np.zeros((room, 2))
        self._inverse[: self.count, : self.count] = np.linalg.inv(covariances)
        self._values[: self.count] = values
        self._solve()

    def predict(self, covariances: Array, variance: float) -> tuple[float, float, float]:
        """The two values at a point with these covariances to the known ones, and what is left of its variance."""
        return _predict(self._inverse, self.weights, covariances, variance)

    def add(self, covariances: Array, variance: float, value: tuple[float, float]) -> None:
        _add(self._inverse, covariances, variance)
        self._values[self.count] = value
        self.count += 1
        self._solve()

    def remove(self, index: int) -> None:
        """The last point takes its place."""
        _remove(self._inverse, self.count, index)
        self.count -= 1
        self._values[index] = self._values[self.count]
        self._solve()

    def held_out(self, indices: list[int]) -> tuple[Array, Array]:
        """The values and variances of these points, as predicted by all the others."""
        covariances = np.linalg.inv(self._inverse[np.ix_(indices, indices)])
        return self._values[indices] - covariances @ self.weights[indices], np.diag(covariances)

    def _solve(self) -> None:
        self.weights = _weights(self._inverse, self._values, self.count)


@compiled
def _weights(inverse: Array, values: Array, count: int) -> Array:
    weights, xs, ys = np.empty((count, 2)), values[:count, 0].copy(), values[:count, 1].copy()
    for row in range(count):
        weights[row, 0], weights[row, 1] = _sum_of_products(inverse[row], xs), _sum_of_products(inverse[row], ys)
    return weights


@compiled
def _predict(inverse: Array, weights: Array, covariances: Array, variance: float) -> tuple[float, float, float]:
    x = y = 0.0
    for row in range(len(covariances)):
        own = covariances[row]
        x, y = x + own * weights[row, 0], y + own * weights[row, 1]
        # The matrix is symmetric, so half of it is read.
        variance -= own * (2 * _sum_of_products(inverse[row], covariances[:row]) + own * inverse[row, row])
    return x, y, variance


@compiled
def _add(inverse: Array, covariances: Array, variance: float) -> None:
    count = len(covariances)
    mix = np.full(count + 1, -1.0)
    for row in range(count):
        mix[row] = _sum_of_products(inverse[row], covariances)
    inverse[count, : count + 1] = 0
    inverse[: count + 1, count] = 0
    _add_square(inverse, mix, 1 / (variance - _sum_of_products(mix, covariances)))


@compiled
def _remove(inverse: Array, count: int, index: int) -> None:
    _add_square(inverse, inverse[index, :count].copy(), -1 / inverse[index, index])
    last = count - 1
    for other in range(last):
        inverse[index, other] = inverse[other, index] = inverse[last, other]
    inverse[index, index] = inverse[last, last]


@compiled
def _add_square(matrix: Array, vector: Array, factor: float) -> None:
    # Each side takes the root, so that the matrix stays exactly symmetric through any number of updates.
    scaled, sign = vector * np.sqrt(abs(factor)), np.sign(factor)
    for row in range(len(scaled)):
        line, share = matrix[row], sign * scaled[row]
        for column in range(len(scaled)):
            line[column] += share * scaled[column]


@compiled
def _sum_of_products(longer: Array, vector: Array) -> float:
    total = 0.0
    for i in range(len(vector)):
        total += longer[i] * vector[i]
    return total
