"""The moving line, which reaches any pixel."""

import math

from gazectl.actions.gestures.sample import GazeSample, Trigger
from gazectl.actions.interaction import Done, Interaction, Outcome, UserActed
from gazectl.actions.interactions.pointing.refiner import Placed
from gazectl.actions.interactions.scanning.clock import ScanClock
from gazectl.actions.interactions.scanning.scan import ROUNDS
from gazectl.actions.interactions.situation import Situation
from gazectl.actions.messages.output import Sound
from gazectl.actions.messages.scene import Notice, Scene, ShownScan
from gazectl.common.geometry import Rect
from gazectl.common.i18n import _

QUICK_PX, SLOW_PX = 340.0, 42.0
"""How far it travels in one step of the scan."""
SLOW_STEPS = (0.45, 0.2)
"""The slow sweep covers what the quick one did in this many steps before it was stopped, and after."""
THICKNESS_PX = 1.0


class MovingLine(Interaction):
    """It sweeps across, quickly and then slowly, and then down in the same way. Its result is a `Placed`, or None."""

    def __init__(self, situation: Situation) -> None:
        self._situation, self._bounds = situation, situation.context.screens.bounds
        self._scale = situation.context.screens.primary.scale
        self._found: list[float] = []
        self._sweep_all()

    @property
    def is_timed(self) -> bool:
        return True

    def heeds(self, trigger: str) -> bool:
        return self._situation.context.can_pick_with(trigger)

    def update(self, sample: GazeSample, trigger: Trigger | None) -> Outcome:
        steps = self._clock.update(sample, trigger)
        if steps is None:
            if self._clock.steps * self._step_px < ROUNDS * (self._end - self._start):
                return []
            if not self._is_slow:
                return [Done()]
            self._sweep_all()  # It was stopped too far from the place.
            return [Sound("cancel")]
        at = self._at(steps)
        if not self._is_slow:
            before, after = (share * self._step_px for share in SLOW_STEPS)
            self._sweep(max(self._start, at - before), min(self._end, at + after), is_slow=True)
        elif self._found:
            return [UserActed(), Done(Placed(self._situation.context.screens.nearest((self._found[0], at))))]
        else:
            self._found.append(at)
            self._sweep_all()
        return [UserActed(), Sound("step")]

    def scene(self) -> Scene:
        bounds, now = self._bounds, self._at(max(0.0, self._clock.steps))
        lines = [Rect(x, bounds.y, THICKNESS_PX, bounds.height) for x in self._found or [now]]
        if self._found:
            lines.append(Rect(bounds.x, now, bounds.width, THICKNESS_PX))
        title = _("Stop the line on the place") if self._is_slow else _("Stop the line near the place")
        return ShownScan(lines=tuple(lines)), Notice(
            title, _("{pick} to stop it", pick=self._situation.context.pick_words)
        )

    def _at(self, steps: float) -> float:
        return self._start + steps * self._step_px % (self._end - self._start)

    def _sweep_all(self) -> None:
        axis = len(self._found)
        self._sweep(self._bounds.at((0, 0))[axis], self._bounds.at((1, 1))[axis], is_slow=False)

    def _sweep(self, start: float, end: float, is_slow: bool) -> None:
        self._start, self._end, self._is_slow = start, end, is_slow
        self._step_px = (SLOW_PX if is_slow else QUICK_PX) * self._scale
        self._clock = ScanClock(self._situation, 0.0 if is_slow and self._found else math.inf)
