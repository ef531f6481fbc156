"""Answer each query once and in time, whatever the desktop and its programs do."""

import logging
import queue
import threading
import time
from collections import defaultdict
from collections.abc import Callable, Iterator

from gazectl.actions.messages import queries
from gazectl.actions.messages.queries import Query, QueryResult
from gazectl.common.screens import Screens
from gazectl.desktop.controls.finder import ControlFinder
from gazectl.desktop.controls.menus import menu_items
from gazectl.desktop.controls.tree import Tree
from gazectl.desktop.fields.source import FieldSource

log = logging.getLogger(__name__)

DEADLINES_S: dict[type, float] = {
    queries.FindControls: 2.5,  # One that is too late for the offer still serves the zoom.
    queries.CheckControl: 1.2,  # The click waits for it.
    queries.FindMenu: 3.0,  # It waits for the menu to open.
    queries.FindProgram: 1.5,
    queries.FindFocus: 0.7,
    queries.ReadField: 1.5,  # It waits for the keys before it.
    queries.MeasureShift: 0.8,
    queries.ListWindows: 1.0,
    queries.ListPrograms: 3.0,  # Hundreds of files, perhaps from a cold disk.
}
# The work stops a little earlier, so that it can still say what it has.
WINDING_UP_S = 0.03
# A browser builds its tree for a second after it is first asked, so ask before the user does.
WAKE_EVERY_S = 1.5
OF_THE_TREE = (queries.FindControls, queries.CheckControl, queries.FindMenu, queries.FindProgram)

Lister = Callable[[queries.ListWindows | queries.ListPrograms], list[queries.Named]]
Meter = Callable[[queries.MeasureShift], queries.ShiftMeasured]


class _Errand:
    """Holds the best answer so far, and gives it when the work ends or the time does."""

    def __init__(self, query: Query, screens: Screens, answer: Callable[[QueryResult], None]) -> None:
        self.query, self.screens, self.best = query, screens, _nothing(query)
        self.deadline = time.monotonic() + DEADLINES_S[type(query)] - WINDING_UP_S
        self._answer, self._unanswered = answer, threading.Lock()
        self._timer = threading.Timer(DEADLINES_S[type(query)], self.finish)
        self._timer.daemon = True
        self._timer.start()

    def finish(self) -> None:
        if self._unanswered.acquire(blocking=False):
            self._timer.cancel()
            self._answer(self.best)


class Asker:
    """Each kind of query has a thread and a tree of its own, so that a slow search cannot hold up a click."""

    def __init__(
        self,
        open_tree: Callable[[], Tree],
        lister: Lister,
        meter: Meter,
        open_fields: Callable[[], FieldSource] | None = None,
        settle_input: Callable[[float], bool] = lambda within_s: True,
    ) -> None:
        self._open_fields, self._settle_input = open_fields, settle_input
        self._open_tree, self._lister, self._meter = open_tree, lister, meter
        self._lanes: dict[type, queue.SimpleQueue[_Errand | None]] = defaultdict(queue.SimpleQueue)
        self._opening = threading.Lock()

    def prepare(self) -> None:
        """Switches the tree on, and keeps waking new programs."""
        self._lane(queries.FindControls)
        self._lane(queries.CheckControl)

    def ask(self, query: Query, screens: Screens, answer: Callable[[QueryResult], None]) -> None:
        self._lane(type(query)).put(_Errand(query, screens, answer))

    def close(self) -> None:
        with self._opening:
            while self._lanes:
                self._lanes.popitem()[1].put(None)

    def _lane(self, kind: type) -> "queue.SimpleQueue[_Errand | None]":
        with self._opening:
            if kind not in self._lanes:
                threading.Thread(target=self._serve, args=(kind, self._lanes[kind]), name="ask", daemon=True).start()
            return self._lanes[kind]

    def _serve(self, kind: type, errands: "queue.SimpleQueue[_Errand | None]") -> None:
        from gazectl.desktop.controls.own import own_candidates  # Late: `recover` must not wait for Qt.

        finder: ControlFinder | None = None
        fields: FieldSource | None = None
        errand: _Errand | None = None
        while True:
            try:
                if finder is None and kind in OF_THE_TREE:
                    finder = ControlFinder(self._open_tree(), own_candidates)
                if fields is None and self._open_fields and kind in (queries.FindFocus, queries.ReadField):
                    fields = self._open_fields()
                is_outdated = kind is queries.FindControls and not errands.empty()  # The eyes have moved on.
                if errand and not is_outdated and time.monotonic() < errand.deadline:
                    for better in self._answers(errand, finder, fields):
                        errand.best = better
                elif finder and kind is queries.FindControls and not is_outdated:
                    finder.tree.wake()
                elif fields and not errand:
                    fields.rest()
            except TimeoutError:
                pass
            except Exception as error:  # Each platform raises its own kinds. Its words may be the tree's: log none.
                log.debug("%s failed with %s", kind.__name__, type(error).__name__)
            if errand:
                errand.finish()
            try:
                wakes = kind is queries.FindControls or (fields and errand)
                if (errand := errands.get(timeout=WAKE_EVERY_S if wakes else None)) is None:
                    return
            except queue.Empty:
                errand = None

    def _answers(
        self, errand: _Errand, finder: ControlFinder | None, fields: FieldSource | None
    ) -> Iterator[QueryResult]:
        match errand.query:
            case queries.FindControls() as query if finder:
                yield from finder.find(query, errand.screens, errand.deadline)
            case queries.CheckControl() as query if finder:
                yield from finder.check(query, errand.deadline)
            case queries.FindMenu() as query if finder:
                yield queries.MenuFound(query, menu_items(finder, query, errand.screens, errand.deadline))
            case queries.FindProgram() if finder and (pid := finder.tree.front(errand.deadline)):
                yield queries.ProgramFound(finder.tree.program(pid))
            case queries.FindFocus() if fields:
                yield queries.FocusFound(fields.read(errand.deadline).kind)
            case queries.ReadField() as query if fields and self._settle_input(errand.deadline - time.monotonic()):
                yield from _readings(fields, query, errand.deadline)
            case queries.MeasureShift() as query:
                yield self._meter(query)
            case (queries.ListWindows() | queries.ListPrograms()) as query:
                yield queries.Listed(query, tuple(self._lister(query)))


def _readings(fields: FieldSource, query: queries.ReadField, deadline: float) -> Iterator[queries.FieldRead]:
    while time.monotonic() < deadline:
        # A program that is too slow to answer still has a window, to which keys can be bound.
        yield queries.FieldRead(query, queries.Field(fields.window()), is_whole=False)
        field = fields.read(deadline, query.view)
        if field.window == fields.window():  # Or else it may be one window's field under another's name.
            yield queries.FieldRead(query, field)
            return


def _nothing(query: Query) -> QueryResult:
    match query:
        case queries.FindControls():
            return queries.ControlsFound(query, ())
        case queries.CheckControl():
            return queries.ControlChecked(query, False)
        case queries.FindMenu():
            return queries.MenuFound(query, ())
        case queries.FindProgram():
            return queries.ProgramFound("")
        case queries.FindFocus():
            return queries.FocusFound(None)
        case queries.ReadField():
            return queries.FieldRead(query, None)
        case queries.MeasureShift():
            return queries.ShiftMeasured(query)
        case _:
            return queries.Listed(query, ())
