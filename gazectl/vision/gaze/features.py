"""What the gaze is read from: the coarse look of each eye and of the face, and where the head is."""

import math
from dataclasses import dataclass

import cv2
import numpy as np

from gazectl.common.geometry import Pair
from gazectl.vision.face import Array
from gazectl.vision.gaze.windows import HEIGHT, WIDTH
from gazectl.vision.locate import band
from gazectl.vision.locate.sighting import Place
from gazectl.vision.maths.compiled import compiled, dot
from gazectl.vision.maths.geometry import cut, middle, similarity

LOOKING_ABOVE = 0.35
"""The least openness at which an eye's gaze counts: a look at the screen's bottom can hide half of it."""
EYE_WAVES, FACE_WAVES = (16, 10), (16, 12)
"""How many cosine waves are kept, across and down. Finer ones add nothing on real recordings."""
EYE_LENGTH, FACE_LENGTH = 2 * math.prod(EYE_WAVES), math.prod(FACE_WAVES)
_LIGHTING, _GRAIN = 0.04, 0.58
"""Slower waves are mostly lighting and faster ones mostly noise, in half cycles a pixel."""
_LOG_LEVELS = np.log(np.arange(256, dtype=np.float32) + 40)
"""Light multiplies, so its logarithm only adds. The offset keeps the noise in the dark iris small."""


@dataclass(frozen=True, slots=True, eq=False)
class GazeFeatures:
    eyes: tuple[Array | None, Array | None]
    """The left and the right, where seen and open: grey and then red, which shows through the glare on glasses."""
    face: Array
    """Brows, glasses and nose, which tell of the head's pose and of the light."""
    turn_deg: Pair
    place: Place
    frame_px: float
    """The shorter side of the frame; 0 where that was not recorded."""
    light: float
    """The eyes' mean grey level."""


def gaze_features(
    picture: Array,
    band_warp: Array,
    face_band: Array,
    centres: dict[int, Pair],
    turn_deg: Pair,
    place: Place,
    frame_px: float,
) -> GazeFeatures | None:
    """`centres` are those of the open eyes in the band, which `band_warp` places in the picture."""
    if not centres:
        return None
    eyes: list[Array | None] = [None, None]
    light = 0.0
    for eye, centre in centres.items():
        window = cut(picture, band_warp @ similarity(middle((WIDTH, HEIGHT)), centre, 1, 0), (WIDTH, HEIGHT))
        eyes[eye], level = _eye_vector(window, _LOG_LEVELS, _EYE_COSINES, _EYE_WEIGHTS)
        light += level / len(centres)
    face = _unit_waves(face_band.reshape(band.SIZE[::-1]), _FACE_COSINES, _FACE_WEIGHTS)
    return GazeFeatures((eyes[0], eyes[1]), face, turn_deg, place, frame_px, light)


def _cosines(size: tuple[int, int], waves: tuple[int, int]) -> tuple[Array, Array]:
    """The first rows of the discrete cosine transform, across and down."""
    across, down = (cv2.dct(np.eye(length), flags=cv2.DCT_ROWS).T for length in size)
    return np.ascontiguousarray(across[: waves[0]], np.float32), np.ascontiguousarray(down[: waves[1]], np.float32)


_EYE_COSINES, _FACE_COSINES = _cosines((WIDTH, HEIGHT), EYE_WAVES), _cosines(band.SIZE, FACE_WAVES)
_RATES = np.hypot(*np.meshgrid(np.arange(EYE_WAVES[0]) / WIDTH, np.arange(EYE_WAVES[1]) / HEIGHT)).ravel()
_EYE_WEIGHTS = ((1 - np.exp(-((_RATES / _LIGHTING) ** 2))) * np.exp(-((_RATES / _GRAIN) ** 2))).astype(np.float32)
_FACE_WEIGHTS = np.ones(FACE_LENGTH, np.float32)


@compiled
def _eye_vector(window: Array, logs: Array, cosines: tuple[Array, Array], weights: Array) -> tuple[Array, float]:
    height, width, _ = window.shape
    greys, reds, total = np.empty((height, width), np.float32), np.empty((height, width), np.float32), 0
    for y in range(height):
        for x in range(width):
            level = (29 * window[y, x, 0] + 150 * window[y, x, 1] + 77 * window[y, x, 2] + 128) >> 8
            greys[y, x], reds[y, x], total = logs[level], logs[window[y, x, 2]], total + level
    both = _unit_waves(greys, cosines, weights), _unit_waves(reds, cosines, weights)
    return np.concatenate(both), total / greys.size


@compiled
def _unit_waves(picture: Array, cosines: tuple[Array, Array], weights: Array) -> Array:
    across, down = cosines
    waves, line = np.empty(len(weights), np.float32), np.empty(picture.shape[1], np.float32)
    for row in range(len(down)):
        line[:] = 0
        for y in range(len(picture)):
            share = down[row, y]
            for x in range(len(line)):
                line[x] += share * picture[y, x]
        for column in range(len(across)):
            at = row * len(across) + column
            waves[at] = weights[at] * dot(line, across[column])
    unit: Array = waves / np.float32(np.sqrt(dot(waves, waves)) + 1e-6)
    return unit
