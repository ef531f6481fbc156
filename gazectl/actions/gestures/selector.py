"""Which of a few things the eyes mean, if any. Every choice by eye is made here.

Each look is weighed by its likelihood for each target, under today's spread, against the next best account of it:
another target, or none. The evidence adds up in seconds of plain looking, and a target is chosen once it has as
much as a mistake would cost. The path by which the eyes came does not matter. After BayesGaze (Li and others, 2021).
"""

import math
from collections.abc import Hashable, Mapping
from typing import Generic, TypeVar

from gazectl.actions.gestures.timer import Timer
from gazectl.common.geometry import Pair, Rect
from gazectl.common.values import Value

Key = TypeVar("Key", bound=Hashable)
TAIL = 0.62
"""The scale of a logistic error, in standard deviations. Real misses have longer tails than a normal's."""
NONE = 0.06
"""A look that fits a target less well than this, against a look at its middle, is likelier at something else."""
PLAIN = 0.8
"""The log of the likelihood ratio from which a look counts in full."""
FADING = 3.0
"""How much faster evidence is lost than gained."""
STICKING = 1.3
"""The odds that the eyes are still on what they were on, which keeps a look at a border from flickering."""
LEAVING_S = 0.15


class Candidate(Value):
    rect: Rect
    needs_s: float
    """The evidence that chooses it. A place where the eyes only rest needs infinitely much."""
    prior: float = 1.0


def share_within(rect: Rect, place: Pair, sigma_px: float) -> float:
    """The chance that the eyes are within `rect`, when the gaze is at `place` and nothing else is known."""
    x, y, scale = rect.x - place[0], rect.y - place[1], 2 * TAIL * sigma_px
    across = math.tanh((x + max(1.0, rect.width)) / scale) - math.tanh(x / scale)
    return across * (math.tanh((y + max(1.0, rect.height)) / scale) - math.tanh(y / scale)) / 4


class Selector(Generic[Key]):
    def __init__(self, targets: Mapping[Key, Candidate], sigma_px: float, spends_first: bool = False) -> None:
        """With `spends_first`, what has come up under the eyes was not sought, and must be left before it counts."""
        self._targets, self._sigma_px = targets, sigma_px
        self._peaks = {key: share_within(each.rect, each.rect.centre, sigma_px) for key, each in targets.items()}
        self._evidence_s = dict.fromkeys(targets, 0.0)
        self._timer, self._spends_first = Timer(), spends_first
        self._spent: Key | None = None
        self.lead: Key | None = None
        """The best account of the last look."""
        self.fit = 0.0
        """How well it accounts for that: 1 for a look at its middle."""

    def progress(self, key: Key) -> float:
        return min(1.0, self._evidence_s[key] / self._targets[key].needs_s)

    def nearly(self, lacking_s: float) -> Key | None:
        """What lacks no more evidence than this."""
        lead = self.lead
        return lead if lead is not None and self._targets[lead].needs_s - self._evidence_s[lead] < lacking_s else None

    def update(self, dt: float, place: Pair | None) -> Key | None:
        """What is chosen now. `place` is None while the eyes cannot be seen."""
        if place is None:
            self._timer.skip(dt)
            return None
        fits = {
            key: share_within(each.rect, place, self._sigma_px) / self._peaks[key]
            for key, each in self._targets.items()
        }
        odds = {
            key: fit * self._targets[key].prior * (STICKING if key == self.lead else 1) for key, fit in fits.items()
        }
        best, second = sorted([*odds.values(), NONE, NONE], reverse=True)[:2]
        lead = self.lead = next((key for key in odds if odds[key] == best), None)
        self.fit, seen_s = 0.0 if lead is None else fits[lead], self._timer.update(dt, lead)
        if self._spends_first:
            self._spends_first, self._spent = False, lead
        elif lead != self._spent and self._timer.seconds >= LEAVING_S:
            self._spent = None
        for key, own in odds.items():
            weight = math.log(max(own, 1e-9) / (second if key == lead else best)) / PLAIN
            gain_s = min(weight, 1.0) * seen_s * (key != self._spent) if key == lead else max(weight, -FADING) * dt
            self._evidence_s[key] = max(0.0, self._evidence_s[key] + gain_s)
        return lead if lead is not None and self.progress(lead) >= 1 else None
