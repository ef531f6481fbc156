"""Where a face is in one frame, and the keyframe that later frames are registered to."""

import math
from dataclasses import dataclass
from functools import cached_property

from gazectl.common.geometry import Pair
from gazectl.vision.face import Array, HeadPose
from gazectl.vision.locate import band
from gazectl.vision.maths.compiled import dot
from gazectl.vision.maths.geometry import apply, inverse

SAME_SIZE = 1.16
"""A face that is larger or smaller by more, from one moment to the next, is someone else's."""


@dataclass(frozen=True, slots=True)
class Place:
    centre: Pair
    """Midway between the eyes."""
    span_px: float
    roll: float

    @classmethod
    def of(cls, corners: Array) -> "Place":
        return cls(*band.eye_line_of(corners))

    def has_size(self, span_px: float, within: float = SAME_SIZE) -> bool:
        return abs(math.log(span_px / self.span_px)) < math.log(within)


@dataclass(frozen=True, slots=True, eq=False)
class Sighting:
    corners: Array
    """(2, 2, 2) pixels: the left eye's inner and outer corner, then the right's."""
    gaze_corners: Array
    """The same, but closer to a label of this very frame while the head moves."""
    place: Place
    turn_deg: Pair
    """The head's yaw and pitch, as best known."""
    eased_deg: Pair
    """The same with each correction let in slowly, so that a head pointer does not twitch."""
    band: Array
    match: float = 1.0
    """How well the band agrees with its keyframe, up to 1."""
    eye_matches: Pair = (1.0, 1.0)
    has_leapt: bool = False
    """Only the networks connect it with the last frame, so the matches say nothing."""

    @property
    def head(self) -> HeadPose:
        return HeadPose(*self.eased_deg, math.degrees(self.place.roll))


@dataclass(frozen=True, eq=False)
class Keyframe:
    band: Array
    corners: Array
    """In the band's pixels."""
    turn_deg: Pair
    """The head's yaw and pitch."""

    @classmethod
    def of(cls, picture: Array, corners: Array, turn_deg: Pair) -> "Keyframe":
        warp = band.placed(corners)
        return cls(band.band_of(picture, warp), apply(inverse(warp), corners), turn_deg)

    @cached_property
    def length(self) -> float:
        """Of the band as a vector, and never 0."""
        return math.sqrt(dot(self.band.ravel(), self.band.ravel())) + 1e-9
