"""A jumping dot. Following it shows that the user is awake and means it, and tells how the gaze has drifted."""

from collections.abc import Sequence
from itertools import pairwise

from gazectl.actions.context import Context
from gazectl.actions.feedback import Dot
from gazectl.actions.gestures.sample import GazeSample
from gazectl.common.geometry import Pair, median_of
from gazectl.common.screens import Screen

RESUME = ((0.5, 0.85), (0.15, 0.15), (0.85, 0.7), (0.4, 0.25))
TOUCH_UP = ((0.5, 0.5), (0.15, 0.15), (0.85, 0.85), (0.15, 0.85), (0.85, 0.15))
LOOK_S = 0.55
PATIENCE_S = 4.0
"""How long one dot waits for open eyes."""
LEAST_SHARE = 0.3
"""Of each jump that the eyes must be seen to make: the calibration may be far out."""


class Dots:
    def __init__(self, context: Context, screen: Screen, places: Sequence[Pair], t: float) -> None:
        self._context, self.screen = context, screen
        self._places = [screen.rect.at(place) for place in places]
        self._seen: list[list[GazeSample]] = [[]]
        self._shown_t = t + 0.3  # The first dot is not expected, and takes longer to find.
        self.done = False

    @property
    def dot(self) -> Dot:
        return Dot(self._places[len(self._seen) - 1], len(self._seen), len(self._places))

    def update(self, sample: GazeSample) -> bool:
        """Whether the dot jumped."""
        shown_s = sample.t - self._shown_t - self._context.settle_s
        if shown_s >= 0 and (sample.look or sample.raw_gaze):
            self._seen[-1].append(sample)
        looked = sum(seen.dt for seen in self._seen[-1]) >= LOOK_S
        self.done = len(self._seen) == len(self._places) if looked else shown_s > PATIENCE_S
        if self.done or not looked:
            return False
        self._seen.append([])
        self._shown_t = sample.t
        return True

    @property
    def followed(self) -> bool:
        """By the gaze or by the bare pupils, so that a useless calibration cannot lock anyone out."""
        looks = self._medians([[seen.look for seen in dot] for dot in self._seen])
        return bool(self.corrections) or any(self._follows([(x * k, y / 2) for x, y in looks]) for k in (0.5, -0.5))

    @property
    def corrections(self) -> list[tuple[Pair, Pair]]:
        """(gaze, dot) in fractions; none unless the gaze went with the dot."""
        gazes = self._medians([[seen.raw_gaze for seen in dot] for dot in self._seen])
        return list(zip(gazes, self._fractions(), strict=True)) if self._follows(gazes) else []

    def _fractions(self) -> list[Pair]:
        return [self._context.screens.bounds.fractions(place) for place in self._places]

    @staticmethod
    def _medians(dots: list[list[Pair | None]]) -> list[Pair]:
        return [median_of(filter(None, dot)) for dot in dots if any(dot)]

    def _follows(self, eyes: list[Pair]) -> bool:
        """Along either axis: some people can move their eyes only up and down."""
        if len(eyes) < len(self._places):
            return False
        jumps = list(zip(pairwise(eyes), pairwise(self._fractions()), strict=True))
        return any(
            all(
                (eye[axis] - last_eye[axis]) / (dot[axis] - last_dot[axis]) >= LEAST_SHARE
                for (last_eye, eye), (last_dot, dot) in jumps
                if dot[axis] != last_dot[axis]
            )
            for axis in (0, 1)
        )
