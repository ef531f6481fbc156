"""Talk at rest. It covers nothing, and no look picks anything, so the user can look anywhere."""

import math
from collections.abc import Callable

from gazectl.actions.config.context import Context
from gazectl.actions.gestures.sample import GazeSample, Trigger
from gazectl.actions.interaction import Cause, Done, Interaction, Outcome, Push
from gazectl.actions.interactions.situation import Situation
from gazectl.actions.messages.output import Sound
from gazectl.actions.messages.scene import Scene, ShownListening
from gazectl.common.i18n import _

LONGEST_VISIT_S = 4 * 3600.0
SURE = 0.5
"""A closure that is less surely meant than this, as in laughing or frowning, must be repeated."""
AGAIN_WITHIN_S = 5.0


class Listening(Interaction):
    while_drowsy = waits = True
    endures = frozenset[Cause]({"unseen", "closure", "drowsy", "rest", "pause", "mouse", "knock", "change"})
    on_knock = "wake_talk"

    def __init__(self, situation: Situation, woken: Callable[[], Interaction]) -> None:
        self._situation, self._woken, self._screen = situation, woken, situation.faced_screen.rect
        self._began_t, self._doubted_t = situation.t, -math.inf

    def heeds(self, trigger: str, context: Context) -> bool:
        """A stare or a far look is what watching is made of. Who has nothing else wakes Talk by the knock."""
        return trigger not in ("dwell", "far_look") and context.can_pick_with(trigger)

    def update(self, sample: GazeSample, trigger: Trigger | None) -> Outcome:
        if trigger and (trigger.sureness >= SURE or sample.t - self._doubted_t < self._situation.allow(AGAIN_WITHIN_S)):
            return [Done(), Push(self._woken())]
        if trigger:
            self._doubted_t = sample.t
        return [Done(), Sound("cancel")] if sample.t - self._began_t > LONGEST_VISIT_S else []

    def scene(self) -> Scene:
        context = self._situation.context
        has_signal = self._situation.by_switch or any(
            each != "press" and self.heeds(each, context) for each in context.bindings
        )
        how = context.pick_words if has_signal else context.knock_words
        return (ShownListening(_("To talk: {how}", how=how[:1].lower() + how[1:]), self._screen.centre),)
