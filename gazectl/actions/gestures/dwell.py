"""Resting on one place as a trigger."""

import math

from gazectl.common.geometry import Pair


class Dwell:
    def __init__(self, seconds: float) -> None:
        self._seconds = seconds
        self._anchor: Pair | None = None
        self._rested_s = 0.0
        self._spent = True

    @property
    def progress(self) -> float:
        return 0.0 if self._spent else min(1.0, self._rested_s / self._seconds)

    def spend(self) -> None:
        """Nothing fires until the place has been left."""
        self._spent, self._anchor = True, None

    def restart(self) -> None:
        """Something new has come under the eyes, so they need not leave first."""
        self._spent, self._rested_s = False, 0.0

    def update(self, dt: float, place: Pair | None, radius: float) -> bool:
        """Without a place, as during a blink, it waits."""
        if place is None:
            return False
        if self._anchor is None:
            self._anchor = place
        # Leaving takes more than staying allows, or a wavering gaze would click twice.
        if math.dist(place, self._anchor) > radius * (1.5 if self._spent else 1):
            self._anchor = place
            self.restart()
            return False
        self._rested_s += dt
        if self.progress < 1:
            return False
        self._spent = True
        return True
