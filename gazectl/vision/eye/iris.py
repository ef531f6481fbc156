"""The iris's centre, by three learned steps from a rough guess."""

from collections.abc import Sequence

import numpy as np

from gazectl.vision.eye.examples import Example
from gazectl.vision.eye.patch import aperture_of
from gazectl.vision.maths.cascade import Cascade

RADIUS_PX = 6.2
"""In the eye patch. Irises differ little between people."""
_SPACINGS_PX, _WINDOW = (2.0, 1.7, 1.7), 13
_START_ERROR_PX = 1.5
_SHOWS_ABOVE = 0.12


def train(examples: Sequence[Example], prior: Cascade | None) -> Cascade:
    showing = [each for each in examples if aperture_of(each.contour) > _SHOWS_ABOVE] or examples
    truths = np.array([[each.iris] for each in showing])
    starts = truths + np.random.default_rng(0).normal(0, _START_ERROR_PX, truths.shape)
    return Cascade.train([each.patch.detail for each in showing], starts, truths, _SPACINGS_PX, _WINDOW, prior)
