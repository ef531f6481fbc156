"""How likely it is that an offer is meant: from what came before it, and from how the eyes answered it.

Odds are logarithms, and a click takes 0. The weights are rounded from a logistic regression of simulated answers
against real watching, browsing and reading.
"""

import math
from collections import deque

from gazectl.actions.gestures.sample import GazeSample, Trigger
from gazectl.actions.gestures.selector import NONE, Selector, share_within
from gazectl.actions.gestures.timer import LOOK_S
from gazectl.actions.interactions.pointing.offer.markers import Way, rarity_px
from gazectl.actions.interactions.situation import Situation
from gazectl.common.geometry import Pair, Rect, clamp, distance_to_line

ASKED, GESTURE, STARE = -1.0, -2.5, -6.0
"""An action that was armed by a tile or a press; a gesture such as a held blink; and a stare, of which plain looking
has several a minute."""
STEADY_PX = 50.0
"""With less spread than this, a stare that was not meant is the less likely to have a control within reach."""
STEADY_SHARE = 0.7
"""Of a dwell and of a rest on a marker, this much is enough with the steadiest tracker."""
IGNORED, MOST_IGNORED, REMEMBERED_S = -1.5, 3, 120.0
"""Whoever has ignored offers lately is watching or reading, and may hit a marker by chance."""
SECOND_TRY, SECOND_TRY_S = 1.0, 8.0
LOOK_ODDS, LEAP_SIGMAS = 3.8, 5.3
"""What a plain look at a marker adds, after a leap of this length. By chance, eyes land on one twice as far off a
quarter as often."""
ASTRAY_ODDS_S, WAY_SIGMAS = -5.0, 2.3
"""For each second spent neither on anything offered, nor this near the way to the marker."""


def haste_for(sigma_px: float) -> float:
    return clamp(sigma_px / STEADY_PX, STEADY_SHARE, 1.0)


class Intent:
    def __init__(self) -> None:
        self._ignored: list[tuple[float, Pair]] = []
        self._was_tried = False
        """The eyes rested on a marker of the last one, which was no second try itself."""
        self.unreached: deque[Way] = deque(maxlen=2)
        """Where the last hops went that the eyes were not seen to follow. The gaze may never land there."""

    def odds(self, t: float, trigger: Trigger, is_armed: bool, place: Pair, sigma_px: float) -> float:
        if is_armed or trigger.name == "press":
            return ASKED
        stare = STARE + 2 * math.log(max(1.0, STEADY_PX / sigma_px))
        # Of the two, a mouth is far less often opened wide by chance than eyes are shut.
        odds = {"dwell": stare, "mouth_open": ASKED}.get(trigger.name, GESTURE + math.log(max(trigger.sureness, 0.1)))
        if self._was_tried and self.is_retry(t, place, sigma_px):
            odds += SECOND_TRY - IGNORED
        return odds + IGNORED * min(MOST_IGNORED, self.misses(t, place, math.inf))

    def is_retry(self, t: float, place: Pair, sigma_px: float) -> bool:
        """The last offer has just come to nothing there."""
        return any(t - then < SECOND_TRY_S and math.dist(place, at) < 2 * sigma_px for then, at in self._ignored[-1:])

    def misses(self, t: float, place: Pair, within_px: float) -> int:
        """How many offers there have lately come to nothing."""
        return sum(t - then < REMEMBERED_S and math.dist(place, at) < within_px for then, at in self._ignored)

    def note_unanswered(self, t: float, place: Pair, was_tried: bool) -> None:
        self._ignored = [*(each for each in self._ignored if t - each[0] < REMEMBERED_S), (t, place)]
        self._was_tried = was_tried and not self._was_tried

    def note_answered(self) -> None:
        self._ignored.clear()
        self._was_tried = False


class Journey:
    """The eyes' way from where they were as the markers came."""

    def __init__(self, situation: Situation, start: Pair, screen: Rect) -> None:
        self._situation, self._start, self._screen = situation, start, screen
        self._elsewhere: list[tuple[float, Pair, Way | None]] = []
        self._lead: Way | None = None
        self._rough_start: Pair | None = None
        self.seconds = self._arrived_s = 0.0
        self._place = start

    def follow(self, sample: GazeSample, selector: Selector[Way]) -> Way | None:
        """The marker that is chosen now. Without a good gaze, only how far the eyes have gone is known."""
        place = sample.gaze
        if not self._situation.good_gaze and (place := sample.rough_place(self._screen)):
            first = self._rough_start = self._rough_start or place
            place = place[0] - first[0] + self._start[0], place[1] - first[1] + self._start[1]
        chosen = selector.update(sample.dt, place)
        self.seconds, self._place = self.seconds + sample.dt, place or self._place
        if selector.lead != self._lead:
            self._lead, self._arrived_s = selector.lead, self.seconds
        if place and selector.fit < NONE:
            self._elsewhere.append((sample.dt, place, selector.lead))
        return chosen

    def best_odds(self, marker: Pair) -> float:
        """What a plain look there would add."""
        return LOOK_ODDS + 2 * math.log(rarity_px(self._start, marker) / self._situation.look_sigma_px / LEAP_SIGMAS)

    def odds(self, target: Rect, marker: Pair, last: GazeSample) -> float:
        """What it adds, now that it has ended there. Markers stand where a gaze levels off, so that is doubted."""
        if self._situation.good_gaze and self._situation.looks_beside(last):
            return -math.inf
        sigma_px, too_soon = self._situation.look_sigma_px, self._arrived_s < LOOK_S  # Nobody answers quicker.
        before = ((dt, place) for dt, place, lead in self._elsewhere if lead != self._lead)
        astray_s = sum(dt for dt, at in before if distance_to_line(at, self._start, marker) > WAY_SIGMAS * sigma_px)
        fit = share_within(target, self._place, sigma_px) / share_within(target, target.centre, sigma_px)
        return self.best_odds(marker) - LOOK_ODDS * too_soon + math.log(max(fit, 1e-9)) + ASTRAY_ODDS_S * astray_s
