"""A jumping dot. Following it shows that the user is awake and means it, and tells how the gaze has drifted."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from statistics import median

from gazectl.actions.gestures.sample import GazeSample, Trigger
from gazectl.actions.interaction import Cancel, Cause, Do, Interaction, Outcome, Push, Tell, UserActed
from gazectl.actions.interactions.scanning.cues import TimedProof
from gazectl.actions.interactions.situation import Situation
from gazectl.actions.interactions.touch_up import FINE_ERROR, TouchUpAdviser
from gazectl.actions.messages.output import Sound
from gazectl.actions.messages.scene import Dot, Notice, Scene
from gazectl.common.geometry import Pair, median_of
from gazectl.common.i18n import _
from gazectl.common.screens import Screen

RESUME = ((0.5, 0.85), (0.15, 0.15), (0.85, 0.7), (0.4, 0.25))
LOOK_S = 0.55
PATIENCE_S = 4.0
"""How long one dot waits for open eyes."""
LEAST_SHARE = 0.3
"""Of each jump that the eyes must be seen to make: the calibration may be far out."""
RESUME_ALONG = (0.9, 0.1, 0.9, 0.5, 0.1)
"""For eyes with one axis."""
MISSES_BEFORE_ASKING = 2
"""Someone who knocks and then cannot follow, this often in a row, may have lost the movement of their eyes."""


@dataclass(slots=True)
class DotsMemory:
    adviser: TouchUpAdviser = field(default_factory=TouchUpAdviser)
    next_screen: Screen | None = None
    """Where the next dots come, after some that were not followed."""
    missed_proofs: int = 0
    """How often in a row the dots for resuming were not followed."""


def proof_of_waking(situation: Situation, memory: DotsMemory) -> Interaction:
    """Whichever this person can give."""
    abilities = situation.context.abilities
    if abilities.eye_movement == "none":
        return TimedProof(situation, _("Resume"), Do("proved_awake"))
    if abilities.only_axis is None:
        return Dots(situation, memory, RESUME, is_proof=True)
    places = [(0.5, at) if abilities.only_axis else (at, 0.5) for at in RESUME_ALONG]
    return Dots(situation, memory, places, is_proof=True)


class Dots(Interaction):
    covers = while_drowsy = while_stopped = True
    endures = frozenset[Cause]({"unseen", "closure", "drowsy"})

    def __init__(
        self, situation: Situation, memory: DotsMemory, places: Sequence[Pair], is_proof: bool = False
    ) -> None:
        self._situation, self._memory, self._is_proof = situation, memory, is_proof
        screen = memory.next_screen
        self._screen = screen if screen and screen in situation.context.screens.all else situation.faced_screen
        self._places = [self._screen.rect.at(place) for place in places]
        self._seen: list[list[GazeSample]] = [[]]
        self._shown_t = situation.t + 0.3  # The first dot is not expected, and takes longer to find.

    def start(self) -> Outcome:
        return [Sound("open")]

    def update(self, sample: GazeSample, trigger: Trigger | None) -> Outcome:
        shown_s = sample.t - self._shown_t - self._situation.context.settle_s
        if shown_s >= 0 and (sample.look or sample.raw_gaze):
            self._seen[-1].append(sample)
        if sum(seen.dt for seen in self._seen[-1]) < LOOK_S:
            return self._end() if shown_s > PATIENCE_S else []
        if len(self._seen) == len(self._places):
            return self._end()
        self._seen.append([])
        self._shown_t = sample.t
        return [Sound("step")]

    def scene(self) -> Scene:
        number, of = len(self._seen), len(self._places)
        return Notice(_("Follow the dot"), progress=number / of), Dot(self._places[number - 1], number, of)

    def _end(self) -> Outcome:
        situation, memory = self._situation, self._memory
        # The camera may not see eyes that are on that monitor, so each failure moves the dots to the next.
        memory.next_screen = None if self._followed else situation.context.screens.after(self._screen)
        memory.missed_proofs = memory.missed_proofs + self._is_proof if memory.next_screen else 0
        if memory.missed_proofs >= MISSES_BEFORE_ASKING and "held_blink" in situation.context.bindings:
            memory.missed_proofs = 0
            return [Cancel(), Push(TimedProof(situation, _("Calibrate again"), Do("calibrate")))]
        if memory.next_screen:
            return [Tell(Notice(_("The dots were not followed, so nothing has changed"))), Cancel(), Sound("cancel")]
        gazes = self._medians([[seen.raw_gaze for seen in dot] for dot in self._seen])
        if len(gazes) < len(self._places):
            return [UserActed(), Do("proved_awake")]
        memory.adviser.touched_up(situation.t)
        looks = ((dot[len(dot) // 2].face, place) for dot, place in zip(self._seen, self._places, strict=True))
        return [
            *(each for look in looks for each in situation.lesson(*look, sure=True)),
            Tell(self._verdict(gazes)),
            UserActed(),
            Do("proved_awake"),
        ]

    def _verdict(self, gazes: list[Pair]) -> Notice:
        bounds = self._situation.context.screens.bounds
        miss_px = median(math.dist(bounds.at(gaze), place) for gaze, place in zip(gazes, self._places, strict=True))
        found = _("It was about {miss} pixels off", miss=round(miss_px / self._screen.scale))
        return Notice(
            _("The gaze was right already") if miss_px < FINE_ERROR * bounds.diagonal else _("The gaze is touched up"),
            found,
        )

    @property
    def _followed(self) -> bool:
        """By the gaze or by the bare pupils, so that a useless calibration cannot lock anyone out."""
        gazes = self._medians([[seen.raw_gaze for seen in dot] for dot in self._seen])
        looks = self._medians([[seen.look for seen in dot] for dot in self._seen])
        return self._follows(gazes) or any(self._follows([(x * k, y / 2) for x, y in looks]) for k in (0.5, -0.5))

    def _fractions(self) -> list[Pair]:
        return [self._situation.context.screens.bounds.fractions(place) for place in self._places]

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
            if len({place[axis] for place in self._places}) > 1
        )
