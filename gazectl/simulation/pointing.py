"""Clicking a target by gaze, head or joystick: through offers, the zoom and nudging."""

import math
from collections.abc import Callable
from typing import Self

from gazectl.actions.messages.scene import Option
from gazectl.common.geometry import Pair, Rect, clamp, direction_of, towards
from gazectl.simulation.desktop import PICTURE_S
from gazectl.simulation.script import look, turn
from gazectl.simulation.senses import TICK_S, Condition, Senses

TRACING_S = 0.2
"""To find their own among several ties, or to see that none is right."""
FAR = 0.11
"""Of the diagonal. A marker that appears while the eyes are so far from its control is not reached along its tie."""
MOTOR_ERROR = 0.15
"""A head movement misses by this share of its length."""
CORRECTIONS = 14


class PointingSkill(Senses):
    confirms = True
    """As the setting."""
    _head: Pair = (0.0, 0.0)

    @property
    def acts(self) -> int | None:
        """How often a button has gone down or up, where they can tell."""
        return None

    def select(self, place: Pair | Rect, size: float = 16, linger: bool = True, tries: int = 3) -> bool:
        """Carry out whatever is armed, on a square or a Rect. Whether it came to an end, not whether it hit."""
        target = place if isinstance(place, Rect) else Rect.around(place, size, size)
        return any(self._try_to_select(target, linger) for _ in range(tries))

    def _try_to_select(self, target: Rect, linger: bool) -> bool:
        before, anchor = self.acts, self.shown.anchor

        def done() -> bool:
            return self.acts != before or (self.shown.anchor or anchor) != anchor

        def begun() -> object:
            return done() or self._is_asked()

        if self.shown.offer:  # A dwell has opened one unasked.
            self.look_at(target.centre, 0.3).until(lambda: not self.shown.offer, 4)
        self._aim(target, begun)
        was_asked = self.trigger(begun)
        self.refine(target, done)
        if not self.shown.anchor:
            self.until(done, 0.15)
        self.wait(linger * (1.2 if anchor else 0.4))
        return was_asked if before is None else done()

    def refine(self, target: Rect, done: Condition) -> None:
        """Through offers, the zoom and nudging, until it is done or they have closed."""
        seen = None
        while not done():
            shown = self.shown
            if shown.offer:
                self.answer_offer(target)
            elif shown.nudge:
                self._steer(target, self._look_at_arrow, None)
                self.trigger(lambda: not self.shown.nudge)
            elif not (zoom := shown.zoom):
                return
            elif zoom.source != seen:
                self.wait(PICTURE_S * (seen is None)).react()
                seen = (self.shown.zoom or zoom).source
                self.move_eyes(self.shown.place_of(target))
            elif zoom.ready and not (self.dwells or self.confirms):
                self.trigger(lambda: self.shown.zoom != zoom)
            else:
                self.wait(TICK_S)

    def answer_offer(self, target: Rect) -> None:
        """Look at the marker that is tied to the target, or else at the one that zooms; or let it close."""
        shown, habits = self.shown, self.habits
        options, mine, home = shown.options, self._option_for(target), shown.place_of(target)
        is_at_home = math.dist(self.eyes, home) < FAR * self.screens.at(home).rect.diagonal

        def gone() -> bool:
            return [each.marker for each in self.shown.options] != [each.marker for each in options]

        if len(options) > 1 and self._happens(habits.is_caught):
            self.wait(self._about(0.2)).glimpse(self._chance.choice(options).marker.centre, 0.13).move_eyes(home)
        if self.until(gone, self._about(habits.reaction_s + TRACING_S * (len(options) > 2))):
            return
        if len(options) > 1 and all(each.name for each in options) and self._happens(habits.inspects):  # To read it.
            self.glimpse(self._chance.choice(options).marker.centre, habits.read_s)
        if (others := [each.at for each in options if each.at and each != mine]) and self._happens(habits.inspects):
            self.glimpse(self._chance.choice(others), 0.25).glimpse(home, 0.2)
        if not mine:
            self.until(gone, 20)
            return
        if mine.at and (is_at_home or len(options) > 1) and self._happens(habits.follows):
            self.glimpse(towards(self.eyes, mine.marker.centre, self._chance.uniform(0.3, 0.6)), 0.2)
        self._hold_marker(mine, home, gone)

    def _option_for(self, target: Rect) -> Option | None:
        return self.shown.option_for(target)

    def _hold_marker(self, mine: Option, home: Pair, gone: Condition) -> None:
        """Seeing the wrong one lit, they look back, and then further from it; seeing none, further out."""

        def lit() -> Rect | None:
            return next((each.marker for each in self.shown.options if each.lit), None)

        aim = mine.marker.centre
        while not gone():
            self.gestures += 1
            self.move_eyes(aim).until(lambda: gone() or lit(), 0.6)
            self.until(lambda: gone() or lit() != mine.marker, 3)
            wrong = lit()
            if not self.until(gone, self._about(self.habits.reaction_s)) and lit() != mine.marker:
                aim = towards(mine.marker.centre, wrong.centre if wrong else home, -0.3)
                self.move_eyes(home).until(gone, self._about(0.35))

    def _is_asked(self) -> object:
        shown = self.shown
        return shown.zoom or shown.nudge or shown.offer

    def _aim(self, target: Rect, begun: Condition) -> None:
        pointing, place = self.shown.pointing, target.centre
        if pointing == "joystick":
            self._steer(target, lambda x, y: self.do(look(0.5 + 0.4 * x, 0.5 + 0.4 * y, TICK_S)), (0.5, 0.5))
        elif pointing != "gaze":
            self._turn_to(target, begun)
        else:
            self.move_eyes(place)
            for _ in range(5):
                if self.shown.mode != "type" or target.contains(self._pointer):
                    break
                self.look_at(place, 0.3)
            if self.dwells and not self.until(lambda: self.shown.dwell or begun(), 0.6):
                # No ring began, since a dwell must leave a place before it counts there again.
                self.do(look(0.5, 0.05 if place[1] > self.screens.bounds.centre[1] else 0.95, 0.4)).move_eyes(place)

    @property
    def _pointer(self) -> Pair:
        return self.shown.mark or self.eyes

    def _turn_to(self, target: Rect, done: Condition) -> None:
        """Corrections of the head, each scaled by how the last one turned out."""
        hybrid = self.shown.pointing == "hybrid"
        px_per_deg = 25.0 if hybrid else 90.0
        self.move_eyes(target.centre)
        if hybrid:
            self._turn_head((0.0, 0.0))
        for _ in range(CORRECTIONS):
            start, head = self._pointer, self._head
            if done() or Rect.around(target.centre, target.width * 0.75, target.height * 0.75).contains(start):
                return
            if not hybrid and self._recentre():
                continue
            yaw, pitch = (
                clamp(deg + (goal - at) / px_per_deg * self._chance.gauss(1, MOTOR_ERROR), -2 * reach, 2 * reach)
                for deg, goal, at, reach in zip(head, target.centre, start, self.abilities.head_range_deg, strict=True)
            )
            self._turn_head((yaw, pitch))
            if (turned := math.dist(head, self._head)) > 0.3:
                px_per_deg = max(12.0, (px_per_deg + math.dist(start, self._pointer) / turned) / 2)

    def _turn_head(self, head: Pair) -> Self:
        self._head = head
        return self.do(turn(*head, seconds=0.4)).react()

    def _recentre(self) -> object:
        """When the neck runs out, sweep the pointer against the opposite edge."""
        yaw, pitch = (
            -math.copysign(reach, deg) if abs(deg) >= 2 * reach else deg
            for deg, reach in zip(self._head, self.abilities.head_range_deg, strict=True)
        )
        return (yaw, pitch) != self._head and self._turn_head((yaw, pitch))

    def _look_at_arrow(self, x: int, y: int) -> None:
        if nudge := self.shown.nudge:
            self.look_at((nudge.centre[0] + x * nudge.reach_px, nudge.centre[1] + y * nudge.reach_px), TICK_S)

    def _steer(self, target: Rect, push: Callable[[int, int], object], rest: Pair | None) -> None:
        """Push along one axis at a time. `rest` is where the eyes let go, and None the middle of the arrows."""
        for _ in range(CORRECTIONS):
            gap = target.centre[0] - self._pointer[0], target.centre[1] - self._pointer[1]
            if max(map(abs, gap)) < 0.4 * target.width or not (rest or self.shown.nudge):
                return
            x, y = direction_of(gap)
            push(x, y)
            self._watch_pointer(target.centre, *((0, x) if x else (1, y)))
            self.wait(self.habits.reaction_s)
            if rest:
                self.do(look(*rest, 0.3))
            elif nudge := self.shown.nudge:
                self.look_at(nudge.centre, 0.3)

    def _watch_pointer(self, goal: Pair, axis: int, sign: int) -> None:
        """Until it has as far to go as it travels in a reaction time, or has stuck."""
        moved_t = self.t
        while self.t - moved_t < 1.0:
            last, last_t = self._pointer[axis], self.t
            at = self.wait(TICK_S)._pointer[axis]
            if speed := abs(at - last) / (self.t - last_t):
                moved_t = self.t
                if (goal[axis] - at) * sign < speed * (self.habits.reaction_s + 0.1):
                    return
