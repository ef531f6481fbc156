"""Exact registration of a known band to a new picture. The iris crosses a screen in a few pixels, so tenths matter."""

import math
from dataclasses import dataclass

import cv2
import numpy as np

from gazectl.common.geometry import Pair
from gazectl.vision.face import Array
from gazectl.vision.locate.band import ORIGIN, SIZE, SPAN, band_of
from gazectl.vision.maths.compiled import compiled, dot, level_at
from gazectl.vision.maths.detail import cut_detail
from gazectl.vision.maths.geometry import similarity

_STEPS, _SETTLED_PX = 12, 0.03
_RECUT_PX = 1.5
"""A band cut further off than this is cut again, since others read it too."""
_SEARCH_PX = 20
"""At half scale, so nearly two thirds of the distance between the eyes."""
_STIFFNESS = 0.02
"""Resists stretch, shear and turning, which a small or smooth band measures badly."""
_PX_PER_DEG = SPAN * math.pi / 180
_UNKNOWNS = 8
_RELIEF_GAIN = 1.3
"""Makes the turn agree with the mesh's, which reads real turns a little short."""


def _steady_points() -> tuple[Array, Array, Array]:
    """Every second pixel but the lids, which move by themselves: its place, its relief, and the eye that it is near."""
    x, y = np.meshgrid(np.arange(6, SIZE[0] - 6, 2), np.arange(4, SIZE[1] - 4, 2))
    across, down = np.abs(x - ORIGIN[0]) / SPAN, (y - ORIGIN[1]) / SPAN
    from_eye = np.hypot((across - 0.5) / 0.25, (down + 0.015) / 0.14)
    # How far an average face stands out from the eyes' corners, in spans.
    nose = np.interp(down, (-0.3, 0, 0.5, 0.6, 0.75), (0.05, 0.26, 0.5, 0.5, 0.2)) * np.exp(-((across / 0.25) ** 2))
    relief = nose + 0.2 * np.clip(-down / 0.3, 0, 1) + 0.11 - 0.35 * across**3
    near = np.where(from_eye < 1.9, np.where(x > ORIGIN[0], 0, 1), 2)
    kept = from_eye > 1
    return np.ascontiguousarray(np.dstack([x, y])[kept]), _RELIEF_GAIN * relief[kept], near[kept]


_POINTS, _RELIEF, _NEAR = _steady_points()


@dataclass(frozen=True, slots=True, eq=False)
class Registration:
    warp: Array
    """From the known band to the picture."""
    turn_deg: Pair
    """The head's yaw and pitch since then, by how the nose has moved against the eyes."""
    match: float
    """The correlation of the two bands, -1 to 1."""
    eye_matches: Pair
    """The same for the surroundings of the left and the right eye."""
    band: Array
    """The picture's, cut close to that warp."""


def register(known: Array, picture: Array, guess: Array, turn_deg: Pair = (0.0, 0.0)) -> Registration:
    for _ in range(3):
        band = band_of(picture, guess)
        guess, moved_px, turn_deg, matches = _align(known, band, guess, turn_deg, _POINTS, _RELIEF, _NEAR)
        if moved_px < _RECUT_PX:
            break
    return Registration(guess, turn_deg, matches[2], matches[:2], band)


def search(known: Array, picture: Array, guess: Array) -> Registration:
    """Like `register`, from much further off."""
    small = cv2.resize(known, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)[2:-2, 4:-4]
    size = (SIZE[0] // 2 + 2 * _SEARCH_PX, SIZE[1] // 2 + 2 * _SEARCH_PX)
    halved = similarity((_SEARCH_PX, _SEARCH_PX), (0.5, 0.5), 2, 0)
    area = cut_detail(picture, guess @ halved, size, 0.6, 2.5)
    x, y = cv2.minMaxLoc(cv2.matchTemplate(area, small, cv2.TM_CCOEFF_NORMED))[3]
    shift = 2 * (x - 4 - _SEARCH_PX), 2 * (y - 2 - _SEARCH_PX)
    return register(known, picture, guess @ similarity((0, 0), shift, 1, 0))


@compiled
def _align(
    known: Array, band: Array, guess: Array, turn_deg: Pair, points: Array, relief: Array, near: Array
) -> tuple[Array, float, Pair, tuple[float, float, float]]:
    """Lucas and Kanade's alignment, inverse compositional, with less weight on pixels that disagree."""
    count, (x0, y0) = len(points), ORIGIN
    wanted, slopes = _slopes(known.reshape(SIZE[1], SIZE[0]), points, relief)
    seen, errors, weights = np.empty(count, np.float32), np.empty(count, np.float32), np.empty(count, np.float32)
    # About ORIGIN: x' = a x + b y + c + g relief, y' = d x + e y + f + h relief.
    a, b, c, d, e, f = 1.0, 0.0, 0.0, 0.0, 1.0, 0.0
    g, h = g0, h0 = -turn_deg[0] * _PX_PER_DEG, turn_deg[1] * _PX_PER_DEG
    energy, match = dot(wanted, wanted) + 1e-9, 0.0
    for _ in range(_STEPS):
        for i in range(count):
            x, y = points[i, 0] - x0, points[i, 1] - y0
            seen[i] = level_at(band, x0 + a * x + b * y + c + g * relief[i], y0 + d * x + e * y + f + h * relief[i])
        gain = np.float32(np.sqrt(energy / (dot(seen, seen) + 1e-9)))
        match = dot(wanted, seen) * float(gain) / energy
        tolerance = np.float32(4 * energy / count * max(1 - match, 0.02))
        for i in range(count):
            errors[i] = gain * seen[i] - wanted[i]
            weights[i] = tolerance / (tolerance + errors[i] * errors[i])
        system = _normal_equations(slopes, weights, errors)
        stiffness = _STIFFNESS * (system[0, 0] + system[4, 4]) + 1e-9
        strains = ((a - 1) * SPAN, b * SPAN, 0.0, d * SPAN, (e - 1) * SPAN, 0.0, (g - g0) / 3, (h - h0) / 3)
        for row, share in enumerate((1.0, 1.0, 0.0, 1.0, 1.0, 0.0, 1 / 3, 1 / 3)):
            system[row, row] += stiffness * share
            system[row, -1] += stiffness * strains[row]
        step = _solve(system)
        p, q, r, s = 1 - step[0] / SPAN, -step[1] / SPAN, -step[3] / SPAN, 1 - step[4] / SPAN
        c, f, g, h = c - a * step[2] - b * step[5], f - d * step[2] - e * step[5], g - step[6], h - step[7]
        a, b, d, e = a * p + b * r, a * q + b * s, d * p + e * r, d * q + e * s
        if not _SETTLED_PX < abs(step[2]) + abs(step[5]) + (abs(step[0]) + abs(step[3])) / 2 < SPAN:
            break
    if not (0.6 < a * e - b * d < 1.6 and abs(c) + abs(f) < SPAN / 2 and abs(g) + abs(h) < SPAN):
        return guess.copy(), 0.0, (0.0, 0.0), (0.0, 0.0, 0.0)
    correction = np.array(((a, b, c + x0 - a * x0 - b * y0), (d, e, f + y0 - d * x0 - e * y0), (0.0, 0.0, 1.0)))
    matches = _match_near(wanted, seen, near, 0), _match_near(wanted, seen, near, 1), float(match)
    return _chained(guess, correction), math.hypot(c, f), (-g / _PX_PER_DEG, h / _PX_PER_DEG), matches


@compiled
def _chained(outer: Array, inner: Array) -> Array:
    """Their product, which numba's own `@` needs SciPy for."""
    product = np.zeros((3, 3))
    for row, column, between in np.ndindex(3, 3, 3):
        product[row, column] += outer[row, between] * inner[between, column]
    return product


@compiled
def _slopes(known: Array, points: Array, relief: Array) -> tuple[Array, Array]:
    """Each point's level, and how it changes with each unknown."""
    levels, slopes = np.empty(len(points), np.float32), np.empty((_UNKNOWNS, len(points)), np.float32)
    for i in range(len(points)):
        x, y = points[i, 0], points[i, 1]
        across, down = (known[y, x + 1] - known[y, x - 1]) / 2, (known[y + 1, x] - known[y - 1, x]) / 2
        u, v = (x - ORIGIN[0]) / SPAN, (y - ORIGIN[1]) / SPAN
        levels[i] = known[y, x]
        slopes[0, i], slopes[1, i], slopes[2, i], slopes[6, i] = across * u, across * v, across, across * relief[i]
        slopes[3, i], slopes[4, i], slopes[5, i], slopes[7, i] = down * u, down * v, down, down * relief[i]
    return levels, slopes


@compiled
def _normal_equations(slopes: Array, weights: Array, errors: Array) -> Array:
    system, weighted = np.empty((_UNKNOWNS, _UNKNOWNS + 1)), np.empty(len(weights), np.float32)
    for row in range(_UNKNOWNS):
        for i in range(len(weights)):
            weighted[i] = weights[i] * slopes[row, i]
        for column in range(row, _UNKNOWNS):
            system[row, column] = system[column, row] = dot(weighted, slopes[column])
        system[row, -1] = dot(weighted, errors)
    return system


@compiled
def _solve(system: Array) -> Array:
    """Gauss-Jordan on a positive definite matrix with its right-hand side; numba's own solver needs SciPy."""
    for pivot in range(_UNKNOWNS):
        for row in range(_UNKNOWNS):
            if row != pivot:
                factor = system[row, pivot] / (system[pivot, pivot] + 1e-12)
                for column in range(_UNKNOWNS + 1):
                    system[row, column] -= factor * system[pivot, column]
    return np.array([system[row, -1] / (system[row, row] + 1e-12) for row in range(_UNKNOWNS)])


@compiled
def _match_near(wanted: Array, seen: Array, near: Array, eye: int) -> float:
    both = first = second = 1e-9
    for i in range(len(near)):
        if near[i] == eye:
            both, first, second = both + wanted[i] * seen[i], first + wanted[i] ** 2, second + seen[i] ** 2
    return both / math.sqrt(first * second)
