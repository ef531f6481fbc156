"""Smoothing by dispersion: still during a fixation, and quick to follow a saccade."""

import math
from collections import deque
from statistics import median

from gazectl.common.geometry import Pair, mean_of

WINDOW_S = 0.8
SACCADE_STEPS = 2.2
"""A sample this many median frame-to-frame steps from the fixation (3.7 standard deviations) has left it."""


class Fixation:
    """It measures the signal's own noise, so a steady camera gets fine steps and a noisy one no tremor."""

    def __init__(self, least_saccade: float) -> None:
        self._least_saccade = least_saccade
        self._times: deque[float] = deque()
        self._points: deque[Pair] = deque()
        self._steps: deque[float] = deque(maxlen=45)
        self._stray: tuple[float, Pair] | None = None
        self.point: Pair | None = None

    def update(self, t: float, sample: Pair) -> Pair:
        if self.point is None:
            return self._restart([(t, sample)])
        self._steps.append(math.dist(sample, self._stray[1] if self._stray else self._points[-1]))
        reach = max(self._least_saccade, SACCADE_STEPS * median(self._steps))
        while t - self._times[0] > WINDOW_S and len(self._times) > 1:
            del self._times[0], self._points[0]
        if math.dist(sample, mean_of(self._points)) > reach:
            # One stray sample is noise, or the middle of a saccade. Two that agree are a new fixation.
            stray, self._stray = self._stray, (t, sample)
            if stray and math.dist(sample, stray[1]) <= max(reach, math.dist(sample, self.point) / 3):
                return self._restart([stray, (t, sample)] if math.dist(sample, stray[1]) <= reach else [(t, sample)])
            return self.point
        self._stray = None
        self._times.append(t)
        self._points.append(sample)
        centre = mean_of(self._points)
        if math.dist(centre, self.point) > reach / 4:
            self.point = centre
        return self.point

    def _restart(self, samples: list[tuple[float, Pair]]) -> Pair:
        self._times, self._points = deque(t for t, _ in samples), deque(point for _, point in samples)
        self.point, self._stray = mean_of(self._points), None
        return self.point
