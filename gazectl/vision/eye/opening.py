"""Following lids that sink as their owner tires, and rise again."""

import math
from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from statistics import median

from gazectl.common.geometry import Pair, clamp

EVERY_S, WINDOW_S = 0.2, 3.5
"""The lids must have stood at a new height for most of this. It outlasts any held blink."""
MOVED, RETURNED = 1.18, 1.08
"""Lids that stand this many times higher or lower are followed, until they are back within this."""
NEARLY_HIDDEN = 0.65
"""Of the usual aperture. Lower lids would soon be taken for shut, so they are followed at once, wherever the look."""
LOWEST = 0.27
"""Of the reference: a third, and room for a look downwards."""
QUICK_S, SLOW_S = 1.5, 15.0
"""How slowly lids are followed that have moved far, and that have not."""
MOST_SINKING = 0.025
"""Of the reference, each second. Tiredness is no quicker, and a long look downwards must stay one for a while."""
IRIS_GOES_ALONG, HIDDEN_IRIS = 0.55, 0.2
"""A look up or down moves the iris about as far as the lid. Under a sinking lid it seems to move this little."""
IRIS_SWEEP = 0.055
"""In eye widths: a look across a quarter of the screen."""
LEAST_DIP, DIP_SHARE, LONGEST_DIP_S = 0.05, 0.6, 2.5
"""Lids that drop by so many eye widths, to this share of their height, and come back in time, were not shut."""
ABOVE_NOISE = 8.0
"""A sign of life is this many times the usual step between two readings. In dim light, those of a shut lid wander."""
LIFELESS_S = 20.0
"""Low lids that neither blink nor show a moving iris for this long may have shut, and are judged as in the morning."""
_READINGS_KEPT, _DIPS_KEPT = 50, 9


@dataclass(frozen=True, slots=True)
class _Reading:
    t: float
    aperture: float
    iris: Pair


class Opening:
    """One eye's present usual aperture, where that is no longer the reference: the profile's, or the first seen.

    Far down, it follows only an eye that blinks or looks about, which a sleeping one does not.
    """

    def __init__(self) -> None:
        self.usual: float | None = None
        """None while the reference holds."""
        self._readings: deque[_Reading] = deque(maxlen=_READINGS_KEPT)
        self._window: list[_Reading] = []
        self.level = 0.0
        """The aperture over the last seconds, blinks aside."""
        self._dips: deque[float] = deque(maxlen=_DIPS_KEPT)
        self._dip: float | None = None
        self._shut: float | None = None
        self._up_t = self._alive_t = -math.inf
        self._alive_level = math.inf

    def shifted(self, aperture: float, reference: float) -> float:
        """With the lids' own sinking taken out, so that only the gaze moves them. Lids that rise again are not wide."""
        if self.usual is None:
            return aperture
        shifted = aperture + reference - self.usual
        return shifted if self.usual > reference else min(shifted, max(aperture, RETURNED * reference))

    def stretched(self, aperture: float, reference: float) -> float:
        """As it would be if the lids still rose to the reference. A shut eye stays as it is."""
        if self.usual is None or aperture > self.usual:
            return self.shifted(aperture, reference)
        lower = min(self.usual, reference)
        shut = lower / 4 if self._shut is None else min(self._shut, lower - LEAST_DIP)
        return min(aperture, shut) + max(aperture - shut, 0) * (reference - shut) / (self.usual - shut)

    def note(self, t: float, aperture: float, iris: Pair, reference: float, usual_iris_y: float) -> None:
        readings = self._readings
        if readings and not 0 <= t - readings[-1].t < WINDOW_S:
            readings.clear()
            self._dip, self._alive_t = None, min(self._alive_t, t)
        self._watch_dip(t, aperture)
        if readings and t - readings[-1].t < EVERY_S:
            return
        readings.append(_Reading(t, aperture, iris))
        window = self._window = [each for each in readings if t - each.t <= WINDOW_S]
        self.level = sorted(each.aperture for each in window)[3 * len(window) // 5]
        if len(window) < len(readings) and (self.usual or _ratio(self.level, reference) > MOVED):
            self._follow(t, t - readings[-2].t, reference, median(each.iris[1] for each in window) - usual_iris_y)

    def _watch_dip(self, t: float, aperture: float) -> None:
        level = self.level
        if aperture < min(DIP_SHARE * level, level - LEAST_DIP):
            self._dip = aperture if self._dip is None else min(aperture, self._dip)
        elif aperture > level - LEAST_DIP / 2:
            is_blink = self._dip is not None and t - self._up_t < LONGEST_DIP_S
            if is_blink and self._stands_out(level - (self._dip or 0), [each.aperture for each in self._readings]):
                self._dips.append(self._dip or 0)
                self._shut = sorted(self._dips)[len(self._dips) // 3]
                self._alive_t, self._alive_level = t, level
            self._dip, self._up_t = None, t

    def _follow(self, t: float, dt: float, reference: float, iris_drop: float) -> None:
        usual, level = self.usual or reference, self.level
        is_low, is_ajar = level < NEARLY_HIDDEN * reference, level > LOWEST * reference
        is_hidden, is_returning = level < NEARLY_HIDDEN * usual, (level - usual) * (reference - usual) > 0
        if is_ajar and self._has_looked_about():
            self._alive_t, self._alive_level = t, level
        if is_low and not is_hidden and t - self._alive_t > LIFELESS_S:
            self.usual = None
            return
        is_alive = is_ajar and t - self._alive_t < WINDOW_S and level > self._alive_level / MOVED
        may_be_shut = is_low and not is_alive
        is_a_look = (
            not is_hidden
            and (iris_drop - HIDDEN_IRIS * (reference - usual)) / (usual - level or math.inf) > IRIS_GOES_ALONG
        )
        if (may_be_shut and not is_returning) or (is_a_look and not self.usual):
            return
        step = (level - usual) * min(dt / (SLOW_S if is_a_look or _ratio(level, usual) < RETURNED else QUICK_S), 1)
        if not (is_returning or is_low):
            step = clamp(step, -MOST_SINKING * reference * dt, MOST_SINKING * reference * dt)
        is_back = max(_ratio(usual + step, reference), _ratio(level, reference)) < RETURNED
        self.usual = None if is_back else usual + step

    def _has_looked_about(self) -> bool:
        """Between two rests of the iris, both with the lids at their present height."""
        level = [each for each in self._window if abs(each.aperture - self.level) < LEAST_DIP]
        if len(level) < max(len(self._window) / 2, 4):
            return False
        for axis in (0, 1):
            places = [each.iris[axis] for each in level]
            rests = [median(places[start : start + 3]) for start in range(len(places) - 2)]
            sweep = max(rests) - min(rests)
            if sweep > IRIS_SWEEP and self._stands_out(sweep, [each.iris[axis] for each in self._readings]):
                return True
        return False

    def _stands_out(self, change: float, values: Sequence[float]) -> bool:
        """From the noise in these readings, both of late and over a longer time."""
        steps = [abs(after - before) for before, after in pairwise(values)]
        return bool(steps) and change > ABOVE_NOISE * max(median(steps), median(steps[-len(self._window) :]))


def _ratio(first: float, second: float) -> float:
    return max(first, second) / max(min(first, second), 1e-3)
