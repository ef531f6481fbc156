"""A correction of the gaze, learned from places where the user is known to have looked."""

from collections.abc import Sequence

import numpy as np

from gazectl.common.geometry import Pair

MEMORY = 0.93
"""Each click leaves this share of the older evidence: posture changes over some fifteen clicks."""
DOT_WEIGHT = 3.0
"""A followed dot is a longer and surer look than the one before a click."""
STIFFNESS = np.diag([2.0, 0.5, 0.5])
"""How many clicks' worth of doubt meets a shift, and a stretch along each axis."""


class Drift:
    """An affine map by ridge regression. Places are fractions of the box around all monitors."""

    def __init__(self) -> None:
        self._gram, self._moments = np.zeros((3, 3)), np.zeros((3, 2))
        self._map: list[list[float]] = self._moments.tolist()

    def corrected(self, gaze: Pair) -> Pair:
        one, across, down = _terms(gaze)
        dx, dy = (a * one + b * across + c * down for a, b, c in zip(*self._map, strict=True))
        return gaze[0] + dx, gaze[1] + dy

    def learn(self, gaze: Pair, truth: Pair) -> None:
        self._gram *= MEMORY
        self._moments *= MEMORY
        self._add(gaze, truth, 1.0)

    def start_over(self, looks: Sequence[tuple[Pair, Pair]]) -> None:
        """From (gaze, dot) pairs. Their mean miss is taken out in full, however large."""
        self._gram[:], self._moments[:] = 0, 0
        self._moments[0] = STIFFNESS[0, 0] * np.mean([np.subtract(dot, gaze) for gaze, dot in looks], axis=0)
        for gaze, dot in looks:
            self._add(gaze, dot, DOT_WEIGHT)

    def _add(self, gaze: Pair, truth: Pair, weight: float) -> None:
        terms = np.array(_terms(gaze))
        self._gram += weight * np.outer(terms, terms)
        self._moments += weight * np.outer(terms, np.subtract(truth, gaze))
        self._map = np.linalg.solve(self._gram + STIFFNESS, self._moments).tolist()


def _terms(gaze: Pair) -> tuple[float, float, float]:
    return 1.0, gaze[0] - 0.5, gaze[1] - 0.5
