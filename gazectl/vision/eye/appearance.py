"""A very small convolutional network that judges an eye patch: is it an eye, how far open, and where is the iris?

Landmarks cannot tell this well: they are invented for a covered eye, and stay apart on many a shut one.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from gazectl.common.geometry import Pair
from gazectl.vision.eye import patch
from gazectl.vision.face import Array
from gazectl.vision.maths.compiled import compiled

APERTURE_UNIT, IRIS_UNIT_PX = 0.1, 3.0


@dataclass(frozen=True, slots=True, eq=False)
class Judgement:
    visibility: float
    """A logit: positive for an eye, open or shut."""
    aperture: float
    """The gap between the lids, in eye widths."""
    iris: Pair


@dataclass(frozen=True, eq=False)
class Layer:
    """A convolution with a stride of two, or a dense layer where the kernel fills its input."""

    weights: Array
    """(outputs, rows, columns, inputs); the outputs are a multiple of four."""
    bias: Array


@dataclass(frozen=True, eq=False)
class AppearanceNet:
    layers: tuple[Layer, ...]

    @cached_property
    def _arrays(self) -> tuple[tuple[Array, ...], tuple[Array, ...]]:
        return tuple(layer.weights for layer in self.layers), tuple(layer.bias for layer in self.layers)

    def judge(self, detail: Array) -> Judgement:
        visibility, aperture, x, y = _outputs(detail, *self._arrays)
        iris = patch.CENTRE[0] + IRIS_UNIT_PX * x, patch.CENTRE[1] + IRIS_UNIT_PX * y
        return Judgement(visibility, max(APERTURE_UNIT * aperture, 0.0), iris)


@compiled
def _outputs(detail: Array, weights: tuple[Array, ...], biases: tuple[Array, ...]) -> tuple[float, float, float, float]:
    values = _convolve_plane(input_of(detail), weights[0], biases[0])
    for layer in range(1, len(weights)):
        values = _convolve(values, weights[layer], biases[layer], 0.0 if layer < len(weights) - 1 else -np.inf)
    return values[0, 0, 0], values[0, 0, 1], values[0, 0, 2], values[0, 0, 3]


@compiled
def input_of(detail: Array) -> Array:
    """The middle of the patch at a standard contrast, (32, 48, 1). Glare is pressed down so as not to swamp it."""
    middle = detail[8:40, 8:56]
    values = middle / np.float32(1.5 * np.abs(middle).mean() + 0.015)
    standard: Array = np.ascontiguousarray(values / (np.float32(1) + np.float32(0.2) * np.abs(values)))
    return standard.reshape(32, 48, 1)


@compiled
def _convolve_plane(plane: Array, weights: Array, bias: Array) -> Array:
    """The first layer, whose kernels are too short for `_convolve`: it goes along all places at once instead."""
    outputs, rows, columns, _ = weights.shape
    height, width = (plane.shape[0] - rows) // 2 + 1, (plane.shape[1] - columns) // 2 + 1
    taps = np.empty((rows, columns, height * width), np.float32)
    for row, column, y in np.ndindex(rows, columns, height):
        for x in range(width):
            taps[row, column, y * width + x] = plane[2 * y + row, 2 * x + column, 0]
    result, sums = np.empty((height * width, outputs), np.float32), np.empty(height * width, np.float32)
    for k in range(outputs):
        sums[:] = bias[k]
        for row, column in np.ndindex(rows, columns):
            weight = weights[k, row, column, 0]
            for place in range(len(sums)):
                sums[place] += weight * taps[row, column, place]
        for place in range(len(sums)):
            result[place, k] = max(sums[place], np.float32(0))
    return result.reshape(height, width, outputs)


@compiled
def _convolve(values: Array, weights: Array, bias: Array, floor: float) -> Array:
    outputs, rows, columns, inputs = weights.shape
    height, width = (values.shape[0] - rows) // 2 + 1, (values.shape[1] - columns) // 2 + 1
    result, run = np.empty((height, width, outputs), np.float32), columns * inputs
    kernels, lines = weights.reshape(outputs, rows * run), values.reshape(values.shape[0], -1)
    window = np.empty(rows * run, np.float32)
    for y in range(height):
        for x in range(width):
            for row in range(rows):
                source, target = lines[2 * y + row, 2 * x * inputs :], window[row * run :]
                for i in range(run):
                    target[i] = source[i]
            # Four at once, which reads the window a quarter as often.
            for k in range(0, outputs, 4):
                a, b, c, d = bias[k], bias[k + 1], bias[k + 2], bias[k + 3]
                for i in range(len(window)):
                    a += window[i] * kernels[k, i]
                    b += window[i] * kernels[k + 1, i]
                    c += window[i] * kernels[k + 2, i]
                    d += window[i] * kernels[k + 3, i]
                result[y, x, k], result[y, x, k + 1] = max(a, floor), max(b, floor)
                result[y, x, k + 2], result[y, x, k + 3] = max(c, floor), max(d, floor)
    return result
