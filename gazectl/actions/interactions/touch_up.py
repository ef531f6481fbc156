"""When to offer a touch-up unasked, and how many dots it needs."""

import math

from gazectl.actions.gestures.accuracy import Accuracy
from gazectl.actions.gestures.sample import GazeSample
from gazectl.actions.gestures.timer import LOOK_S
from gazectl.common.geometry import Pair

DOTS = ((0.5, 0.5), (0.15, 0.15), (0.85, 0.85), (0.15, 0.85), (0.85, 0.15))
FEW_DOTS = ((0.5, 0.85), (0.15, 0.15), (0.85, 0.4))
FINE_ERROR, FAIR_ERROR = 0.035, 0.055
"""At the start, the touch-up is skipped below the first, and shortened below the second."""
LARGE_ERROR = 0.075
LARGE_FACTOR = 1.5
"""The error must also be this much over the least since the last touch-up, or another would not help."""
LARGE_FOR_S = 10.0
AGAIN_S = 300.0
"""The least time between two offers. It doubles while they do not help, or are ignored."""


def dots_for(accuracy: Accuracy) -> tuple[Pair, ...]:
    return FEW_DOTS if accuracy.reported and accuracy.error < FAIR_ERROR else DOTS


class TouchUpAdviser:
    def __init__(self) -> None:
        self._greeting = False
        self._for_s = 0.0
        self._offered_t, self._again_s = -math.inf, AGAIN_S
        self._least_error = 0.0

    def begin_sitting(self) -> None:
        self._greeting, self._for_s = True, 0.0

    def touched_up(self, t: float) -> None:
        self._greeting, self._least_error, self._offered_t = False, math.inf, t

    def is_due(self, sample: GazeSample, accuracy: Accuracy) -> bool:
        """Call it while the user is in control, and in the middle of nothing."""
        if not sample.gaze:
            return False
        self._least_error = min(self._least_error, accuracy.error)
        if accuracy.error < FAIR_ERROR:
            self._again_s = AGAIN_S
        large = accuracy.reported and accuracy.error > max(LARGE_ERROR, LARGE_FACTOR * self._least_error)
        self._for_s = self._for_s + sample.dt if large or self._greeting else 0.0
        if self._greeting:
            self._greeting = self._for_s < LOOK_S
            if self._greeting or (accuracy.reported and accuracy.error < FINE_ERROR):
                return False
        elif self._for_s < LARGE_FOR_S or sample.t - self._offered_t < self._again_s:
            return False
        else:
            self._again_s *= 2
        self._offered_t, self._for_s = sample.t, 0.0
        return True
