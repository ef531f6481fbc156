"""Where on the screen the eyes look, and how surely. It learns from every look at a known place."""

import math
from collections import deque
from dataclasses import replace
from statistics import median

from gazectl.common.geometry import Pair
from gazectl.vision.gaze.calibration import GazeCalibration
from gazectl.vision.gaze.evidence import COMPARED, RECENT, WITNESSES, RecentLesson, lessons_mislead, witnesses_of_shift
from gazectl.vision.gaze.features import GazeFeatures
from gazectl.vision.gaze.looks import MOST_LESSONS, GazeMiss, KnownLook, Lessons, crowded_out
from gazectl.vision.gaze.regression import Estimate, merged
from gazectl.vision.gaze.sittings import ChangeWatch, are_alike, own_looks
from gazectl.vision.gaze.spread import ErrorScale

SAME_PLACE = 0.02
"""In screen fractions. Another lesson there is learned, but is no fresh evidence of how the gaze is doing."""
UNCHECKED, UNCHECKED_ELSEWHERE, UNCHECKED_LEFT = 0.01, 0.04, 0.4
"""The spread that a new sitting adds, where all is as known and where it is not, and what each lesson leaves of it."""
AWAY_S = 2.0
"""After this long without a gaze somebody else may have sat down, so for as long again the face is checked."""


class GazeModel:
    def __init__(self, calibration: GazeCalibration, lessons: Lessons, same_sitting: bool = False) -> None:
        """With `same_sitting`, it goes on from the last lesson as if nothing had happened since."""
        self._calibration, self._regressions = calibration, calibration.regressions(MOST_LESSONS)
        self._scale = ErrorScale(list(calibration.misses.values()), lessons.misses)
        self._looks: list[KnownLook] = []
        for look in lessons.looks:
            self._keep(look)
        self._watch = ChangeWatch()
        self._recent: deque[RecentLesson] = deque(maxlen=RECENT)
        self._contests: deque[tuple[float, float]] = deque(maxlen=COMPARED)
        self._sitting = self._shift = 0
        self._unchecked = self._alarm = 0.0
        self._seen_t = self._back_t = -math.inf
        if same_sitting:
            last = (lessons.looks or calibration.looks)[-1]
            self._sitting, self._shift = max(last.sitting, 1), last.shift
            self._watch.confirm(last.features)

    @property
    def lessons(self) -> Lessons:
        return Lessons(tuple(self._looks), tuple(self._scale.misses))

    def gaze(self, features: GazeFeatures, t: float) -> tuple[Pair, Pair, float] | None:
        """The gaze, its spread, and its doubt against a lesson's; None if no eye that it knows is open."""
        if not self._sees(features):
            return None
        if not 0 < t - self._seen_t < AWAY_S:
            self._back_t = t
        self._seen_t = t
        if self._watch.has_changed(features, t) or (t - self._back_t < AWAY_S and self._is_another(features)):
            self._begin_sitting(features)
        estimate = self._estimate(features)[0]
        doubt, place = math.sqrt(estimate.variance), self._calibration.posture.to_screen(estimate[:2], features)
        (across, down), more = self._scale.spread(doubt), max(self._unchecked, self._alarm)
        return place, (math.hypot(across, more), math.hypot(down, more)), doubt / self._scale.usual_doubt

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
        # A dot may come again in the next touch-up, so only its own frames are repeats.
        earlier = list(self._recent)[-1:] if sure else self._recent
        if any(math.dist(each.look.target, target) < SAME_PLACE and each.is_sure == sure for each in earlier):
            if self._is_believed(miss, sure):
                self._keep(look)
            return
        self._recent.append(RecentLesson(look, miss, sure))
        if is_believed := self._is_believed(miss, sure):
            self._keep(look)
        self._contests.append((miss.size, self._calibration.miss(look, Estimate(*plain, 1)).size))
        together = self._held_out([each.look for each in self._recent if each.look in self._looks])
        for each in self._recent:
            each.miss = together.get(each.look, each.miss)
        if lessons_mislead(self._contests):
            self._fall_back(features)
        elif witnesses := witnesses_of_shift(self._recent, self._scale):
            self._begin_shift(witnesses)
        elif is_believed:
            self._scale.note(miss)
            self._watch.confirm(features)
            self._unchecked *= UNCHECKED_LEFT
        self._judge_again()

    def _is_believed(self, miss: GazeMiss, sure: bool) -> bool:
        """While most choices are far off, the rest are near by chance: somebody else is clicking."""
        return not self._scale.is_wrong(miss) and (sure or len(self._unexplained()) < WITNESSES)

    def _unexplained(self) -> list[RecentLesson]:
        return [each for each in self._recent if each.look not in self._looks and self._scale.is_wrong(each.miss)]

    def _sees(self, features: GazeFeatures) -> bool:
        return any(regression.sees(features) for regression in self._regressions)

    def _estimate(self, features: GazeFeatures) -> tuple[Estimate, Pair]:
        """With all that was learned, and by the calibration alone."""
        by_eye = [
            each.estimate(features, self._sitting, self._shift) for each in self._regressions if each.sees(features)
        ]
        plain = merged([Estimate(*plain, learned.variance) for learned, plain in by_eye])
        return merged([learned for learned, _ in by_eye]), plain[:2]

    def _keep(self, look: KnownLook) -> None:
        if old := crowded_out(self._looks, look):
            self._drop(old)
        self._looks.append(look)
        for regression in self._regressions:
            regression.add(look)

    def _drop(self, look: KnownLook) -> None:
        self._looks.remove(look)
        for regression in self._regressions:
            regression.remove(look)

    def _begin_sitting(self, features: GazeFeatures) -> None:
        self._sitting = 1 + max([self._sitting, *(look.sitting for look in self._looks)])
        served = self._last_served(features)
        is_checked = are_alike(served.features, features) and not served.shift
        self._shift, self._unchecked = served.shift, UNCHECKED if is_checked else UNCHECKED_ELSEWHERE
        self._alarm = 0.0
        self._recent.clear()

    def _own_looks(self, features: GazeFeatures) -> list[KnownLook]:
        return own_looks([*self._calibration.looks, *self._looks], features)

    def _is_another(self, features: GazeFeatures) -> bool:
        """Than the face whose sitting and shift these are."""
        is_absent = all(look.sitting != self._sitting for look in self._own_looks(features))
        return is_absent and self._last_served(features).shift != self._shift

    def _last_served(self, features: GazeFeatures) -> KnownLook:
        """This face's latest look from such a place and light, or else from anywhere. Its shift is taken up."""
        own = self._own_looks(features)
        return next((look for look in reversed(own) if are_alike(look.features, features)), own[-1])

    def _begin_shift(self, witnesses: list[RecentLesson]) -> None:
        self._shift = 1 + max([self._shift, *(look.shift for look in self._looks)])
        self._unchecked = UNCHECKED_ELSEWHERE
        recent = list(self._recent)
        since = recent[recent.index(witnesses[0]) :]
        self._relearn(since)
        for before, now in zip(since, self._recent, strict=True):
            if before in witnesses:
                self._keep(now.look)

    def _fall_back(self, features: GazeFeatures) -> None:
        """To the calibration: this face's lessons from this place and light are dropped, or else all of its own."""
        own = [look for look in self._own_looks(features) if look.sitting]
        for look in [look for look in own if are_alike(look.features, features)] or own:
            self._drop(look)
        self._shift, self._unchecked = 0, UNCHECKED_ELSEWHERE
        self._contests.clear()
        self._relearn(list(self._recent))

    def _relearn(self, lessons: list[RecentLesson]) -> None:
        """They alone stay recent, and are taken out to be judged again under the present shift."""
        self._recent.clear()
        for each in lessons:
            if each.look in self._looks:
                self._drop(each.look)
            self._recent.append(replace(each, look=replace(each.look, shift=self._shift)))

    def _judge_again(self) -> None:
        """A wrong lesson may pass while little is known, and a right one fail. The next few show it."""
        left_out = [each for each in self._recent if each.look not in self._looks]
        kept = {look: self._held_out([look])[look] for each in self._recent if (look := each.look) in self._looks}
        worst = max(kept, key=lambda look: self._scale.sigmas(kept[look]), default=None)
        if worst and self._scale.is_wrong(kept[worst]):
            self._drop(worst)
        for each in left_out:
            each.miss = self._calibration.miss(each.look, self._estimate(each.look.features)[0])
        for each in left_out:
            if self._is_believed(each.miss, each.is_sure):
                self._keep(each.look)
        wrong, last = self._unexplained(), self._recent[-1]
        is_alarming = wrong and wrong[-1] is last and (last.is_sure or len(wrong) >= WITNESSES)
        self._alarm = median(each.miss.size for each in wrong) / 2 if is_alarming else 0.0

    def _held_out(self, looks: list[KnownLook]) -> dict[KnownLook, GazeMiss]:
        return self._calibration.held_out(self._regressions, looks)
