"""The interactions at the bottom of the stack."""

import math

from gazectl.actions.gestures.sample import GazeSample, Trigger
from gazectl.actions.gestures.triggers import picks
from gazectl.actions.interaction import Do, Interaction, Outcome, Push
from gazectl.actions.interactions.pointing.aimer import Aimer
from gazectl.actions.interactions.scrolling.following import LineFollower
from gazectl.actions.interactions.scrolling.page_turn import EdgeWatch
from gazectl.actions.interactions.scrolling.steady import Scroller
from gazectl.actions.interactions.workspace import Workspace
from gazectl.actions.output import Scroll
from gazectl.actions.scene import Notice, ReadingPlace, Scene, ScrollArrow

MARKED_S = 3.0


class PointMode(Interaction):
    """Also Type mode, in which a trigger clicks at once and the edges do not scroll."""

    def __init__(self, workspace: Workspace, aimer: Aimer) -> None:
        self._workspace, self._aimer = workspace, aimer
        self._edges = EdgeWatch(workspace)
        self._mark: ReadingPlace | None = None
        self._marked_t = -math.inf

    def heeds(self, trigger: str) -> bool:
        return trigger in self._workspace.context.bindings

    def update(self, sample: GazeSample, trigger: Trigger | None) -> Outcome:
        context, typing = self._workspace.context, self._workspace.mode == "type"
        outcome, trigger = self._aimer.update(sample, trigger, typing or context.always_dwells)
        if trigger:
            return [*outcome, Do(context.bindings[trigger.name], trigger)]
        asked, turn = ([], None) if typing else self._edges.update(sample)
        return [*outcome, *asked, *([Push(turn)] if turn else [])]

    def resume(self, result: object) -> Outcome:
        self._edges.spend()
        if isinstance(result, ReadingPlace):
            self._mark, self._marked_t = result, self._workspace.t
        return []

    def cancel(self) -> None:
        self._aimer.reset()
        self._edges.spend()

    def scene(self) -> Scene:
        workspace = self._workspace
        mark = [self._mark] if self._mark and workspace.t - self._marked_t < MARKED_S else []
        return (*mark, *([Notice("Type")] if workspace.mode == "type" else []), *self._aimer.scene())


class ReadMode(Interaction):
    """The pointer rests on the page, and a dwell does nothing. Other triggers act as in Point mode."""

    def __init__(self, workspace: Workspace, aimer: Aimer) -> None:
        self._workspace, self._aimer = workspace, aimer
        self._scroller, self._follower = Scroller(), LineFollower()
        self._scrolling = False

    def heeds(self, trigger: str) -> bool:
        context = self._workspace.context
        # The edges scroll here, unless one of them is this user's only way to the palette.
        is_free = picks(trigger) or "looks" not in context.knock_by
        return is_free and trigger in context.bindings and context.settings.want == "everything"

    def update(self, sample: GazeSample, trigger: Trigger | None) -> Outcome:
        workspace, context = self._workspace, self._workspace.context
        outcome = self._aimer.watch(sample)
        if trigger:
            # A pointer that is steered must first be brought to its place.
            return [Do(context.bindings[trigger.name], trigger) if context.pointing == "gaze" else Do("point")]
        dx, dy = (notches_s * sample.dt for notches_s in self._scroller.update(sample, context.settings.scroll_speed))
        if workspace.good_gaze:
            dy += self._follower.update(sample, context.screens.at(workspace.eyes or workspace.cursor.at).rect)
        was_scrolling, self._scrolling = self._scrolling, bool(dx or dy)
        if self._scrolling:
            outcome += [*([] if was_scrolling else workspace.park_on_page()), Scroll(dx, dy)]
        return outcome

    def cancel(self) -> None:
        self._scroller, self._follower = Scroller(), LineFollower()

    def scene(self) -> Scene:
        workspace, velocity = self._workspace, self._scroller.velocity
        notice = Notice("Read", "The page follows you. Or look past an edge" if workspace.mode_is_new else "")
        if not any(velocity):
            return (notice,)
        return ScrollArrow.towards(workspace.context.screens.at(workspace.cursor.at).rect, velocity), notice


class WatchMode(Interaction):
    on_knock = "media"

    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace

    def update(self, sample: GazeSample, trigger: Trigger | None) -> Outcome:
        self._workspace.note_gaze(sample)
        return []

    def scene(self) -> Scene:
        workspace = self._workspace
        return (
            (Notice("Watch", f"For media and the palette: {workspace.context.knock_words}"),)
            if workspace.mode_is_new
            else ()
        )
