"""Resting the eyes on something as a way to choose it."""

import math
from collections.abc import Hashable

from gazectl.common.geometry import Pair

BLINK_S = 0.45
"""The longest that the gaze is lost in a natural blink."""
_FIRST_SEEN = object()


class Dwell:
    """Each thing keeps its own progress, which fades while the eyes are elsewhere. That suits a gaze that wavers."""

    def __init__(self, fading: float = math.inf) -> None:
        """`fading` is how much faster progress is lost than gained."""
        self._fading = fading
        self._progress: dict[Hashable, float] = {}
        self._on: Hashable = None
        self._spent: Hashable = _FIRST_SEEN
        self._unseen_s = 0.0

    @property
    def is_spent(self) -> bool:
        return self._spent is not None

    def progress(self, thing: Hashable = None) -> float:
        """Of that thing, or else of the one under the eyes."""
        return self._progress.get(self._on if thing is None else thing, 0.0)

    def spend(self) -> None:
        """Whatever is under the eyes next must be left before it counts."""
        self._progress, self._spent = {}, _FIRST_SEEN

    def restart(self) -> None:
        """Something new has come under the eyes, so they need not leave first."""
        self._progress, self._spent = {}, None

    def wait(self, dt: float) -> None:
        """While the eyes cannot be seen. A natural blink counts, once they have opened on the same thing."""
        self._unseen_s += dt

    def update(self, dt: float, on: Hashable, seconds: float) -> bool:
        """Whether `on` is chosen now. None is nothing."""
        blinked_s, self._unseen_s = self._unseen_s * (self._unseen_s < BLINK_S and self.progress() > 0), 0.0
        arrived, self._on = on != self._on and self._spent is not _FIRST_SEEN, on
        self._spent = on if self._spent in (_FIRST_SEEN, on) else None
        lost = self._fading * dt / seconds if dt else 0.0
        left = ((thing, done if thing == on else done - lost) for thing, done in self._progress.items())
        self._progress = {thing: done for thing, done in left if done > 0}
        if on is None or self.is_spent or arrived:
            return False
        self._progress[on] = self.progress() + (dt + blinked_s) / seconds
        if self.progress() < 1:
            return False
        self._progress, self._spent = {}, on
        return True


class PlaceDwell(Dwell):
    """For a screen without tiles: wherever the eyes land is the thing."""

    def rest(self, dt: float, place: Pair | None, radius: float, seconds: float) -> bool:
        """Without a place it waits."""
        if place is None:
            self.wait(dt)
            return False
        spot = self._on = self._on if isinstance(self._on, tuple) and self._spent is not _FIRST_SEEN else place
        # Leaving takes more than staying allows, or a wavering gaze would click twice.
        return self.update(
            dt, place if math.dist(place, spot) > radius * (1.5 if self.is_spent else 1) else spot, seconds
        )
