"""From a rough look to an exact place, by magnifying."""

import math

from gazectl.actions.events import Event, PictureShown
from gazectl.actions.gestures.sample import GazeSample, Trail, Trigger
from gazectl.actions.interaction import Done, Outcome, Push
from gazectl.actions.interactions.pointing.nudger import Nudger
from gazectl.actions.interactions.pointing.refiner import LONGEST_S, PATIENCE_S, Placed, Refiner
from gazectl.actions.interactions.workspace import Workspace
from gazectl.actions.output import Sound
from gazectl.actions.scene import Mark, Scene, Zoom
from gazectl.common.geometry import Pair, Rect, clamp, median_of
from gazectl.common.screens import Screen

SMALL_TARGET_PX = 16
"""A link, in logical pixels."""
SURE_SIGMAS = 3.0
"""Both the target in each view, and the last look in the target, may be missed by this many standard deviations."""
STEP = (1.7, 4.0)
"""The least and most that one step magnifies: less takes too long, and more loses the viewer."""
LOOK_S = 0.3
RIM = 0.08
"""A look at this outer share of the view pans it, since the target may lie beyond."""
OUTSIDE_S = 0.8


class Magnifier(Refiner):
    """Each steady look recentres the view and magnifies it, until this user's error fits a small target."""

    def __init__(self, workspace: Workspace, around: Pair, whole: Screen | None = None) -> None:
        """With `whole`, it first shows that other monitor, and waits for a trigger."""
        super().__init__(workspace)
        context, t, picture = workspace.context, workspace.t, next(workspace.picture_numbers)
        seen_on = context.screens.at(around)
        self._screen = whole or seen_on
        rect = seen_on.rect
        side = 0.88 * min(rect.width, rect.height)
        view = Rect.around(rect.centre, min(1.2 * side, 0.88 * rect.width), side)
        self._most = max(2.0, SURE_SIGMAS * self._workspace.sigma_px / (SMALL_TARGET_PX / 2 * self._screen.scale))
        steps = math.log(self._most) / math.log(clamp(side / 2 / (SURE_SIGMAS * self._workspace.sigma_px), *STEP))
        self._step = self._most ** (1 / math.ceil(steps - 0.25))
        self._start_t = self._changed_t = self._inside_t = t
        self._looks: list[GazeSample] = []
        self._aims: Trail[Pair] = Trail()
        self.surveying = whole is not None
        self.blank = context.awaits_picture
        """The user cannot see it yet."""
        self.cancelled = False
        if whole:
            fit = 0.88 * min(rect.width / whole.rect.width, rect.height / whole.rect.height)
            self.zoom = Zoom(
                whole.rect, Rect.around(rect.centre, whole.rect.width * fit, whole.rect.height * fit), picture
            )
        else:
            self.zoom = Zoom(view, view, picture)
            self._show(t, around, self._step)

    def update(self, sample: GazeSample, trigger: Trigger | None) -> Outcome:
        trigger = None if self.blank else trigger
        changed = not trigger and self._follow(sample)
        if self.cancelled:
            return [Done()]
        ready = (self.zoom.ready or self.surveying) and not self.blank
        if not (trigger := trigger or self._dwelt(sample, waits=ready and not changed)):
            return []
        if not self.surveying:
            return [Done(Placed(self._aim(trigger.aim_t), exact=ready))]
        self.surveying, self._start_t = False, sample.t
        self._show(sample.t, self._aim(trigger.aim_t), self._magnification() * self._step)
        return [Sound("step")]

    def handle(self, event: Event) -> Outcome:
        if not isinstance(event, PictureShown) or event.number != self.zoom.picture:
            return []
        workspace = self._workspace
        self.blank, self._changed_t, self._inside_t = False, workspace.t, workspace.t
        if event.captured:
            return []
        return [Done()] if self.surveying else [Push(Nudger(workspace, workspace.cursor.at))]

    def resume(self, result: object) -> Outcome:
        return [Done(result)]

    def scene(self) -> Scene:
        return self.zoom, Mark(self.zoom.shown_at(self._aim(self._workspace.t)), self._progress)

    def _aim(self, t: float) -> Pair:
        return self._screen.rect.nearest(self._aims.at(t) or self.zoom.source.centre)

    def _follow(self, sample: GazeSample) -> bool:
        """Whether the view changed."""
        t, gaze, zoom, context = sample.t, sample.gaze, self.zoom, self._workspace.context
        patience_s = LONGEST_S if self.surveying else PATIENCE_S + 4 * context.abilities.slowness_s
        if gaze is None or self.blank:
            self.cancelled = t - self._changed_t > patience_s
            return False
        if zoom.view.distance(gaze) < 2 * self._workspace.sigma_px or t - self._changed_t < context.settle_s:
            self._inside_t = t
        self.cancelled = (
            t - self._inside_t > OUTSIDE_S or t - self._changed_t > patience_s or t - self._start_t > LONGEST_S
        )
        if t - self._changed_t < context.settle_s or self._inside_t < t:
            return False
        self._aims.add(t, zoom.behind(gaze))
        self._looks = [
            seen for seen in self._looks if seen.gaze and math.dist(seen.gaze, gaze) < self._workspace.sigma_px
        ]
        self._looks.append(sample)
        if self.surveying or t - self._looks[0].t < LOOK_S:
            return False
        place = median_of(seen.gaze for seen in self._looks if seen.gaze)
        at_rim = not all(RIM < share < 1 - RIM for share in zoom.view.fractions(place))
        if zoom.ready and not at_rim:
            return False
        self._show(t, zoom.behind(place), self._magnification() * (1 if at_rim else self._step))
        return True

    def _magnification(self) -> float:
        return self.zoom.view.width / self.zoom.source.width

    def _show(self, t: float, centre: Pair, magnification: float) -> None:
        magnification, view = min(magnification, self._most), self.zoom.view
        centre = self._screen.rect.nearest(centre)
        source = Rect.around(centre, view.width / magnification, view.height / magnification)
        self.zoom = Zoom(source, view, self.zoom.picture, ready=magnification > 0.99 * self._most)
        self._changed_t, self._looks = t, []
        self._aims.add(t, centre)
