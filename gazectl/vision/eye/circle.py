"""The iris as the circle that edge pixels vote for (Savas, chapter 5)."""

import cv2
import numpy as np

from gazectl.vision.eye import patch
from gazectl.vision.face import Array
from gazectl.vision.maths.compiled import compiled
from gazectl.vision.maths.geometry import grey

RADII_PX = np.arange(5.0, 8.1, 0.5)
"""An iris is two fifths of an eye's width."""


def iris_edges(eye: patch.Patch, contour: Array) -> Array:
    """The (x, y) of the edges of what is dark between the lids. Otsu's method picks the threshold."""
    opening = np.zeros(eye.detail.shape, np.uint8)
    cv2.fillPoly(opening, [np.round(contour * 16).astype(np.int32)], (1,), shift=4)
    levels = cv2.GaussianBlur(grey(eye.colour), (3, 3), 0)
    if not opening.any():
        return np.empty((0, 2))
    threshold = cv2.threshold(levels[opening > 0][None], 0, 1, cv2.THRESH_OTSU)[0]
    edges = cv2.Canny(cv2.compare(levels, np.array([threshold]), cv2.CMP_LE), 100, 200)
    # An edge along a lid is the lid's, not the iris's.
    return np.argwhere(edges * cv2.erode(opening, np.ones((3, 1), np.uint8)))[:, ::-1].astype(float)


def voted(eye: patch.Patch, contour: Array) -> Array | None:
    """The iris's centre in the patch, or None with too few edges to tell."""
    edges = iris_edges(eye, contour)
    slopes = np.dstack([cv2.Sobel(eye.detail, -1, 1, 0), cv2.Sobel(eye.detail, -1, 0, 1)])
    votes = cv2.GaussianBlur(_votes(edges, slopes), (0, 0), 1.2)
    # Only the middle half of the patch can hold the centre.
    top, left = patch.SIZE[1] // 4, patch.SIZE[0] // 4
    _, most, _, (x, y) = cv2.minMaxLoc(votes[top:-top, left:-left])
    if len(edges) < 4 or most <= 0:
        return None
    peak = np.maximum(votes[top + y - 2 : top + y + 3, left + x - 2 : left + x + 3] - most / 2, 0)
    offsets = np.arange(-2, 3)
    return np.array([left + x + peak.sum(0) @ offsets / peak.sum(), top + y + peak.sum(1) @ offsets / peak.sum()])


@compiled
def _votes(edges: Array, slopes: Array) -> Array:
    """Each edge votes at every radius on its dark side; upright edges, which lids do not make, count most."""
    votes = np.zeros((slopes.shape[0], slopes.shape[1]), np.float32)
    for x, y in edges:
        across, down = slopes[int(y), int(x)]
        steepness = np.hypot(across, down) + 1e-9
        for radius in RADII_PX:
            column, row = round(x - radius * across / steepness), round(y - radius * down / steepness)
            if 0 <= row < votes.shape[0] and 0 <= column < votes.shape[1]:
                votes[row, column] += abs(across)
    return votes
