"""The interactions at the bottom of the stack."""

from gazectl.actions.gestures.sample import GazeSample, Trigger
from gazectl.actions.gestures.triggers import picks
from gazectl.actions.interaction import Do, Interaction, Outcome
from gazectl.actions.interactions.pointing.aimer import Aimer
from gazectl.actions.interactions.scrolling import Scroller
from gazectl.actions.interactions.workspace import Workspace
from gazectl.actions.output import Scroll
from gazectl.actions.scene import Notice, Scene, ScrollArrow
from gazectl.common.geometry import direction_of


class PointMode(Interaction):
    """Also Type mode, in which a trigger clicks at once."""

    def __init__(self, workspace: Workspace, aimer: Aimer) -> None:
        self._workspace, self._aimer = workspace, aimer

    def heeds(self, trigger: str) -> bool:
        return trigger in self._workspace.context.bindings

    def update(self, sample: GazeSample, trigger: Trigger | None) -> Outcome:
        context = self._workspace.context
        outcome, trigger = self._aimer.update(sample, trigger, self._workspace.mode == "type" or context.always_dwells)
        return [*outcome, *([Do(context.bindings[trigger.name], trigger)] if trigger else [])]

    def cancel(self) -> None:
        self._aimer.reset()

    def scene(self) -> Scene:
        return (*([Notice("Type")] if self._workspace.mode == "type" else []), *self._aimer.scene())


class ReadMode(Interaction):
    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self._scroller = Scroller()

    def heeds(self, trigger: str) -> bool:
        context = self._workspace.context
        leaves = picks(trigger) and (trigger in context.bindings or trigger == "held_blink")
        return leaves and context.settings.want == "everything"

    def update(self, sample: GazeSample, trigger: Trigger | None) -> Outcome:
        workspace = self._workspace
        workspace.note_gaze(sample)
        if trigger:
            return [Do("point")]
        was_scrolling = any(self._scroller.velocity)
        dx, dy = self._scroller.update(sample, workspace.context.settings.scroll_speed)
        if not (dx or dy):
            return []
        moves = [] if was_scrolling else workspace.park_on_page()
        return [*moves, Scroll(dx * sample.dt, dy * sample.dt)]

    def cancel(self) -> None:
        self._scroller = Scroller()

    def scene(self) -> Scene:
        workspace, velocity = self._workspace, self._scroller.velocity
        notice = Notice("Read", "Look past an edge to scroll" if workspace.mode_is_new else "")
        if not any(velocity):
            return (notice,)
        (x, y), rect = direction_of(velocity), workspace.context.screens.at(workspace.cursor.at).rect
        return ScrollArrow(rect.at((0.5 + 0.45 * x, 0.5 + 0.42 * y)), velocity), notice


class WatchMode(Interaction):
    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace

    def update(self, sample: GazeSample, trigger: Trigger | None) -> Outcome:
        self._workspace.note_gaze(sample)
        return []

    def scene(self) -> Scene:
        workspace = self._workspace
        return (Notice("Watch", f"For the palette: {workspace.context.knock_words}"),) if workspace.mode_is_new else ()
