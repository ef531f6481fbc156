"""From a rough look to an exact place: by magnifying, or where the screen cannot be captured, by nudging."""

import math

from gazectl.actions.context import Context
from gazectl.actions.feedback import Zoom
from gazectl.actions.gestures.sample import GazeSample, Trail
from gazectl.actions.interactions.pointers import Steering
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
PATIENCE_S = 6.0
"""Waiting this long cancels."""
LONGEST_S = 30.0


class Magnifier:
    """Each steady look recentres the view and magnifies it, until this user's error fits a small target."""

    def __init__(self, context: Context, t: float, around: Pair, picture: int, whole: Screen | None = None) -> None:
        """With `whole`, it first shows that other monitor, and waits for `close_in`."""
        self._context = context
        seen_on = context.screens.at(around)
        self._screen = whole or seen_on
        rect = seen_on.rect
        side = 0.88 * min(rect.width, rect.height)
        view = Rect.around(rect.centre, min(1.2 * side, 0.88 * rect.width), side)
        self._most = max(2.0, SURE_SIGMAS * context.sigma_px / (SMALL_TARGET_PX / 2 * self._screen.scale))
        steps = math.log(self._most) / math.log(clamp(side / 2 / (SURE_SIGMAS * context.sigma_px), *STEP))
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

    @property
    def ready(self) -> bool:
        """It waits for a trigger."""
        return (self.zoom.ready or self.surveying) and not self.blank

    def aim(self, t: float) -> Pair:
        return self._screen.rect.nearest(self._aims.at(t) or self.zoom.source.centre)

    def reveal(self, t: float) -> None:
        self.blank, self._changed_t, self._inside_t = False, t, t

    def close_in(self, t: float, aim_t: float) -> None:
        self.surveying, self._start_t = False, t
        self._show(t, self.aim(aim_t), self._magnification() * self._step)

    def update(self, sample: GazeSample) -> bool:
        """Whether the view changed."""
        t, gaze, zoom, context = sample.t, sample.gaze, self.zoom, self._context
        patience_s = LONGEST_S if self.surveying else PATIENCE_S + 4 * context.abilities.slowness_s
        if gaze is None or self.blank:
            self.cancelled = t - self._changed_t > patience_s
            return False
        if zoom.view.distance(gaze) < 2 * context.sigma_px or t - self._changed_t < context.settle_s:
            self._inside_t = t
        self.cancelled = (
            t - self._inside_t > OUTSIDE_S or t - self._changed_t > patience_s or t - self._start_t > LONGEST_S
        )
        if t - self._changed_t < context.settle_s or self._inside_t < t:
            return False
        self._aims.add(t, zoom.behind(gaze))
        self._looks = [seen for seen in self._looks if seen.gaze and math.dist(seen.gaze, gaze) < context.sigma_px]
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


class Nudger:
    """The pointer freezes, and creeps towards whichever of four arrows around it the user looks at."""

    ready = True

    def __init__(self, context: Context, t: float, at: Pair, seen_at: Pair | None = None) -> None:
        """`seen_at` puts the arrows somewhere else, for a pointer on a monitor where the eyes cannot be seen."""
        self._context, self._seen_at = context, seen_at
        self._steering = Steering(context, fastest_px_s=300.0 if seen_at else 90.0)
        self._aims: Trail[Pair] = Trail()
        self._moved_t = self._start_t = t
        self.at = at
        self.arrows_px = 5 * context.sigma_px
        self.cancelled = False

    @property
    def centre(self) -> Pair:
        return self._seen_at or self.at

    def aim(self, t: float) -> Pair:
        return self._aims.at(t) or self.at

    def update(self, sample: GazeSample) -> bool:
        """Whether the pointer moved."""
        if sample.gaze is None:
            return False
        x, y = ((seen - at) / (0.55 * self.arrows_px) for seen, at in zip(sample.gaze, self.centre, strict=True))
        last, self.at = self.at, self._context.screens.nearest(self._steering.update(sample, self.at, (x, y)))
        self._aims.add(sample.t, self.at)
        if self.at != last:
            self._moved_t = sample.t
        self.cancelled = sample.t - self._moved_t > PATIENCE_S or sample.t - self._start_t > 2 * LONGEST_S
        return self.at != last
