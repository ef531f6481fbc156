"""One eye shut while the other stays open."""

import math
from collections.abc import Mapping
from statistics import median

from gazectl.actions.gestures.lids import MOMENT_S, OPEN_ABOVE
from gazectl.common.values import Value
from gazectl.vision.face import SHUT_BELOW, Side

WINK_S = 0.3
"""The lids of a natural blink are never this far out of step."""
APART = 0.45
"""Most people narrow the other eye too, so the gap between the two tells more than its openness."""
MET = 0.28
"""A winking lid is mostly lower than this. An open eye in hard side light, or in a far look, is not."""


class Wink(Value):
    eye: Side
    before_t: float


class Winks:
    def __init__(self) -> None:
        self.eye: Side | None = None
        """The eye that is winking now."""
        self._both_open_t = self._seen_t = -math.inf
        self._apart_s, self._lows = 0.0, list[float]()

    def update(self, t: float, levels: Mapping[Side, float], longest_s: float) -> Wink | None:
        """Returns a wink as it ends."""
        # A lid that stays down must not stop the other eye from pointing.
        if t - self._seen_t > MOMENT_S or t - self._both_open_t >= longest_s:
            self.eye, self._both_open_t = None, -math.inf
        if len(levels) < 2:
            return None
        dt, self._seen_t, seconds = t - self._seen_t, t, t - self._both_open_t
        lower = min(levels, key=levels.__getitem__)
        low, high, wink = levels[lower], max(levels.values()), None
        if levels[self.eye or lower] > OPEN_ABOVE:
            if self.eye and self._apart_s >= max(WINK_S, seconds / 2) and median(self._lows) < MET:
                wink = Wink(self.eye, self._both_open_t)
            self.eye, self._both_open_t = None, t
        elif low < SHUT_BELOW < high and high - low >= APART:
            if not self.eye and seconds <= MOMENT_S:  # Eyes that leave a squint one after the other have not winked.
                self.eye, self._apart_s, self._lows = lower, 0.0, []
            if self.eye == lower:
                self._apart_s += dt
                self._lows.append(low)
        return wink
