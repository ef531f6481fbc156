"""What the gaze is read from: the coarse look of each eye and of the face, and where the head is."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from gazectl.common.geometry import Pair, mean_of
from gazectl.vision.face import Array
from gazectl.vision.gaze.windows import CENTRES, HEIGHT, WIDTH, Medians, sampled
from gazectl.vision.locate import band
from gazectl.vision.locate.sighting import Place
from gazectl.vision.maths.compiled import compiled, dot
from gazectl.vision.maths.geometry import cut, middle, similarity

LOOKING_ABOVE = 0.35
"""The least openness at which an eye's gaze counts: a look at the screen's bottom can hide half of it."""
NARROWED_ABOVE = 0.18
"""With the chin raised it can hide more. Such an eye counts while there is no better one."""
EYE_WAVES, FACE_WAVES = (16, 10), (16, 12)
"""How many cosine waves are kept, across and down. Finer ones add nothing on real recordings."""
EYE_LENGTH, FACE_LENGTH = 2 * math.prod(EYE_WAVES), math.prod(FACE_WAVES)
_FACE_SIZE = (120, 72)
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


def _looking_eyes(openness: Sequence[float]) -> list[int]:
    """Which of the left (0) and the right (1) to read the gaze from."""
    least = LOOKING_ABOVE if max(openness) > LOOKING_ABOVE else NARROWED_ABOVE
    return [eye for eye in (0, 1) if openness[eye] > least]


def gaze_features(
    picture: Array,
    corners: Array,
    medians: Medians,
    openness: Sequence[float],
    turn_deg: Pair,
    place: Place,
    frame_px: float,
) -> GazeFeatures | None:
    """`corners` are in the picture, which may be a crop; `place` is in the whole frame. None without an open eye."""
    if not (looking := {eye: median for eye in _looking_eyes(openness) if (median := medians[eye])}):
        return None
    warp = band.placed(corners)
    face_band = band.band_of(picture, warp)
    eyes: list[Array | None] = [None, None]
    light = 0.0
    centres = {eye: median.find(face_band, eye)[0] for eye, median in looking.items()}
    for eye, centre in centres.items():
        window = cut(picture, warp @ similarity(middle((WIDTH, HEIGHT)), centre, 1, 0), (WIDTH, HEIGHT))
        eyes[eye], level = _eye_vector(window, _LOG_LEVELS, _EYE_COSINES, _EYE_WEIGHTS)
        light += level / len(looking)
    # The face is centred by the eyes too, since labelled corners move with the gaze and tracked ones do not.
    off_x, off_y = mean_of((x - CENTRES[eye][0], y - CENTRES[eye][1]) for eye, (x, y) in centres.items())
    x, y = middle(band.SIZE)
    face = _unit_waves(sampled(face_band, x + off_x, y + off_y, *_FACE_SIZE), _FACE_COSINES, _FACE_WEIGHTS)
    return GazeFeatures((eyes[0], eyes[1]), face, turn_deg, place, frame_px, light)


def cosines(size: tuple[int, int], waves: tuple[int, int]) -> tuple[Array, Array]:
    """The first rows of the discrete cosine transform, across and down."""
    across, down = (cv2.dct(np.eye(length), flags=cv2.DCT_ROWS).T for length in size)
    return np.ascontiguousarray(across[: waves[0]], np.float32), np.ascontiguousarray(down[: waves[1]], np.float32)


_EYE_COSINES, _FACE_COSINES = cosines((WIDTH, HEIGHT), EYE_WAVES), cosines(_FACE_SIZE, FACE_WAVES)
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
