"""The level at which something that is measured in every frame has mostly stood of late."""

import math
from collections import deque

EVERY_S = 0.09
"""It is noted at even steps, since frames come faster while anything moves."""


class Usual:
    def __init__(self, seconds: float, quantile: float, level: float) -> None:
        """`level` holds until a value has come."""
        self.level, self._quantile, self._noted_t = level, quantile, -math.inf
        self.values: deque[float] = deque(maxlen=int(seconds / EVERY_S))

    def note(self, t: float, value: float) -> None:
        if t - self._noted_t >= EVERY_S:
            self.values.append(value)
            self.level, self._noted_t = sorted(self.values)[int(self._quantile * len(self.values))], t
