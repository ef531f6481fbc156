"""What every interaction offers, and what it may answer with. The gate and the interactions share only this."""

import math
from typing import Any, Literal

from gazectl.actions.config.commands import Command
from gazectl.actions.config.context import Context
from gazectl.actions.gestures.sample import GazeSample, Trigger
from gazectl.actions.messages.action import Action, Choose
from gazectl.actions.messages.events import Event
from gazectl.actions.messages.output import StartProgram, SwitchWindow
from gazectl.actions.messages.queries import Control, Query
from gazectl.actions.messages.scene import Notice, Scene
from gazectl.common.geometry import Pair
from gazectl.common.values import Value

Cause = Literal["unseen", "closure", "drowsy", "rest", "pause", "mouse", "knock", "change", "command"]
"""Why something is cancelled. `closure` is the long one that cancels, `change` one of mode or profile,
and `command` an order from anyone, which nothing endures.
"""


class Push(Value):
    interaction: "Interaction"


class Done(Value):
    """An interaction leaves the stack, and the one beneath is given its result."""

    result: object = None
    who: "Interaction | None" = None
    """If it may no longer be the top one."""


class Do(Value):
    """The dispatcher and the gate also know a few commands that cannot be bound, such as `end_call`."""

    command: Command | SwitchWindow | StartProgram | Choose | Control
    """A control is clicked."""
    trigger: Trigger | None = None
    """With one, a command that needs a place takes it from there, instead of waiting for the next."""


class Cancel(Value):
    """Everything leaves the stack, down to the first interaction that endures this cause."""

    cause: Cause = "command"


class UserActed(Value):
    """The user has just done something on purpose, so they are still working whatever covers the screen."""


class Tell(Value):
    """On the badge, for a few seconds."""

    notice: Notice


class ParkOnPage(Value):
    """The wheel goes to the window under the pointer, which must therefore be the one being read."""

    at: Pair | None = None
    """If not where the user has been looking."""


class Inquiry:
    """A query whose answer is kept here, so that it can be asked ahead."""

    def __init__(self, query: Query) -> None:
        self.query = query
        self.answer: Any = None
        self.is_asked, self.answered_t = False, -math.inf


Order = Action | Push | Done | Do | Cancel | UserActed | Tell | ParkOnPage | Inquiry
Outcome = list[Order]


class Interaction:
    """One thing that the user can be in the middle of. Only the top of the stack gets input, and is drawn."""

    covers = False
    """It hides the desktop, so the gate limits how long it stays without a `UserActed`."""
    longest_cover_s: float | None = None
    """How long it may cover the desktop, in place of the gate's own limit."""
    confidential = False
    """Its keys, and where the eyes go meanwhile, spell the user's words. Neither is reported or recorded."""
    endures: frozenset[Cause] = frozenset()
    while_drowsy = False
    """It still gets triggers when the user seems sleepy. Its clicks and keys are dropped then."""
    while_stopped = False
    """It gets samples even when the user is not in control. Its input is dropped then."""
    guides = False
    """It leads the user by its own sounds, which are never silenced. The gate keeps quiet and ignores single knocks."""
    waits = False
    """The user's attention is elsewhere, so a lost face is worth no sound, and half of the frames are enough."""
    takes: Literal["nothing", "picks", "bound"] = "nothing"
    """Which triggers it gets: those that pick a tile, or all that are bound to a command."""
    takes_repeats = False
    """It gets the triggers that repeat too, and lets none of them do more than lead to a further choice."""
    is_timed = False
    """Triggers pick by their moment, as in a scan. It takes repeats."""
    is_aside = False
    """It runs beside the mode, so that ignoring it costs nothing, and ends as anything else begins."""
    has_the_eyes = False
    """They are on something of its own. So the mode waits for an aside, and a first knock may be chance."""
    on_knock: Command = "palette"

    @property
    def is_secret(self) -> bool:
        """It spells a password, so not even its keys' names may be spoken."""
        return False

    def start(self) -> Outcome:
        """It has been put on the stack."""
        return []

    def heeds(self, trigger: str, context: Context) -> bool:
        """Whether this trigger would do anything now. `update` gets no others."""
        if self.takes == "picks":
            return context.can_pick_with(trigger)
        return self.takes == "bound" and trigger in context.bindings

    def update(self, sample: GazeSample, trigger: Trigger | None) -> Outcome:
        return []

    def handle(self, event: Event) -> Outcome:
        return []

    def resume(self, result: object) -> Outcome:
        """The interaction above it is done."""
        return []

    def cancel(self) -> None:
        """Drop whatever is half done. This comes whether or not it stays on the stack."""

    def scene(self) -> Scene:
        return ()
