"""What webcams add to a studio portrait: glasses, glare, blur, noise, and hands in the way."""

import math
from dataclasses import replace

import cv2
import numpy as np

from gazectl.vision.eye import patch
from gazectl.vision.eye.examples import Example, LabelledEye, as_levels, relit, varied
from gazectl.vision.eye.patch import Patch
from gazectl.vision.face import Array
from gazectl.vision.maths.geometry import length_of

_X, _Y = np.meshgrid(np.arange(patch.SIZE[0], dtype=np.float32), np.arange(patch.SIZE[1], dtype=np.float32))


def webcam_example(eye: LabelledEye, random: np.random.Generator, closing: float, jitter: float = 1.0) -> Example:
    glance_px = float(np.clip(random.normal(0, 3), -6.5, 6.5)) if random.random() < 0.6 else 0.0
    example = varied(eye, random, jitter, closing, glance_px)
    return replace(example, patch=Patch.of(filmed(example.patch.colour, random)))


def filmed(picture: Array, random: np.random.Generator) -> Array:
    picture = picture.astype(np.float32)
    if random.random() < 0.35:
        picture = _behind_glasses(picture, random)
    if random.random() < 0.5:
        shadow = cv2.resize(random.standard_normal((3, 4), np.float32), patch.SIZE, interpolation=cv2.INTER_CUBIC)
        picture *= np.exp(shadow * float(random.uniform(0, 0.3)))[..., None]
    if random.random() < 0.3:
        picture += (float(random.uniform(60, 220)) - picture) * float(random.uniform(0, 0.6))
    if random.random() < 0.65:
        across = random.triangular(0.3, 0.7, 2.6)
        picture = cv2.GaussianBlur(picture, (0, 0), across, sigmaY=across * random.uniform(0.7, 1.3))
    if random.random() < 0.3:
        grain = cv2.GaussianBlur(random.standard_normal(_X.shape, np.float32), (0, 0), random.uniform(0.4, 1))
        picture = picture * float(random.uniform(0.12, 0.8)) + grain[..., None] * float(random.uniform(1, 5))
    picture = relit(as_levels(picture), random)
    if random.random() < 0.25:
        quality = [cv2.IMWRITE_JPEG_QUALITY, int(random.integers(25, 80))]
        picture = np.asarray(cv2.imdecode(cv2.imencode(".jpg", picture, quality)[1], cv2.IMREAD_COLOR))
    return picture


def not_an_eye(eye: LabelledEye, random: np.random.Generator) -> Array:
    """Skin, hair or wall from elsewhere in the portrait, in place of the eye or as a hand over it."""
    kind, outwards = random.random(), eye.contour[8] - eye.contour[0]
    # Brows and lips are left out: they look too like shut eyes, and the networks never put an eye there.
    places = [(0, 1.2), (0, -1.7), (-1.1, -1.6), (1.7, 0), (2, 2), (0, -3), (1, 4.5)]
    across, down = places[random.integers(len(places) if kind < 0.4 else 3)]
    offset = across * outwards + length_of(outwards) * random.normal((0, down), 0.15)
    cover = varied(replace(eye, contour=eye.contour + offset), random, jitter=2).patch.colour
    if kind < 0.4:
        return filmed(cover, random)
    if kind < 0.7:
        cover = _as_fingers(cover, random)
    # The hand's edge may show, with the face beyond it.
    angle = random.choice((0, 1, 2, 3)) * math.pi / 2 + random.normal(0, 0.3)
    along = (_X - patch.CENTRE[0]) * math.cos(angle) / 2 + (_Y - patch.CENTRE[1]) * math.sin(angle)
    hidden = np.clip((random.uniform(5, 25) - along) / random.uniform(0.5, 4), 0, 1)[..., None]
    return filmed(hidden * cover * random.uniform(0.7, 1.3) + (1 - hidden) * varied(eye, random).patch.colour, random)


def _as_fingers(skin: Array, random: np.random.Generator) -> Array:
    angle, width = random.choice((random.uniform(0, math.pi), random.normal(math.pi / 2, 0.2))), random.uniform(15, 26)
    across = (_X * math.cos(angle) + _Y * math.sin(angle)) / width + random.random()
    gaps = np.abs(2 * (across % 1) - 1) ** random.uniform(2, 10)
    return np.asarray(skin * (1 - random.uniform(0.2, 0.7) * gaps)[..., None])


def _behind_glasses(picture: Array, random: np.random.Generator) -> Array:
    x, y = np.add(patch.CENTRE, (random.normal(0, 3), random.normal(5, 5))).tolist()
    wide, high, squareness, thickness = random.uniform((23, 13, 2, 0.6), (34, 26, 4, 3)).tolist()
    reach = (np.abs((_X - x) / wide) ** squareness + np.abs((_Y - y) / high) ** squareness) ** (1 / squareness)
    rim = np.clip(thickness - np.abs(reach - 1) * high + 0.5, 0, 1) * float(random.uniform(0.5, 1))
    picture += rim[..., None] * (float(random.choice((15, 30, 60, 200))) - picture)
    for _ in range(random.integers(3)):
        x, y, wide, high, strength = random.uniform((8, 8, 1.5, 1, 20), (56, 40, 14, 8, 130)).tolist()
        glare = np.exp(-((((_X - x) / wide) ** 2 + ((_Y - y) / high) ** 2) ** 2))
        picture += glare[..., None] * (strength * random.uniform(0.4, 1, 3)).astype(np.float32)
    return picture
