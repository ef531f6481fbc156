"""How sure it is that a closure is a held blink, by its form and by this user's own."""

import math
from collections import deque
from collections.abc import Sequence
from itertools import pairwise
from statistics import median
from typing import NamedTuple

from gazectl.actions.config.abilities import Abilities
from gazectl.actions.gestures.lids import ARRIVED
from gazectl.actions.gestures.run_up import SeenLids
from gazectl.actions.gestures.usual import EVERY_S
from gazectl.common.geometry import clamp
from gazectl.common.ramp import ramp

USUAL_DEPTHS, UNKNOWN_DEPTH = (0.15, 0.45), 0.35
"""The limits of the user's own depth. Lashes, glasses and glare keep a shut eye above 0."""
SHALLOW = (0.08, 0.28)
"""Above that depth: where doubt begins, and where it is whole. The pairs below are alike."""
FALL = (0.65, 0.15)
"""Lids that were already low and sink a little further are squinting."""
WOBBLE = (0.12, 0.42)
"""Lids that were shut on purpose stay down. In a laugh or a look downwards they creep back, or flutter."""
GRIMACE = (0.1, 1.2)
"""A smile or a frown reaches about 0.7. So do talking and a squeeze, so it is never enough by itself."""
EARLY_S = (0.15, -0.3)
"""Eyes that reopen with the tone did not wait for it. Nor may a practised user's."""
QUICK_S, TIRED_S, RETRY_S = 0.16, 0.7, 40.0
"""Lids fall within the first. A known blinker's may take the second, after two slow tries within the third."""
WIZARD_SHARE = 0.25
"""The wizard times only about this much of the fall."""
REMEMBERED = 12


class BlinkForm(NamedTuple):
    depth: float = 0.0
    """The level at which the lids stayed."""
    fall: float = 1.0
    closing_s: float = 0.0
    """How long a whole fall would take at this pace."""
    wobble: float = 0.0
    """How far they wandered while down, as a share of the fall."""
    grimace: float = 0.0
    roamed: bool = False
    """The eyes had only just come to rest. People often blink as they look elsewhere."""
    after_tone_s: float = math.inf
    """Until they reopened."""

    def followed_by(self, frames: Sequence[SeenLids], usual: float, shut_below: float) -> "BlinkForm":
        """This is what the open eyes told. The frames go on from the last of those to one with shut lids."""
        depth = median(frame.level for frame in frames if frame.level < shut_below)
        fall = max(usual - depth, FALL[1])
        left = [clamp((frame.level - depth) / fall, 0, 1) for frame in frames]
        first, *_ = down = [index for index, share in enumerate(left) if share <= 1 - ARRIVED]
        # Each frame counts by how near to halfway it caught the lids, so that every frame rate gives the same time.
        steps = zip(pairwise(frames[: first + 1]), pairwise(left), strict=False)
        seconds = sum(3 * (a - a * a + b - b * b) * min(end.t - start.t, EVERY_S) for (start, end), (a, b) in steps)
        # A sixth is left out at each end: one flutter is no laugh.
        levels = sorted(frame.level for frame in frames[first : down[-1] + 1])
        wobble = (levels[-1 - len(levels) // 6] - levels[len(levels) // 6]) / fall
        grimace = median(frame.face.grimace or 0.0 for frame in frames[first:])
        return BlinkForm(depth, fall, self.closing_s + seconds / fall, wobble, grimace, self.roamed)


class BlinkHabit:
    """What is known of this user's blinks: from the wizard, their natural ones, and held ones that they confirmed."""

    def __init__(self, abilities: Abilities) -> None:
        self._measured_s = 0.0 if abilities.closing_s == Abilities().closing_s else abilities.closing_s / WIZARD_SHARE
        self.natural_depths: deque[float] = deque(maxlen=REMEMBERED)
        self.meant: deque[BlinkForm] = deque(maxlen=REMEMBERED)
        self._slow_times = (-math.inf, -math.inf)

    @property
    def depth(self) -> float:
        """The level that a full closure reaches. Many natural blinks stop short, so only the fuller ones tell."""
        depths = sorted(self.natural_depths)
        natural = depths[len(depths) // 3] if len(depths) >= 3 else UNKNOWN_DEPTH
        return clamp(self._own.depth if len(self.meant) >= 3 else natural, *USUAL_DEPTHS)

    def closing_s(self, t: float) -> float:
        """How long their lids may take to fall without raising any doubt."""
        is_tired = t - self._slow_times[0] <= RETRY_S
        return max(TIRED_S if is_tired else QUICK_S, self._measured_s, *(form.closing_s for form in self.meant))

    def note_refused(self, form: BlinkForm, t: float) -> None:
        """Of a closure that followed a steady look, and was no held blink."""
        if (self._measured_s or self.meant) and self.sureness(form, TIRED_S) > 1 / 2:
            self._slow_times = self._slow_times[1], t

    def sureness(self, form: BlinkForm, closing_s: float) -> float:
        """1 for a clean held blink, and 0 for what is none. One plain sign takes all, and so do several slight ones."""
        own = self._own
        doubts = (
            ramp(form.depth - self.depth, *SHALLOW),
            ramp(min(form.fall, 1 - form.depth) / own.fall, *FALL),
            ramp(form.closing_s, closing_s, 2 * closing_s),
            ramp(form.wobble - own.wobble, *WOBBLE),
            ramp(form.grimace - own.grimace, *GRIMACE),
            ramp(form.after_tone_s, *EARLY_S),
            form.roamed / 2,
        )
        return max(1 - sum(doubts), 0.0)

    @property
    def _own(self) -> BlinkForm:
        return BlinkForm._make(map(median, zip(*self.meant or [BlinkForm()], strict=True)))
