"""Read mode: the pupils' place between corners and lids scrolls."""

from statistics import median

from gazectl.actions.config.triggers import DIRECTIONS
from gazectl.actions.gestures.edges import ELSEWHERE
from gazectl.actions.gestures.sample import GazeSample, Trail
from gazectl.actions.gestures.timer import BLINK_S, LOOK_S
from gazectl.common.geometry import Pair, clamp, direction_of

NEUTRAL, PAST_TEXT = 0.8, (1.15, 1.3)
"""In half screens from the middle. Nothing scrolls within the first, and no text lies so far aside, or up or down."""
START_S, NEAR_START_S = 0.6, 1.0
"""Past the text; and on the first or last lines, where a look must also leap there, near the middle, and keep still."""
LEAP, STILL = 0.4, 0.1
NOTCHES_S = (0.7, 8.0)
"""The speed at the neutral zone's rim, and one half screen further out."""


class Scroller:
    """It stops when the eyes leap back, and during any closure. After a natural blink it goes on without waiting."""

    def __init__(self) -> None:
        self._heights: Trail[float] = Trail(NEAR_START_S)
        self._direction, self._stops_within, self._x = (0, 0), NEUTRAL, 0.0
        self._progress, self._has_leapt = 0.0, False
        self.velocity: Pair = (0.0, 0.0)
        """Notches a second."""

    def update(self, sample: GazeSample, haste: float) -> Pair:
        self.velocity = (0.0, 0.0)
        if not (look := sample.bearing):
            return self.velocity
        direction, out = direction_of(look), max(map(abs, look))
        is_out = direction == self._direction and self._stops_within <= out < ELSEWHERE
        if not (is_out and self._heights.between(sample.t - BLINK_S - LOOK_S)):
            self._direction, self._stops_within, self._progress, self._has_leapt = direction, NEUTRAL, 0.0, False
        if self._progress < 1 and NEUTRAL <= out < ELSEWHERE:
            self._weigh(sample, look, is_far=out > PAST_TEXT[abs(direction[1])])
        self._heights.add(sample.t, look[1])
        if self._progress >= 1:
            self._stops_within = max(self._stops_within, min(out - LEAP, *PAST_TEXT))
            speed = haste * (NOTCHES_S[0] + (NOTCHES_S[1] - NOTCHES_S[0]) * clamp(out - NEUTRAL, 0.0, 1.0) ** 2)
            self.velocity = (direction[0] * speed, direction[1] * speed)
        return self.velocity

    def _weigh(self, sample: GazeSample, look: Pair, is_far: bool) -> None:
        """However far out they seem, eyes that travel along a line are reading it."""
        (x, y), last = look, self._heights.between(sample.t - LOOK_S)
        if self._direction[1] and abs(x - self._x) > STILL * (1 + is_far):
            self._x, self._progress, self._has_leapt = x, 0.0, False
        # From the last line, a gaze that levels off shows no leap. The first line is leapt to on every new page.
        is_past_edge = DIRECTIONS.get(sample.edge or "") == self._direction
        self._has_leapt |= is_past_edge and sample.edge != "look_up"
        if self._direction[1] and abs(x) < LEAP and last:
            usual = median(self._heights.between(sample.t - NEAR_START_S))
            self._has_leapt |= min(abs(y - last[0]), abs(y - usual)) > LEAP
        gain = sample.dt / (START_S if is_far or is_past_edge else NEAR_START_S)
        self._progress = self._progress + gain if is_far or self._has_leapt else 0.0
