"""Scanning the controls on the screen."""

from collections.abc import Sequence
from typing import Literal

from gazectl.actions.gestures.sample import GazeSample, Trigger
from gazectl.actions.interaction import Done, Interaction, Outcome, Push, UserActed
from gazectl.actions.interactions.pointing.refiner import Placed
from gazectl.actions.interactions.scanning.line import MovingLine
from gazectl.actions.interactions.scanning.scan import Scan
from gazectl.actions.interactions.situation import Situation
from gazectl.actions.messages.events import Event
from gazectl.actions.messages.output import Sound
from gazectl.actions.messages.queries import Control, ControlsFound, FindControls
from gazectl.actions.messages.scene import Notice, Scene, ShownScan, ShownTile
from gazectl.common.geometry import Rect
from gazectl.common.i18n import _

ANSWER_S = 2.0
"""After this long without word of the controls, the line serves."""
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


class ControlScan(Interaction):
    """Its result is a `Placed`, or None."""

    def __init__(self, situation: Situation, title: str, is_confirmed: bool) -> None:
        """`is_confirmed`: a cue follows, so picking a control does not yet click it."""
        self._situation, self._title, self._is_confirmed = situation, title, is_confirmed
        self._query = FindControls(situation.context.screens.bounds)
        self._scan: Scan[Control | Literal["elsewhere"]] | None = None
        self._waited_s = 0.0

    def start(self) -> Outcome:
        return [self._query]

    def handle(self, event: Event) -> Outcome:
        if self._scan or not (isinstance(event, ControlsFound) and event.query == self._query):
            return []
        if not event.controls:
            return [Push(MovingLine(self._situation))]
        controls = in_reading_order(event.controls, self._situation.context.screens.primary.scale)
        harmless = controls if self._is_confirmed else ()
        self._scan = Scan(self._situation, controls, apart=["elsewhere"], harmless=harmless)
        return []

    @property
    def is_timed(self) -> bool:
        return True

    def heeds(self, trigger: str) -> bool:
        return self._situation.context.can_pick_with(trigger)

    def update(self, sample: GazeSample, trigger: Trigger | None) -> Outcome:
        if not (scan := self._scan):
            self._waited_s += sample.dt
            return [Push(MovingLine(self._situation))] if self._waited_s > ANSWER_S else []
        picked = scan.update(sample, trigger)
        if isinstance(picked, Control):
            return [UserActed(), Done(Placed(picked.point, picked))]
        if picked or scan.narrowed:
            return [UserActed(), Sound("step"), *([Push(MovingLine(self._situation))] if picked else [])]
        return [Done()] if scan.is_over else []

    def resume(self, result: object) -> Outcome:
        return [Done(result)]

    def scene(self) -> Scene:
        context, scan = self._situation.context, self._scan
        if not scan:
            return (Notice(self._title, _("Finding the controls")),)
        lit, left = scan.lit, scan.left
        place = context.screens.primary.rect.part(ELSEWHERE_TILE)
        shown = ShownScan(
            lit=tuple(each.rect for each in lit if isinstance(each, Control)),
            waiting=tuple(each.rect for each in left if isinstance(each, Control)),
            tiles=(ShownTile("elsewhere", _("Somewhere else"), place, lit=True),) if "elsewhere" in lit else (),
        )
        return shown, Notice(self._title, _("{pick} when yours is lit", pick=context.pick_words))
