"""Finding exactly where in the band each eye lies, by this user's median eye."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from gazectl.common.geometry import Pair
from gazectl.vision.face import Array
from gazectl.vision.locate import band
from gazectl.vision.maths.compiled import compiled, dot

WIDTH, HEIGHT = 36, 20
"""In the band's pixels."""
AROUND = (52, 30)
"""What is registered for each eye by itself, since glasses and nose move against the eyes as the head turns."""
_MOST_STEPS, _SETTLED_PX = 10, 0.03
_PULL = 30.0
"""Towards where the corners put the eye, the more the worse it matches: glare would drag it away."""
CENTRES = [(band.ORIGIN[0] + side * band.SPAN / 2, band.ORIGIN[1]) for side in (1, -1)]
_X, _Y = np.meshgrid(np.arange(WIDTH) - (WIDTH - 1) / 2, np.arange(HEIGHT) - (HEIGHT - 1) / 2)
_UPPER_LID, _IRIS = np.exp(-((_X / 9) ** 2) - ((_Y + 5) / 3) ** 2), np.exp(-((_X / 7) ** 2) - ((_Y + 1) / 4) ** 2)


@dataclass(frozen=True, eq=False)
class MedianEye:
    around: Array
    lid_gauge: Array
    """Its product with a window is how far the upper lid has dropped, in pixels."""

    @classmethod
    def of(cls, bands: Sequence[Array], eye: int) -> "MedianEye":
        x, y = CENTRES[eye]
        around = np.median([sampled(each, x, y, *AROUND) for each in bands], 0)
        around = np.median([sampled(each, *_centred(each, around, x, y), *AROUND) for each in bands], 0)
        window = _window(around, (AROUND[0] - 1) / 2, (AROUND[1] - 1) / 2)
        down, across = np.gradient(window.reshape(HEIGHT, WIDTH))
        # The lid's movement is told apart from a slip of the window, a glance sideways and a change of contrast.
        changes = np.reshape([-down * _UPPER_LID, across, down, across * _IRIS, window.reshape(HEIGHT, WIDTH)], (5, -1))
        return cls(around, np.linalg.pinv(changes)[:, 0].astype(np.float32))

    def find(self, picture: Array, eye: int) -> tuple[Pair, float]:
        """In a band: the eye's centre, and how far its upper lid has dropped, in pixels."""
        return _find(picture, self.around, self.lid_gauge, *CENTRES[eye])


Medians = tuple[MedianEye | None, MedianEye | None]
"""The left and the right; None for an eye that was never seen open."""


@compiled
def _find(picture: Array, reference: Array, lid_gauge: Array, x: float, y: float) -> tuple[Pair, float]:
    x, y = _centred(picture, reference, x, y)
    return (x, y), dot(lid_gauge, _window(picture, x, y))


@compiled
def _window(picture: Array, x: float, y: float) -> Array:
    window = sampled(picture, x, y, WIDTH, HEIGHT).ravel()
    unit: Array = window / np.float32(np.sqrt(dot(window, window)) + 1e-6)
    return unit


@compiled
def sampled(picture: Array, x: float, y: float, width: int, height: int) -> Array:
    """Bilinear, with one pair of weights for all: the window is only shifted. It is kept within the picture."""
    if picture.shape[0] < height or picture.shape[1] < width:
        raise ValueError("a window is larger than its picture")
    x, y = x - (width - 1) / 2, y - (height - 1) / 2
    x = min(x, picture.shape[1] - width) if x > 0 else 0.0
    y = min(y, picture.shape[0] - height) if y > 0 else 0.0
    left, top, across, down = int(x), int(y), np.float32(x % 1), np.float32(y % 1)
    right, below, window = left + (across > 0), top + (down > 0), np.empty((height, width), np.float32)
    for row in range(height):
        a, b = picture[top + row, left:], picture[top + row, right:]
        c, d = picture[below + row, left:], picture[below + row, right:]
        for column in range(width):
            upper, lower = a[column] + across * (b[column] - a[column]), c[column] + across * (d[column] - c[column])
            window[row, column] = upper + down * (lower - upper)
    return window


@compiled
def _centred(picture: Array, reference: Array, x: float, y: float) -> Pair:
    """Where near (x, y) the picture best matches the reference, with less weight on what differs, such as the iris."""
    height, width = reference.shape
    wanted = np.ascontiguousarray(reference).ravel()
    (acrosses, downs), start_x, start_y = _slopes(reference), x, y
    for _ in range(_MOST_STEPS):
        seen = sampled(picture, x, y, width, height).ravel()
        errors = seen * np.float32(np.sqrt(dot(wanted, wanted) / (dot(seen, seen) + 1e-9))) - wanted
        tolerance = np.float32(2 * dot(errors, errors) / len(errors) + 1e-9)
        xx = xy = yy = xe = ye = np.float32(0)
        for i in range(len(errors)):
            weight = tolerance / (tolerance + errors[i] * errors[i])
            across, down = weight * acrosses[i], weight * downs[i]
            xx, xy, yy = xx + across * acrosses[i], xy + across * downs[i], yy + down * downs[i]
            xe, ye = xe + across * errors[i], ye + down * errors[i]
        pull = _PULL * float(tolerance)
        wants_x, wants_y = float(xe) + pull * (x - start_x), float(ye) + pull * (y - start_y)
        step_x, step_y = _solved(float(xx) + pull, float(xy), float(yy) + pull, wants_x, wants_y)
        x, y = min(max(x - step_x, start_x - 4), start_x + 4), min(max(y - step_y, start_y - 4), start_y + 4)
        if abs(step_x) + abs(step_y) < _SETTLED_PX:
            break
    return x, y


@compiled
def _slopes(picture: Array) -> tuple[Array, Array]:
    """Across and down, row after row. The rim has none."""
    slopes, half = np.zeros((2, *picture.shape), np.float32), np.float32(0.5)
    for row in range(1, len(picture) - 1):
        for column in range(picture.shape[1] - 2):
            slopes[0, row, column + 1] = half * (picture[row, column + 2] - picture[row, column])
            slopes[1, row, column + 1] = half * (picture[row + 1, column + 1] - picture[row - 1, column + 1])
    return slopes[0].ravel(), slopes[1].ravel()


@compiled
def _solved(xx: float, xy: float, yy: float, x: float, y: float) -> Pair:
    determinant = xx * yy - xy * xy + 1e-12
    return (yy * x - xy * y) / determinant, (xx * y - xy * x) / determinant
