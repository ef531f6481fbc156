"""What the small models make of one eye."""

import math
from dataclasses import dataclass

import numpy as np

from gazectl.common.geometry import Pair, towards
from gazectl.vision.eye import circle, iris, patch
from gazectl.vision.eye.general import general
from gazectl.vision.eye.patch import Patch
from gazectl.vision.eye.shape.method import Method
from gazectl.vision.eye.shape.outline import sane
from gazectl.vision.eye.shape.snake import Snake
from gazectl.vision.face import Array, Eye, Side
from gazectl.vision.maths.cascade import Cascade
from gazectl.vision.maths.geometry import apply, scale_of

LEAST_VISIBILITY = -1.0
UNCOVERED_VISIBILITY = 2.0
"""An eye that was hidden takes more evidence to be seen again, since a hand can pass for a shut lid."""
_IRIS_TRUST_PX = 3.0
"""A refinement that moves the iris further than this has been caught by something else."""


@dataclass(frozen=True, slots=True, eq=False)
class EyeMeasurement:
    """In the patch's pixels."""

    patch: Patch
    warp: Array
    contour: Array
    iris: Pair
    safe_iris: Pair
    """Halfway back to the appearance network's guess: less exact, but less often fooled by glare."""
    aperture: float
    visibility: float

    def eye(self, openness: float, droop: float) -> Eye:
        """In the frame's pixels."""
        radius_px = iris.RADIUS_PX * scale_of(self.warp)
        return Eye(apply(self.warp, self.contour), apply(self.warp, np.array(self.iris)), openness, radius_px, droop)


def read_eye(frame: Array, corners: Array, side: Side, shape: Method, iris_steps: Cascade) -> EyeMeasurement | None:
    """None for an eye that is off the picture, or covered."""
    (x0, y0), (x1, y1) = corners.tolist()
    height, width, _ = frame.shape
    if not (0 <= x0 < width and 0 <= x1 < width and 0 <= y0 < height and 0 <= y1 < height):
        return None
    warp = patch.placed(corners, side)
    eye = Patch(frame, warp)
    judged = general().appearance.judge(eye.detail)
    if not judged.visibility > LEAST_VISIBILITY:
        return None
    contour, start = sane(shape.fit(eye).contour), judged.iris
    # Savas's chain finds the iris by its circle.
    if isinstance(shape, Snake) and (centre := circle.voted(eye, contour)) is not None:
        start = _trusted(centre, start)
    found = _trusted(iris_steps.refine(eye.detail, np.array([start])), start)
    return EyeMeasurement(
        eye, warp, contour, found, towards(found, judged.iris, 0.5), judged.aperture, judged.visibility
    )


def _trusted(found: Array, rough: Pair) -> Pair:
    """Limits the step without a jump, which would make the iris flicker."""
    place = found.item(0), found.item(1)
    return towards(rough, place, _IRIS_TRUST_PX / max(math.dist(place, rough), _IRIS_TRUST_PX))
