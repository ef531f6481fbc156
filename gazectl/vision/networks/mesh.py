"""The face mesh: an upright view of one face to its 468 points and head pose."""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from gazectl.vision.face import Array, HeadPose
from gazectl.vision.maths.geometry import angle_of, apply, cut, length_of, middle, scale_of, similarity
from gazectl.vision.networks.runtime import network

SIZE = (192, 192)
MARGIN = 1.5
EYE_CORNERS = [[362, 263], [133, 33]]
# Points on bone, which neither speech nor a blink moves much.
LEFT_BONES = [263, 356, 454, 389, 251, 284, 332, 345, 346, 340, 301, 298]
RIGHT_BONES = [33, 127, 234, 162, 21, 54, 103, 116, 117, 111, 71, 68]
FOREHEAD = [10, 151, 109, 338, 108, 337, 67, 297]
UNDER_NOSE = [2, 164, 98, 327, 203, 423, 205, 425]


def view(centre: Array, face_px: float, roll: float) -> Array:
    return similarity(middle(SIZE), centre, MARGIN * face_px / SIZE[0], roll)


@dataclass(frozen=True, eq=False)
class Mesh:
    points: Array
    """(468, 3) frame pixels; depth grows away from the camera."""
    presence: float
    """A logit: positive when a face is there."""

    @cached_property
    def corners(self) -> Array:
        """(2, 2, 2): the left eye's inner and outer corner, then the right's."""
        return self.points[EYE_CORNERS, :2]

    @cached_property
    def eye_line(self) -> Array:
        """From the right eye's centre to the left's."""
        line: Array = self.corners[0].mean(0) - self.corners[1].mean(0)
        return line

    @property
    def span_px(self) -> float:
        return length_of(self.eye_line)

    @property
    def centre(self) -> Array:
        """Midway between the eyes."""
        centre: Array = self.corners.mean((0, 1))
        return centre

    @property
    def middle(self) -> Array:
        """Of the whole face."""
        centre: Array = self.points[:, :2].mean(0)
        return centre

    @cached_property
    def view(self) -> Array:
        """The view that frames this face best."""
        roll = angle_of(self.eye_line)
        upright = similarity((0, 0), (0, 0), 1, roll)[:2, :2]
        axes = upright.T @ self.points[:, :2].T
        low, high = axes.min(1), axes.max(1)
        return view(upright @ (low + high) / 2, (high - low).max(), roll)

    @property
    def head(self) -> HeadPose:
        """Yaw and pitch are against the line to the camera."""
        across = self.points[LEFT_BONES].mean(0) - self.points[RIGHT_BONES].mean(0)
        down = self.points[UNDER_NOSE].mean(0) - self.points[FOREHEAD].mean(0)
        yaw, pitch = math.atan2(-across[2], length_of(across)), math.atan2(down[2], length_of(down))
        return HeadPose(math.degrees(yaw), math.degrees(pitch), math.degrees(angle_of(self.eye_line)))


def fit(frame: Array, warp: Array) -> Mesh:
    points, presence = network("face_landmark").run(cut(frame, warp, SIZE, on_black=True), "conv2d_21", "conv2d_31")
    points = points.reshape(-1, 3)
    return Mesh(np.hstack([apply(warp, points[:, :2] - 0.5), points[:, 2:] * scale_of(warp)]), float(presence[0]))
