"""What a click on each kind of control does, and the markers that lead to the other clicks for the same place."""

from gazectl.actions.config.commands import COMMANDS, AimedCommand, is_aimed
from gazectl.actions.interactions.pointing.offer.markers import Way
from gazectl.actions.messages.queries import Control
from gazectl.common.i18n import N_
from gazectl.common.values import Value

USUAL_LABELS = {"file": N_("Open"), "slider": N_("Set")}
WAYS: dict[str, Way] = {
    "right_click": (1, 0),
    "double_click": (0, -1),
    "drag": (-1, 0),
    "keep": (0, 1),
    "left_click": (-1, 1),
    "ctrl_click": (-1, -1),
    "shift_click": (1, -1),
}
"""Where each stands whenever that is free, so that the eyes learn it. The most needed first."""


class OtherClick(Value):
    """A marker that stands for no place. Its name is a command's, or else one of those below."""

    name: str
    label: str


ZOOM = OtherClick("", N_("Zoom"))
KINDS, NEXT = OtherClick("kinds", N_("More")), OtherClick("next", N_("More"))
KEEP, STOP = OtherClick("keep", N_("Keep on…")), OtherClick("stop", N_("Turn off"))


def usual_click(command: AimedCommand, control: Control | None) -> AimedCommand:
    return "double_click" if command == "left_click" and control and control.kind == "file" else command


def other_clicks(free: list[Way], page: int, last: OtherClick | None, misses: int) -> dict[Way, OtherClick]:
    """`last` is KEEP or STOP, where either is to be had. After a miss they all move on, as other markers do."""
    every = [OtherClick(name, COMMANDS[name].label) if is_aimed(name) else last for name in WAYS]
    ways = [*WAYS.values()] * 2
    named = [(way, click) for way, click in zip(ways[misses % len(WAYS) :], every, strict=False) if click]
    if len(named) > len(free):
        pages = range(0, len(named), len(free) - 1)
        named = [*named[pages[page % len(pages)] :][: len(free) - 1], ((1, 1), NEXT)]
    spare = iter(way for way in free if way not in dict(named))
    return {way if way in free else next(spare): click for way, click in named}
