"""What geometry alone says of the gaze: how it follows the head's turn, roll and distance."""

import cmath
import math
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import median

from gazectl.common.geometry import Pair, clamp, mean_of
from gazectl.vision.gaze.features import GazeFeatures

SCREENS_PER_DEG = 0.018, 0.010
"""How far the gaze goes with a turn of the head while the eyes look alike. The looks correct it."""
ASPECT, CAMERA = 1.6, (0.5, 0.0)
"""A usual screen, with the camera on top of it."""
DISTANCE_POWER = 0.7
"""In theory 1, but a turned head also brings the eyes closer together in the picture."""
NEAREST = 1.6
"""A face that is larger or smaller by more has more likely met another camera setting than moved."""


@dataclass(frozen=True, slots=True)
class Posture:
    """The head as it was at calibration. The model learns places as they would have been looked at from there."""

    turn_deg: Pair
    roll: float
    span_px: float
    frame_px: float

    @classmethod
    def of(cls, looks: Sequence[GazeFeatures]) -> "Posture":
        roll = cmath.phase(sum(cmath.rect(1, each.place.roll) for each in looks))
        sizes = median(each.place.span_px for each in looks), median(each.frame_px for each in looks)
        return cls(mean_of(each.turn_deg for each in looks), roll, *sizes)

    def to_model(self, target: Pair, features: GazeFeatures) -> Pair:
        (x, y), ahead = _about_camera(target, self._change(features)), self._ahead(features)
        return x - ahead[0], y - ahead[1]

    def to_screen(self, place: Pair, features: GazeFeatures) -> Pair:
        ahead = self._ahead(features)
        return _about_camera((place[0] + ahead[0], place[1] + ahead[1]), 1 / self._change(features))

    def _ahead(self, features: GazeFeatures) -> Pair:
        (yaw, pitch), (usual_yaw, usual_pitch) = features.turn_deg, self.turn_deg
        return 0.5 + SCREENS_PER_DEG[0] * (yaw - usual_yaw), 0.5 + SCREENS_PER_DEG[1] * (pitch - usual_pitch)

    def _change(self, features: GazeFeatures) -> complex:
        """The screen's size and angle as these eyes see it. Whole quarter turns are taken to be the camera's."""
        resized = self.frame_px / features.frame_px if self.frame_px and features.frame_px else 1
        nearer = clamp(resized * features.place.span_px / self.span_px, 1 / NEAREST, NEAREST)
        return cmath.rect(nearer**DISTANCE_POWER, math.remainder(features.place.roll - self.roll, math.pi / 2))


def _about_camera(place: Pair, change: complex) -> Pair:
    moved = complex((place[0] - CAMERA[0]) * ASPECT, place[1] - CAMERA[1]) * change
    return moved.real / ASPECT + CAMERA[0], moved.imag + CAMERA[1]
