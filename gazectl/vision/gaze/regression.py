"""One eye's gaze as a Gaussian process over known looks. docs/developers/methods.md has its covariance."""

import math
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from gazectl.common.geometry import Pair
from gazectl.vision.face import Array
from gazectl.vision.gaze.features import EYE_LENGTH, GazeFeatures
from gazectl.vision.gaze.looks import KnownLook, Slip
from gazectl.vision.gaze.posture import Posture
from gazectl.vision.gaze.rows import LENGTH, Rows
from gazectl.vision.maths.compiled import compiled, dot
from gazectl.vision.maths.process import GaussianProcess

NEARBY, NEARBY_WIDTH = 0.34, 0.55
"""What eyes that look much alike share beyond a straight line, and the squared distance over which that fades."""
NOISE, STRANGENESS_NOISE = 0.003, 0.012
"""The second grows with an eye's distance from its usual look, so that glare and half blinks teach less."""
SITTING = 0.001
"""Small, since the face's look already tells most sittings apart."""
SHIFT, SHIFT_STRETCH = 2.0, 8.0
"""A shift may move the gaze by a quarter of the screen, and stretch or turn it by half."""


class Estimate(NamedTuple):
    """In the model's frame: see `Posture`."""

    x: float
    y: float
    variance: float


def merged(estimates: Sequence[Estimate]) -> Estimate:
    """Of both eyes. The surer counts for more than its variance says: the other is often behind glare."""
    if len(estimates) == 1:
        return estimates[0]
    left, right = estimates
    share = 1 / (1 + (right.variance / left.variance) ** 1.5)
    return Estimate(*(first + share * (second - first) for first, second in zip(left, right, strict=True)))


class EyeRegression:
    def __init__(
        self, eye: int, posture: Posture, calibration: Sequence[KnownLook], slips: Sequence[Slip], room_for_lessons: int
    ) -> None:
        """Each look of the calibration must show this eye."""
        self.eye, self._posture, self.looks = eye, posture, list(calibration)
        count, room = len(calibration), len(calibration) + room_for_lessons
        self._row = Rows(eye, [look.features for look in calibration], slips).of
        self._rows = np.zeros((room, LENGTH), np.float32)
        self._rows[:count] = [self._row(look.features) for look in calibration]
        self._tags = np.zeros((room, 5))
        """Each look's squared eye vector, its sitting and shift, and where the calibration alone puts it."""
        self._tags[:count, 0] = [dot(row[:EYE_LENGTH], row) for row in self._rows[:count]]
        self._plain_weights = np.zeros((0, 2))
        rows = [self._covariances(look.features, 0, 0, count) for look in calibration]
        # Frames of one dot are one fixation, and together count as one.
        repeats = Counter(look.target for look in calibration)
        noises = [repeats[look.target] * _noise(tag[0]) for look, (_, _, tag, _) in zip(calibration, rows, strict=True)]
        values = np.array([posture.to_model(look.target, look.features) for look in calibration])
        self._process = GaussianProcess(np.array([row[0] for row in rows]) + np.diag(noises), values, room)
        self._plain_weights = self._process.weights

    def sees(self, features: GazeFeatures) -> bool:
        return features.eyes[self.eye] is not None

    def estimate(self, features: GazeFeatures, sitting: int, shift: int) -> tuple[Estimate, Pair]:
        """With all that was learned, and by the calibration alone."""
        covariances, variance, tag, _ = self._covariances(features, sitting, shift, len(self.looks))
        return Estimate(*self._process.predict(covariances, variance)), (tag.item(3), tag.item(4))

    def held_out(self, looks: Sequence[KnownLook]) -> dict[KnownLook, Estimate]:
        """Those of these known looks that show this eye, each as estimated without any of them."""
        if not (seen := [look for look in looks if self.sees(look.features)]):
            return {}
        places, variances = self._process.held_out([self.looks.index(look) for look in seen])
        return {
            look: Estimate(x, y, variance)
            for look, (x, y), variance in zip(seen, places.tolist(), variances.tolist(), strict=True)
        }

    def add(self, look: KnownLook) -> None:
        if self.sees(look.features):
            count = len(self.looks)
            covariances, variance, self._tags[count], self._rows[count] = self._covariances(
                look.features, look.sitting, look.shift, count
            )
            self._process.add(covariances, variance, self._posture.to_model(look.target, look.features))
            self.looks.append(look)

    def remove(self, look: KnownLook) -> None:
        if self.sees(look.features):
            index, last = self.looks.index(look), len(self.looks) - 1
            self._process.remove(index)
            self._rows[index], self._tags[index], self.looks[index] = self._rows[last], self._tags[last], self.looks[-1]
            self.looks.pop()

    def _covariances(
        self, features: GazeFeatures, sitting: int, shift: int, count: int
    ) -> tuple[Array, float, Array, Array]:
        """With the first `count` looks; then its own variance, tag and row."""
        row = self._row(features)
        return *_covariances(self._rows[:count], self._tags, self._plain_weights, row, sitting, shift), row


@compiled
def _noise(strangeness: float) -> float:
    return NOISE + STRANGENESS_NOISE * strangeness


@compiled
def _covariances(
    rows: Array, tags: Array, plain_weights: Array, row: Array, sitting: int, shift: int
) -> tuple[Array, float, Array]:
    eye, rest = row[:EYE_LENGTH], row[EYE_LENGTH:]
    covariances, strangeness, x, y = np.empty(len(rows)), dot(eye, eye), 0.0, 0.0
    for i in range(len(rows)):
        alike = dot(rows[i, :EYE_LENGTH], eye)
        nearby = NEARBY * math.exp((2 * alike - tags[i, 0] - strangeness) / NEARBY_WIDTH)
        covariances[i] = 1 + alike + dot(rows[i, EYE_LENGTH:], rest) + nearby
        if i < len(plain_weights):
            x, y = x + covariances[i] * plain_weights[i, 0], y + covariances[i] * plain_weights[i, 1]
    for i in range(len(rows)):
        if tags[i, 1] == sitting:
            covariances[i] += SITTING
        if shift and tags[i, 2] == shift:
            covariances[i] += SHIFT + SHIFT_STRETCH * (x * tags[i, 3] + y * tags[i, 4])
    variance = 1 + strangeness + dot(rest, rest) + NEARBY + SITTING + _noise(strangeness)
    if shift:
        variance += SHIFT + SHIFT_STRETCH * (x * x + y * y)
    return covariances, variance, np.array([strangeness, sitting, shift, x, y])
