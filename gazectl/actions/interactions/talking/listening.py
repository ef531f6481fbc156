"""Talk at rest. It covers only a corner, and no look picks anything, so the user can look anywhere."""

from collections.abc import Callable

from gazectl.actions.config.context import Context
from gazectl.actions.gestures.sample import GazeSample, Trail, Trigger
from gazectl.actions.interaction import Cause, Done, Interaction, Outcome, Push
from gazectl.actions.interactions.situation import Situation
from gazectl.actions.messages.output import Sound
from gazectl.actions.messages.scene import OfferedTile, Scene, ShownListening, ShownTile
from gazectl.common.geometry import Rect
from gazectl.common.i18n import _

LONGEST_VISIT_S = 4 * 3600.0
CORNER = Rect(0.0, 0.0, 0.12, 0.14)
"""Eyes that watch a screen are seldom there, so a stray closure, as in laughing or frowning, seldom is."""


class Listening(Interaction):
    """A press wakes it, or another signal with the eyes on its tile, or three in a row with the eyes anywhere."""

    while_drowsy = waits = takes_repeats = True
    endures = frozenset[Cause]({"unseen", "closure", "drowsy", "rest", "pause", "mouse", "knock", "change"})
    on_knock = "wake_talk"

    def __init__(self, situation: Situation, woken: Callable[[], Interaction]) -> None:
        self._situation, self._woken, self._screen = situation, woken, situation.faced_screen
        self._began_t, self._in_a_row = situation.t, 0
        self._place, self._is_lit = self._screen.rect.part(CORNER), Trail[bool]()

    def heeds(self, trigger: str, context: Context) -> bool:
        """A stare or a far look is what watching is made of. Who has nothing else wakes Talk by the knock."""
        return trigger not in ("dwell", "far_look") and context.can_pick_with(trigger)

    def update(self, sample: GazeSample, trigger: Trigger | None) -> Outcome:
        situation = self._situation
        if place := situation.looked_at(sample, self._screen):
            self._is_lit.add(sample.t, self._place.distance(place) < 2 * situation.sigma_px)
        if trigger:
            self._in_a_row = 1 + self._in_a_row * trigger.repeats
            # Without a gaze to go by, one will do unless it is doubtful.
            is_meant = self._is_lit.at(trigger.aim_t) if situation.good_gaze else trigger.sureness >= 0.5
            if is_meant or trigger.name == "press" or self._in_a_row >= 2 + situation.good_gaze:
                return [Done(), Push(self._woken())]
        return [Done(), Sound("cancel")] if sample.t - self._began_t > LONGEST_VISIT_S else []

    def scene(self) -> Scene:
        situation, context = self._situation, self._situation.context
        has_signal = any(each != "press" and self.heeds(each, context) for each in context.bindings)
        how = context.pick_words if has_signal or situation.by_switch else context.knock_words
        how, near = how[:1].lower() + how[1:], self._screen.rect.centre
        if not (has_signal and situation.good_gaze) or context.has_switch:
            return (ShownListening(_("To talk: {how}", how=how), near),)
        tile = ShownTile("talk", _("Talk"), self._place, "", "message-circle", bool(self._is_lit.at(situation.t)))
        return ShownListening(_("To talk: look at the corner, and {how}", how=how), near), OfferedTile(tile)
