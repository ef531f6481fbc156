"""Labelling pictures of the face that follows the dot, and of no other."""

import math
from dataclasses import replace

import numpy as np

from gazectl.calibration.wizard.sitting import Sitting
from gazectl.common.geometry import Pair
from gazectl.vision.face import Array, Face, Side
from gazectl.vision.training.learning import spread
from gazectl.vision.training.samples import Labeller, Sample

HEAD_SPANS = 2.4
"""From between the eyes to beyond the chin, in eye spans."""


def labelled(sitting: Sitting, images: list[Array], most: int, target: Pair | None = None) -> list[Sample]:
    """`images` are of the last moments, so the user's face is about where it is now."""
    if not (user := sitting.face):
        return []
    samples = []
    for image in spread(images, most):
        sample = sitting.labeller.label(image, target)
        if sample and not _is_of(user, sample):
            sitting.labeller = Labeller()  # It has taken to a nearer face, such as the carer's.
            sample = sitting.labeller.label(_only(user, image), target)
        if sample and _is_of(user, sample):
            samples.append(replace(sample, face=_with_only(sample.face, sitting.chosen)))
    return [sample for sample in samples if sample.face.eyes]


def _with_only(face: Face, eyes: tuple[Side, ...]) -> Face:
    return replace(face, left=face.left if "left" in eyes else None, right=face.right if "right" in eyes else None)


def _is_of(user: Face, sample: Sample) -> bool:
    return math.dist(sample.face.centre_px, user.centre_px) < user.span_px


def _only(user: Face, image: Array) -> Array:
    (x, y), reach = user.centre_px, HEAD_SPANS * user.span_px
    head = np.s_[max(0, int(y - reach)) : int(y + reach), max(0, int(x - reach)) : int(x + reach)]
    alone = np.zeros_like(image)
    alone[head] = image[head]
    return alone
