"""What a hand would do with the mouse, spread over time where programs need that."""

from gazectl.actions.config.commands import AimedCommand
from gazectl.actions.interaction import Push, Tell
from gazectl.actions.interactions.cursor import Cursor
from gazectl.actions.interactions.pointing.after_click import after_click
from gazectl.actions.interactions.pointing.aimer import Aimer
from gazectl.actions.interactions.script import Steps, ask, frame, pause, script
from gazectl.actions.messages.output import Click, Press, Release, Sound
from gazectl.actions.messages.queries import CheckControl, Control
from gazectl.actions.messages.scene import Mark, Notice
from gazectl.common.geometry import Pair, towards
from gazectl.common.i18n import _
from gazectl.common.values import Value

DRAG_S = 0.3
"""Programs tell a drag from a click by the moves in between."""
LINGER_S = 0.35
"""The pointer stays after a click, or a menu that is opening would take the move for a choice."""
PARKED_S, HOVER_S = 12.0, 30.0
"""After that the pointer stays put for this much pointing, so that what has opened under it stays open."""
TWO_ENDED = ("drag", "select")
CLICKS = {
    "left_click": Click(),
    "right_click": Click("right"),
    "middle_click": Click("middle"),
    "double_click": Click(count=2),
    "ctrl_click": Click(ctrl=True),
    "shift_click": Click(shift=True),
}


class Placed(Value):
    at: Pair
    control: Control | None = None


@script(takes="bound")
def click(aimer: Aimer, command: AimedCommand, end: Placed, start: Pair | None = None) -> Steps[None]:
    situation, context, cursor = aimer.situation, aimer.situation.context, aimer.cursor
    mark = [Mark(end.at)] * context.settings.gaze_mark
    if end.control and context.answers_queries and not aimer.nearby.has_just_seen(end.control):
        checked = yield from ask(CheckControl(end.control), *mark)
        if not (checked and checked.is_there):
            yield from (Tell(Notice(_("That has moved or gone, so it was not clicked"))), Sound("cancel"))
            return
    if end.control and end.control.grip and command == "left_click":
        command, start = "drag", end.control.grip  # A click on its track may move a slider only a step.
    if context.pointing in ("gaze", "hybrid") and situation.mode != "type":
        cursor.parked_s = HOVER_S if command == "hover" else PARKED_S
    if start or context.has_gaze or context.confirms or end.at != cursor.at:  # Or else it stays where it was put.
        yield cursor.put(start or end.at)
    yield Sound("click")
    if start and command == "drag":
        yield from _drag(cursor, start, end.at)
    elif start:
        yield Click()
        yield from pause(DRAG_S / 3, *mark)
        yield from (cursor.put(end.at), Click(shift=True))
    elif command in CLICKS:
        yield CLICKS[command]
        if context.answers_queries and situation.mode != "type":
            yield Push(after_click(situation, CLICKS[command], end.control, aimer.nearby.controls))
    yield from pause(LINGER_S, *mark)


def _drag(cursor: Cursor, start: Pair, end: Pair) -> Steps[None]:
    held, share = Notice(_("Button held"), tone="warning"), 0.0
    yield from frame()
    yield Press()
    while share < 1:
        sample, _trigger = yield from frame(held, Mark(cursor.at, tone="held"))
        share = min(1.0, share + sample.dt / DRAG_S)
        yield cursor.put(towards(start, end, share))
    yield from pause(DRAG_S / 3, held, Mark(end, tone="held"))
    yield Release()
