"""A jumping dot. Following it shows that the user is awake and means it, and tells how the gaze has drifted."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from statistics import median

from gazectl.actions.gestures.sample import GazeSample
from gazectl.actions.interaction import Cancel, Do, Interaction, Push, Tell, UserActed
from gazectl.actions.interactions.scanning.cues import prove_by_timing
from gazectl.actions.interactions.script import Steps, frame, script
from gazectl.actions.interactions.situation import Situation
from gazectl.actions.interactions.touch_up import FINE_ERROR, TouchUpAdviser
from gazectl.actions.messages.output import Sound
from gazectl.actions.messages.scene import Dot, Notice
from gazectl.common.geometry import Pair, median_of
from gazectl.common.i18n import _
from gazectl.common.screens import Screen

RESUME = ((0.5, 0.85), (0.85, 0.15), (0.15, 0.7), (0.6, 0.25))
"""Right first, since left, right and left is a knock."""
DOT_S = 0.55
PATIENCE_S = 4.0
"""How long one dot waits for open eyes."""
STAYED, LATE_S = 0.05, 0.7
"""Eyes within this share of the diagonal of where they were for the last dot are waited for, this long."""
LEAST_SHARE = 0.3
"""Of each jump that the eyes must be seen to make: the calibration may be far out."""
RESUME_ALONG = (0.9, 0.1, 0.9, 0.5, 0.1)
"""For eyes with one axis."""
MISSES_BEFORE_ASKING = 2
"""Someone who knocks and then cannot follow, this often in a row, may have lost the movement of their eyes."""
AS_DOTS = {"covers": True, "while_drowsy": True, "while_stopped": True, "endures": {"unseen", "closure", "drowsy"}}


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
        return prove_by_timing(situation, _("Resume"), Do("proved_awake"))
    along = [(0.5, at) if abilities.only_axis else (at, 0.5) for at in RESUME_ALONG]
    return follow_dots(situation, memory, RESUME if abilities.only_axis is None else along, is_proof=True)


@script(**AS_DOTS)
def follow_dots(situation: Situation, memory: DotsMemory, dots: Sequence[Pair], is_proof: bool = False) -> Steps[None]:
    context, screens = situation.context, situation.context.screens
    screen = memory.next_screen if memory.next_screen and memory.next_screen in screens.all else situation.faced_monitor
    places, began_t = [screen.rect.at(dot) for dot in dots], situation.t
    seen = yield from show_dots(situation, places)
    gazes = gazes_at(seen)
    looks = [median_of(each) for dot in seen if (each := [sample.look for sample in dot if sample.look])]
    # The bare pupils serve too, so that a useless calibration cannot lock anyone out.
    paths = gazes, *([(x * side / 2, y / 2) for x, y in looks] for side in (1, -1))
    if not any(_follows(path, [*map(screens.bounds.fractions, places)]) for path in paths):
        # The camera may not see eyes that are on that monitor, so each failure moves the dots to the next.
        memory.next_screen, memory.missed_proofs = screens.after(screen), memory.missed_proofs + is_proof
        yield Cancel()
        if memory.missed_proofs >= MISSES_BEFORE_ASKING and "held_blink" in context.bindings:
            memory.missed_proofs = 0
            yield Push(prove_by_timing(situation, _("Calibrate again"), Do("calibrate")))
        else:
            yield from (Tell(Notice(_("The dots were not followed, so nothing has changed"))), Sound("cancel"))
        return
    memory.next_screen, memory.missed_proofs = None, 0
    if situation.knocked_t > began_t:  # They are calling for help, and only chanced to move as the dots did.
        yield Do("proved_awake")
        return
    if len(gazes) == len(places):
        memory.adviser.touched_up(situation.t)
        for dot, place in zip(seen, places, strict=True):
            yield from situation.lesson(dot[len(dot) // 2].face, place, sure=True)
        miss_px = median(map(math.dist, map(screens.bounds.at, gazes), places))
        was_fine = miss_px < FINE_ERROR * screens.bounds.diagonal
        verdict = _("The gaze was right already") if was_fine else _("The gaze is touched up")
        yield Tell(Notice(verdict, _("It was about {miss} pixels off", miss=round(miss_px / screen.scale))))
    yield from (UserActed(), Do("proved_awake"))


def show_dots(situation: Situation, places: list[Pair]) -> Steps[list[list[GazeSample]]]:
    """The looks at each, as far as the eyes were seen."""
    seen, screen, was = list[list[GazeSample]](), situation.faced_screen.rect, None
    late_s = situation.allow(LATE_S)
    for number, place in enumerate(places, 1):
        yield Sound("step" if seen else "open")
        settled_t = situation.t + situation.context.settle_s + 0.3 * (not seen)  # The first is not expected.
        shapes = Notice(_("Follow the dot"), progress=number / len(places)), Dot(place, number, len(places))
        seen.append([])
        while sum(sample.dt for sample in seen[-1]) < DOT_S:
            if situation.t - settled_t > PATIENCE_S:
                return seen
            sample, _trigger = yield from frame(*shapes)
            is_late = was and (eyes := sample.rough_place(screen)) and math.dist(eyes, was) < STAYED * screen.diagonal
            if sample.t >= settled_t + late_s * bool(is_late) and (sample.look or sample.raw_gaze):
                seen[-1].append(sample)
        was = seen[-1][-1].rough_place(screen)
        late_s *= not is_late  # Whoever has not moved by now is not following.
    return seen


def gazes_at(seen: list[list[GazeSample]]) -> list[Pair]:
    return [median_of(each) for dot in seen if (each := [sample.raw_gaze for sample in dot if sample.raw_gaze])]


def _follows(eyes: list[Pair], dots: list[Pair]) -> bool:
    """Along either axis: some people can move their eyes only up and down."""
    jumps = list(zip(pairwise(eyes), pairwise(dots), strict=False))

    def least_share(axis: int) -> float:
        along = ((eye[axis] - was[axis], dot[axis] - last[axis]) for (was, eye), (last, dot) in jumps)
        return min((seen / shown for seen, shown in along if shown), default=0.0)

    return len(eyes) == len(dots) and max(least_share(0), least_share(1)) >= LEAST_SHARE
