"""The drawn user's eyes. Each pixel is shaded from the exact curves, so a tenth of a pixel of movement shows."""

import cmath
import math
from dataclasses import dataclass

import numpy as np

from gazectl.common.geometry import Pair, clamp
from gazectl.demo.pose import Looks, Pose
from gazectl.vision.face import Array, Side

# An adult's measures, in eye spans of 63 mm.
IRIS_RADIUS = 0.095
_HALF_WIDTH = 0.225
_EYEBALL_RADIUS = 0.19
_SCREEN_SIZE = (8.0, 4.5)
_SCREEN_DISTANCE = 9.5
_UPPER_LID, _LOWER_LID = -0.09, 0.072
_SHOWN_PAST_EDGE, _LOST_AT_CORNER = ((1.0, 1.0), (0.55, 0.35)), 1.25
"""Of a look past the left, right, top and bottom, the share that shows; and how fast that is lost towards a corner.
Real lids hide the iris there, and the drawn face must be no easier to follow than real ones.
"""
REACH = np.array([0.29, 0.22])
"""From an eye's centre to the edge of all that is drawn for it."""

_WHITE = np.array([226, 230, 236], np.float32)
_LASHES = np.array([22, 22, 28], np.float32)
_OUTWARDS, _IS_UPPER = np.r_[np.linspace(-1, 1, 9), np.linspace(1, -1, 9)[1:-1]], np.arange(16) <= 8
_OUTLINE = np.c_[np.ones(16), _OUTWARDS, _IS_UPPER * (1 - _OUTWARDS**2), ~_IS_UPPER * (1 - _OUTWARDS**2)]
"""How far each point of a contour goes with the eye's centre, its width, and its upper and lower lid."""


@dataclass(frozen=True, slots=True)
class EyeShape:
    """In eye spans on the plane of the face: x to the picture's right, y downwards."""

    centre_x: float
    upper: float
    lower: float
    iris: Pair
    """From the eye's centre."""

    @classmethod
    def of(cls, side: Side, pose: Pose) -> "EyeShape":
        across, down = turn_in_head(pose, _as_it_shows(pose.gaze))
        iris = (-_EYEBALL_RADIUS * math.sin(across), _EYEBALL_RADIUS * math.sin(down) - 0.012)
        # Lids follow the eye up and down, the upper one more.
        lower = _LOWER_LID + 0.03 * math.sin(down)
        opening = lower - (_UPPER_LID + 0.11 * math.sin(down))
        openness = pose.left if side == "left" else pose.right
        lower -= 0.02 * max(0.0, 1 - openness)
        return cls(0.5 if side == "left" else -0.5, lower - opening * openness, lower, iris)

    def contour(self) -> Array:
        """16 points: 0 inner corner, 4 top, 8 outer corner, 12 bottom."""
        outwards = math.copysign(_HALF_WIDTH, self.centre_x)
        return np.asarray(_OUTLINE @ ((self.centre_x, 0), (outwards, 0), (0, self.upper), (0, self.lower)))

    def paint(self, skin: Array, x: Array, y: Array, looks: Looks, span_px: float) -> Array:
        """This eye over `skin`, whose pixels lie at `x`, `y`."""
        x = x - self.centre_x
        arch = 1 - (x / _HALF_WIDTH) ** 2
        within = _step(arch * (_HALF_WIDTH / 2) * span_px + 1)
        below_upper = (y - self.upper * arch) * span_px
        above_lower = (self.lower * arch - y) * span_px
        opening = np.maximum(_step(below_upper) + _step(above_lower) - 1, 0) * within

        from_iris = np.hypot(x - self.iris[0], y - self.iris[1])
        iris = _step((IRIS_RADIUS - from_iris) * span_px)[..., None]
        iris_shade = (1 - 0.9 * _step((0.04 - from_iris) * span_px)) * (1.1 - 55 * from_iris**2)
        ball = (1 - iris) * _WHITE + iris * iris_shade[..., None] * np.array(looks.iris, np.float32) * 1.3
        ball *= ((0.78 + 0.22 * arch) * np.minimum(0.7 + below_upper * (7 / span_px), 1))[..., None]
        glint = _step((0.011 - np.hypot(x - 0.6 * self.iris[0] + 0.02, y - 0.6 * self.iris[1] + 0.025)) * span_px)
        ball += glint[..., None] * 150

        crease = _step(0.005 * span_px - np.abs(y - (0.4 * self.upper - 0.085) * arch + 0.02) * span_px)
        rim = _step(0.008 * span_px - np.abs(above_lower))
        lashes = _step((0.005 + 0.007 * arch) * span_px - np.abs(below_upper + 0.008 * span_px)) * within
        picture = skin * (1 - (0.22 * crease + 0.25 * rim) * within)[..., None]
        picture += opening[..., None] * (ball * looks.light - picture)
        picture += lashes[..., None] * (_LASHES * looks.light - picture)
        return np.asarray(np.clip(picture + 0.5, 0, 255), np.uint8)


def turn_in_head(pose: Pose, gaze: Pair) -> Pair:
    """How far the eyes are turned in their sockets, in radians: to the person's right, and down."""
    across, down = (
        math.atan2((at - 0.5) * size - shift, _SCREEN_DISTANCE)
        for at, size, shift in zip(gaze, _SCREEN_SIZE, pose.shift, strict=True)
    )
    turn = complex(across - math.radians(pose.head.yaw_deg), down - math.radians(pose.head.pitch_deg))
    turn *= cmath.rect(1, math.radians(pose.head.roll_deg))
    return turn.real, turn.imag


def _as_it_shows(gaze: Pair) -> Pair:
    if (inside := (clamp(gaze[0], 0, 1), clamp(gaze[1], 0, 1))) == gaze:
        return gaze
    x, y = (
        edge
        + (at - edge) * (shares[1] if at > edge else shares[0]) * max(1 - _LOST_AT_CORNER * (2 * along - 1) ** 4, 0)
        for at, edge, along, shares in zip(gaze, inside, inside[::-1], _SHOWN_PAST_EDGE, strict=True)
    )
    return x, y


def _step(inside_px: Array) -> Array:
    """How much of a pixel lies inside an edge."""
    return np.asarray(np.minimum(np.maximum(inside_px + 0.5, 0), 1))
