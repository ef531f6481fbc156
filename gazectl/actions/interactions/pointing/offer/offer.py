"""The open offer. A look at a marker says which place is meant, and adds to the odds that any is.

While those are too low for a click, the marker hops, and the eyes must follow.
"""

import math
from collections.abc import Mapping, Sequence

from gazectl.actions.config.commands import is_aimed
from gazectl.actions.config.triggers import picks
from gazectl.actions.gestures.selector import Candidate, Selector
from gazectl.actions.gestures.timer import LOOK_S
from gazectl.actions.interaction import UserActed
from gazectl.actions.interactions.pointing.clicking import Placed
from gazectl.actions.interactions.pointing.offer.intent import LOOK_ODDS, Journey, haste_for
from gazectl.actions.interactions.pointing.offer.markers import Way, free_markers, rarity_px
from gazectl.actions.interactions.pointing.offer.other_clicks import (
    KEEP,
    KINDS,
    NEXT,
    STOP,
    USUAL_LABELS,
    ZOOM,
    OtherClick,
    other_clicks,
)
from gazectl.actions.interactions.pointing.wish import Wish
from gazectl.actions.interactions.script import Steps, frame
from gazectl.actions.messages.output import Sound
from gazectl.actions.messages.scene import Mark, Option, ShownOffer, Zoom
from gazectl.common.geometry import Pair, Rect, towards
from gazectl.common.i18n import _

OPEN_S, HOP_S = 3.5, 1.5
"""How long markers wait for the eyes."""
REST_S = 0.45
"""Longer than nearly every fixation in reading, and time enough to look away from a wrong marker."""
SHORT_REST_S = 0.33
"""Where the look only zooms, or is one of several. A marker that merely catches the eye holds it for less."""
LIKELY = 6.0
"""The prior of each marker. A poor look lights one too, and adds the less to the odds."""
CATCH = 0.028
"""Of the diagonal. Markers lie far apart, so they light with at least this spread, however steady the tracker is."""
HOP_ODDS = 2.0
"""However roughly it is made, each further look adds this, so hopping has an end. Nor does the first take off more."""
ZOOM_ODDS = 4.0
"""The zoom clicks nothing, so it needs this much less."""
READ_S = 0.6
"""On More or one of the other clicks, whose marker must be read first."""
HOME, OFFERED = (0, 0), (0, 2)
"""No marker lies these ways. They stand for where the eyes were, and for the places that they may look back at."""

Meaning = Placed | OtherClick
Meanings = Mapping[Way, Meaning]


class Offer:
    def __init__(self, wish: Wish, eyes: Pair, zoom: Zoom | None = None) -> None:
        """`eyes` is where the user is looking, on the screen. With a `zoom`, the places are shown within it."""
        self._wish, self._situation, self._zoom = wish, wish.situation, zoom
        self._screen, self._eyes = wish.situation.screen_in_reach(eyes), eyes
        self._wants_other, self._marks, self._way = False, list[Mark](), HOME
        self._markers = self._free_markers()
        self.room = len(self._markers) - 1
        """For places, beside the marker that zooms. The other clicks need one of those."""

    def of(self, places: Sequence[Placed], may_zoom: bool = False) -> Steps[Meaning | None]:
        """The place that is meant, or ZOOM or STOP. If another click is chosen for it, the wish becomes that."""
        wish, room = self._wish, len(self._markers) - may_zoom
        has_others = wish.offers_others and self._situation.good_gaze and 0 < len(places) < room
        others = [ZOOM] * may_zoom + [KINDS] * has_others
        ways = self._ways(fixed=len(others))
        offered = dict(zip(ways[len(others) :], places, strict=False))
        meant = yield from self._ask({**offered, **dict(zip(ways, others, strict=False))})
        if meant == KINDS:
            return (yield from self._other_click(offered))
        meant = yield from self._make_sure(meant)
        if isinstance(meant, Placed):
            yield from self._situation.lesson(self._situation.face_before(self._situation.t), self._eyes)
        elif meant and (has_others or not wish.offers_others or self._zoom):
            # Where the other clicks come only with the zoom, asking for that refuses nothing.
            wish.refused += [place.control for place in offered.values() if place.control]
        return meant

    def _other_click(self, places: Mapping[Way, Placed]) -> Steps[Meaning | None]:
        """First the place, by the markers that the user has read already, and then which."""
        wish, aimer, self._wants_other = self._wish, self._wish.aimer, True
        placed = (yield from self._ask_on(places)) if len(places) > 1 else next(iter(places.values()))
        if not isinstance(placed, Placed):
            return None
        self._marks = [Mark(self._shown(placed.at), tone="armed")]
        meant: Meaning | None = KINDS
        keeps, page = False, 0
        while meant in (KINDS, NEXT, KEEP):
            keeps, page, self._markers = keeps or meant == KEEP, page + 1 if meant == NEXT else 0, self._free_markers()
            last = None if keeps else STOP if aimer.kept else KEEP
            meant = yield from self._ask_on(other_clicks(list(self._markers), page, last, wish.misses))
        meant = yield from self._make_sure(meant)
        if not (isinstance(meant, OtherClick) and is_aimed(command := meant.name)):
            return meant
        wish.command, wish.is_plain = command, False
        if keeps:
            aimer.kept = None if command == "left_click" else command
        return placed

    def _make_sure(self, meant: Meaning | None) -> Steps[Meaning | None]:
        unreached = self._wish.aimer.intent.unreached
        while meant and self._wish.odds + ZOOM_ODDS * (meant == ZOOM) < 0:
            self._markers = self._free_markers()
            way = min(self._ways(), key=lambda way: (self._is_poor_hop(way), way in unreached))
            if not (meant := (yield from self._ask({way: meant}, is_hop=True))):
                unreached.append(way)
        if meant:
            yield UserActed()
        return meant

    def _ask_on(self, meanings: Meanings) -> Steps[Meaning | None]:
        if self._wish.odds >= 0:
            yield from (UserActed(), Sound("step"))
        return (yield from self._ask(meanings))

    def _ask(self, meanings: Meanings, is_hop: bool = False) -> Steps[Meaning | None]:
        wish, situation, journey = self._wish, self._situation, Journey(self._situation, self._eyes, self._screen.rect)
        shown = [self._shown(each.at) for each in meanings.values() if isinstance(each, Placed)]
        rests = {HOME: [self._eyes] if is_hop or self._wants_other else [self._eyes, *shown]}
        if self._wants_other and not is_hop:
            rests[OFFERED] = shown or [mark.at for mark in self._marks]
        targets = {way: Candidate(Rect.holding(places), math.inf, LIKELY) for way, places in rests.items()}
        targets |= {way: self._target(way, meant, journey, is_hop) for way, meant in meanings.items()}
        selector = Selector(targets, wish.doubt * max(situation.look_sigma_px, CATCH * self._screen.rect.diagonal))
        left_s, zoom = situation.allow(HOP_S if is_hop else OPEN_S), [self._zoom] if self._zoom else []
        while left_s >= 0 and not wish.gives_way and journey.seconds <= 3 * situation.allow(OPEN_S):
            options = tuple(self._option(way, meant, selector, len(shown) > 1) for way, meant in meanings.items())
            shapes = *zoom, *self._marks, ShownOffer(options)
            sample, trigger = yield from frame(*shapes, has_the_eyes=selector.lead in rests)
            way, is_on_marker = journey.follow(sample, selector), selector.lead in meanings
            wish.follow(sample, is_astray=selector.lead is None)
            left_s, wish.was_tried = left_s - sample.dt * (not is_on_marker), wish.was_tried or is_on_marker
            if way:
                self._way, self._eyes = way, self._markers[way].centre
                least = HOP_ODDS if is_hop or self._wants_other else -HOP_ODDS
                wish.odds += max(least, journey.odds(targets[way].rect, self._eyes, sample))
                wish.is_stare &= bool(sample.edge)  # A look past the edge lights the marker there too.
                return meanings[way]
            nearly = meanings.get(selector.nearly(LOOK_S) or HOME)
            yield from wish.nearby.check(nearly.control if isinstance(nearly, Placed) else None)
            if trigger and picks(trigger.name) and not trigger.repeats:
                break
        return None

    def _target(self, way: Way, meant: Meaning, journey: Journey, is_hop: bool) -> Candidate:
        rect, rest_s = self._markers[way], SHORT_REST_S
        may_click = self._wants_other or self._wish.odds + max(LOOK_ODDS, journey.best_odds(rect.centre)) >= 0
        if isinstance(meant, Placed) and may_click and not is_hop:
            rest_s = REST_S * haste_for(self._situation.look_sigma_px)
        elif isinstance(meant, OtherClick) and meant != ZOOM and not is_hop:
            rest_s = READ_S
        if not self._situation.good_gaze:  # The bare pupils have no sure scale.
            rect = Rect.holding(towards(self._eyes, rect.centre, share) for share in (0.6, 1.6))
        return Candidate(rect, self._situation.allow(rest_s), LIKELY)

    def _option(self, way: Way, meant: Meaning, selector: Selector[Way], is_among_several: bool) -> Option:
        wish, marker, lit, progress = self._wish, self._markers[way], way == selector.lead, selector.progress(way)
        if isinstance(meant, OtherClick):
            return Option(_(meant.label), marker, lit=lit, progress=progress, name=meant.name)
        label, outline = wish.label, None
        if control := meant.control:
            outline = self._zoom.shown_rect(control.rect) if self._zoom else control.rect
            label = _(USUAL_LABELS.get(control.kind, "") * (wish.offers_others and not wish.aimer.kept)) or label
        label = _(KINDS.label) if self._wants_other else label
        return Option(label, marker, self._shown(meant.at), outline, lit, progress, way if is_among_several else None)

    def _free_markers(self) -> dict[Way, Rect]:
        return free_markers(self._screen, self._eyes, self._situation.look_sigma_px, [mark.at for mark in self._marks])

    def _ways(self, fixed: int = 0) -> list[Way]:
        """So many in their usual order, and then those that tell most. Each miss moves them all on by one."""
        ways, turns = list(self._markers), self._wish.misses % len(self._markers)
        ways[fixed:] = sorted(ways[fixed:], key=lambda way: -rarity_px(self._eyes, self._markers[way].centre))
        return ways[turns:] + ways[:turns]

    def _is_poor_hop(self, way: Way) -> bool:
        """Eyes that go from side to side and back would knock, and those that stay level may be reading."""
        return way[0] * self._way[0] < 0 or way[1] == self._way[1]

    def _shown(self, place: Pair) -> Pair:
        return self._zoom.view.nearest(self._zoom.shown_at(place)) if self._zoom else place
