"""What is left of a picture without its noise and its lighting: band-passed log brightness.

Cutting and filtering are one loop. Between two frames the processor's caches go cold, and a chain of library calls
then costs more.
"""

from functools import cache

import numpy as np

from gazectl.vision.face import Array
from gazectl.vision.maths.compiled import compiled, plain, unsigned
from gazectl.vision.maths.geometry import in_256ths, shrunk

_LOG_LEVELS = np.log(np.arange(256, dtype=np.float32) + 8)
"""Light multiplies, so its logarithm only adds. The offset keeps the noise in shadows small."""


def cut_detail(picture: Array, warp: Array, size: tuple[int, int], fine_px: float, coarse_px: float) -> Array:
    """Of the patch that the warp marks out in a BGR picture."""
    picture, warp = shrunk(picture, warp, size)
    return _detail(plain(picture), warp, *size, *_kernels(fine_px, coarse_px), _LOG_LEVELS)


@cache
def _kernels(fine_px: float, coarse_px: float) -> tuple[Array, Array]:
    width = round(1.7 * coarse_px) | 1
    fine, coarse = np.exp(-((np.arange(-2, 3) / fine_px) ** 2) / 2), np.convolve(np.ones(width), np.ones(width + 4))
    return (fine / fine.sum()).astype(np.float32), (coarse / coarse.sum()).astype(np.float32)


@compiled
def _detail(picture: Array, warp: Array, width: int, height: int, fine: Array, coarse: Array, logs: Array) -> Array:
    levels = _log_levels(picture, warp, width, height, logs)
    detail, lighting = _blurred(levels, fine), _blurred(levels, coarse)
    for y in range(height):
        for x in range(width):
            detail[y, x] -= lighting[y, x]
    return detail


@compiled
def _log_levels(picture: Array, warp: Array, width: int, height: int, logs: Array) -> Array:
    """Bilinear, in 256ths of a pixel. Places off the picture read its edge."""
    left, right = _extent(warp[0], width, height, picture.shape[1])
    top, bottom = _extent(warp[1], width, height, picture.shape[0])
    greys, stride = _greys(picture, left, right, top, bottom), right + 1 - left
    result, places = np.empty((height, width), np.float32), np.empty((3, width), np.uint32)
    step_x, step_y = int(65536 * warp[0, 0]), int(65536 * warp[1, 0])
    last_x, last_y = np.int32(256 * (right - left)), np.int32(256 * (bottom - top))
    for row in range(height):
        start_x, start_y = int(65536 * (warp[0, 1] * row + warp[0, 2])), int(65536 * (warp[1, 1] * row + warp[1, 2]))
        # Two loops, since only the first can be vectorised.
        for column in range(width):
            x = min(max(np.int32(in_256ths(start_x, step_x, column) - 256 * left), np.int32(0)), last_x)
            y = min(max(np.int32(in_256ths(start_y, step_y, column) - 256 * top), np.int32(0)), last_y)
            places[0, column] = (y >> 8) * stride + (x >> 8)
            places[1, column], places[2, column] = x & 255, y & 255
        for column in range(width):
            at, across, down = np.int64(places[0, column]), np.int64(places[1, column]), np.int64(places[2, column])
            upper = greys[at] * (256 - across) + greys[at + 1] * across
            lower = greys[unsigned(at + stride)] * (256 - across) + greys[unsigned(at + stride + 1)] * across
            result[row, column] = logs[np.uint8((upper * (256 - down) + lower * down + (1 << 23)) >> 24)]
    return result


@compiled
def _extent(line: Array, width: int, height: int, size: int) -> tuple[int, int]:
    """The first and last of a picture's columns or rows under a patch, by that line of its warp."""
    middle = line[0] * width / 2 + line[1] * height / 2 + line[2]
    reach = abs(line[0]) * width / 2 + abs(line[1]) * height / 2 + 2
    first = min(max(int(middle - reach), 0), size - 1)
    return first, min(max(int(middle + reach), first), size - 1)


@compiled
def _greys(picture: Array, left: int, right: int, top: int, bottom: int) -> Array:
    """That part, row after row, in 256ths of a level. A spare row follows, which is read only with no weight."""
    width = right + 1 - left
    greys = np.zeros((bottom + 2 - top) * width + 1, np.uint16)
    for row in range(bottom + 1 - top):
        source, target = picture[top + row].reshape(-1)[3 * left :], greys[row * width :]
        for x in range(width):
            target[x] = 29 * source[3 * x] + 150 * source[3 * x + 1] + 77 * source[3 * x + 2]
    return greys


@compiled
def _blurred(picture: Array, kernel: Array) -> Array:
    """Down and then across, with the picture mirrored at its edges. The kernel is symmetric."""
    (height, width), reach = picture.shape, len(kernel) // 2
    result, padded = np.empty((height, width), np.float32), np.empty(width + 2 * reach, np.float32)
    middle = padded[reach : reach + width]
    for y in range(height):
        for x in range(width):
            middle[x] = kernel[reach] * picture[y, x]
        for tap in range(1, reach + 1):
            above, below, weight = abs(y - tap), height - 1 - abs(height - 1 - y - tap), kernel[reach + tap]
            for x in range(width):
                middle[x] += weight * (picture[above, x] + picture[below, x])
        for x in range(reach):
            padded[x], padded[reach + width + x] = middle[reach - x], middle[width - 2 - x]
        for x in range(width):
            result[y, x] = kernel[reach] * middle[x]
        for tap in range(reach):
            before, after, weight = padded[tap:], padded[2 * reach - tap :], kernel[tap]
            for x in range(width):
                result[y, x] += weight * (before[x] + after[x])
    return result
