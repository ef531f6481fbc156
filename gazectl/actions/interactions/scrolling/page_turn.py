"""A page turn fits the pane being read. In Point mode a short look past an edge makes one, and a longer goes on.

No program says how far a notch of the wheel goes. So one is sent, and pictures from before and after it show that, and
how long the pane is. Where they show nothing the turn ends there, since any more might skip text.
"""

import math
from collections.abc import Generator

from gazectl.actions.config.triggers import DIRECTIONS
from gazectl.actions.gestures.sample import GazeSample, Trigger
from gazectl.actions.gestures.timer import Timer
from gazectl.actions.interaction import Done, Interaction, Outcome, ParkOnPage
from gazectl.actions.interactions.situation import Situation
from gazectl.actions.messages.events import Event
from gazectl.actions.messages.output import Scroll
from gazectl.actions.messages.queries import ControlsFound, FindControls, MeasureShift, ShiftMeasured
from gazectl.actions.messages.scene import ReadingPlace, Scene, ScrollArrow
from gazectl.common.geometry import Pair, Rect

START_S = 0.4
"""How long the eyes are past the edge before the page turns."""
PAGE = 0.68
"""Of the monitor, at most."""
KEPT, KEPT_PX = 0.12, 30.0
"""So much of a pane stays in view, and at least a line."""
PANE_SIGMAS = 1.5
"""A pane this near to where the eyes last were is the one that they were reading."""
LINE_S, CLEAR_OF_BARS = 3.0, Rect(0.05, 0.2, 0.9, 0.6)
MOST_NOTCHES = 20
TURNING_NOTCHES_S, GOING_NOTCHES_S = 14.0, 5.0
CLEARING_S, COASTING_S = 0.1, 0.35
"""For gazectl's own marks to leave the screen, and for a program to glide on after the last notch."""
ANSWER_S = 1.0
PAUSE_S = 0.7
"""Between the page and going on: time to look back."""

Steps = Generator[Outcome, GazeSample, None]
"""Each frame takes one outcome."""


class EdgeWatch:
    """Tells when a look past an edge has lasted long enough. An edge that is bound to a command does not scroll."""

    def __init__(self, situation: Situation) -> None:
        self._situation = situation
        self._timer, self._is_spent = Timer(), False

    def spend(self) -> None:
        """The eyes must come back before the next turn."""
        self._is_spent = True

    def update(self, sample: GazeSample) -> "PageTurn | None":
        situation, context = self._situation, self._situation.context
        if sample.face is None:
            self._timer.skip(sample.dt)
            return None
        self._is_spent &= sample.edge is not None
        edge = None if self._is_spent or (situation.mid_knock and sample.edge == "look_right") else sample.edge
        self._timer.update(sample.dt, edge)
        # With the joystick any look aside steers, unless today's gaze can tell that it has left the screen.
        steers = context.pointing == "joystick" and not (context.settings.pointing == "auto" and situation.good_gaze)
        if not edge or edge in context.bindings or steers or self._timer.seconds < START_S:
            return None
        return PageTurn(situation, DIRECTIONS[edge], edge)


class PageTurn(Interaction):
    """Its result is where the reader's place now lies, if that is known."""

    while_drowsy = True

    def __init__(self, situation: Situation, direction: tuple[int, int], edge: str | None = None) -> None:
        """It goes on for as long as the eyes stay past `edge`."""
        self._situation, self._direction, self._edge = situation, direction, edge
        self._screen, self._read_at = situation.faced_screen.rect, situation.last_read
        line = self._screen.part(CLEAR_OF_BARS).nearest(situation.read_within(LINE_S))
        self._usual = line if situation.good_gaze else situation.usual_place
        """Where the wheel turns if no program names a pane."""
        self._page_px = PAGE * (self._screen.height if direction[1] else self._screen.width / 2)
        self._asked: FindControls | MeasureShift | None = None
        self._answer: ControlsFound | ShiftMeasured | None = None
        self._mark: ReadingPlace | None = None
        self._looked_back, self._notches_s, self._pace = edge is None, 0.0, 1.0
        self._steps = self._turn()

    def start(self) -> Outcome:
        return next(self._steps)

    def update(self, sample: GazeSample, trigger: Trigger | None) -> Outcome:
        self._looked_back |= sample.face is not None and sample.edge != self._edge
        return self._steps.send(sample)

    def handle(self, event: Event) -> Outcome:
        if isinstance(event, ControlsFound | ShiftMeasured) and event.query == self._asked:
            self._answer = event
        return []

    def scene(self) -> Scene:
        x, y = self._direction
        if not self._notches_s:
            return (self._mark,) if self._mark else ()
        return (ScrollArrow.towards(self._screen, (x * self._notches_s, y * self._notches_s)),)

    def _turn(self) -> Steps:
        situation, context = self._situation, self._situation.context
        if context.answers_queries and situation.good_gaze:
            side = 2 * PANE_SIGMAS * situation.sigma_px
            yield from self._ask(FindControls(Rect.around(self._read_at, side, side)))
        yield [ParkOnPage(self._in_pane())]
        if context.answers_queries and context.can_capture:
            yield from self._measured_turn()
        else:
            yield from self._send(1)
        yield from self._go_on()
        yield [Done(self._mark)]

    def _measured_turn(self) -> Steps:
        yield from self._wait(CLEARING_S)
        yield from self._ask(MeasureShift(self._screen, start=True))
        yield from self._send(1)
        yield from self._measure()
        if not (isinstance(first := self._answer, ShiftMeasured) and first.moved_px):
            return
        page_px = min(self._page_px, first.pane_px - max(KEPT * first.pane_px, KEPT_PX))
        self._pace = max(0.1, page_px / self._page_px)
        if (more := min(MOST_NOTCHES, math.floor(page_px / first.moved_px)) - 1) > 0:
            yield from self._send(more)
            yield from self._measure()
        if isinstance(whole := self._answer, ShiftMeasured) and whole.moved_px and self._direction[1]:
            x, y = self._read_at
            self._mark = ReadingPlace(self._screen.nearest((x, y - whole.moved_px * self._direction[1])))

    def _go_on(self) -> Steps:
        situation, start_t = self._situation, self._situation.t
        outcome: Outcome = []
        while not self._looked_back:
            sample, outcome, self._notches_s = (yield outcome), [], 0.0
            if sample.face and not self._looked_back and sample.t - start_t >= situation.allow(PAUSE_S):
                self._mark = None
                self._notches_s = GOING_NOTCHES_S * self._pace * situation.context.settings.scroll_speed
                outcome = self._scroll(self._notches_s * sample.dt)

    def _in_pane(self) -> Pair:
        """The wheel goes to what lies under the pointer, and a rough gaze may have been just beside a small pane."""
        reach_px = PANE_SIGMAS * self._situation.sigma_px
        panes = self._answer.panes if isinstance(self._answer, ControlsFound) else ()
        near = {pane for pane in panes if pane.distance(self._read_at) <= reach_px}
        inmost = (pane for pane in near if not any(_holds(pane, other) for other in near))
        if not (pane := min(inmost, key=lambda pane: pane.distance(self._read_at), default=None)):
            return self._usual
        return Rect.around(pane.centre, 0.8 * pane.width, 0.6 * pane.height).nearest(self._read_at)

    def _send(self, notches: float) -> Steps:
        self._notches_s = TURNING_NOTCHES_S
        sample = yield []
        while notches > 0:
            now = min(notches, TURNING_NOTCHES_S * sample.dt)
            notches -= now
            sample = yield self._scroll(now)
        self._notches_s = 0.0

    def _measure(self) -> Steps:
        yield from self._wait(COASTING_S)
        yield from self._ask(MeasureShift(self._screen, False, self._situation.pointer, self._direction))

    def _ask(self, query: FindControls | MeasureShift) -> Steps:
        self._asked, self._answer, end_t = query, None, self._situation.t + ANSWER_S
        yield [query]
        while not self._answer and self._situation.t < end_t:
            yield []

    def _wait(self, seconds: float) -> Steps:
        end_t = self._situation.t + seconds
        while self._situation.t < end_t:
            yield []

    def _scroll(self, notches: float) -> Outcome:
        return [Scroll(self._direction[0] * notches, self._direction[1] * notches)] if notches else []


def _holds(outer: Rect, inner: Rect) -> bool:
    return outer.contains(inner.centre) and outer.diagonal > inner.diagonal
