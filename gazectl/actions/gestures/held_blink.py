"""Whether a closure has the form of a held blink, and of this user's own."""

import math
from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate
from statistics import median

from gazectl.actions.abilities import Abilities
from gazectl.common.geometry import clamp
from gazectl.common.ramp import ramp

BOTTOM_SHARE = 0.15
"""The lids are down once only this share of their fall is left."""
SETTLING_S = 0.15
"""The last frames down there may already catch the lids rising."""
LONGEST_STEP_S = 0.1
"""Of the time between two frames, no more is counted against the lids' speed."""
DEPTH_MARGINS = (0.08, 0.28)
"""Above the depth of the user's own blinks: where doubt begins, and where it is whole. The pairs below are alike."""
USUAL_DEPTHS = (0.15, 0.45)
"""The least and the most that their own depth is taken for. Lashes, glasses and glare keep a shut eye above 0."""
UNKNOWN_DEPTH = 0.35
SHALLOW = (0.3, 0.75)
"""Whatever their natural blinks are like, since those may all be partial."""
FALL = (0.5, 0.15)
"""Lids that were already low and sink a little further are squinting."""
WOBBLE = (0.12, 0.42)
"""Lids that were shut on purpose stay down. In a laugh or a look downwards they creep back, or flutter."""
GRIMACE = (0.1, 0.6)
"""Many people squeeze a little, so only a smile or a frown is enough by itself."""
LINGERING_S, LINGERING_DOUBT = (0.08, 0.3), 0.6
"""Eyes come out of a smile slowly. So do weak lids, so this is never enough by itself."""
EARLY_S, EARLY_DOUBT = (0.15, 0.0), 0.35
"""Eyes that reopen with the tone did not wait for it. Nor may a practised user's."""
REMEMBERED, ENOUGH = 12, 4
"""How many examples are kept, and how many it takes to expect more of the user than of anyone."""
SLOWER, CLOSING_SLACK_S = 1.5, 0.1
"""A blink may close this much more slowly than their slowest."""
REOPENING_SLACK_S = 0.35
"""And end this much earlier or later after the tone."""
LONGEST_STRETCH_S = 1.0
"""The most that late reopenings put off the time at which a closure cancels."""
RETRY_S = 20.0
"""Someone whose blink was refused only for being unlike their own is judged as anyone is for this long."""
TIRED_TRIES, TIRED_CLOSING_S, SLIGHT_DOUBT = 2, 0.5, 0.4
"""After so many tries that were too slow and had little else wrong, a known blinker's lids may take this long."""
WIZARD_SHARE = 0.35
"""The wizard times only about this much of the fall."""


@dataclass(frozen=True, slots=True)
class LidFrame:
    t: float
    level: float
    is_shut: bool
    grimace: float


@dataclass(frozen=True, slots=True)
class BlinkForm:
    depth: float
    """The level at which the lids stayed."""
    fall: float
    """How far they came down to it."""
    closing_s: float
    """How long a whole fall takes at the pace that was seen."""
    opening_s: float
    """For how long they have been seen on their way up."""
    wobble: float
    """How far they came up again meanwhile, as a share of the fall."""
    grimace: float
    after_tone_s: float | None = None
    """Until they reopened."""

    @classmethod
    def of(cls, frames: Sequence[LidFrame], usual: float, after_tone_s: float | None = None) -> "BlinkForm":
        """From the frames since the lids left their usual level."""
        depth = median([frame.level for frame in frames if frame.is_shut])
        fall = max(usual - depth, FALL[1])
        bottom = depth + BOTTOM_SHARE * fall
        down = [index for index, frame in enumerate(frames) if frame.level <= bottom]
        first, last = down[0], down[-1]
        held = frames[first : last + 1]
        levels = [frame.level for frame in held]
        # The highest that the lids stood between two lower moments, and how far they drifted either way.
        earlier, later = accumulate(levels, min), reversed(list(accumulate(reversed(levels), min)))
        flutter = max(level - max(a, b) for level, a, b in zip(levels, earlier, later, strict=True))
        settled = [frame.level for frame in held if frame.t <= held[-1].t - SETTLING_S] or levels
        half = len(settled) // 2
        creep = max(median(settled[: half + 1]), median(settled[half:])) - min(settled)
        # The lids were on their way for about one frame longer than they were seen to be.
        seen_s = frames[max(first - 1, 0)].t - frames[0].t
        closing_s = (seen_s + min(seen_s / max(first - 1, 1), LONGEST_STEP_S / 2)) / min(fall, 1)
        opening_s = frames[-1].t - frames[min(last + 1, len(frames) - 1)].t
        grimace = median(frame.grimace for frame in frames[first:])
        return cls(depth, fall, closing_s, opening_s, max(flutter, creep) / fall, grimace, after_tone_s)


_IDEAL = BlinkForm(depth=0.0, fall=1.0, closing_s=0.0, opening_s=0.0, wobble=0.0, grimace=0.0)


class BlinkHabit:
    """What is known of this user's blinks: from the wizard, their natural ones, and held ones that they confirmed.

    Examples widen what passes for as long as they are remembered. What they narrow is waived for a second try,
    so nobody is shut out by what was learned while they were fresh.
    """

    def __init__(self, abilities: Abilities) -> None:
        usual_s = Abilities().closing_s
        self._is_measured = abilities.closing_s != usual_s
        self._measured_s = max(usual_s, self._is_measured * abilities.closing_s / WIZARD_SHARE)
        self._natural_depths: deque[float] = deque(maxlen=REMEMBERED)
        self._meant: deque[BlinkForm] = deque(maxlen=REMEMBERED)
        self._refused_t = self._slow_t = -math.inf
        self._slow_tries = 0

    @property
    def depth(self) -> float:
        """The level that a full closure reaches. Many natural blinks stop short, so only the fuller ones tell."""
        if len(self._meant) >= ENOUGH:
            return clamp(max(form.depth for form in list(self._meant)[-ENOUGH:]), *USUAL_DEPTHS)
        return self._natural_depth

    @property
    def latest_reopening_s(self) -> float:
        """After the tone, with room to grow later still; 0 without examples."""
        return max((form.after_tone_s or 0) + REOPENING_SLACK_S for form in self._meant) if self._meant else 0.0

    def closing_s(self, t: float) -> float:
        """How long their lids may take to fall without raising any doubt."""
        is_tired = self._slow_tries >= TIRED_TRIES and t - self._slow_t <= RETRY_S
        return max(self._measured_s, TIRED_CLOSING_S * is_tired, *(form.closing_s for form in self._meant))

    def note_natural(self, depth: float) -> None:
        self._natural_depths.append(depth)

    def note_meant(self, form: BlinkForm) -> None:
        self._meant.append(form)

    def note_refused(self, form: BlinkForm, t: float) -> None:
        """Of a closure that followed a steady look, and was no held blink."""
        if self._doubt(form, self.closing_s(t)) < 1:
            self._refused_t = t
        elif (self._is_measured or self._meant) and self._doubt(form, TIRED_CLOSING_S) < SLIGHT_DOUBT:
            self._slow_tries = self._slow_tries + 1 if t - self._slow_t <= RETRY_S else 1
            self._refused_t = self._slow_t = t

    def fits(self, form: BlinkForm, t: float) -> bool:
        return self._doubt(form, self.closing_s(t)) < 1 and (t - self._refused_t <= RETRY_S or self._is_own(form))

    @property
    def _natural_depth(self) -> float:
        depths = sorted(self._natural_depths)
        return clamp(depths[len(depths) // 3], *USUAL_DEPTHS) if len(depths) >= 3 else UNKNOWN_DEPTH

    def _doubt(self, form: BlinkForm, closing_s: float) -> float:
        """1 is too much. One plain sign reaches that, and so do several slight ones."""
        meant = self._meant or [_IDEAL]
        shallower = max(median(each.depth for each in meant) - SHALLOW[0], 0)
        return (
            ramp(form.depth - max(self.depth, self._natural_depth), *DEPTH_MARGINS)
            + ramp(form.depth - shallower, *SHALLOW)
            + ramp(form.fall, *FALL)
            + ramp(form.closing_s, closing_s, SLOWER * closing_s + CLOSING_SLACK_S)
            + LINGERING_DOUBT * ramp(form.opening_s - median(each.opening_s for each in meant), *LINGERING_S)
            + ramp(form.wobble - median(each.wobble for each in meant), *WOBBLE)
            + ramp(form.grimace - median(each.grimace for each in meant), *GRIMACE)
            + (0.0 if form.after_tone_s is None else EARLY_DOUBT * ramp(form.after_tone_s, *EARLY_S))
        )

    def _is_own(self, form: BlinkForm) -> bool:
        if len(self._meant) < ENOUGH:
            return True
        delays = [each.after_tone_s or 0.0 for each in self._meant]
        in_time = form.after_tone_s is None or (
            min(delays) - REOPENING_SLACK_S <= form.after_tone_s <= max(delays) + REOPENING_SLACK_S
        )
        return (
            in_time
            and form.depth <= max(each.depth for each in self._meant) + sum(DEPTH_MARGINS) / 2
            and form.closing_s <= SLOWER * max(each.closing_s for each in self._meant) + CLOSING_SLACK_S
        )
