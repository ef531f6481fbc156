"""A snake on the thresholded hue, and an ellipse through it (Savas, chapter 5)."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import cv2
import numpy as np

from gazectl.vision.eye.examples import Example
from gazectl.vision.eye.patch import Patch
from gazectl.vision.eye.shape.method import Fit
from gazectl.vision.eye.shape.outline import resampled
from gazectl.vision.face import Array
from gazectl.vision.maths.compiled import compiled, level_at

ELASTIC, BENDING, IMAGE = 0.2, 0.15, 0.2
POINTS, MOST_ITERATIONS = 24, 12
BLOCK_PX, HUE_NOISE, BOX_MARGIN_PX = 25, 2, 1.5


@dataclass(frozen=True, eq=False)
class Snake:
    box: Array
    """Two corners of the box that holds a usual eye."""

    @classmethod
    def train(cls, examples: Sequence[Example], prior: Self | None) -> Self:
        contours = np.array([each.contour for each in examples])
        return cls(
            np.array([np.median(contours.min(1), 0) - BOX_MARGIN_PX, np.median(contours.max(1), 0) + BOX_MARGIN_PX])
        )

    def fit(self, patch: Patch) -> Fit:
        points, iterations = self.crawl(patch)
        (x, y), axes, degrees = cv2.fitEllipse(points.astype(np.float32))
        turns = np.linspace(0, 2 * np.pi, 48, endpoint=False)
        ellipse = (axes[0] * np.cos(turns) + 1j * axes[1] * np.sin(turns)) / 2 * np.exp(1j * np.radians(degrees))
        return Fit(resampled(np.nan_to_num(np.column_stack([x + ellipse.real, y + ellipse.imag]))), iterations)

    def crawl(self, patch: Patch) -> tuple[Array, int]:
        blurred = cv2.GaussianBlur(not_skin(patch).astype(np.float32), (5, 5), 1)
        edges = cv2.magnitude(cv2.Sobel(blurred, -1, 1, 0), cv2.Sobel(blurred, -1, 0, 1))
        (left, top), (right, bottom) = self.box
        frame = np.array([(left, top), (right, top), (right, bottom), (left, bottom), (left, top)])
        reached = np.r_[0, np.linalg.norm(np.diff(frame, axis=0), axis=1).cumsum()]
        stops = np.linspace(0, reached[-1], POINTS, endpoint=False)
        points = np.column_stack([np.interp(stops, reached, axis) for axis in frame.T])
        return points, _crawl(points, edges)


def not_skin(patch: Patch) -> Array:
    """Pixels whose hue is further from the skin's than their surroundings' is."""
    hue = cv2.cvtColor(cv2.blur(patch.colour, (3, 3)), cv2.COLOR_BGR2HSV_FULL)[..., 0]
    # Hue is an angle and skin lies near its zero, so the difference has to wrap.
    skin = int(np.median(hue[-8:].astype(np.int8)))
    unlike = np.abs((hue.astype(int) - skin + 128) % 256 - 128).astype(np.uint8)
    return np.asarray(
        cv2.adaptiveThreshold(unlike, 1, cv2.ADAPTIVE_THRESH_MEAN_C, cv2.THRESH_BINARY, BLOCK_PX, -HUE_NOISE)
    )


@compiled
def _crawl(points: Array, edges: Array) -> int:
    """The greedy snake: each point takes the best of the nine places around it, until none moves."""
    count, energies = len(points), np.empty((3, 9))
    for iteration in range(1, MOST_ITERATIONS + 1):
        spacing, moved = 0.0, False
        for i in range(count):
            spacing += np.hypot(points[i, 0] - points[i - 1, 0], points[i, 1] - points[i - 1, 1]) / count
        for i in range(count):
            (before_x, before_y), (after_x, after_y) = points[i - 1], points[(i + 1) % count]
            for place in range(9):
                x, y = points[i, 0] + place % 3 - 1, points[i, 1] + place // 3 - 1
                energies[0, place] = abs(spacing - np.hypot(x - before_x, y - before_y))
                energies[1, place] = (before_x - 2 * x + after_x) ** 2 + (before_y - 2 * y + after_y) ** 2
                energies[2, place] = -level_at(edges, x, y)
            total = np.zeros(9)
            for term, weight in enumerate((ELASTIC, BENDING, IMAGE)):
                low, high = energies[term].min(), energies[term].max()
                for place in range(9):
                    total[place] += weight * (energies[term, place] - low) / (high - low + 1e-3)
            best = total.argmin()
            if total[best] < total[4]:
                points[i, 0] += best % 3 - 1
                points[i, 1] += best // 3 - 1
                moved = True
        if not moved:
            return iteration
    return MOST_ITERATIONS
