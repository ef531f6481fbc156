"""How far the gaze is off, by how the latest lessons were missed."""

import math
from collections import deque
from collections.abc import Iterable, Sequence

import numpy as np

from gazectl.common.geometry import Pair
from gazectl.vision.gaze.looks import GazeMiss

MOST_MISSES = 100
USUAL_SCALE, USUAL_WEIGHT = (0.14, 0.24), 8
"""The error for each unit of the model's doubt on real recordings, and how many lessons that is worth."""
CALIBRATION_WEIGHT = 12
"""The calibration's own misses count as at most so many lessons, since its few minutes flatter."""
WRONG_SIGMAS = 5.0
"""A lesson that is missed by more was probably not looked at."""
NINE_IN_TEN_SIGMAS = 2.146
"""The radius that holds this share of a round normal distribution."""
_TAIL_SHARE = 0.94
"""Over nine in ten, since the worst looks are taken for wrong lessons, and never counted."""
_HALF_NORMAL_MEDIAN = 0.6745


class ErrorScale:
    """Turns the model's doubt into screen fractions."""

    def __init__(self, calibration: Sequence[GazeMiss], since: Iterable[GazeMiss]) -> None:
        self._first = list(calibration[:: math.ceil(len(calibration) / CALIBRATION_WEIGHT)])
        self.misses = deque(since, MOST_MISSES)
        self._measure()

    def note(self, miss: GazeMiss) -> None:
        self.misses.append(miss)
        self._measure()

    def spread(self, doubt: float) -> Pair:
        """Such that nine looks in ten lie where a normal distribution would have them."""
        return doubt * self._tail * self._core[0], doubt * self._tail * self._core[1]

    def sigmas(self, miss: GazeMiss) -> float:
        """Against the usual miss, which wrong lessons hardly move."""
        return math.hypot(miss.offset[0] / self._core[0], miss.offset[1] / self._core[1]) / miss.doubt

    def is_wrong(self, miss: GazeMiss) -> bool:
        return self.sigmas(miss) > WRONG_SIGMAS

    def _measure(self) -> None:
        misses = [*self._first, *self.misses][-MOST_MISSES:]
        self.usual_doubt = float(np.median([miss.doubt for miss in misses]))
        scaled = np.abs([(x / miss.doubt, y / miss.doubt) for miss in misses for x, y in [miss.offset]])
        trust = len(misses) / (len(misses) + USUAL_WEIGHT)
        core = np.median(scaled, 0) / _HALF_NORMAL_MEDIAN
        core = trust * core + (1 - trust) * np.array(USUAL_SCALE)
        radii = np.hypot(*(scaled / core).T)
        radii = radii[radii < WRONG_SIGMAS]
        tail = np.quantile(radii, _TAIL_SHARE) / NINE_IN_TEN_SIGMAS if len(radii) else 1.0
        self._core, self._tail = core.tolist(), max(float(tail), 0.8)
