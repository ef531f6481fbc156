"""Where on the screen the eyes look, and how surely. It learns from every look at a known place."""

import itertools
import math
from collections import deque
from dataclasses import dataclass, replace
from statistics import median

from gazectl.common.geometry import Pair, clamp, mean_of
from gazectl.vision.gaze.calibration import GazeCalibration
from gazectl.vision.gaze.features import GazeFeatures
from gazectl.vision.gaze.looks import MOST_LESSONS, GazeMiss, KnownLook, Lessons, crowded_out
from gazectl.vision.gaze.regression import Estimate, merged
from gazectl.vision.gaze.sittings import ChangeWatch, are_alike
from gazectl.vision.gaze.spread import HALF_SIGMAS, ErrorScale

RECENT = 5
"""So many of the latest lessons are judged again as others come: a touch-up's worth."""
SAME_PLACE, APART = 0.02, 0.2
"""In screen fractions. Lessons at one place are no fresh evidence, and only those far apart can show a shift."""
SHIFTED_SIGMAS, SHIFT_WITNESSES, AGREEING = 2.5, 3, 0.5
"""A shift shows in three lessons that are all missed by this much, and alike to within this share of the miss."""
UNCHECKED, UNCHECKED_ELSEWHERE, UNCHECKED_LEFT = 0.01, 0.04, 0.4
"""The spread that a new sitting adds, in a known and in a new place or light, and what each lesson leaves of it."""
COMPARED, WORSE = 9, 1.5
"""The calibration alone takes over while the latest so many lessons were missed by this many times as much."""
BEYOND_GAIN = 1.0
"""Regression levels off past the last known look, so what lies beyond is stretched."""


@dataclass(slots=True)
class _Recent:
    look: KnownLook
    miss: GazeMiss
    is_sure: bool


class GazeModel:
    def __init__(self, calibration: GazeCalibration, lessons: Lessons, same_sitting: bool = False) -> None:
        """With `same_sitting`, it goes on from the last lesson as if nothing had happened since."""
        self._calibration, self._regressions = calibration, calibration.regressions(MOST_LESSONS)
        self._scale = ErrorScale(list(calibration.misses.values()), lessons.misses)
        self._looks: list[KnownLook] = []
        self._area = _area_of([look.target for look in calibration.looks])
        for look in lessons.looks:
            self._keep(look)
        self._watch = ChangeWatch()
        self._recent: deque[_Recent] = deque(maxlen=RECENT)
        self._contests: deque[tuple[float, float]] = deque(maxlen=COMPARED)
        self._sitting = self._shift = 0
        self._unchecked = self._alarm = 0.0
        self._fallback_spread: float | None = None
        if same_sitting:
            last = (lessons.looks or calibration.looks)[-1]
            self._sitting, self._shift = max(last.sitting, 1), last.shift
            self._watch.confirm(last.features)

    @property
    def lessons(self) -> Lessons:
        return Lessons(tuple(self._looks), tuple(self._scale.misses))

    def gaze(self, features: GazeFeatures, t: float) -> tuple[Pair, Pair] | None:
        """The gaze and its spread; None if no eye that it knows is open."""
        if not self._sees(features):
            return None
        if self._watch.has_changed(features, t):
            self._begin_sitting(features)
        estimate, plain = self._estimate(features)
        if self._fallback_spread is not None:
            return self._on_screen(plain, features), (self._fallback_spread, self._fallback_spread)
        across, down = self._scale.spread(math.sqrt(estimate.variance))
        more = max(self._unchecked, self._alarm)
        return self._on_screen(estimate[:2], features), (math.hypot(across, more), math.hypot(down, more))

    def learn(self, features: GazeFeatures, target: Pair, sure: bool) -> None:
        """`sure` is for a dot that was followed. Any other lesson may be a miss, or somebody else's click."""
        if not self._sees(features):
            return
        if not self._sitting:
            self._watch.confirm(features)
            self._begin_sitting(features)
        look = KnownLook(features, target, self._sitting, self._shift)
        estimate, plain = self._estimate(features)
        miss = self._calibration.miss(look, estimate)
        is_wrong = self._scale.is_wrong(miss)
        if not is_wrong:
            self._keep(look)
            self._watch.confirm(features)
        # A dot may come again in the next touch-up, so only its own frames are repeats.
        earlier = list(self._recent)[-1:] if sure else self._recent
        if any(math.dist(each.look.target, target) < SAME_PLACE and each.is_sure == sure for each in earlier):
            return
        self._recent.append(_Recent(look, miss, sure))
        self._scale.note(miss)
        self._compare(miss, self._calibration.miss(look, Estimate(*plain, 1)))
        if witnesses := self._witnesses():
            self._begin_shift(witnesses)
        elif not is_wrong:
            self._unchecked *= UNCHECKED_LEFT
        self._judge_again()

    def _sees(self, features: GazeFeatures) -> bool:
        return any(regression.sees(features) for regression in self._regressions)

    def _estimate(self, features: GazeFeatures) -> tuple[Estimate, Pair]:
        """With all that was learned, and by the calibration alone."""
        by_eye = [
            each.estimate(features, self._sitting, self._shift) for each in self._regressions if each.sees(features)
        ]
        plain = merged([Estimate(*plain, learned.variance) for learned, plain in by_eye])
        return merged([learned for learned, _ in by_eye]), plain[:2]

    def _on_screen(self, place: Pair, features: GazeFeatures) -> Pair:
        (x, y), (left, top, right, bottom) = self._calibration.posture.to_screen(place, features), self._area
        near_x, near_y = clamp(x, left, right), clamp(y, top, bottom)
        return near_x + BEYOND_GAIN * (x - near_x), near_y + BEYOND_GAIN * (y - near_y)

    def _keep(self, look: KnownLook) -> None:
        if old := crowded_out(self._looks, look):
            self._drop(old)
        self._looks.append(look)
        self._area = _area_of([self._area[:2], self._area[2:], look.target])
        for regression in self._regressions:
            regression.add(look)

    def _drop(self, look: KnownLook) -> None:
        self._looks.remove(look)
        for regression in self._regressions:
            regression.remove(look)

    def _begin_sitting(self, features: GazeFeatures) -> None:
        """It takes up the correction that last served in such a place and light, or else the latest."""
        latest_first = [*self._calibration.looks, *self._looks][::-1]
        alike = next((look for look in latest_first if are_alike(look.features, features)), None)
        self._sitting = 1 + max(self._sitting, *(look.sitting for look in latest_first))
        self._shift = (alike or latest_first[0]).shift
        self._unchecked, self._alarm = UNCHECKED if alike else UNCHECKED_ELSEWHERE, 0.0
        self._recent.clear()

    def _witnesses(self) -> list[_Recent]:
        """The latest lessons that show the whole gaze to have shifted, if any do."""
        *earlier, last = self._recent
        if last.is_sure and self._scale.is_wrong(last.miss):
            dots = [each for each in earlier if each.is_sure and self._scale.is_wrong(each.miss)]
            if dots:
                return [*dots, last]
        missed = [each for each in self._recent if math.hypot(*self._scale.sigmas(each.miss)) > SHIFTED_SIGMAS]
        if not missed or missed[-1] is not last:
            return []
        for group in itertools.combinations(missed[::-1], SHIFT_WITNESSES):
            usual = mean_of(each.miss.offset for each in group)
            agree = all(math.dist(each.miss.offset, usual) < AGREEING * math.hypot(*usual) for each in group)
            if agree and any(math.dist(each.look.target, group[0].look.target) > APART for each in group):
                return list(group[::-1])
        return []

    def _begin_shift(self, witnesses: list[_Recent]) -> None:
        self._shift = 1 + max([self._shift, *(look.shift for look in self._looks)])
        self._recent.clear()
        self._contests.clear()
        self._fallback_spread, self._unchecked = None, UNCHECKED_ELSEWHERE
        for each in witnesses:
            if each.look in self._looks:
                self._drop(each.look)
            self._scale.forget(each.miss)
            each.look = replace(each.look, shift=self._shift)
            each.miss = GazeMiss((0.0, 0.0), each.miss.doubt)
            self._keep(each.look)
            self._recent.append(each)

    def _judge_again(self) -> None:
        """A wrong lesson may pass while little is known, and a right one fail. The next few show it."""
        kept = {each.look: self._held_out(each.look) for each in self._recent if each.look in self._looks}
        worst = max(kept, key=lambda look: math.hypot(*self._scale.sigmas(kept[look])), default=None)
        if worst and self._scale.is_wrong(kept[worst]):
            self._drop(worst)
        unexplained = []
        for each in self._recent:
            if each.look not in kept:
                miss = self._calibration.miss(each.look, self._estimate(each.look.features)[0])
                if self._scale.is_wrong(miss):
                    unexplained.append((each, math.hypot(*miss.offset)))
                else:
                    self._keep(each.look)
        last = self._recent[-1]
        is_alarming = (
            unexplained and unexplained[-1][0] is last and (last.is_sure or len(unexplained) >= SHIFT_WITNESSES)
        )
        self._alarm = median(size for _, size in unexplained) / 2 if is_alarming else 0.0

    def _held_out(self, look: KnownLook) -> GazeMiss:
        by_eye = [estimate for each in self._regressions for estimate in each.held_out([look]).values()]
        return self._calibration.miss(look, merged(by_eye))

    def _compare(self, learned: GazeMiss, plain: GazeMiss) -> None:
        self._contests.append((math.hypot(*learned.offset), math.hypot(*plain.offset)))
        with_lessons, without = map(median, zip(*self._contests, strict=True))
        is_worse = len(self._contests) > COMPARED / 2 and with_lessons > WORSE * without
        self._fallback_spread = without / HALF_SIGMAS if is_worse else None


def _area_of(places: list[Pair]) -> tuple[float, float, float, float]:
    xs, ys = zip(*places, strict=True)
    return min(xs), min(ys), max(xs), max(ys)
