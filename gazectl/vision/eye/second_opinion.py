"""Asking the eye network about an eye that stays half shut. A narrow eye that looks low reads like a shut one."""

import math

import cv2
import numpy as np

from gazectl.vision.eye import patch
from gazectl.vision.face import INNER, OUTER, Array, Side
from gazectl.vision.networks import eye

DOUBTFUL = (0.25, 0.6)
"""In openness."""
PLAINLY_OPEN = 0.225
"""In eye widths. The network leaves many shut lids apart, and one in twenty by this much."""
WHITE, BLACK_LEVEL = 1.7, 10
"""So white must show beside the iris, this many times as bright. Between shut lids the lashes are dark all along."""
FIRST_AFTER_S, EVERY_S = 1.5, 0.25
"""It is asked once any held blink is over. For an eye that has proved narrow, once a natural one is."""


class SecondOpinion:
    def __init__(self, side: Side) -> None:
        self._side = side
        self._wait_s, self._asked_t, self._aperture = FIRST_AFTER_S, -math.inf, 0.0

    def aperture(self, frame: Array, corners: Array, aperture: float, openness: float, t: float) -> float:
        """The small network's, or the mean of both where the eye network sees an open eye."""
        if not DOUBTFUL[0] < openness < DOUBTFUL[1] or t < self._asked_t:
            self._asked_t, self._aperture = t, 0.0
        elif t - self._asked_t > self._wait_s:
            contour, iris, _ = eye.fit(frame, corners, self._side)
            self._aperture = patch.aperture_of(contour) if _shows_white(frame, contour, iris) else 0.0
            self._asked_t, self._wait_s = t, EVERY_S if self._aperture > PLAINLY_OPEN else FIRST_AFTER_S
        return max(aperture, (aperture + self._aperture) / 2) if self._aperture > PLAINLY_OPEN else aperture


def _shows_white(frame: Array, contour: Array, iris: Array) -> bool:
    """Along the line midway between the lids, in red."""
    line, width_px = (contour[1:OUTER] + contour[:OUTER:-1]) / 2, math.dist(contour[INNER], contour[OUTER])
    size = (max(int(width_px / 10), 1),) * 2
    levels = np.array([cv2.getRectSubPix(frame, size, at)[..., 2].mean() + BLACK_LEVEL for at in line.tolist()])
    from_iris = np.linalg.norm(line - iris, axis=1) / max(width_px, 1)
    beside, within = levels[from_iris > 0.2], levels[from_iris <= max(from_iris.min(), 0.13)]
    return bool(beside.max(initial=0) > WHITE * within.mean())
