"""Answer questions about controls. Each method yields better and better answers, so that any deadline finds one."""

import contextlib
import math
import time
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import astuple, dataclass, replace

import msgspec

from gazectl.actions.messages.queries import CheckControl, Control, ControlChecked, ControlsFound, FindControls
from gazectl.common.geometry import Pair, Rect
from gazectl.common.screens import Screens
from gazectl.desktop.controls.tree import LEFT_ALONE, Surface, Tree, TreeControl
from gazectl.desktop.controls.visible import covers_of, distinct, overlap, surface_at, uncovered, visible

# By the time that a held blink ends, the answer should be there. Controls not tried by then are tried before the click.
TRYING_ENDS_S = 0.35
# The nearest few are tried even if that makes the answer later: they are the ones that will be offered.
ALWAYS_TRIED = 16
# Where to try a control whose middle is not on it, as when a scroll pane or a banner cuts it: x, y, width and height.
PARTS_TO_TRY = ((0, 0, 1, 1), (0, 0, 1, 0.4), (0, 0.6, 1, 0.4))
LINE_ENDS = ((0.9, 0, 0.1, 0.4), (0, 0.6, 0.1, 0.4))
# A button of one colour still shows against what lies this near.
MARGIN_PX = 2
# After one late answer, two in a row, and so on. Any program may be busy once.
SKIPPED_S = (0.0, 5.0, 15.0, 60.0)
# Chromium answers a hit test with a guess, and has the truth a few milliseconds later. So it is asked again after a
# pause: a short one while searching, and a longer one before the click.
HASTY_S, PATIENT_S = 0.005, 0.04
# Before a no is believed. They are counted and not timed, so that a busy machine gets longer.
ASKED_AGAIN = 4


@dataclass(frozen=True, slots=True)
class _Handle:
    key: str
    surface: Surface
    may_be_covered: bool


class ControlFinder:
    def __init__(self, tree: Tree, own: Callable[[Sequence[Surface], float], list[TreeControl]]) -> None:
        """`own` gives the controls in gazectl's own windows."""
        from gazectl.desktop.controls import shapes  # Neither `recover` nor the first click may wait for OpenCV.

        self.tree, self._own, self._shapes = tree, own, shapes
        self._late: dict[int, tuple[int, float]] = {}
        """For each process: how often in a row, and until when it is skipped."""

    def find(self, query: FindControls, screens: Screens, deadline: float) -> Iterator[ControlsFound]:
        trying_ends = time.monotonic() + TRYING_ENDS_S
        stack = self.tree.stack()
        middle = surface_at(screens.nearest(query.area.centre), stack)
        answer = ControlsFound(query, (), own_window=bool(middle and middle.is_own and middle.is_trusted))
        yield answer
        candidates: list[TreeControl] = []
        for surfaces in _programs_in(query.area, stack, first=middle):
            found = self._candidates(surfaces, query.area, deadline)
            if found is None and middle in surfaces:
                return  # Its neighbours' controls would only stand between the user and the zoom.
            candidates += [each for each in found or () if not each.is_pane]
            panes = visible((each for each in found or () if each.is_pane), stack, screens, query.area)
            answer = replace(answer, panes=(*answer.panes, *(pane.part for pane in panes)))
            yield replace(answer, controls=_controls(visible(candidates, stack, screens, query.area)))
        waiting = visible(candidates, stack, screens, query.area)
        tried: list[TreeControl] = []
        with contextlib.suppress(TimeoutError):
            while waiting and (len(tried) < ALWAYS_TRIED or time.monotonic() < trying_ends):
                if reached := self._reached(waiting[0], deadline):
                    tried.append(reached)
                del waiting[0]
        yield replace(answer, controls=_controls(tried + waiting))

    def check(self, query: CheckControl, deadline: float) -> Iterator[ControlChecked]:
        """A hung program gets the click if its window is where it was, unless something may lie over the control."""
        handle, point = msgspec.json.decode(query.control.handle, type=_Handle), query.control.point
        if surface_at(point, self.tree.stack()) != handle.surface:
            return
        yield ControlChecked(query, not handle.may_be_covered)
        if handle.surface.is_own:
            is_there = any(own.key == handle.key for own in self._own([handle.surface], deadline))
        else:
            is_there = self.tree.is_unchanged(handle.key, deadline)
        if is_there and handle.may_be_covered:
            # A busy page repeats its last answer while that holds the point, as anything around the control does.
            is_there = self._hits(handle.key, point, deadline, PATIENT_S) is not False
        yield ControlChecked(query, is_there)

    def shown_in(
        self, surface: Surface, area: Rect, stack: list[Surface], screens: Screens, deadline: float
    ) -> list[TreeControl]:
        """The menus' titles and items that this surface's program shows in the area."""
        its = [each for each in stack if each.pid == surface.pid and each.is_trusted]
        found = (its and self._candidates(its, area, deadline)) or []
        shown = distinct(visible((each for each in found if not each.is_pane), stack, screens, area))
        wanted = (each for each in shown if each.kind in ("menu", "choice") or each.surface.is_popup)
        return [each for each in wanted if each.surface.is_popup or self._reached(each, deadline)]

    def _candidates(self, surfaces: list[Surface], area: Rect, deadline: float) -> list[TreeControl] | None:
        pid, now = surfaces[0].pid, time.monotonic()
        times, skipped_until = self._late.get(pid, (0, now))
        if now < skipped_until or now >= deadline or self.tree.program(pid) in LEFT_ALONE:
            return None
        try:
            found = (
                self._own(surfaces, deadline) if surfaces[0].is_own else self.tree.candidates(surfaces, area, deadline)
            )
        except TimeoutError:
            self._late[pid] = times + 1, time.monotonic() + SKIPPED_S[min(times, len(SKIPPED_S) - 1)]
            return None
        self._late.pop(pid, None)
        return found and [seen for each in found if overlap(each.part, area) for seen in self._looked_at(each, area)]

    def _looked_at(self, candidate: TreeControl, area: Rect) -> list[TreeControl]:
        """What a picture of it shows: the things on a ground, and nothing of a button that is not drawn."""
        is_drawn = candidate.kind in ("button", "menu") and not candidate.takes and not candidate.surface.is_own
        if candidate.is_pane or not (candidate.is_ground or is_drawn):
            return [candidate]
        margin_px = 0 if candidate.is_ground else 2 * MARGIN_PX
        wider = Rect.around(candidate.part.centre, candidate.part.width + margin_px, candidate.part.height + margin_px)
        part = overlap(Rect(*map(round, astuple(wider))), candidate.surface.rect)
        if not part or (picture := self.tree.picture(candidate.surface, part)) is None:
            return [] if candidate.is_ground else [candidate]
        if candidate.is_ground:
            return [
                shape
                for shape in self._shapes.shapes_on(replace(candidate, part=part), picture)
                if overlap(shape.part, area)
            ]
        return [] if self._shapes.is_blank(picture) else [candidate]

    def _reached(self, candidate: TreeControl, deadline: float) -> TreeControl | None:
        if not candidate.may_be_covered:
            return candidate
        whole = candidate.part
        for x, y, width, height in PARTS_TO_TRY + (LINE_ENDS if candidate.may_wrap else ()):
            part = Rect(*whole.at((x, y)), whole.width * width, whole.height * height)
            if self._hits(candidate.key, _pixel(part), deadline, HASTY_S):
                return replace(candidate, part=part)
        return None

    def _hits(self, key: str, point: Pair, deadline: float, pause_s: float) -> bool | None:
        """None only if the program never named anything but what is around the control."""
        hit = guess = self.tree.hits(key, point, deadline)
        for _again in range(ASKED_AGAIN):
            time.sleep(pause_s)
            if hit := self.tree.hits(key, point, deadline):
                break
        return hit if guess is None else bool(hit)


def _programs_in(area: Rect, stack: list[Surface], first: Surface | None) -> list[list[Surface]]:
    """The surfaces of each program that shows in the area: all of them, since a menu hangs in its window's tree."""
    surfaces, showing = defaultdict(list), {}
    for surface in stack:
        if surface.is_trusted:
            surfaces[surface.pid].append(surface)
            if (part := overlap(surface.rect, area)) and uncovered(part, covers_of(surface, stack)):
                showing[surface.pid] = surfaces[surface.pid]
    return sorted(showing.values(), key=lambda program: first not in program)


def _pixel(rect: Rect) -> Pair:
    return math.floor(rect.centre[0]), math.floor(rect.centre[1])


def _controls(candidates: list[TreeControl]) -> tuple[Control, ...]:
    return tuple(map(as_control, distinct(candidates)))


def as_control(candidate: TreeControl) -> Control:
    handle = _Handle(candidate.key, candidate.surface, candidate.may_be_covered)
    rect, point = candidate.part, _pixel(candidate.part)
    if candidate.kind == "word":  # Just within its last letter: a click puts the caret after it, and two select it.
        point = math.ceil(rect.x + rect.width) - min(2, math.ceil(rect.width)), point[1]
    return Control(rect, point, candidate.takes, msgspec.json.encode(handle).decode(), candidate.kind, candidate.grip)


def surface_of(control: Control) -> Surface:
    return msgspec.json.decode(control.handle, type=_Handle).surface
