"""Telling a look past the screen's edge.

Regression answers an unknown look with a place nearer the middle, so the gaze levels off there. Its doubt does not, and
nor do the pupils: an eye at an edge that is stranger than this sitting's others has gone further than the gaze says.
"""

import math

from gazectl.common.geometry import Pair, clamp, towards
from gazectl.common.ramp import ramp

PAST, BACK = ((1.22, 1.22), (1.15, 1.075)), 0.05
"""In half screens, left and right, up and down: how far out all the signs together must put a look, and how far it may
return. The lids hide a look down soonest, and tabs and menus lie along the top.
"""
STRANGENESS = 0.25
"""What a doubt of e times the usual adds."""
PUPILS, FURTHEST_PUPILS = 0.1, 2.5
"""The share of their own way past the edge that is added. Glare throws them about."""
CORNER, AGREEING = (0.9, 0.6), (-0.4, 0.5)
"""A look at a corner is strange anyway, so there it counts only as far as the pupils are past the edge too."""
TURNED_DEG = (12.0, 5.0)
"""From the head's usual pose. A turn makes any eye strange."""
TAKEN_FOR = 0.9
"""In screens from the middle: how far out such a look is taken to be."""
OVERSHOOT = (0.58, 0.64)
"""A gaze that is only just off the screen is more likely an error, and is put on its edge."""
SMOOTHING_S, REMEMBERED = 0.2, 300
"""The second is in looks, since the rate varies."""


class Beyond:
    def __init__(self) -> None:
        self._usual, self._turn_deg, self._count = 0.0, (0.0, 0.0), 0
        self._outs, self._t, self._is_past = (0.0, 0.0), -math.inf, False

    def told(self, gaze: Pair, look: Pair | None, strangeness: float, turn_deg: Pair, t: float) -> tuple[Pair, Pair]:
        """The gaze, and how much further out the eyes are. `strangeness` is the doubt, against that of a lesson."""
        self._count = min(self._count + 1, REMEMBERED)
        self._turn_deg = towards(self._turn_deg, turn_deg, 1 / self._count)
        stranger = STRANGENESS * math.log(strangeness / max(self._usual, 1))
        stranger *= ramp(math.dist(turn_deg, self._turn_deg), *TURNED_DEG)
        across, down, look = 2 * gaze[0] - 1, 2 * gaze[1] - 1, look or (0.0, 0.0)
        outs = _out(across, down, look[0], stranger), _out(down, across, look[1], stranger)
        self._outs = towards(outs, self._since_leap(outs), math.exp(-abs(t - self._t) / SMOOTHING_S))
        spare, axis = max((abs(out) - PAST[axis][out > 0], axis) for axis, out in enumerate(self._outs))
        self._t, self._is_past = t, spare > -BACK * self._is_past
        x, y = (0.5 + _kept_in(at - 0.5) for at in gaze)
        if not self._is_past:
            self._usual += (strangeness - self._usual) / self._count
            return (x, y), (0.0, 0.0)
        further = math.copysign(max(TAKEN_FOR - abs((x, y)[axis] - 0.5), 0), self._outs[axis])
        return (x, y), (0.0, further) if axis else (further, 0.0)

    def _since_leap(self, outs: Pair) -> Pair:
        """The way to the edge is not smoothed, or it would double the wait."""
        x, y = (
            math.copysign(max(math.copysign(1, now) * was, min(abs(now), 1)), now)
            for now, was in zip(outs, self._outs, strict=True)
        )
        return x, y


def _out(gaze: float, along: float, pupils: float, stranger: float) -> float:
    """On one axis, in half screens. `along` is the gaze on the other."""
    side = math.copysign(1, gaze)
    further = clamp(side * pupils, 0, FURTHEST_PUPILS) - 1
    share = max(ramp(abs(along), *CORNER), ramp(further, *AGREEING))
    return side * max(abs(gaze) + share * stranger + PUPILS * further, 0)


def _kept_in(out: float) -> float:
    on_screen = clamp(out, -0.5, 0.5)
    return on_screen + (out - on_screen) * ramp(abs(out), *OVERSHOOT)
