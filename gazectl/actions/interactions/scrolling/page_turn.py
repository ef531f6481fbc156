"""A page turn fits the pane being read. In Point mode a short look past an edge makes one, and a longer goes on.

No program says how far a notch of the wheel goes. So one is sent, and pictures from before and after it show that, and
how long the pane is. Where they show nothing the turn ends there, since any more might skip text.
"""

from gazectl.actions.config.triggers import DIRECTIONS
from gazectl.actions.gestures.edges import NAMES
from gazectl.actions.gestures.sample import GazeSample, Trigger
from gazectl.actions.gestures.timer import LOOK_S, Timer
from gazectl.actions.interaction import Done, Inquiry, Outcome, ParkOnPage, Push
from gazectl.actions.interactions.script import Script, Steps, ask, frame, pause
from gazectl.actions.interactions.scrolling.steady import PAST_TEXT
from gazectl.actions.interactions.situation import Situation
from gazectl.actions.messages.output import Scroll
from gazectl.actions.messages.queries import FindControls, MeasureShift
from gazectl.actions.messages.scene import ReadingPlace, ScrollArrow
from gazectl.common.geometry import Pair, Rect

ASKING_S, START_S, PAUSE_S = 0.1, 0.45, 0.7
"""How long the eyes are past the edge before the desktop is asked, before the page turns, and before it goes on."""
WORD = 0.018
"""Of the screens' width. Eyes that step this far along the top or the bottom are reading a line there."""
PAGE, KEPT = 0.68, 0.04
"""Of the monitor: the most that a turn moves, and how much of a pane stays in view."""
PANE_SIGMAS = 1.5
"""A pane this near to where the eyes last were is the one that they were reading."""
MOST_NOTCHES, TURNING_NOTCHES_S, GOING_NOTCHES_S = 20, 14.0, 5.0
CLEARING_S, COASTING_S = 0.1, 0.35
"""For a board to leave the screen, and for a program to glide on after the last notch."""


class EdgeWatch:
    """Tells when a look past an edge has lasted long enough. An edge that is bound to a command does not scroll."""

    def __init__(self, situation: Situation) -> None:
        self._situation, self._timer, self._along = situation, Timer(), 0.0
        self._turn: PageTurn | None = None

    def update(self, sample: GazeSample) -> Outcome:
        situation, context = self._situation, self._situation.context
        if sample.face is None:
            self._timer.skip(sample.dt)
            return []
        # Eyes that have stayed where they blinked are trying to click there, wherever their gaze lands.
        is_busy = sample.between_signals or (situation.mid_knock and sample.edge == "look_right")
        edge = None if is_busy else sample.edge
        along = context.screens.bounds.fractions(sample.gaze)[0] if sample.gaze and situation.good_gaze else 0.0
        # Further out than any text, a real gaze wanders sideways by itself.
        may_read = edge in NAMES[1] and abs((sample.bearing or (0, 0))[1]) <= PAST_TEXT[1]
        if may_read and abs(along - self._along) > WORD:
            self._along = along
            self._timer.restart()
        self._timer.update(sample.dt, edge)
        # With the joystick any look aside steers, unless today's gaze can tell that it has left the screen.
        steers = context.pointing == "joystick" and not (context.settings.pointing == "auto" and situation.good_gaze)
        if not edge or edge in context.bindings or steers or self._timer.seconds < ASKING_S:
            self._turn = None
        elif not self._turn:
            self._turn = PageTurn(situation, DIRECTIONS[edge], edge)
            return [*filter(None, self._turn.inquiries)]
        return [Push(self._turn)] if self._turn and self._timer.seconds >= START_S else []


class PageTurn(Script[ReadingPlace | None]):
    """Its result is where the reader's place now lies, if that is known."""

    while_drowsy, takes = True, "picks"

    def __init__(self, situation: Situation, direction: tuple[int, int], edge: str = "") -> None:
        """It goes on for as long as the eyes stay past `edge`."""
        self._situation, self._direction, self._edge = situation, direction, edge
        self._screen, self._read_at = situation.faced_monitor.rect, situation.last_read
        context, side_px = situation.context, 2 * PANE_SIGMAS * situation.sigma_px
        panes, picture = FindControls(Rect.around(self._read_at, side_px, side_px)), MeasureShift(self._screen, True)
        self._panes = Inquiry(panes) if context.answers_queries and situation.good_gaze else None
        self._picture = Inquiry(picture) if context.answers_queries and context.can_capture else None
        self.inquiries = self._panes, self._picture
        """They may be asked before it starts."""
        super().__init__(self._turn())

    def update(self, sample: GazeSample, trigger: Trigger | None) -> Outcome:
        """Whoever triggers was looking at something near the edge, and wanted no turn."""
        return [Done()] if trigger else super().update(sample, trigger)

    def _turn(self) -> Steps[ReadingPlace | None]:
        x, y = self._read_at
        yield ParkOnPage((yield from self._place_for_wheel()))
        if self._picture:
            yield from pause(CLEARING_S * (not self._picture.is_asked))
            yield from ask(self._picture)
            notches, moved_px = yield from self._measured_turn()
        else:
            notches, moved_px = 1, 0.0
            yield from self._send(1)
        mark = ReadingPlace(self._screen.nearest((x, y - moved_px * self._direction[1])))
        notches_s = min(notches, GOING_NOTCHES_S) if moved_px else GOING_NOTCHES_S  # At most a page a second.
        return (yield from self._keep_going(mark if moved_px and self._direction[1] else None, notches_s))

    def _measured_turn(self) -> Steps[tuple[int, float]]:
        """How many notches it took, and how far they moved the pane."""
        longest_px = PAGE * (self._screen.height if self._direction[1] else self._screen.width / 2)
        notch_px, pane_px = yield from self._measured(1)
        page_px = min(longest_px, pane_px - KEPT * self._screen.height)
        sent, moved_px, notches = 1, notch_px, min(MOST_NOTCHES, int(page_px / notch_px)) if notch_px else 1
        if notches > 2 and page_px < longest_px:
            # An inner pane's end may have cut the first one short. The rest would then go to the page round it.
            sent, (moved_px, _pane_px) = 2, (yield from self._measured(1))
            notches = notches if abs(moved_px - 2 * notch_px) < notch_px / 2 else sent
        if notches > sent:
            moved_px, _pane_px = yield from self._measured(notches - sent)
        return max(notches, sent), moved_px

    def _keep_going(self, mark: ReadingPlace | None, notches_s: float) -> Steps[ReadingPlace | None]:
        situation, start_t = self._situation, self._situation.t + self._situation.allow(PAUSE_S)
        notches_s *= situation.context.settings.scroll_speed
        (sample, _trigger), back_s = (yield from frame()), 0.0
        while self._edge:
            back_s = 0.0 if sample.edge == self._edge else back_s + sample.dt * bool(sample.face)
            if back_s >= LOOK_S:  # No sooner, since the gaze is wrong for a moment after each blink.
                break
            if is_going := sample.edge == self._edge and sample.t >= start_t:
                mark = None
                yield Scroll(*self._along(notches_s * sample.dt))
            shown = ScrollArrow.towards(self._screen, self._along(notches_s)) if is_going else mark
            sample, _trigger = yield from frame(*filter(None, [shown]))
        return mark

    def _place_for_wheel(self) -> Steps[Pair]:
        """It goes to what lies under the pointer, and a rough gaze may have been just beside a small pane."""
        situation, at, reach_px = self._situation, self._read_at, PANE_SIGMAS * self._situation.sigma_px
        if not situation.good_gaze:
            return situation.usual_place
        found = (yield from ask(self._panes)) if self._panes else None
        near = [pane for pane in (found.panes if found else ()) if pane.distance(at) <= reach_px]
        inmost = (pane for pane in near if not any(_holds(pane, other) for other in near))
        pane = min(inmost, key=lambda pane: pane.distance(at), default=self._screen)
        return Rect.around(pane.centre, 0.8 * pane.width, 0.6 * pane.height).nearest(at)

    def _measured(self, notches: int) -> Steps[Pair]:
        """How far the pane has moved since the turn began, and its length. Zeros where that cannot be seen."""
        yield from self._send(notches)
        yield from pause(COASTING_S)
        shift = yield from ask(MeasureShift(self._screen, False, self._situation.pointer, self._direction))
        return (shift.moved_px, shift.pane_px) if shift else (0.0, 0.0)

    def _send(self, notches: float) -> Steps[None]:
        while notches > 0:
            sample, _trigger = yield from frame(ScrollArrow.towards(self._screen, self._along(TURNING_NOTCHES_S)))
            yield Scroll(*self._along(min(notches, TURNING_NOTCHES_S * sample.dt)))
            notches -= TURNING_NOTCHES_S * sample.dt

    def _along(self, amount: float) -> Pair:
        return self._direction[0] * amount, self._direction[1] * amount


def _holds(outer: Rect, inner: Rect) -> bool:
    return outer.contains(inner.centre) and outer.diagonal > inner.diagonal
