"""The interactions at the bottom of the stack."""

import math
from dataclasses import replace

from gazectl.actions.config.commands import is_aimed
from gazectl.actions.config.context import Context
from gazectl.actions.config.triggers import picks
from gazectl.actions.gestures.sample import GazeSample, Trigger
from gazectl.actions.interaction import Do, Interaction, Outcome, ParkOnPage
from gazectl.actions.interactions.pointing.aimer import Aimer
from gazectl.actions.interactions.pointing.wish import Wish
from gazectl.actions.interactions.scrolling.edge_tabs import EdgeTabs
from gazectl.actions.interactions.scrolling.following import LineFollower
from gazectl.actions.interactions.scrolling.page_turn import EdgeWatch
from gazectl.actions.interactions.scrolling.steady import Scroller
from gazectl.actions.interactions.situation import Situation
from gazectl.actions.messages.output import Scroll
from gazectl.actions.messages.scene import Notice, ReadingPlace, Scene, ScrollArrow
from gazectl.common.i18n import _

MARKED_S = 3.0


class PointMode(Interaction):
    """Also Type mode, in which a trigger clicks at once and the edges do not scroll."""

    takes = "bound"
    takes_repeats = True
    """Someone whose offer came to nothing tries again at once."""

    def __init__(self, situation: Situation, aimer: Aimer) -> None:
        self._situation, self._aimer = situation, aimer
        self._edges, self._tabs = EdgeWatch(situation), EdgeTabs(situation, turns_pages=True)
        self._mark: ReadingPlace | None = None
        self._marked_t = -math.inf
        self._is_edge_spent = False
        """A look past an edge that began during something else was meant for that, such as for a marker there."""

    def update(self, sample: GazeSample, trigger: Trigger | None) -> Outcome:
        context, typing = self._situation.context, self._situation.mode == "type"
        self._is_edge_spent |= bool(self._tabs.open)
        command, dwells = self._tabs.update(sample), typing or context.always_dwells
        waits = dwells and self._tabs.open  # A dwell beside a tab goes on once its markers have gone.
        outcome, trigger = self._aimer.update(GazeSample(sample.t, sample.dt) if waits else sample, trigger, dwells)
        if command:
            return [*outcome, Do(command)]
        self._is_edge_spent &= not sample.face or sample.edge is not None
        if trigger and (picks(trigger.name) or not self._is_edge_spent):
            bound = context.bindings[trigger.name]
            return [*outcome, *([Do(bound, trigger)] if is_aimed(bound) or not trigger.repeats else [])]
        if typing:
            return outcome
        return outcome + self._edges.update(replace(sample, edge=None) if self._is_edge_spent else sample)

    def resume(self, result: object) -> Outcome:
        self._is_edge_spent = not (isinstance(result, Wish) and result.gives_way)
        if isinstance(result, ReadingPlace):
            self._mark, self._marked_t = result, self._situation.t
        return []

    def cancel(self) -> None:
        self._aimer.reset()
        self._tabs.close()
        self._is_edge_spent = True

    def scene(self) -> Scene:
        situation = self._situation
        mark = [self._mark] if self._mark and situation.t - self._marked_t < MARKED_S else []
        notice = [Notice(_("Type"))] if situation.mode == "type" else []
        return (*self._tabs.scene(), *mark, *notice, *self._aimer.scene())


class ReadMode(Interaction):
    """The pointer rests on the page, and a dwell does nothing. Other triggers act as in Point mode."""

    def __init__(self, situation: Situation, aimer: Aimer) -> None:
        self._situation, self._aimer = situation, aimer
        self._scroller, self._follower = Scroller(), LineFollower()
        self._scrolling, self._tabs = False, EdgeTabs(situation, turns_pages=True)

    def heeds(self, trigger: str, context: Context) -> bool:
        # The edges scroll here, unless one of them is this user's only way to the palette.
        is_free = picks(trigger) or "looks" not in context.knock_by
        return is_free and trigger in context.bindings and context.settings.want == "everything"

    def update(self, sample: GazeSample, trigger: Trigger | None) -> Outcome:
        situation, context = self._situation, self._situation.context
        outcome = self._aimer.watch(sample)
        if command := self._tabs.update(sample):
            return [Do(command)]
        if trigger:
            # A pointer that is steered must first be brought to its place.
            return [Do(context.bindings[trigger.name], trigger) if context.pointing == "gaze" else Do("point")]
        dx, dy = (notches_s * sample.dt for notches_s in self._scroller.update(sample, context.settings.scroll_speed))
        if situation.good_gaze:
            dy += self._follower.update(sample, context.screens.at(situation.eyes or situation.pointer).rect)
        was_scrolling, self._scrolling = self._scrolling, bool(dx or dy)
        if self._scrolling:
            outcome += [*([] if was_scrolling else [ParkOnPage()]), Scroll(dx, dy)]
        return outcome

    def cancel(self) -> None:
        self._scroller, self._follower = Scroller(), LineFollower()
        self._tabs.close()

    def scene(self) -> Scene:
        situation, velocity = self._situation, self._scroller.velocity
        notice = Notice(_("Read"), _("The page follows you. Or look past an edge") if situation.mode_is_new else "")
        if not any(velocity):
            return *self._tabs.scene(), notice
        return ScrollArrow.towards(situation.context.screens.at(situation.pointer).rect, velocity), notice


class WatchMode(Interaction):
    on_knock = "media"

    def __init__(self, situation: Situation) -> None:
        self._situation, self._tabs = situation, EdgeTabs(situation, turns_pages=False)

    def update(self, sample: GazeSample, trigger: Trigger | None) -> Outcome:
        return [Do(self.on_knock)] if self._needs_tab and self._tabs.update(sample) else []

    def cancel(self) -> None:
        self._tabs.close()

    def scene(self) -> Scene:
        situation = self._situation
        words = _("For media and the palette: {knock}", knock=situation.context.knock_words)
        return *(self._tabs.scene() if self._needs_tab else ()), *([Notice(_("Watch"), words)] * situation.mode_is_new)

    @property
    def _needs_tab(self) -> bool:
        """Nothing stands over a film, unless no knock can be relied on."""
        context = self._situation.context
        return "blinks" not in context.knock_by and "knock" in context.abilities.unsure_looks
