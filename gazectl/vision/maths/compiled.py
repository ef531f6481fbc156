"""Compiling the hot loops, and the sampling that they share."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba
import numpy as np

from gazectl.vision.face import Array
from gazectl.vision.maths.code_cache import keep_on_disk

_Function = TypeVar("_Function", bound=Callable[..., Any])
_SAFE_SHORTCUTS = {"reassoc", "contract", "arcp", "nsz"}
"""They let sums be vectorised, yet keep comparisons with NaN honest."""


unsigned = np.uint64
"""For an index in a hot loop. A signed one is checked each time for counting from the end."""


def compiled(function: _Function) -> _Function:
    dispatcher = numba.njit(nogil=True, fastmath=_SAFE_SHORTCUTS, error_model="numpy")(function)
    keep_on_disk(dispatcher)
    return cast(_Function, dispatcher)


def plain(array: Array) -> Array:
    """For a loop. Any other kind of array would have its own loop compiled, in mid-use."""
    return array if array.flags.c_contiguous and array.flags.writeable else array.copy()


@compiled
def level_at(picture: Array, x: float, y: float) -> float:
    """Bilinear. Any place off the picture, NaN included, reads its edge."""
    x = min(x, picture.shape[1] - 1.001) if x > 0 else 0.0
    y = min(y, picture.shape[0] - 1.001) if y > 0 else 0.0
    across, down = np.float32(x - int(x)), np.float32(y - int(y))
    left, right, top, bottom = unsigned(int(x)), unsigned(int(x) + 1), unsigned(int(y)), unsigned(int(y) + 1)
    upper = picture[top, left] + across * (picture[top, right] - picture[top, left])
    lower = picture[bottom, left] + across * (picture[bottom, right] - picture[bottom, left])
    level: float = upper + down * (lower - upper)
    return level


@compiled
def levels_at(picture: Array, points: Array) -> Array:
    """The level under each point of a (..., 2) array."""
    flat = np.ascontiguousarray(points).reshape(-1, 2)
    levels = np.empty(len(flat), np.float32)
    for i in range(len(flat)):
        levels[i] = level_at(picture, flat[i, 0], flat[i, 1])
    return levels.reshape(points.shape[:-1])


@compiled
def dot(first: Array, second: Array) -> float:
    """Unlike BLAS, this never wakes other threads, whose spinning would cost more than the sum."""
    total = np.float32(0)
    for i in range(min(len(first), len(second))):
        total += first[i] * second[i]
    return float(total)


@compiled
def times(matrix: Array, vector: Array) -> Array:
    return np.array([dot(matrix[row], vector) for row in range(len(matrix))])


@compiled
def standardise(values: Array, least_energy: float) -> None:
    """Takes out the mean and scales to about unit length, in place. What is nearly flat stays small."""
    mean = np.float32(0)
    for i in range(len(values)):
        mean += values[i]
    mean /= np.float32(len(values))
    for i in range(len(values)):
        values[i] -= mean
    gain = np.float32(1 / np.sqrt(dot(values, values) + least_energy))
    for i in range(len(values)):
        values[i] *= gain
