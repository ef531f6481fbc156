"""Yuille's deformable template (Aldibaja, 1.3.2): two parabolas and a circle, fitted in stages to four fields."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import cv2
import numpy as np

from gazectl.vision.eye import iris
from gazectl.vision.eye.examples import Example
from gazectl.vision.eye.patch import Patch
from gazectl.vision.eye.shape.method import Fit
from gazectl.vision.eye.shape.outline import STATIONS, from_lids
from gazectl.vision.face import BOTTOM, INNER, OUTER, TOP, Array
from gazectl.vision.maths.compiled import compiled, level_at

IRIS_X, IRIS_Y, RADIUS, X, Y, HALF_WIDTH, UPPER, LOWER, SLOPE = range(9)
"""The parameters. SLOPE is the outer corner's drop against the middle, in pixels."""
STAGES = (
    # The parameters that move, then the weights of the valley, edge, peak and intensity fields.
    ((IRIS_X, IRIS_Y), (1.0, 0.0, 0.0, 0.0)),
    ((IRIS_X, IRIS_Y, RADIUS), (1.0, 1.0, 0.0, 0.5)),
    ((X, Y, SLOPE), (0.0, 0.0, 1.0, 0.5)),
    ((X, Y, HALF_WIDTH, UPPER, LOWER, SLOPE), (0.3, 1.0, 0.5, 0.5)),
)
STEPS_PX, SWEEPS = (2.0, 1.0, 0.5), 2
STIFFNESS = 0.08
"""The cost of leaving the usual eye by one standard deviation."""


@dataclass(frozen=True, eq=False)
class DeformableTemplate:
    usual: Array
    deviations: Array

    @classmethod
    def train(cls, examples: Sequence[Example], prior: Self | None) -> Self:
        parameters = np.array([_parameters(each) for each in examples])
        return cls(np.median(parameters, 0), np.maximum(parameters.std(0), 0.5))

    def fit(self, patch: Patch) -> Fit:
        images, found, iterations = fields(patch), self.usual.astype(float).reshape(9), 0
        usual, deviations = found.copy(), self.deviations.astype(float).reshape(9)
        for moving, weights in STAGES:
            iterations += _descend(found, np.array(moving), np.array(weights), images, usual, deviations)
        across = 2 * STATIONS - 1
        line, arch = found[Y] + found[SLOPE] * across, 1 - across**2
        x = found[X] + found[HALF_WIDTH] * across
        return Fit(from_lids(x, line - found[UPPER] * arch, line + found[LOWER] * arch), iterations)


def fields(patch: Patch) -> Array:
    """Valleys (the iris), edges, peaks (the whites) and intensity, each with a deviation of one."""
    disc = cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (13, 13))
    edges = cv2.magnitude(cv2.Sobel(patch.detail, -1, 1, 0), cv2.Sobel(patch.detail, -1, 0, 1))
    valleys, peaks = (cv2.morphologyEx(patch.detail, kind, disc) for kind in (cv2.MORPH_BLACKHAT, cv2.MORPH_TOPHAT))
    images = np.array([cv2.blur(valleys, (3, 3)), edges, cv2.blur(peaks, (3, 3)), patch.detail])
    return np.asarray(images / (images.std((1, 2), keepdims=True) + 1e-3), np.float32)


def _parameters(example: Example) -> list[float]:
    contour = example.contour
    (x, y), (half_width, slope) = (contour[OUTER] + contour[INNER]) / 2, (contour[OUTER] - contour[INNER]) / 2
    return [*example.iris, iris.RADIUS_PX, x, y, half_width, y - contour[TOP, 1], contour[BOTTOM, 1] - y, slope]


@compiled
def _descend(found: Array, moving: Array, weights: Array, images: Array, usual: Array, deviations: Array) -> int:
    """Moves one parameter at a time while that lowers the energy; returns the number of sweeps."""
    least, sweeps = _energy(found, weights, images, usual, deviations), 0
    for step in STEPS_PX:
        for _ in range(SWEEPS):
            before, sweeps = least, sweeps + 1
            for parameter in moving:
                for change in (step, -step):
                    found[parameter] += change
                    energy = _energy(found, weights, images, usual, deviations)
                    if energy < least:
                        least = energy
                        break
                    found[parameter] -= change
            if least == before:
                break
    return sweeps


@compiled
def _energy(found: Array, weights: Array, images: Array, usual: Array, deviations: Array) -> float:
    valley = edge = peak = brightness = strain = 0.0
    for i in range(12):
        across, down = found[RADIUS] * np.cos(i * np.pi / 6), found[RADIUS] * np.sin(i * np.pi / 6)
        x, y = found[IRIS_X] + across * (0.3 + 0.4 * (i % 2)), found[IRIS_Y] + down * (0.3 + 0.4 * (i % 2))
        valley += level_at(images[0], x, y) / 12
        brightness -= level_at(images[3], x, y) / 12
        edge += level_at(images[1], found[IRIS_X] + across, found[IRIS_Y] + down) / 24
        across = (i - 5.5) / 6
        x, line, arch = found[X] + found[HALF_WIDTH] * across, found[Y] + found[SLOPE] * across, 1 - across**2
        upper, lower = line - found[UPPER] * arch, line + found[LOWER] * arch
        edge += (level_at(images[1], x, upper) + level_at(images[1], x, lower)) / 24
        # The whites are brighter than the lash line, which keeps the upper lid off the crease.
        brightness -= level_at(images[3], x, upper - 1) / 12
        if abs(x - found[IRIS_X]) > found[RADIUS]:
            for share in (0.25, 0.75):
                peak += level_at(images[2], x, upper + share * (lower - upper)) / 14
                brightness += level_at(images[3], x, upper + share * (lower - upper)) / 14
    for parameter in range(9):
        strain += ((found[parameter] - usual[parameter]) / deviations[parameter]) ** 2
    attraction: float = weights[0] * valley + weights[1] * edge + weights[2] * peak + weights[3] * brightness
    return STIFFNESS * strain - attraction
