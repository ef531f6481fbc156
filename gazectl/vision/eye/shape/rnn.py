"""A recurrent network reads the 16 grey rays in series and gives a pulse at the contour (Aldibaja, chapter 5)."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from gazectl.vision.eye.examples import Example
from gazectl.vision.eye.patch import Patch
from gazectl.vision.eye.shape import rays
from gazectl.vision.eye.shape.method import Fit
from gazectl.vision.eye.shape.recurrent import Recurrent
from gazectl.vision.face import Array
from gazectl.vision.maths.geometry import grey
from gazectl.vision.maths.pca import PCA
from gazectl.vision.maths.ridge import Ridge

GENERAL_PASSES, PERSONAL_PASSES = 30_000, 600
PULSE, WHITE = 0.8, 0.9
DELAY = 6
"""Samples that the tuned network may read beyond the contour before it has to answer."""
PENALTY = 3.0


@dataclass(frozen=True, eq=False)
class PredictedPulses:
    """As written: it predicts the next grey level, having been taught series with a pulse at the contour."""

    network: Recurrent
    radii: PCA

    @classmethod
    def train(cls, examples: Sequence[Example], prior: Self | None) -> Self:
        series = np.array([_grey_series(each.patch) for each in examples])
        pulsed = np.where([_pulses(each.contour, 0.5) > 0.6 for each in examples], PULSE, series)
        network = _trained(series, np.roll(pulsed, -1, 1), prior.network if prior else None)
        return cls(network, PCA.fit(rays.open_crossings(examples)))

    def fit(self, patch: Patch) -> Fit:
        series = _grey_series(patch)
        # The prediction of a sample comes a step before it.
        surprise = (np.roll(self.network.answer(series), 1) - series).reshape(rays.COUNT, -1)
        return Fit(rays.contour_at(self.radii.corrected(1 + surprise[:, 1:].argmax(1))))


@dataclass(frozen=True, eq=False)
class LearnedPulses:
    """It answers with the pulse alone and a little late, and a learned read-out turns pulses into points."""

    network: Recurrent
    readout: Ridge

    @classmethod
    def train(cls, examples: Sequence[Example], prior: Self | None) -> Self:
        series = np.array([detail_series(each.patch) for each in examples])
        pulses = np.array([np.r_[np.zeros(DELAY), _pulses(each.contour, 1.2)] for each in examples])
        network = _trained(series, pulses, prior.network if prior else None)
        answers, contours = np.array([network.answer(row) for row in series]), [each.contour for each in examples]
        return cls(network, Ridge.fit(answers, np.array(contours), PENALTY, prior.readout if prior else None))

    def fit(self, patch: Patch) -> Fit:
        return Fit(self.readout.predict(self.network.answer(detail_series(patch))).reshape(-1, 2))


def _trained(series: Array, wanted: Array, prior: Recurrent | None) -> Recurrent:
    passes = PERSONAL_PASSES if prior else min(GENERAL_PASSES, 5 * len(series))
    return Recurrent.train(series, wanted, passes, prior)


def _grey_series(patch: Patch) -> Array:
    return rays.read(grey(patch.colour)).ravel() * (WHITE / 255)


def detail_series(patch: Patch) -> Array:
    series = rays.standardised(rays.read(patch.detail), 0.02).ravel()
    return np.concatenate([series, series[:DELAY]])


def _pulses(contour: Array, width: float) -> Array:
    return np.asarray(np.exp(-(((np.arange(rays.LENGTH) - rays.crossings(contour)[:, None]) / width) ** 2) / 2).ravel())
