"""The moving line, which reaches any pixel."""

import math

from gazectl.actions.interaction import UserActed
from gazectl.actions.interactions.pointing.clicking import Placed
from gazectl.actions.interactions.scanning.clock import ScanClock
from gazectl.actions.interactions.scanning.scan import ROUNDS
from gazectl.actions.interactions.script import Steps, frame
from gazectl.actions.interactions.situation import Situation
from gazectl.actions.messages.output import Sound
from gazectl.actions.messages.scene import Notice, ShownScan
from gazectl.common.geometry import Rect
from gazectl.common.i18n import _

QUICK_PX, SLOW_PX = 340.0, 42.0
"""How far it travels in one step of the scan."""
SLOW_STEPS = (0.45, 0.2)
"""The slow sweep covers what the quick one did in this many steps before it was stopped, and after."""


def place_by_line(situation: Situation) -> Steps[Placed | None]:
    """It sweeps across, quickly and then slowly, and then down in the same way."""
    screens, found = situation.context.screens, list[float]()
    before, after = (share * QUICK_PX * screens.primary.scale for share in SLOW_STEPS)
    while len(found) < 2:
        start, end = (screens.bounds.at(corner)[len(found)] for corner in ((0, 0), (1, 1)))
        if (rough := (yield from _sweep(situation, found, start, end, is_slow=False))) is None:
            return None
        yield Sound("step")
        exact = yield from _sweep(situation, found, max(start, rough - before), min(end, rough + after), is_slow=True)
        found += [] if exact is None else [exact]  # Or else the quick one was stopped too far from the place.
        yield from [Sound("cancel" if exact is None else "step")] * (len(found) < 2)
    return Placed(screens.nearest((found[0], found[1])))


def _sweep(situation: Situation, found: list[float], start: float, end: float, is_slow: bool) -> Steps[float | None]:
    context, bounds = situation.context, situation.context.screens.bounds
    step_px = (SLOW_PX if is_slow else QUICK_PX) * context.screens.primary.scale
    clock = ScanClock(situation, 0.0 if is_slow and found else math.inf)
    title = _("Stop the line on the place") if is_slow else _("Stop the line near the place")
    while clock.steps * step_px < ROUNDS * (end - start):
        x, *down = *found, start + max(0.0, clock.steps) * step_px % (end - start)
        lines = Rect(x, bounds.y, 1, bounds.height), *(Rect(bounds.x, y, bounds.width, 1) for y in down)
        seen = yield from frame(ShownScan(lines=lines), Notice(title, _("{pick} to stop it", pick=context.pick_words)))
        if (steps := clock.update(*seen)) is not None:
            yield UserActed()
            return start + steps * step_px % (end - start)
    return None
