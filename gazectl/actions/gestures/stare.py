"""A dwell on a screen without tiles: wherever the eyes land is the thing."""

import math

from gazectl.actions.gestures.timer import Timer
from gazectl.common.geometry import Pair, towards

LANDING_S = 0.4
"""The spot is the mean of the looks in this time, since a saccade falls short and is corrected."""
CORRECTION = 0.25
"""The longest that such a correction is, as a share of the saccade. It does not start the stare again."""
SETTLING_S = 0.3
"""For this long after a blink the gaze may be too high or too low, which does not start it again either."""
LEAVING = 1.5
"""Leaving takes this much more than staying allows, or a wavering gaze would act twice."""


class Stare:
    def __init__(self) -> None:
        self._timer = Timer()
        self.spend()

    def spend(self) -> None:
        """Wherever the eyes are next must be left before it counts."""
        self.restart()
        self._is_spent = True

    def restart(self) -> None:
        self._spot: Pair | None = None
        self._is_spent, self.progress, self._leap, self._settling_s = False, 0.0, 0.0, 0.0

    def update(self, dt: float, place: Pair | None, radius: float, seconds: float) -> bool:
        """Whether it has lasted long enough now."""
        if place is None:
            self._timer.skip(dt)
            self._settling_s = SETTLING_S
            return False
        step, self._settling_s = math.dist(place, self._spot or place), self._settling_s - dt
        if self._spot and self._settling_s > 0 and abs(place[0] - self._spot[0]) < radius < step < 4 * radius:
            self._timer.update(dt, True)
            return False
        if self._timer.seconds < LANDING_S and radius < step < CORRECTION * self._leap:
            self._spot, self._leap = place, 0.0
        elif self._spot is None or step > radius * (LEAVING if self._is_spent else 1):
            self._is_spent &= self._spot is None
            self._spot, self._leap = place, step
            self._timer.restart()
        gained_s = self._timer.update(dt, True)
        if gained_s and self._timer.seconds < LANDING_S:
            self._spot = towards(self._spot, place, gained_s / self._timer.seconds)
        self.progress = 0.0 if self._is_spent else self._timer.seconds / seconds
        if self.progress < 1:
            return False
        self._is_spent, self.progress = True, 0.0
        return True
