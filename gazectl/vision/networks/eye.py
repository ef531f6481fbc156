"""The eye network: a view of one eye to its lids and iris."""

import numpy as np

from gazectl.vision.face import Array, Side
from gazectl.vision.maths.geometry import angle_of, apply, cut, length_of, middle, similarity
from gazectl.vision.networks.runtime import network

SIZE = (64, 64)
MARGIN = 2.5
"""The view, in eye widths. The makers use 2.3; this gives fewer large errors."""
RING = [8, 15, 14, 13, 12, 11, 10, 9, 0, 1, 2, 3, 4, 5, 6, 7]
"""The network's points in the public order."""


def fit(
    frame: Array, corners: Array, side: Side, margin: float = MARGIN, flipped: bool = False
) -> tuple[Array, Array, float]:
    """The contour, iris centre and iris radius of the eye with about these inner and outer corners.

    A `flipped` view is the wrong way round for the network, and good for the iris alone.
    """
    inner, outer = corners
    outwards = outer - inner
    mirrored = (side == "left") != flipped
    centre, roll = (inner + outer) / 2, angle_of(outwards if side == "left" else -outwards)
    warp = similarity(middle(SIZE), centre, margin * length_of(outwards) / SIZE[0], roll, mirrored)
    outputs = network("iris_landmark").run(cut(frame, warp, SIZE), "output_eyes_contours_and_brows", "output_iris")
    lids, iris = (apply(warp, output.reshape(-1, 3)[:, :2] - 0.5) for output in outputs)
    return lids[RING], iris[0], float(np.linalg.norm(iris[1:] - iris[0], axis=1).mean())
