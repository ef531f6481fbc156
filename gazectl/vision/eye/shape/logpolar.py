"""The shape from colour in log-polar form (Aldibaja, chapter 4): the eyeball is colourless and skin is not."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from gazectl.vision.eye.examples import Example
from gazectl.vision.eye.patch import Patch
from gazectl.vision.eye.shape import rays
from gazectl.vision.eye.shape.method import Fit
from gazectl.vision.face import Array
from gazectl.vision.maths.pca import PCA
from gazectl.vision.maths.ridge import Ridge

RAMPS = (np.linspace(-1, 1, 5), np.linspace(-1, 1, 9))
"""Colour rises from eyeball to skin steeply at some lids and gently at others."""
PENALTY = 1000.0


def colourfulness(patch: Patch) -> Array:
    """The first principal component of red, green and blue along the rays, each pixel's own mean taken out."""
    channels = np.array([rays.read(patch.colour[..., channel]).ravel() for channel in range(3)])
    colours = PCA.fit(channels, 1)
    image = (colours.axes * colours.deviations[:, None]).sum(0).reshape(rays.COUNT, -1)
    return np.asarray(image if image.sum() > 0 else -image)


@dataclass(frozen=True, eq=False)
class ColourRamps:
    """As written. A grey picture gives it nothing to go on."""

    radii: PCA

    @classmethod
    def train(cls, examples: Sequence[Example], prior: Self | None) -> Self:
        return cls(PCA.fit(rays.open_crossings(examples)))

    def fit(self, patch: Patch) -> Fit:
        image = colourfulness(patch)
        found = [(sliding_window_view(image, len(ramp), 1) @ ramp).argmax(1) + len(ramp) // 2 for ramp in RAMPS]
        # Equation 4.20: the ramp whose shape has the longer vector of coefficients wins.
        best = max(found, key=lambda samples: float(np.sum(self.radii.project(samples) ** 2)))
        return Fit(rays.contour_at(self.radii.corrected(best)))


@dataclass(frozen=True, eq=False)
class LearnedLogPolar:
    """The same rays, in colour and in grey, with a learned read-out in place of the ramps."""

    readout: Ridge

    @classmethod
    def train(cls, examples: Sequence[Example], prior: Self | None) -> Self:
        features = np.array([_features(each.patch) for each in examples])
        contours = np.array([each.contour for each in examples])
        return cls(Ridge.fit(features, contours, PENALTY, prior.readout if prior else None))

    def fit(self, patch: Patch) -> Fit:
        return Fit(self.readout.predict(_features(patch)).reshape(-1, 2))


def _features(patch: Patch) -> Array:
    grey, colour = rays.standardised(rays.read(patch.detail), 0.02), rays.standardised(colourfulness(patch), 1)
    edges = 3 * np.abs(np.diff(grey))
    return np.concatenate([grey.ravel(), edges.ravel(), colour[:, 1::2].ravel()], dtype=np.float32)
