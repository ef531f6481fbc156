"""A switch's contacts as presses and holds, and when the switch stands in for the eyes."""

import math

from gazectl.actions.config.context import Context
from gazectl.actions.gestures.sample import Trigger

CHATTER_S = 0.1
"""A contact this soon after the last one closed or opened belongs to the same press. No finger is so quick."""
CALLING_HOLD_S = 4.5
TAP_S = 0.6
"""Where holding steps, a shorter press lights nothing, so that the taps of a call for help pick nothing."""
STANDS_IN_S = 120.0
EYES_BACK_S = 2.0


class Contact:
    def __init__(self) -> None:
        self.is_down = self._was_down = False
        self._changed_s = -math.inf
        self._held_s: float | None = None
        self._was_held_s = 0.0

    def closed(self, at_s: float | None, stays: bool) -> bool:
        """Whether this contact is a new press. One that `stays` is down until `opened`."""
        is_new = at_s is None or abs(at_s - self._changed_s) >= CHATTER_S
        self._changed_s, self.is_down, self._was_down = at_s or self._changed_s, stays, True
        if is_new:
            self._held_s = None
        return is_new

    def opened(self, at_s: float) -> None:
        if self.is_down:
            self._changed_s, self.is_down = at_s, False

    def was_down(self) -> bool:
        """At any time since this was last asked."""
        was_down, self._was_down = self._was_down, self.is_down
        return was_down

    def tick(self, dt: float) -> None:
        """The first frame's time may have passed before the press."""
        self._was_held_s = self._held_s or 0.0
        self._held_s = 0.0 if self._held_s is None else self._held_s + dt * self.is_down

    def has_passed(self, seconds: float, again_s: float = math.inf) -> bool:
        """Whether in this frame a hold came to so many seconds, or to so many more again."""
        was, now = ((held_s - seconds) // again_s for held_s in (self._was_held_s, self._held_s or 0.0))
        return now > was and now >= 0


class Switch:
    """The one that picks, and a second that may step a scan."""

    def __init__(self) -> None:
        self.picking, self.stepping = Contact(), Contact()
        self._stood_in_t = -math.inf
        self._trigger: Trigger | None = None
        self._steps_due, self._is_hold_stepping = 0, False
        self.was_pressed = self.has_stepped = False
        self.steps = 0
        """How far a scan is to go in this frame."""
        self.was_let_go = False
        """In this frame, after a hold that stepped."""

    def step(self) -> None:
        self._steps_due, self.has_stepped = self._steps_due + 1, True

    def update(self, dt: float, context: Context) -> bool:
        """For each frame. Whether a long hold calls for help, which it cannot where holding steps."""
        settings, picking = context.settings, self.picking
        picking.tick(dt)
        self.stepping.tick(dt)
        holds_alone = settings.one_switch_steps
        held, first_s = (picking, context.abilities.allow(TAP_S)) if holds_alone else (self.stepping, context.scan_s)
        by_holding = settings.hold_to_step and held.has_passed(first_s, context.scan_s)
        self.steps, self._steps_due = self._steps_due + by_holding, 0
        self.was_let_go = self._is_hold_stepping and not picking.is_down
        self._is_hold_stepping = holds_alone and picking.is_down and (self._is_hold_stepping or by_holding)
        return not holds_alone and picking.has_passed(CALLING_HOLD_S)

    def offer(self, t: float) -> None:
        """The next frame carries it, as it does any other trigger."""
        self._trigger = Trigger("press", t)

    def take(self) -> Trigger | None:
        trigger, self._trigger = self._trigger, None
        return trigger

    def stands_in(self, t: float) -> bool:
        """It was pressed while the eyes could not be seen, so its user is there and does without them for now."""
        return t - self._stood_in_t < STANDS_IN_S

    def note_press(self, t: float, eyes_serve: bool) -> None:
        self.was_pressed = True
        if not eyes_serve or self.stands_in(t):
            self._stood_in_t = t

    def note_eyes(self, open_s: float) -> None:
        """Call it while nothing is under way."""
        if open_s > EYES_BACK_S:
            self._stood_in_t = -math.inf
