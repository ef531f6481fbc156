"""The open offer. A look at a marker says which place is meant, and adds to the odds that any is.

While those are too low for a click, the marker hops, and the eyes must follow.
"""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from gazectl.actions.gestures.sample import GazeSample, Trigger
from gazectl.actions.gestures.selector import Candidate, Selector
from gazectl.actions.interaction import Done, Interaction, Outcome, UserActed
from gazectl.actions.interactions.pointing.offer.intent import LOOK_ODDS, Journey
from gazectl.actions.interactions.pointing.offer.markers import Way, best_first, free_markers
from gazectl.actions.interactions.pointing.offer.other_clicks import (
    KEEP,
    KINDS,
    NEXT,
    STOP,
    USUAL_LABELS,
    OtherClick,
    other_clicks,
)
from gazectl.actions.interactions.pointing.refiner import Placed
from gazectl.actions.interactions.situation import Situation
from gazectl.actions.messages.output import Sound
from gazectl.actions.messages.queries import Control
from gazectl.actions.messages.scene import Mark, Option, Scene, ShownOffer, Zoom
from gazectl.common.geometry import Pair, Rect, towards
from gazectl.common.i18n import _

OPEN_S, HOP_S = 3.5, 1.5
"""How long markers wait for the eyes."""
REST_S = 0.42
"""Longer than nearly every fixation in reading, and time enough to look away from a wrong marker."""
SHORT_REST_S = 0.24
"""Where the look only zooms, or is one of several."""
LIKELY = 6.0
"""The prior of each marker. A poor look lights one too, and adds the less to the odds."""
HOP_ODDS = 2.0
"""However roughly it is followed, a hop adds this, so hopping has an end. Nor does a first look take off more."""
ZOOM_ODDS = 4.0
"""The zoom clicks nothing, so it needs this much less."""
READ_S = 0.8
"""On More or one of the other clicks, whose marker must be read first."""
HOME: Way = (0, 0)


@dataclass(frozen=True, slots=True)
class Asking:
    label: str
    odds: float
    """That the user means anything by it."""
    misses: int = 0
    """The gaze errs alike at the same place, so after each offer that came to nothing the markers change places."""
    is_plain: bool = False
    """No kind of click has been asked for, so each control gets its usual one, and the others are offered."""
    is_kept: bool = False
    """The kind is one that stays on."""


@dataclass(frozen=True, slots=True)
class Closer:
    """None of these was meant: zoom in."""

    refused: tuple[Control, ...]


@dataclass(frozen=True, slots=True)
class Settled:
    """What came of an offer."""

    meant: Placed | Closer | None
    odds: float
    was_tried: bool
    """The eyes rested on a marker."""
    click: str = ""
    """The name of the one that was chosen among the others."""
    keeps: bool = False


Meaning = Placed | Closer | OtherClick


def room_for_places(situation: Situation, eyes: Pair) -> int:
    """How many places an offer can hold there, beside the marker that zooms. The other clicks need one of those."""
    return len(free_markers(situation.context.screens.at(eyes), eyes, situation.look_sigma_px)) - 1


class Offer(Interaction):
    """Its result is `Settled`."""

    def __init__(
        self,
        situation: Situation,
        asking: Asking,
        eyes: Pair,
        places: Sequence[Placed],
        closer: bool = False,
        zoom: Zoom | None = None,
    ) -> None:
        """`eyes` is where the user is looking, on the screen. With a `zoom`, the places are shown within it."""
        self._situation, self._asking, self._odds, self._zoom = situation, asking, asking.odds, zoom
        self._screen, self._misses = situation.context.screens.at(eyes), asking.misses
        self.covers, self._was_tried, self._hops = zoom is not None, False, 0
        free = free_markers(self._screen, eyes, situation.look_sigma_px)
        places = places[: len(free) - closer]
        has_others = asking.is_plain and situation.good_gaze and 0 < len(places) < len(free) - closer
        # Where the other clicks come only with the zoom, asking for that refuses nothing.
        refused = tuple(
            place.control for place in places if place.control and (has_others or not asking.is_plain or zoom)
        )
        others: list[Meaning] = [*[Closer(refused)] * closer, *[KINDS] * has_others]
        own_ways = _turned(list(free), asking.misses)[: len(others)]
        ways = [way for way in self._best_first(free, eyes) if way not in own_ways][: len(places)] + own_ways
        self._wants_other, self._keeps, self._page = False, False, 0
        self._placed: Placed | None = None
        """For which the other clicks are offered."""
        self._ask(eyes, dict(zip(ways, (*places, *others), strict=True)), free)

    def heeds(self, trigger: str) -> bool:
        return self._situation.context.can_pick_with(trigger)

    def update(self, sample: GazeSample, trigger: Trigger | None) -> Outcome:
        place, selector = self._looked_at(sample), self._selector
        way = selector.update(sample.dt, place)
        self._was_tried |= selector.lead not in (None, HOME)
        self._left_s -= sample.dt * (selector.lead in (None, HOME))
        self._journey.note(sample.dt, place, selector.lead, selector.fit)
        if way:
            return self._answered(way, self._situation.good_gaze and self._situation.looks_beside(sample))
        if trigger or self._left_s < 0 or self._journey.seconds > 3 * self._situation.allow(OPEN_S):
            return [Done(Settled(None, self._odds, self._was_tried))]
        return []

    def scene(self) -> Scene:
        mark = [Mark(self._shown(Rect(*self._placed.at, 0, 0)).centre, tone="armed")] if self._placed else []
        return (*([self._zoom] if self._zoom else []), *mark, ShownOffer(tuple(map(self._option, self._meanings))))

    def _option(self, way: Way) -> Option:
        meant, lit, progress = self._meanings[way], way == self._selector.lead, self._selector.progress(way)
        if isinstance(meant, Closer):
            return Option(_("Zoom"), self._markers[way], lit=lit, progress=progress)
        if isinstance(meant, OtherClick):
            return Option(_(meant.label), self._markers[way], lit=lit, progress=progress, name=meant.name)
        several = sum(isinstance(each, Placed) for each in self._meanings.values()) > 1
        at, outline = (
            self._shown(Rect(*meant.at, 0, 0)).centre,
            self._shown(meant.control.rect) if meant.control else None,
        )
        is_usual = meant.control and self._asking.is_plain and not self._asking.is_kept
        label = (is_usual and meant.control and _(USUAL_LABELS.get(meant.control.kind, ""))) or self._asking.label
        return Option(label, self._markers[way], at, outline, lit, progress, way if several else None)

    def _ask(self, eyes: Pair, meanings: Mapping[Way, Meaning], markers: dict[Way, Rect]) -> None:
        situation, is_hop = self._situation, self._hops > 0
        self._eyes, self._meanings, self._markers = eyes, meanings, markers
        self._left_s, self._journey = situation.allow(HOP_S if is_hop else OPEN_S), Journey(eyes)
        self._rough_eyes: Pair | None = None
        shown = [self._shown(Rect(*each.at, 0, 0)).centre for each in meanings.values() if isinstance(each, Placed)]
        home = Rect.holding([eyes] if is_hop or self._wants_other else [eyes, *shown])
        candidates = {HOME: Candidate(home, math.inf, LIKELY)}
        for way, meant in meanings.items():
            rect = markers[way]
            may_click = self._odds + max(LOOK_ODDS, self._journey.best_odds(rect.centre, situation.look_sigma_px)) >= 0
            is_last = isinstance(meant, Placed) and (may_click or self._wants_other) and not is_hop
            is_worded = isinstance(meant, OtherClick) and not is_hop
            rest_s = READ_S if is_worded else REST_S if is_last else SHORT_REST_S
            if not situation.good_gaze:  # The bare pupils have no sure scale.
                rect = Rect.holding(towards(eyes, rect.centre, share) for share in (0.6, 1.6))
            candidates[way] = Candidate(rect, situation.allow(rest_s), LIKELY)
        self._selector = Selector(candidates, situation.look_sigma_px)

    def _answered(self, way: Way, may_be_beside: bool) -> Outcome:
        """Markers stand where a gaze levels off, so a look that may be at someone beside the screen is doubted."""
        situation, meant, marker = self._situation, self._meanings[way], self._markers[way].centre
        odds = -math.inf if may_be_beside else self._journey.odds(marker, situation.look_sigma_px)
        self._odds += max(odds, HOP_ODDS if self._hops else -HOP_ODDS)
        if meant in (KINDS, NEXT, KEEP) or (self._wants_other and isinstance(meant, Placed)):
            self._go_on(meant, marker)
            return [UserActed(), Sound("step")] if self._odds >= 0 else []
        if self._odds + ZOOM_ODDS * isinstance(meant, Closer) < 0:
            self._hops += 1
            free = free_markers(self._screen, marker, situation.look_sigma_px)
            self._ask(marker, {self._best_first(free, marker)[0]: meant}, free)
            return []
        face = situation.face_between(situation.t - SHORT_REST_S, situation.t) if isinstance(meant, Placed) else None
        if isinstance(meant, OtherClick):
            return [UserActed(), Done(Settled(self._placed, self._odds, True, meant.name, self._keeps))]
        return [UserActed(), *situation.lesson(face, marker), Done(Settled(meant, self._odds, True))]

    def _go_on(self, meant: Meaning, eyes: Pair) -> None:
        """To the other clicks: first the place, by the markers that the user has read already, and then which."""
        places = {way: each for way, each in self._meanings.items() if isinstance(each, Placed)}
        self._wants_other, self._keeps = True, self._keeps or meant == KEEP
        self._page = self._page + 1 if meant == NEXT else 0
        if meant == KINDS and len(places) > 1:
            self._ask(eyes, places, self._markers)
            return
        self._placed = meant if isinstance(meant, Placed) else next(iter(places.values()), self._placed)
        free = free_markers(self._screen, eyes, self._situation.look_sigma_px)
        last = None if self._keeps else STOP if self._asking.is_kept else KEEP
        self._ask(eyes, other_clicks(list(free), self._page, last, self._misses), free)

    def _best_first(self, free: dict[Way, Rect], eyes: Pair) -> list[Way]:
        return _turned(best_first(free, eyes), self._misses)

    def _looked_at(self, sample: GazeSample) -> Pair | None:
        """Without a good gaze, only how far the eyes have gone is known."""
        if self._situation.good_gaze:
            return sample.gaze
        if not (rough := sample.rough_place(self._screen.rect)):
            return None
        start = self._rough_eyes = self._rough_eyes or rough
        return rough[0] - start[0] + self._eyes[0], rough[1] - start[1] + self._eyes[1]

    def _shown(self, rect: Rect) -> Rect:
        return self._zoom.shown_rect(rect) if self._zoom else rect


def _turned(ways: list[Way], times: int) -> list[Way]:
    return ways[times % len(ways) :] + ways[: times % len(ways)]
