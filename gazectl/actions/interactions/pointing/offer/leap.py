"""Confirming by a look: the eyes leap from the place to a marker, and rest there.

Much of the gaze's error is the same at both ends, so the leap is judged as well as where it lands. Eyes that read on
make several small jumps and rest nowhere for long, and that closes the offer.
"""

import cmath
import math
from collections import deque
from collections.abc import Collection, Sequence
from dataclasses import replace
from itertools import combinations

from gazectl.actions.gestures.sample import GazeSample
from gazectl.actions.interactions.workspace import Workspace
from gazectl.common.geometry import Pair, Rect

SOONEST_S = 0.15
"""Nobody answers quicker, so an earlier leap was going to happen anyway."""
START_SIGMAS = 2.5
COMMON_ERROR = 0.5
STILL = 0.02
"""A longer step than this share of the diagonal is a new look, and no rest."""
HOME = 0.3
"""Of the shortest leap: nearer than this, the eyes are still on the place."""
OFF_COURSE_DEG = (45.0, 35.0)
"""With one or two markers, and with more."""
LEVEL_DEG = 12.0
"""Reading moves the eyes along a line, so a leap must slant more than this."""
LENGTHS, PUPILS_LENGTHS = (0.55, 1.6), (0.35, 2.2)
"""How long a leap may seem, against its true length. The bare pupils have no sure scale."""
CLEAR_SHARE = 0.8
"""The best marker must be missed by less than this share of the next one's miss."""
MOST_LOOKS, MOST_CORRECTIONS = 7, 2
ASTRAY_S = (0.3, 1.2)
"""How long the eyes may be on neither the place nor a marker: before a leap, and after one that missed."""


class Leap:
    def __init__(
        self, workspace: Workspace, screen: Rect, eyes: Pair, routes: Sequence[tuple[Pair, Pair, float]]
    ) -> None:
        """Each route is where the eyes would start from, its marker, and the seconds of rest that confirm it."""
        self._workspace, self._screen = workspace, screen
        self._by_gaze = workspace.good_gaze
        self._routes = [(complex(*origin), complex(*marker)) for origin, marker, _ in routes]
        self._rests_s = [rest_s + workspace.context.abilities.slowness_s for _, _, rest_s in routes]
        self._home_px = HOME * min(abs(marker - origin) for origin, marker in self._routes)
        self._start, self._start_px = complex(*eyes), self._home_px + START_SIGMAS * workspace.sigma_px
        self._seen_s = 0.0
        self._home: complex | None = None
        self._look = 0j
        self._looks = self._corrections = 0
        self._at_home: deque[complex] = deque(maxlen=15)
        """The last unsmoothed looks at the place."""
        self._astray_s = self._blinked_s = 0.0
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
    def tried(self) -> bool:
        """The eyes have left the place by a long step."""
        return self._home is not None and abs(self._look - self._home) > 2 * self._home_px

    @property
    def wandered(self) -> bool:
        patience_s = ASTRAY_S[self._leapt] + self._leapt * self._workspace.context.abilities.slowness_s
        return self._astray_s > patience_s or self._looks > MOST_LOOKS or self._corrections > MOST_CORRECTIONS

    def update(self, sample: GazeSample) -> None:
        place = sample.gaze if self._by_gaze else sample.rough_place(self._screen)
        if place is None:
            self._blinked_s += sample.dt
            return
        blinked_s, self._blinked_s = self._blinked_s, 0.0
        look, still_px = complex(*place), STILL * self._screen.diagonal
        if self._seen_s < SOONEST_S and self._by_gaze and abs(look - self._start) > self._start_px:
            self._astray_s += sample.dt  # They have moved on under the lids.
            return
        self._seen_s += sample.dt
        if self._home is None or self._seen_s <= SOONEST_S:
            self._home = self._look = look
        elif abs(look - self._look) > still_px:
            self._arrive(look, self._home)
        is_home = abs(look - self._home) < self._home_px
        self._astray_s = self._astray_s + sample.dt if self.lit is None and not is_home else 0.0
        exact = self._unsmoothed(sample) or look
        if abs(exact - self._home) < self._home_px and not self._leapt:
            self._at_home.append(exact)
        if self.lit is not None:
            # A blink does not break a rest that is seen on both sides of it.
            self._rest.append((sample.dt + min(blinked_s, self._rests_s[self.lit] / 2) * bool(self._rest), exact))
            while self.confirmed and not self._holds([look for _, look in self._rest], still_px):
                del self._rest[0]

    def _holds(self, rest: list[complex], still_px: float) -> bool:
        """The leap is judged once more, on averages, since the jitter of a frame or two can fake one."""
        home = _mean(self._at_home) if self._at_home else self._home
        return home is not None and _drift(rest) <= still_px and self._marker_at(_mean(rest), home) == self.lit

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
        is_leap = abs(last - home) < self._home_px and self._is_no_reading(look - last)
        self._leapt = is_leap or (self._leapt and abs(look - home) >= self._home_px)
        self._corrections = 0 if is_leap or not self._leapt else self._corrections + 1
        self.lit = self._marker_at(look, _mean(self._at_home) if self._at_home else home) if self._leapt else None
        if self.lit != lit:
            self._rest = []

    def _is_no_reading(self, step: complex) -> bool:
        slants = abs(step.imag) > abs(step) * math.sin(math.radians(LEVEL_DEG))
        return abs(step) > 1.5 * self._home_px and slants

    def _marker_at(self, look: complex, home: complex) -> int | None:
        common, (least, most) = (COMMON_ERROR, LENGTHS) if self._by_gaze else (1.0, PUPILS_LENGTHS)
        leaps = [(look - origin - common * (home - origin), marker - origin) for origin, marker in self._routes]
        misses = [abs(seen - true) for seen, true in leaps]
        best, *others = sorted(range(len(misses)), key=misses.__getitem__)
        seen, true = leaps[best]
        on_course = (
            abs(cmath.phase(seen / true)) < math.radians(OFF_COURSE_DEG[len(misses) > 2])
            and least < abs(seen / true) < most
        )
        on_course &= self._is_no_reading(look - home)
        is_clear = not others or misses[best] < CLEAR_SHARE * misses[others[0]]
        return best if on_course and is_clear else None


def _mean(looks: Collection[complex]) -> complex:
    return sum(looks) / len(looks)


def _drift(looks: list[complex]) -> float:
    """The furthest apart that the thirds of a rest lie. Averaging takes the camera's jitter out."""
    thirds = (looks[len(looks) * part // 3 : len(looks) * (part + 1) // 3] for part in range(3))
    means = [_mean(third) for third in thirds if third]
    return max((abs(one - other) for one, other in combinations(means, 2)), default=0.0)
