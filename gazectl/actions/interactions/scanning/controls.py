"""Scanning the controls on the screen."""

from collections.abc import Sequence

from gazectl.actions.interaction import UserActed
from gazectl.actions.interactions.pointing.aimer import Aimer
from gazectl.actions.interactions.pointing.clicking import Placed
from gazectl.actions.interactions.scanning.line import place_by_line
from gazectl.actions.interactions.scanning.scan import Scan
from gazectl.actions.interactions.script import Steps, ask, frame
from gazectl.actions.messages.output import Sound
from gazectl.actions.messages.queries import Control
from gazectl.actions.messages.scene import Notice, ShownScan, ShownTile
from gazectl.common.geometry import Rect
from gazectl.common.i18n import _

ROW_PX = 12
"""Controls whose middles lie within about this height are read as one row."""
ELSEWHERE_TILE = Rect(0.4, 0.88, 0.2, 0.12)


def in_reading_order(controls: Sequence[Control], scale: float) -> list[Control]:
    rows: list[list[Control]] = []
    for control in sorted(controls, key=lambda each: each.rect.centre[1]):
        if not rows or control.rect.centre[1] - rows[-1][0].rect.centre[1] > ROW_PX * scale:
            rows.append([])
        rows[-1].append(control)
    return [control for row in rows for control in sorted(row, key=lambda each: each.rect.x)]


def place_by_controls(aimer: Aimer, title: str, is_confirmed: bool) -> Steps[Placed | None]:
    """`is_confirmed`: a cue follows, so picking a control does not yet click it. Without any, the line serves."""
    situation, context, screen = aimer.situation, aimer.situation.context, aimer.situation.context.screens.primary
    yield from ask(aimer.nearby.search(context.screens.bounds), Notice(title, _("Finding the controls")))
    if not (controls := in_reading_order(aimer.nearby.controls, screen.scale)):
        return (yield from place_by_line(situation))
    elsewhere = ShownTile("elsewhere", _("Somewhere else"), screen.rect.part(ELSEWHERE_TILE), lit=True)
    scan = Scan[Control | ShownTile](situation, controls, apart=[elsewhere], harmless=controls * is_confirmed)
    while not scan.is_over:
        lit, left = (tuple(each.rect for each in some if each != elsewhere) for some in (scan.lit, scan.left))
        shown = ShownScan(lit, left, tiles=(elsewhere,) * (elsewhere in scan.lit))
        seen = yield from frame(shown, Notice(title, _("{pick} when yours is lit", pick=context.pick_words)))
        if isinstance(picked := scan.update(*seen), Control):
            yield UserActed()
            return Placed(picked.point, picked)
        if picked or scan.narrowed:
            yield from (UserActed(), Sound("step"))
        if picked:
            return (yield from place_by_line(situation))
    return None
