"""Showing intent by timing: a tile lights up, and a trigger must come while it is lit and at no other time."""

from collections.abc import Sequence

from gazectl.actions.gestures.sample import GazeSample, Trigger
from gazectl.actions.interaction import Cancel, Cause, Do, Done, Interaction, Outcome, UserActed
from gazectl.actions.interactions.scanning.clock import ScanClock
from gazectl.actions.interactions.situation import Situation
from gazectl.actions.messages.output import Sound
from gazectl.actions.messages.scene import Mark, Notice, Scene, ShownScan, ShownTile
from gazectl.common.geometry import Pair, Rect
from gazectl.common.i18n import _

LIT_STEPS = 1.2
UNEVEN_WAITS = (1.2, 0.0, 2.6)
"""The steps before each of three cues. No steady rhythm of closures meets all three."""
MIDDLE = Rect(0.35, 0.38, 0.3, 0.24)
BESIDE_PX = (240, 110)


class Cues(Interaction):
    """Its result says whether each cue was answered."""

    def __init__(self, situation: Situation, label: str, place: Rect, waits: Sequence[float]) -> None:
        self._situation, self._label, self._place, self._waits = situation, label, place, waits
        self._answered = 0
        self._clock = ScanClock(situation, waits[0])

    @property
    def is_timed(self) -> bool:
        return True

    def heeds(self, trigger: str) -> bool:
        return self._situation.context.can_pick_with(trigger)

    def update(self, sample: GazeSample, trigger: Trigger | None) -> Outcome:
        steps, wait = self._clock.update(sample, trigger), self._waits[self._answered]
        if not trigger:
            return self._end(False) if self._clock.steps > wait + LIT_STEPS else []
        if steps is None or steps < wait:
            return self._end(False)
        if self._answered + 1 == len(self._waits):
            return [UserActed(), *self._end(True)]
        self._answered += 1
        self._clock = ScanClock(self._situation, self._waits[self._answered])
        return [Sound("step")]

    def scene(self) -> Scene:
        lit = self._clock.steps >= self._waits[self._answered]
        tile = ShownTile("cue", self._label if lit else _("Wait"), self._place, lit=lit)
        hint = _("{pick} when the tile is lit", pick=self._situation.context.pick_words)
        return ShownScan(tiles=(tile,)), Notice(self._label, hint, progress=self._answered / len(self._waits))

    def _end(self, answered: bool) -> Outcome:
        return [Done(answered)]


class Confirming(Cues):
    """One cue, beside the place that it would act on."""

    def __init__(self, situation: Situation, label: str, at: Pair, outline: Rect | None) -> None:
        screen = situation.context.screens.at(at)
        width, height = (side * screen.scale for side in BESIDE_PX)
        below = height if at[1] < screen.rect.centre[1] else -height
        super().__init__(
            situation, label, Rect.around((at[0], at[1] + below), width, height).moved_into(screen.rect), (0.0,)
        )
        self._at, self._outline = at, outline

    def scene(self) -> Scene:
        shown, notice = super().scene()
        assert isinstance(shown, ShownScan)
        if self._outline:
            return ShownScan(lit=(self._outline,), tiles=shown.tiles), notice
        return shown, Mark(self._at, tone="armed"), notice


class TimedProof(Cues):
    """Proof of waking by timing, for eyes that cannot follow a dot."""

    while_drowsy = while_stopped = True
    endures = frozenset[Cause]({"unseen", "drowsy"})

    def __init__(self, situation: Situation, label: str, then: Do) -> None:
        super().__init__(situation, label, situation.faced_screen.rect.part(MIDDLE), UNEVEN_WAITS)
        self._then = then

    def start(self) -> Outcome:
        return [Sound("open")]

    def update(self, sample: GazeSample, trigger: Trigger | None) -> Outcome:
        return self._end(True) if trigger and trigger.name == "press" else super().update(sample, trigger)

    def _end(self, answered: bool) -> Outcome:
        return [Done(), self._then] if answered else [Cancel(), Sound("cancel")]
