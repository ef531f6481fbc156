"""Training examples: labelled eyes, varied as tracking will meet them."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from gazectl.vision.eye import patch
from gazectl.vision.eye.patch import Patch
from gazectl.vision.face import Array, Side
from gazectl.vision.maths.geometry import apply, inverse, similarity

_X, _Y = np.meshgrid(np.arange(patch.SIZE[0], dtype=np.float32), np.arange(patch.SIZE[1], dtype=np.float32))
_LASH_PX = 1.5


@dataclass(frozen=True, slots=True, eq=False)
class LabelledEye:
    picture: Array
    side: Side
    contour: Array
    iris: Array


@dataclass(frozen=True, slots=True, eq=False)
class Example:
    """In the eye patch's pixels."""

    patch: Patch
    contour: Array
    iris: Array


def example_of(eye: LabelledEye) -> Example:
    return varied(eye, np.random.default_rng(0), jitter=0)


def examples_from(eyes: Sequence[LabelledEye], count: int) -> list[Example]:
    """Misplaced and relit copies, a fifth of them with the lids lowered: a calibration shows few blinks."""
    random, examples = np.random.default_rng(0), []
    for index in np.resize(random.permutation(len(eyes)), count).tolist():
        closing = min(random.uniform(0.2, 1.3), 1) if random.random() < 0.2 else 0.0
        example = varied(eyes[index], random, closing=closing)
        examples.append(Example(Patch.of(relit(example.patch.colour, random)), example.contour, example.iris))
    return examples


def varied(
    eye: LabelledEye, random: np.random.Generator, jitter: float = 1.0, closing: float = 0.0, glance_px: float = 0.0
) -> Example:
    """The eye as a tracker might misplace it, its lids lowered by `closing` (0 to 1) and its iris moved sideways."""
    shift, (stretch, roll) = random.normal(0, 1.1 * jitter, 2), random.normal(0, 0.045 * jitter, 2)
    warp = patch.placed(patch.corners_of(eye.contour), eye.side)
    warp = warp @ similarity(patch.CENTRE, shift + patch.CENTRE, math.exp(stretch), roll)
    # Eyes are rounder or flatter, and a turned head narrows them.
    squash = math.exp(random.normal(0, 0.05 * jitter))
    warp = warp @ np.array([[1, 0, 0], [0, squash, (1 - squash) * patch.CENTRE[1]], [0, 0, 1]])
    contour, iris = apply(inverse(warp), eye.contour), apply(inverse(warp), eye.iris)
    x, y, new_contour = _X, _Y, contour
    if closing:
        new_contour = _lowered(contour, closing, random.triangular(-0.35, 0.05, 0.9))
        y = _lid_sources(contour, new_contour)
    if glance_px:
        x = _glance_sources(contour, iris[0], glance_px, y)
    maps = (np.asarray(row[0] * x + row[1] * y + row[2], np.float32) for row in warp[:2])
    picture = cv2.remap(eye.picture, next(maps), next(maps), cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)
    if closing:
        picture = _with_lid(picture, contour, new_contour, random)
    return Example(Patch.of(picture), new_contour, iris + np.array([glance_px, 0]))


def relit(picture: Array, random: np.random.Generator) -> Array:
    """Another brightness, contrast, side light and noise."""
    gain, gamma = np.exp(random.normal(0, (0.25, 0.15)))
    across, down = random.normal(0, 0.2, 2).tolist()
    curve = (255 * gain * (np.arange(256) / 255) ** gamma).astype(np.float32)
    slope = np.exp(across * (_X / patch.SIZE[0] - 0.5) + down * (_Y / patch.SIZE[1] - 0.5))
    noise = random.standard_normal(_X.shape, np.float32) * float(random.uniform(0, 2))
    return as_levels(cv2.LUT(picture, curve) * slope[..., None] + noise[..., None])


def as_levels(picture: Array) -> Array:
    return np.asarray(np.clip(picture + 0.5, 0, 255), np.uint8)


def _lids(contour: Array, x: Array = _X[0]) -> tuple[Array, Array]:
    """The heights of the upper and the lower lid at each x."""
    upper, lower = contour[:9], contour[[0, *range(15, 7, -1)]]
    return np.interp(x, *upper.T).astype(np.float32), np.interp(x, *lower.T).astype(np.float32)


def _lowered(contour: Array, closing: float, lower_share: float) -> Array:
    """`lower_share` of the way is gone by the lower lid: little in a blink, much in a squint."""
    upper, lower = _lids(contour, contour[:, 0])
    meeting = lower + lower_share * (upper - lower)
    return np.column_stack([contour[:, 0], contour[:, 1] + closing * (meeting - contour[:, 1])])


def _lid_sources(old: Array, new: Array) -> Array:
    """The row that each pixel comes from: skin stretches, lashes slide, and the eyeball stays and is covered."""
    (upper, lower), (new_upper, new_lower) = _lids(old), _lids(new)
    # A little beyond the labelled lids, so that no sliver of the eyeball is dragged along.
    spare = np.minimum(new_upper - upper, 0.7)
    above = np.clip((_Y - upper + 6) / np.maximum(new_upper - upper + 6 - _LASH_PX, 1), 0, 1)
    below = np.clip((lower + 5 - _Y) / np.maximum(lower + 5 - new_lower, 1), 0, 1)
    pulled = np.where(new_upper >= _Y, above * (upper - new_upper - spare), 0)
    return np.asarray(
        _Y + pulled + np.where(np.maximum(new_lower, new_upper) < _Y, below * (lower - new_lower + spare), 0)
    )


def _glance_sources(contour: Array, iris_x: float, glance_px: float, y: Array) -> Array:
    """The column that each pixel comes from when the iris slides between the corners."""
    upper, lower = _lids(contour)
    inside = np.clip(np.minimum(y - upper, lower - y) + 0.7, 0, 1)
    moved = iris_x + glance_px
    knots = np.maximum.accumulate([contour[0, 0], moved - 6, moved + 6, contour[8, 0]])
    return np.asarray(_X - inside * np.interp(_X[0], knots, (0, glance_px, glance_px, 0)))


def _with_lid(picture: Array, old: Array, new: Array, random: np.random.Generator) -> Array:
    """Smooths the stretched skin, and hangs lashes from it."""
    upper, new_upper = _lids(old)[0], _lids(new)[0]
    dropped = np.clip((new_upper - upper) / 3, 0, 1)
    # Lashes point at the camera from a half-open lid, and hang from a shut one.
    hanging = max(1 - 5 * patch.aperture_of(new), 0.25)
    skin = picture[random.choice((6, 38, 42)), 24:40].mean(0, dtype=np.float32) * float(random.uniform(0.7, 1.15))
    on_lid = np.clip((_Y - upper + float(random.uniform(1, 5))) / 3, 0, 1) * np.clip((new_upper - _Y) / 2, 0, 1)
    picture = picture + (on_lid * dropped * float(min(random.uniform(0, 1.3), 1)))[..., None] * (skin - picture)
    length = (
        hanging * float(random.triangular(0.5, 2.5, 8)) * (1 + 0.2 * random.standard_normal(len(upper), np.float32))
    )
    length *= ((new_upper - upper).clip(0) / (np.max(new_upper - upper) + 0.1)) ** float(random.uniform(0, 1))
    below, above = (_Y - new_upper) / np.maximum(length, 0.3), (new_upper - _Y) / float(random.triangular(0.8, 1, 4))
    lashes = np.clip(float(random.uniform(1, 1.8)) * (1 - np.maximum(below, above)), 0, 1)
    return as_levels(picture * (1 - lashes * dropped * float(random.uniform(0.1, 0.9)))[..., None])
