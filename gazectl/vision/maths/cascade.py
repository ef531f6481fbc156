"""Learned steps that move points towards their true places by the pixels around them."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from gazectl.vision.face import Array
from gazectl.vision.maths.compiled import compiled, dot, level_at, standardise
from gazectl.vision.maths.ridge import Ridge

PENALTY = 30.0
_FLAT = 0.02
"""Contrast below this is noise, and is not scaled up."""


@dataclass(frozen=True, eq=False)
class Cascade:
    weights: Array
    """(steps, coordinates, features)"""
    biases: Array
    spacings_px: Array
    """Between a window's samples, for each step: wide to catch a far start, then close."""

    @classmethod
    def train(
        cls,
        details: Sequence[Array],
        starts: Array,
        truths: Array,
        spacings_px: Sequence[float],
        window: int,
        prior: "Cascade | None",
    ) -> "Cascade":
        points, steps = starts.astype(float), []
        for index, spacing in enumerate(spacings_px):
            features = np.array([windows(*pair, spacing, window).ravel() for pair in zip(details, points, strict=True)])
            general = Ridge(prior.weights[index], prior.biases[index]) if prior else None
            steps.append(Ridge.fit(features, truths - points, PENALTY, general))
            points += steps[-1].predict_all(features).reshape(points.shape)
        weights, biases = np.array([step.weights for step in steps]), np.array([step.bias for step in steps])
        return cls(weights, biases, np.array(spacings_px))

    def refine(self, detail: Array, points: Array) -> Array:
        refined = points.astype(float)
        _refine(detail, refined, self.weights, self.biases, self.spacings_px)
        return refined


@compiled
def _refine(detail: Array, points: Array, weights: Array, biases: Array, spacings_px: Array) -> None:
    steps, coordinates, count = weights.shape
    if biases.shape != (steps, coordinates) or len(spacings_px) != steps or points.shape != (coordinates // 2, 2):
        raise ValueError("the parts of a cascade do not fit together")
    for step in range(steps):
        features = windows(detail, points, spacings_px[step], round(math.sqrt(count / len(points)))).ravel()
        for i in range(points.size):
            points[i // 2, i % 2] += dot(weights[step, i], features) + biases[step, i]


@compiled
def windows(detail: Array, points: Array, spacing: float, size: int) -> Array:
    """A square of samples around each point, without its mean and at about unit length."""
    result, half = np.empty((len(points), size * size), np.float32), (size - 1) / 2
    for index in range(len(points)):
        row, (x, y) = result[index], points[index]
        for down in range(size):
            for across in range(size):
                row[down * size + across] = level_at(detail, x + (across - half) * spacing, y + (down - half) * spacing)
        standardise(row, len(row) * _FLAT**2)
    return result
