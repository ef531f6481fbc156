"""Confirming by a look: the eyes leap from the place to a marker, and rest there.

Much of the gaze's error is the same at both ends, so the leap is judged as well as where it lands. Eyes that read on
make several small jumps and rest nowhere for long, and that closes the offer.
"""

import cmath
import math
from collections.abc import Sequence
from dataclasses import replace
from itertools import combinations

from gazectl.actions.gestures.sample import GazeSample
from gazectl.actions.interactions.workspace import Workspace
from gazectl.common.geometry import Pair, Rect

SOONEST_S = 0.15
"""Nobody answers quicker, so an earlier leap was going to happen anyway."""
COMMON_ERROR = 0.5
STILL = 0.02
"""A longer step than this share of the diagonal is a new look, and no rest."""
HOME = 0.3
"""Of the shortest leap: nearer than this, the eyes are still on the place."""
OFF_COURSE_DEG = 35.0
LEVEL_DEG, LEAST_RISE = 11.0, 0.3
"""Reading moves the eyes along a line. A leap must slant more, and make this share of the way up or down."""
LENGTHS, PUPILS_LENGTHS = (0.55, 1.6), (0.35, 2.2)
"""How long a leap may seem, against its true length. The bare pupils have no sure scale."""
CLEAR_SHARE = 0.8
"""The best marker must be missed by less than this share of the next one's miss."""
MOST_LOOKS = 7
ASTRAY_S = (0.3, 1.2)
"""How long the eyes may be on neither the place nor a marker: before a leap, and after one that missed."""


class Leap:
    def __init__(self, workspace: Workspace, screen: Rect, routes: Sequence[tuple[Pair, Pair, float]]) -> None:
        """Each route is where the eyes would start from, its marker, and the seconds of rest that confirm it."""
        self._workspace, self._screen = workspace, screen
        self._by_gaze = workspace.good_gaze
        self._routes = [(complex(*origin), complex(*marker)) for origin, marker, _ in routes]
        self._rests_s = [rest_s + workspace.context.abilities.slowness_s for _, _, rest_s in routes]
        self._home_px = HOME * min(abs(marker - origin) for origin, marker in self._routes)
        self._seen_s = 0.0
        self._home: complex | None = None
        self._look = 0j
        self._looks = 0
        self._astray_s = 0.0
        self._rest: list[tuple[float, complex]] = []
        """How long each frame on the lit marker lasted, and its unsmoothed look."""
        self._leapt = False
        self.lit: int | None = None

    @property
    def progress(self) -> float:
        return 0.0 if self.lit is None else min(1.0, sum(dt for dt, _ in self._rest) / self._rests_s[self.lit])

    @property
    def confirmed(self) -> bool:
        return self.progress >= 1

    @property
    def wandered(self) -> bool:
        patience_s = ASTRAY_S[self._leapt] + self._leapt * self._workspace.context.abilities.slowness_s
        return self._astray_s > patience_s or self._looks > MOST_LOOKS

    def update(self, sample: GazeSample) -> None:
        place = sample.gaze if self._by_gaze else sample.rough_place(self._screen)
        if place is None:
            return
        look, still_px = complex(*place), STILL * self._screen.diagonal
        self._seen_s += sample.dt
        if self._home is None or self._seen_s < SOONEST_S:
            self._home = self._look = look
        elif abs(look - self._look) > still_px:
            self._arrive(look, self._home)
        is_home = abs(look - self._home) < self._home_px
        self._astray_s = self._astray_s + sample.dt if self.lit is None and not is_home else 0.0
        if self.lit is not None:
            self._rest.append((sample.dt, self._unsmoothed(sample) or look))
            while self.confirmed and _drift([look for _, look in self._rest]) > still_px:
                del self._rest[0]

    def _unsmoothed(self, sample: GazeSample) -> complex | None:
        """Smoothing hides the small jumps of reading."""
        if self._by_gaze:
            place = sample.raw_gaze and self._workspace.context.screens.bounds.at(sample.raw_gaze)
        else:
            place = replace(sample, look=sample.face.look).rough_place(self._screen) if sample.face else None
        return complex(*place) if place else None

    def _arrive(self, look: complex, home: complex) -> None:
        last, lit, self._look = self._look, self.lit, look
        self._looks += 1
        # Only a jump straight from the place is a leap. After one, smaller steps may put it right.
        is_leap = abs(last - home) < self._home_px and abs(look - last) > 1.5 * self._home_px and _slants(look - last)
        self._leapt = is_leap or (self._leapt and abs(look - home) >= self._home_px)
        self.lit = self._marker_at(look, home) if self._leapt else None
        if self.lit != lit:
            self._rest = []

    def _marker_at(self, look: complex, home: complex) -> int | None:
        common, (least, most) = (COMMON_ERROR, LENGTHS) if self._by_gaze else (1.0, PUPILS_LENGTHS)
        leaps = [(look - origin - common * (home - origin), marker - origin) for origin, marker in self._routes]
        misses = [abs(seen - true) for seen, true in leaps]
        best, *others = sorted(range(len(misses)), key=misses.__getitem__)
        seen, true = leaps[best]
        on_course = abs(cmath.phase(seen / true)) < math.radians(OFF_COURSE_DEG) and least < abs(seen / true) < most
        on_course &= _slants(look - home) and (look - home).imag / (true.imag or 1.0) > LEAST_RISE
        is_clear = not others or misses[best] < CLEAR_SHARE * misses[others[0]]
        return best if on_course and is_clear else None


def _slants(step: complex) -> bool:
    return abs(step.imag) > abs(step) * math.sin(math.radians(LEVEL_DEG))


def _drift(looks: list[complex]) -> float:
    """The furthest apart that the thirds of a rest lie. Averaging takes the camera's jitter out."""
    thirds = (looks[len(looks) * part // 3 : len(looks) * (part + 1) // 3] for part in range(3))
    means = [sum(third) / len(third) for third in thirds if third]
    return max((abs(one - other) for one, other in combinations(means, 2)), default=0.0)
