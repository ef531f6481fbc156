"""The trigger of eyes that move along one axis: a look far up, or far left, and back to the screen."""

import math

from gazectl.actions.config.abilities import Abilities
from gazectl.actions.gestures.knock import CROSSING_S, FAR_LOOK_S, side_of
from gazectl.actions.gestures.sample import GazeSample, Trigger
from gazectl.actions.gestures.timer import LOOK_S

LEAPING_S = 0.1
"""The eyes set out this long before they are seen to be there."""
AFTER_KNOCK_S = 1.0
"""Eyes that were at the other end this lately are knocking."""


class FarLook:
    def __init__(self) -> None:
        self._out_t: float | None = None
        self._last_out_t = self._other_end_t = -math.inf
        self._at_other_end_s = 0.0

    def is_under_way(self, t: float) -> bool:
        return self._out_t is not None and t - self._out_t < FAR_LOOK_S[1]

    def update(self, sample: GazeSample, abilities: Abilities) -> Trigger | None:
        t, axis, allow = sample.t, abilities.only_axis, abilities.allow
        side = None if axis is None else side_of(sample, axis, abilities.far_looks)
        self._at_other_end_s = self._at_other_end_s + sample.dt if side == 1 else 0.0
        if self._at_other_end_s > LOOK_S:
            self._out_t, self._other_end_t = None, t
        elif side == -1:
            self._out_t, self._last_out_t = t if self._out_t is None else self._out_t, t
        elif side == 0 and self._out_t is not None and t - self._last_out_t > allow(CROSSING_S):
            out_t, self._out_t = self._out_t, None
            is_brief = FAR_LOOK_S[0] <= self._last_out_t - out_t <= allow(FAR_LOOK_S[1])
            came_back = t - self._last_out_t < allow(FAR_LOOK_S[1])  # Eyes roll up as they fall shut.
            if is_brief and came_back and out_t - self._other_end_t > allow(AFTER_KNOCK_S):
                return Trigger("far_look", out_t - LEAPING_S)
        return None
