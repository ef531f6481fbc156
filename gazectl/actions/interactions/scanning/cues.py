"""Showing intent by timing: a tile lights up, and a trigger must come while it is lit and at no other time."""

import math
from dataclasses import replace

from gazectl.actions.interaction import Cancel, Do, UserActed
from gazectl.actions.interactions.pointing.clicking import Placed
from gazectl.actions.interactions.scanning.clock import ScanClock
from gazectl.actions.interactions.script import Steps, frame, script
from gazectl.actions.interactions.situation import Situation
from gazectl.actions.messages.output import Sound
from gazectl.actions.messages.scene import Mark, Notice, ShownScan, ShownTile
from gazectl.common.geometry import Rect
from gazectl.common.i18n import _

LIT_STEPS = 1.2
UNEVEN_WAITS = (1.2, 0.0, 2.6)
"""The steps before each of three cues. No steady rhythm of closures meets all three."""
MIDDLE = Rect(0.35, 0.38, 0.3, 0.24)
BESIDE_PX = (240, 110)


def confirm_by_cue(situation: Situation, label: str, placed: Placed) -> Steps[bool]:
    """One cue, beside the place that it would act on."""
    (x, y), screen = placed.at, situation.context.screens.at(placed.at)
    width, height = (side * screen.scale for side in BESIDE_PX)
    inwards = x, y + math.copysign(height, screen.rect.centre[1] - y)
    place = Rect.around(inwards, width, height).moved_into(screen.rect)
    scan = ShownScan(lit=(placed.control.rect,) if placed.control else ())
    marks = [] if placed.control else [Mark(placed.at, tone="armed")]
    return (yield from _cue(situation, ShownTile("cue", label, place), 0.0, 0.0, scan, *marks))


@script(while_drowsy=True, while_stopped=True, endures={"unseen", "drowsy"}, takes="picks", is_timed=True)
def prove_by_timing(situation: Situation, label: str, then: Do) -> Steps[None]:
    """Proof of waking for eyes that cannot follow a dot. A press is proof enough."""
    tile = ShownTile("cue", label, situation.faced_screen.rect.part(MIDDLE))
    for answered, wait in enumerate(UNEVEN_WAITS):
        yield Sound("step" if answered else "open")
        began_t = situation.t
        is_answered = yield from _cue(situation, tile, wait, answered / len(UNEVEN_WAITS), ShownScan())
        if situation.last_trigger.name == "press" and situation.last_trigger.aim_t >= began_t:
            break
        if not is_answered:
            yield from (Cancel(), Sound("cancel"))
            return
    yield from (UserActed(), then)


def _cue(
    situation: Situation, tile: ShownTile, wait: float, progress: float, scan: ShownScan, *marks: Mark
) -> Steps[bool]:
    """Whether it was answered. It lights after `wait` steps."""
    clock, hint = ScanClock(situation, wait), _("{pick} when the tile is lit", pick=situation.context.pick_words)
    notice = Notice(tile.label, hint, progress=progress)
    while clock.steps <= wait + LIT_STEPS:
        shown = replace(tile, lit=True) if clock.steps >= wait else replace(tile, label=_("Wait"))
        sample, trigger = yield from frame(replace(scan, tiles=(shown,)), *marks, notice)
        steps = clock.update(sample, trigger)
        if trigger:
            return steps is not None and steps >= wait
    return False
