"""A look as the regression compares it: one eye's coarse picture, the face, the head's turn, and four gauges."""

import math
from collections.abc import Sequence

import numpy as np

from gazectl.common.geometry import Pair
from gazectl.vision.face import Array
from gazectl.vision.gaze.features import EYE_LENGTH, EYE_WAVES, FACE_LENGTH, GazeFeatures, cosines
from gazectl.vision.gaze.looks import Slip
from gazectl.vision.gaze.windows import HEIGHT, WIDTH
from gazectl.vision.maths.compiled import compiled, dot, times

FACE_WEIGHT, TURN_WEIGHT = 0.4, 0.025
"""Against the eye's own look; the second is for a degree."""
RED_WEIGHT = 1.4
"""Against grey. It shows through the glare on glasses."""
BRIGHTEST = 2.5
"""In standard deviations. Glare is pressed down to this, or it would take all of the picture's unit length."""
FADING, LEAST_LIKENESS = 0.4, 0.5
"""Glare or a far look still takes its share from all else, and would pull the gaze to the middle. So a picture is
divided by this power of its likeness to the usual one.
"""
SLIP_DIRECTIONS, HARMLESS_SLIP = 4, 0.06
"""What misplaced corners do to a row is shrunk to about this length."""
GAUGE_WEIGHTS, GAUGE_RIDGE = np.array([3.5, 2.6, 1.8, 0.6]), 0.12
"""How far the upper and the lower lid have dropped, and the iris has moved across and down. A few dots cannot teach
what this user's usual eye already tells: how its picture changes with the gaze, and goes on changing past the dots.
"""
LENGTH = EYE_LENGTH + FACE_LENGTH + 2 + len(GAUGE_WEIGHTS)
BLUR_PX = 1.5
"""The finest waves are mostly a sensor's noise, and the rims of glasses that have slipped by a fraction of a pixel."""
_COSINES = tuple(
    waves * np.exp(-((np.arange(len(waves), dtype=np.float32) * BLUR_PX / size) ** 2))[:, None]
    for waves, size in zip(cosines(EYE_WAVES, EYE_WAVES), (WIDTH, HEIGHT), strict=True)
)
_X, _Y = np.meshgrid(*(np.arange(cells) - (cells - 1) / 2 for cells in EYE_WAVES))
_UPPER_LID, _LOWER_LID = (np.exp(-((_X / 4) ** 2) - ((_Y - y) / 1.5) ** 2) for y in (-2.5, 2))
_IRIS = np.exp(-((_X / 3.1) ** 2) - ((_Y + 0.5) / 2) ** 2)


class Rows:
    """Each is centred on the mean of the looks that it is made from, all of which must show this eye."""

    def __init__(self, eye: int, looks: Sequence[GazeFeatures], slips: Sequence[Slip]) -> None:
        self._eye = eye
        usual = np.mean([_picture(self._waves(features), _COSINES) for features in looks], 0)
        self._usual, self._gauges = usual / np.float32(dot(usual, usual)), _gauges(usual)
        self._centre, self._ignored = np.zeros(LENGTH, np.float32), np.zeros((0, LENGTH), np.float32)
        seen = [pair for pair in slips if all(features.eyes[eye] is not None for features in pair)]
        if seen:
            self._ignored = _ignored(np.array([(self.of(one) - self.of(other)) / 2 for one, other in seen]))
        self._centre = np.mean([self.of(features) for features in looks], 0)

    def of(self, features: GazeFeatures) -> Array:
        picture, known = _picture(self._waves(features), _COSINES), (self._usual, self._ignored, self._gauges)
        return _row(picture, features.face, features.turn_deg, *known, self._centre)

    def _waves(self, features: GazeFeatures) -> Array:
        waves = features.eyes[self._eye]
        assert waves is not None
        return waves


def _gauges(usual: Array) -> Array:
    """Each is told apart from the others, from a slip of the window and from a change of contrast."""
    picture = usual.reshape(2, *_X.shape)
    down, across = np.gradient(picture, axis=(1, 2))
    moves = [down * _UPPER_LID, down * _LOWER_LID, across * _IRIS, down * _IRIS, across, down, picture]
    changes = _unit(np.reshape(moves, (len(moves), -1)))
    gauges = np.linalg.solve(changes @ changes.T + GAUGE_RIDGE * np.eye(len(moves)), changes)
    return np.asarray(GAUGE_WEIGHTS[:, None] * _unit(gauges[: len(GAUGE_WEIGHTS)]), np.float32)


def _unit(vectors: Array) -> Array:
    return np.asarray(vectors / (np.linalg.norm(vectors, axis=1, keepdims=True) + 1e-9))


def _ignored(changes: Array) -> Array:
    """Directions to take out of every row, each the more fully the more a slip moves the row along it."""
    directions = []
    for part in np.s_[:EYE_LENGTH], np.s_[EYE_LENGTH : EYE_LENGTH + FACE_LENGTH]:
        _, sizes, axes = np.linalg.svd(changes[:, part] / np.sqrt(len(changes)), full_matrices=False)
        for size, axis in zip(sizes[:SLIP_DIRECTIONS], axes, strict=False):
            direction = np.zeros(LENGTH, np.float32)
            direction[part] = axis * np.sqrt(1 - HARMLESS_SLIP / np.hypot(size, HARMLESS_SLIP))
            directions.append(direction)
    return np.array(directions)


@compiled
def _picture(waves: Array, cosines: tuple[Array, Array]) -> Array:
    """Grey and then red, with one pixel for each wave."""
    across, down = cosines
    width, height = len(across), len(down)
    planes, line = np.zeros((2, height, width), np.float32), np.empty(width, np.float32)
    for plane in range(2):
        for row in range(height):
            line[:] = 0
            for column in range(width):
                for x in range(width):
                    line[x] += waves[(plane * height + row) * width + column] * across[column, x]
            for y in range(height):
                for x in range(width):
                    planes[plane, y, x] += down[row, y] * line[x]
        levels = planes[plane].reshape(-1)
        limit = np.float32(BRIGHTEST**2 * dot(levels, levels) / len(levels) + 1e-12)
        for i in range(len(levels)):
            levels[i] /= np.sqrt(limit + levels[i] * levels[i])
        length = math.sqrt(dot(levels, levels) * (1 + RED_WEIGHT**2) / 2) + 1e-6
        levels *= np.float32((RED_WEIGHT if plane else 1.0) / length)
    return planes.reshape(-1)


@compiled
def _row(eye: Array, face: Array, turn_deg: Pair, usual: Array, ignored: Array, gauges: Array, centre: Array) -> Array:
    rest = np.array([TURN_WEIGHT * turn_deg[0], TURN_WEIGHT * turn_deg[1], 0, 0, 0, 0], np.float32)
    gain = np.float32(max(dot(eye, usual), LEAST_LIKENESS) ** -FADING)
    row: Array = np.concatenate((gain * eye, np.float32(FACE_WEIGHT) * face, rest))
    for direction in ignored:
        share = np.float32(dot(direction, row))
        for i in range(len(row)):
            row[i] -= share * direction[i]
    row[-len(gauges) :] = times(gauges, row)
    row -= centre
    return row
