"""Affine warps, and cutting pictures with them.

A warp is a 3×3 matrix from a patch's pixels to a picture's; (0, 0) is the centre of the first pixel.
"""

import math

import cv2
import numpy as np

from gazectl.common.geometry import Pair
from gazectl.vision.face import Array
from gazectl.vision.maths.compiled import compiled, plain, unsigned

ALIASING_SCALE = 1.75
"""Above this many picture pixels to a patch pixel, bilinear sampling starts to skip pixels."""


def similarity(origin: Pair, centre: Array | Pair, scale: float, angle: float, mirrored: bool = False) -> Array:
    """The warp that puts a patch's `origin` on the picture's `centre`; `angle` is clockwise, in radians."""
    cos, sin, flip = scale * math.cos(angle), scale * math.sin(angle), -1 if mirrored else 1
    x, y = flip * origin[0], origin[1]
    left, top = centre[0] - cos * x + sin * y, centre[1] - sin * x - cos * y
    return np.array((flip * cos, -sin, left, flip * sin, cos, top, 0.0, 0.0, 1.0)).reshape(3, 3)


def middle(size: tuple[int, int]) -> Pair:
    return (size[0] - 1) / 2, (size[1] - 1) / 2


def apply(warp: Array, points: Array) -> Array:
    moved = points.astype(float, order="C")
    _move(warp, moved.ravel())
    return moved


@compiled
def _move(warp: Array, xys: Array) -> None:
    if warp.shape != (3, 3) or len(xys) % 2:
        raise ValueError("a warp is a 3×3 matrix, and a point two numbers")
    for i in range(0, len(xys), 2):
        x, y = xys[i], xys[i + 1]
        xys[i], xys[i + 1] = warp[0, 0] * x + warp[0, 1] * y + warp[0, 2], warp[1, 0] * x + warp[1, 1] * y + warp[1, 2]


def inverse(warp: Array) -> Array:
    inverted: Array = cv2.invert(warp)[1]
    return inverted


def scale_of(warp: Array) -> float:
    return math.sqrt(abs(warp.item(0) * warp.item(4) - warp.item(1) * warp.item(3)))


def angle_of(vector: Array) -> float:
    return math.atan2(vector[1], vector[0])


def length_of(vector: Array) -> float:
    return math.hypot(vector[0], vector[1])


def shrunk(picture: Array, warp: Array, size: tuple[int, int]) -> tuple[Array, Array]:
    """The part of the picture under the patch, averaged down to about the patch's scale, and the warp into it."""
    factor = int(scale_of(warp) + 2 - ALIASING_SCALE)
    if factor < 2:
        return picture, warp
    corners = apply(warp, np.array([(-1, -1), (size[0], -1), size, (-1, size[1])]))
    limit = picture.shape[1::-1]
    # Cells on a fixed grid, so that a still picture gives the same averages wherever the patch lies.
    x, y = np.clip(corners.min(0) // factor * factor, 0, limit).astype(int)
    columns, rows = (np.clip(corners.max(0) + 2 * factor, 0, limit).astype(int) - (x, y)) // factor
    if min(columns, rows) < 1:
        return picture, warp
    part = picture[y : y + rows * factor, x : x + columns * factor]
    small = cv2.resize(part, (int(columns), int(rows)), interpolation=cv2.INTER_AREA)
    return small, similarity((x + (factor - 1) / 2, y + (factor - 1) / 2), (0, 0), 1 / factor, 0) @ warp


def cut(picture: Array, warp: Array, size: tuple[int, int], on_black: bool = False) -> Array:
    """The patch of this (width, height) that the warp marks out in a BGR picture, whose edge goes on outside it.

    OpenCV would share even the smallest patch among its threads, which then spin for longer than a frame takes.
    """
    picture, warp = shrunk(picture, warp, size)
    return _warped(plain(picture), plain(warp.astype(float, copy=False)), *size, on_black)


@compiled
def in_256ths(start: int, step: int, column: int) -> int:
    """A place along a row, from 65536ths of a pixel. In 32 bits, since processors multiply no longer ones in bulk."""
    return int(np.int32(start + step * column + 128) >> 8)


@compiled
def _warped(picture: Array, warp: Array, width: int, height: int, on_black: bool) -> Array:
    """Bilinear, in 256ths of a pixel."""
    rows, columns, colours = picture.shape
    if colours != 3 or not picture.size:
        raise ValueError("a picture has three colours")
    patch, levels = np.zeros((height, width, 3), np.uint8), picture.reshape(-1)
    places, shares = np.empty((4, width), np.uint32), np.empty((4, width), np.uint32)
    step_x, step_y = int(65536 * warp[0, 0]), int(65536 * warp[1, 0])
    for row in range(height):
        start_x, start_y = int(65536 * (warp[0, 1] * row + warp[0, 2])), int(65536 * (warp[1, 1] * row + warp[1, 2]))
        # Two loops, since only the first can be vectorised.
        for column in range(width):
            far_x, far_y = in_256ths(start_x, step_x, column), in_256ths(start_y, step_y, column)
            x, y = min(max(far_x, 0), 256 * (columns - 1)), min(max(far_y, 0), 256 * (rows - 1))
            whole = 0 if on_black and max(abs(far_x - x), abs(far_y - y)) > 128 else 256
            across, down, at = x & 255, min(y & 255, whole), 3 * ((y >> 8) * columns + (x >> 8))
            right, below = 3 * (across > 0), 3 * columns * (down > 0)
            places[0, column], places[1, column] = at, at + right
            places[2, column], places[3, column] = at + below, at + below + right
            shares[0, column], shares[1, column] = (256 - across) * (whole - down), across * (whole - down)
            shares[2, column], shares[3, column] = (256 - across) * down, across * down
        for column in range(width):
            blue = green = red = unsigned(32768)
            for near in range(4):
                at, share = unsigned(places[near, column]), shares[near, column]
                blue += share * levels[at]
                green += share * levels[at + unsigned(1)]
                red += share * levels[at + unsigned(2)]
            patch[row, column, 0], patch[row, column, 1], patch[row, column, 2] = blue >> 16, green >> 16, red >> 16
    return patch


def grey(picture: Array) -> Array:
    return cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY)
