"""The zoom: each steady look recentres the view and magnifies it, until the choice is clear."""

import math

from gazectl.actions.gestures.accuracy import FURTHEST_SIGMAS
from gazectl.actions.gestures.sample import Trail, Trigger
from gazectl.actions.gestures.stare import Stare
from gazectl.actions.gestures.timer import LOOK_S, Timer
from gazectl.actions.interaction import Tell
from gazectl.actions.interactions.pointing.clicking import Placed
from gazectl.actions.interactions.pointing.nudging import PATIENCE_S, nudge
from gazectl.actions.interactions.pointing.offer.candidates import Look, likeliest
from gazectl.actions.interactions.pointing.offer.offer import Meaning, Offer
from gazectl.actions.interactions.pointing.offer.other_clicks import ZOOM
from gazectl.actions.interactions.pointing.wish import ARMED_S, Wish
from gazectl.actions.interactions.script import Steps, frame, pause, script
from gazectl.actions.messages.events import PictureShown
from gazectl.actions.messages.output import Sound
from gazectl.actions.messages.scene import Mark, Notice, Zoom
from gazectl.common.geometry import Pair, Rect, clamp, mean_of, towards
from gazectl.common.i18n import _
from gazectl.common.screens import Screen

SMALL_TARGET_PX = 16
"""A link, in logical pixels."""
HIT_SIGMAS, UNSEEN_HIT_SIGMAS = 2.3, 3.0
"""How far the last look may miss. An offer shows its place before it clicks, so it can do with less."""
STEP = (2.3, 4.0)
"""The least and most that one step magnifies: less takes too long, and more loses the viewer."""
MOST_MAGNIFICATION = 80.0
VIEW = 0.94
"""Of the monitor's height."""
FOLLOWING_S = 0.9
"""Eyes that have not moved by then are on their target already. Eyes that stay outside the view as long close it."""
UNFOLLOWED_ODDS = -3.0
RIM = 0.08
"""A look at this outer share of the view pans it, since the target may lie beyond. A second zooms out."""
MOST_LOSSES = 4
"""The zoom looks for a lost target this often, and then gives the screen back."""
CLEAR_CHANCE = 0.6
"""That the wanted control is among those that an offer can hold."""


@script(covers=True, longest_cover_s=60.0, takes="picks", takes_repeats=True)
def refine(wish: Wish, around: Pair, other: Screen | None = None) -> Steps[Meaning | None]:
    """From a rough place to an exact one, by the zoom or by nudging. It may lie on an `other` monitor."""
    context, magnifier = wish.situation.context, Magnifier(wish, around, other)
    zoom, is_captured = magnifier.zoom, context.can_capture
    wish.aimer.dwell.restart()
    if is_captured and context.awaits_picture:
        answers = PictureShown(zoom.picture, captured=True), PictureShown(zoom.picture, captured=False)
        if not (shown := (yield from pause(PATIENCE_S, zoom, until=answers.__contains__))):
            return None
        is_captured = shown.captured
    if not is_captured:
        return (yield from nudge(wish, *((other.rect.centre, around) if other else (around, None))))
    return (yield from magnifier.follow())


class Magnifier:
    def __init__(self, wish: Wish, around: Pair, other: Screen | None) -> None:
        self._wish, self._situation, sigma_px = wish, wish.situation, wish.situation.sigma_px
        seen_on = wish.situation.context.screens.at(around)
        self._screen, rect, self._surveys = other or seen_on, seen_on.rect, other is not None
        side, sigmas = VIEW * min(rect.width, rect.height), HIT_SIGMAS if wish.confirms else UNSEEN_HIT_SIGMAS
        self._enough = clamp(sigmas * sigma_px / (SMALL_TARGET_PX / 2 * self._screen.scale), 2.0, MOST_MAGNIFICATION)
        steps = math.log(self._enough) / math.log(clamp(side / (FURTHEST_SIGMAS * sigma_px), *STEP))
        self._step = max(min(STEP[0], self._enough), self._enough ** (1 / max(1, math.ceil(steps - 0.25))))
        self._looks, self._aims, self._has_panned = [Look(around, sigma_px)], Trail[Pair](), False
        whole, view = self._screen.rect, Rect.around(rect.centre, min(1.6 * side, VIEW * rect.width), side)
        if other:
            fit = VIEW * min(rect.width / whole.width, rect.height / whole.height)
            view = Rect.around(rect.centre, whole.width * fit, whole.height * fit)
        self.zoom = Zoom(whole, view, next(wish.aimer.picture_numbers))
        if not other:
            self._show(around, self._step)

    def follow(self) -> Steps[Meaning | None]:
        """It ends in an offer or, where nothing is confirmed, waits for a trigger."""
        wish, losses = self._wish, 0
        while seen := (yield from self._watch()):
            aim = self._aim(seen.aim_t if isinstance(seen, Trigger) else self._situation.t)
            eyes, places = self.zoom.shown_at(aim), [Placed(aim)]
            if self._surveys:
                self._surveys = False
                self._show(aim, self._magnification * self._step)
                yield Sound("step")
                continue
            if not isinstance(seen, Trigger):
                eyes, places = self.zoom.view.nearest(seen), (yield from self._look_closer(seen, aim))
            if places and not wish.confirms:
                return places[0]
            refused = len(wish.refused)
            if places and (meant := (yield from Offer(wish, eyes, self.zoom).of(places, may_zoom=True))) != ZOOM:
                return meant
            # Whoever refuses even the closest view has lost their target from it.
            if places and self._magnification > min(MOST_MAGNIFICATION, 2 * self._enough) - 0.01:
                if (losses := losses + 1) > MOST_LOSSES:
                    yield Tell(Notice(_("The gaze seems to be off here"), _("Touch up the gaze, and try again")))
                    break
                self._back_out(aim)
            elif places:
                self._show(aim, self._magnification * (self._step if len(wish.refused) == refused else 1.0))
        return None

    def _back_out(self, aim: Pair) -> None:
        """Towards the side where the eyes have been, since a gaze that falls short never reaches the rim."""
        magnification = max(self._step, self._enough / self._step**2)
        looked = self.zoom.view.fractions(mean_of([look.gaze for look in self._looks[-3:]]))
        rim = towards((0.5, 0.5), looked, 0.5 / max(0.01, *(abs(share - 0.5) for share in looked)))
        self._show(aim, magnification)
        self._show(self.zoom.source.at(rim), magnification)

    def _watch(self) -> Steps[Pair | Trigger | None]:
        """This view, until a trigger or a steady look that changes it. None once the user has let it go."""
        situation, wish, aimer, zoom, steady = self._situation, self._wish, self._wish.aimer, self.zoom, Stare()
        shown_t, outside = situation.t, Timer()
        awaits_trigger, following_s = self._surveys or (zoom.ready and not wish.confirms), situation.allow(FOLLOWING_S)
        margin_px = 2.5 * wish.doubt * situation.sigma_px
        stale: Pair | None = None  # Where the eyes were as the view changed, until they leave.
        steady.restart()
        aimer.dwell.restart()
        while situation.t - shown_t <= situation.allow(ARMED_S if self._surveys else PATIENCE_S) and not wish.gives_way:
            # While the view still follows the eyes, a mark would draw them off their target.
            mark = Mark(zoom.shown_at(self._aim(situation.t)), aimer.progress)
            marks = [mark] * bool(awaits_trigger or aimer.progress)
            sample, trigger = yield from frame(zoom, *marks, has_the_eyes=zoom.view.contains(situation.eyes or mark.at))
            wish.follow(sample)
            gaze, shown_s = sample.gaze, sample.t - shown_t
            if gaze:
                outside.update(sample.dt, zoom.view.distance(gaze) >= margin_px)
            if outside.thing and outside.seconds > following_s:
                break
            if trigger := trigger or aimer.dwelt(sample, awaits_trigger):
                wish.confirms |= trigger.repeats  # It may be part of a call for help.
                return trigger
            if gaze and shown_s < situation.context.abilities.reaction_s / 2:
                stale = gaze
            elif gaze and stale and math.dist(gaze, stale) > situation.sigma_px:
                stale = None
            if stale and shown_s < following_s - 1.5 * LOOK_S:
                continue
            if gaze:
                self._aims.add(sample.t, zoom.behind(gaze))
            if steady.update(sample.dt, gaze, situation.sigma_px, LOOK_S) and gaze:
                steady.restart()
                if not outside.thing and not self._surveys and (not awaits_trigger or self._may_lie_beyond(gaze)):
                    is_unfollowed = stale and math.dist(gaze, zoom.shown_at(self._centre)) > 2 * situation.sigma_px
                    wish.odds += UNFOLLOWED_ODDS * bool(is_unfollowed)
                    return gaze
        return None

    def _look_closer(self, gaze: Pair, aim: Pair) -> Steps[list[Placed]]:
        """The places to offer after this look. Until there are some, it changes the view."""
        wish, zoom, sigma_px = self._wish, self.zoom, self._situation.sigma_px
        self._looks.append(Look(gaze, sigma_px, zoom))
        room = max(1, Offer(wish, zoom.view.nearest(gaze)).room - wish.offers_others)
        ranked = likeliest(wish.controls or (), self._looks, wish.refused)
        found = [(control, chance) for control, chance in ranked if zoom.source.contains(control.point)][:room]
        if wish.confirms and sum(chance for _control, chance in found) >= CLEAR_CHANCE:
            return [Placed(control.point, control) for control, _chance in found]
        had_panned, self._has_panned = self._has_panned, self._may_lie_beyond(gaze)
        if self._has_panned:
            self._show(aim, max(self._step, self._magnification / self._step) if had_panned else self._magnification)
        elif zoom.ready:
            return [Placed(aim)]
        else:
            self._show(aim, self._magnification * self._step)
        was_late = bool(wish.nearby.found and not wish.nearby.controls)  # Or the program names none.
        if wish.controls is not None and (was_late or math.dist(aim, self._looks[0].gaze) > 2 * sigma_px):
            yield from wish.nearby.ask_about(aim, was_late)
        return []

    @property
    def _magnification(self) -> float:
        return self.zoom.view.width / self.zoom.source.width

    def _aim(self, t: float) -> Pair:
        x, y = self._screen.rect.nearest(self._aims.at(t) or self.zoom.source.centre)
        return round(x), round(y)

    def _may_lie_beyond(self, gaze: Pair) -> bool:
        """The look is at the rim, on a side where the monitor goes on."""
        x, y = ((share > 1 - RIM) - (share < RIM) for share in self.zoom.view.fractions(gaze))
        panned = self.zoom.source.part(Rect(x, y, 1, 1)).moved_into(self._screen.rect)
        return math.dist(panned.centre, self.zoom.source.centre) > 0.5

    def _show(self, centre: Pair, magnification: float) -> None:
        view, screen = self.zoom.view, self._screen.rect
        magnification = min(magnification, MOST_MAGNIFICATION if self._wish.confirms else self._enough)
        source = Rect.around(centre, view.width / magnification, view.height / magnification).moved_into(screen)
        self.zoom, self._centre = Zoom(source, view, self.zoom.picture, magnification > 0.99 * self._enough), centre
        self._aims.add(self._situation.t, centre)
