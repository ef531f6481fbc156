"""The simulated user's body: a script, carried out with the delays, blinks and errors of a real pair of eyes."""

import math
import random
from collections import deque
from collections.abc import Iterator
from dataclasses import astuple

from gazectl.actions.gestures.accuracy import MEDIAN_SIGMAS
from gazectl.common.geometry import Pair, towards
from gazectl.demo.portrait import draw, truth
from gazectl.demo.pose import Looks, Pose
from gazectl.simulation.habits import Habits
from gazectl.simulation.saccades import SACCADE_S
from gazectl.simulation.script import Step
from gazectl.vision.face import EXPRESSIONS, Array, Face, HeadPose

_HEAD_TURN_S = 0.4
_SHUTTING_S, _OPENING_S = 0.08, 0.12
_EXPRESSING_S = 0.2
_CALM_S = 0.7
"""People put off a natural blink this near to a deliberate one."""
_DIAGONAL = (math.hypot(16, 9) / 16, math.hypot(16, 9) / 9)
"""A 16:9 screen's diagonal, in its widths and heights."""


class _Glide:
    """Numbers on their way to new values."""

    def __init__(self, *values: float) -> None:
        self._start = self._end = values
        self._start_t, self._seconds = 0.0, 0.0

    def to(self, end: tuple[float, ...], t: float, seconds: float) -> None:
        self._start, self._end, self._start_t, self._seconds = self.at(t), end, t, seconds

    def at(self, t: float) -> tuple[float, ...]:
        done = _share(t - self._start_t, self._seconds)
        return tuple(a + (b - a) * done for a, b in zip(self._start, self._end, strict=True))


class Body:
    """Time is an argument and must not run backwards. `looks` may be changed at any moment, as when a lamp goes out."""

    def __init__(self, looks: Looks | None = None, habits: Habits | None = None, seed: int = 0) -> None:
        self.looks = looks or Looks()
        self.habits = habits or Habits()
        self._random = random.Random(seed)
        self._script: deque[Step] = deque()
        self._step = Step(0.0)
        self._t = self._step_start_t = self._step_end_t = -math.inf
        self._gaze, self._lids = _Glide(0.5, 0.5), _Glide(1.0, 1.0)
        self._head, self._shift, self._sleepiness = _Glide(0.0, 0.0, 0.0), _Glide(0.0, 0.0), _Glide(0.0)
        self._expressions = _Glide(0.0, 0.0)
        self._present = True
        self._blink_t, self._blink_s, self._lids_moved_t = -math.inf, 0.0, -math.inf
        self._next_blink_t = math.inf

    def do(self, *steps: Step) -> None:
        """After whatever is still to be done."""
        self._script.extend(steps)

    def react(self, *steps: Step) -> None:
        """Carry on for the reaction time, then do this instead of the rest of the script."""
        self._script = deque(steps)
        self._step_end_t = self._t + self.habits.reaction_s

    @property
    def busy(self) -> bool:
        return bool(self._script) or self._t < self._step_end_t

    def frame(self, t: float) -> Array:
        return draw(self.pose(t), self.looks, seed=self._random.getrandbits(32))

    def face(self, t: float) -> Face | None:
        """What a perfect tracker would report, without the cost of drawing."""
        return truth(self.pose(t), self.looks)

    def times(self, *steps: Step, fps: float = 30.0) -> Iterator[float]:
        """The times of the frames until these steps are done, going on from the last frame."""
        self.do(*steps)
        while self.busy:
            t = self._t + 1 / fps if math.isfinite(self._t) else 0.0
            self._advance(t)
            yield t

    def pose(self, t: float) -> Pose:
        self._advance(t)
        habits, step = self.habits, self._step
        (sleepiness,) = self._sleepiness.at(t)
        blink = _share(t - self._blink_t, _SHUTTING_S) - _share(t - self._blink_t - self._blink_s, _OPENING_S)
        awake = 1 - 0.35 * sleepiness if sleepiness < 1 else 0.0
        left, right = (
            habits.deepest + (usual - habits.deepest) * lid * awake * (1 - blink)
            for usual, lid in zip(habits.usual, self._lids.at(t), strict=True)
        )
        x, y = self._gaze.at(t)
        across, down = self._shift.at(t)
        visitor = None
        if step.visitor:
            visitor = towards(*step.visitor, _share(t - self._step_start_t, step.seconds))
        x = x if habits.eye_movement in ("free", "sideways") else 0.5
        y = y if habits.eye_movement in ("free", "up_and_down") else 0.5
        gaze = self._scattered((x, y), habits.jitter)
        mouth, brows = self._expressions.at(t)
        head = HeadPose(*self._head.at(t))
        return Pose(gaze, left, right, head, (across, down), self._present, step.hand, visitor, mouth, brows)

    def _advance(self, t: float) -> None:
        if not math.isfinite(self._t):
            self._t = t
            self._next_blink_t = t + self._blink_gap_s()
        while self._step_end_t <= t and (self._script or self._step.seconds):
            start_t = max(self._step_end_t, self._t)
            self._begin(self._script.popleft() if self._script else Step(0.0), start_t)
        if self._step.lids and t - self._step_start_t > self.habits.longest_hold_s:
            self._lids.to((1.0, 1.0), t, _OPENING_S)
            self._step = Step(self._step.seconds)
        if t >= self._next_blink_t and not self._lids_are_wanted(t):
            self._blink(t)
        self._t = t

    def _begin(self, step: Step, t: float) -> None:
        if step.gaze:
            self._gaze.to(self._scattered(step.gaze, self.habits.gaze_error), t, SACCADE_S)
        if step.lids:
            left, right = step.lids
            if left != right and ("left" if left < right else "right") not in self.habits.winks:
                left = right = min(left, right)
            self._lids.to((left, right), t, _SHUTTING_S)
        elif self._step.lids:
            self._lids.to((1.0, 1.0), t, _OPENING_S)
            self._lids_moved_t = t
        if step.head and self.habits.moves_head:
            self._head.to(astuple(step.head), t, min(step.seconds, _HEAD_TURN_S))
        if step.expression or self._step.expression:
            made = (float(step.expression == each and each in self.habits.expressions) for each in EXPRESSIONS)
            self._expressions.to(tuple(made), t, _EXPRESSING_S)
        if step.shift:
            self._shift.to(step.shift, t, step.seconds)
        if step.present is not None:
            self._present = step.present
        if step.sleepiness is not None:
            self._sleepiness.to((step.sleepiness,), t, step.seconds)
        self._step, self._step_start_t, self._step_end_t = step, t, t + step.seconds

    def _lids_are_wanted(self, t: float) -> bool:
        coming = bool(self._script and self._script[0].lids) and self._step_end_t - t < _CALM_S + self.habits.blink_s
        return coming or bool(self._step.lids) or t - self._lids_moved_t < _CALM_S

    def _blink(self, t: float) -> None:
        (sleepiness,) = self._sleepiness.at(t)
        self._blink_t, self._blink_s = t, self.habits.blink_s * self._random.uniform(0.8, 1.2) + 0.4 * sleepiness
        if self._random.random() < sleepiness - 0.2:
            self._blink_s += self._random.uniform(0.3, 3.0) * sleepiness  # a microsleep
        self._next_blink_t = t + self._blink_s + _OPENING_S + self._blink_gap_s() * (1 - 0.5 * sleepiness)

    def _blink_gap_s(self) -> float:
        return self.habits.blink_every_s * self._random.uniform(0.3, 1.7)

    def _scattered(self, place: Pair, median: float) -> Pair:
        if not median:
            return place
        x, y = (
            at + self._random.gauss(0, median / MEDIAN_SIGMAS) * size for at, size in zip(place, _DIAGONAL, strict=True)
        )
        return x, y


def _share(elapsed_s: float, seconds: float) -> float:
    return 1.0 if elapsed_s >= seconds else max(0.0, elapsed_s) / (seconds or 1.0)
