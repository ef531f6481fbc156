"""Which part of each control can be seen."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from gazectl.common.geometry import Pair, Rect
from gazectl.common.screens import Screens
from gazectl.desktop.controls.tree import Surface, TreeControl

# Less than this is meant for screen readers alone.
SMALLEST_PX = 4
# Where a window leaves less than this of a control, nobody would know it.
SLIVER_PX = 9
# A button that fills this much of the link around it is the same thing to the user.
SAME_SHARE = 0.5
# Controls are compared only with those at about their height: a sheet has a thousand cells in view.
ROW_PX = 16


def size_of(rect: Rect | None) -> float:
    return rect.width * rect.height if rect else 0.0


def overlap(a: Rect, b: Rect) -> Rect | None:
    x, y = max(a.x, b.x), max(a.y, b.y)
    width, height = min(a.x + a.width, b.x + b.width) - x, min(a.y + a.height, b.y + b.height) - y
    return Rect(x, y, width, height) if width > 0 and height > 0 else None


def likeness(one: Rect, other: Rect) -> float:
    """1 for two that cover each other."""
    return min(share_in(one, other), share_in(other, one))


def share_in(rect: Rect, outer: Rect) -> float:
    return size_of(overlap(rect, outer)) / (size_of(rect) or 1)


def uncovered(rect: Rect, covers: Iterable[Rect]) -> Rect | None:
    """The largest rectangle that the covers leave."""
    parts = [rect]
    for cover in covers:
        parts = sorted((left for part in parts for left in _beside(part, cover)), key=size_of)[-8:]
    return max((part for part in parts if min(part.width, part.height) >= SMALLEST_PX), key=size_of, default=None)


def surface_at(point: Pair, stack: Sequence[Surface]) -> Surface | None:
    return next((surface for surface in stack if surface.rect.contains(point)), None)


def hides(surface: Surface, area: Rect) -> bool:
    return surface.is_popup and share_in(area, surface.rect) >= 1


def covers_of(surface: Surface, stack: Sequence[Surface]) -> list[Rect]:
    return [above.rect for above in stack[: stack.index(surface)]]


def visible(
    candidates: Iterable[TreeControl], stack: Sequence[Surface], screens: Screens, area: Rect
) -> list[TreeControl]:
    """With only the part that the screen and other windows leave, and the nearest to the area's middle first."""
    seen = []
    for candidate in candidates:
        in_window = overlap(candidate.part, candidate.surface.rect)
        on_screen = in_window and max((overlap(in_window, screen.rect) for screen in screens.all), key=size_of)
        part = on_screen and uncovered(on_screen, covers_of(candidate.surface, stack))
        if part and overlap(part, area) and (part == in_window or min(part.width, part.height) >= SLIVER_PX):
            seen.append(replace(candidate, part=part))
    return sorted(seen, key=lambda candidate: candidate.part.distance(area.centre))


def distinct(candidates: Sequence[TreeControl]) -> list[TreeControl]:
    """Nested or doubled controls count once. A small one in a large one, as a tab's cross, is cut out of it."""
    kept: dict[int, TreeControl] = {}
    by_row: dict[int, list[Rect]] = defaultdict(list)
    for number, candidate in sorted(enumerate(candidates), key=lambda pair: size_of(pair[1].part)):
        part = candidate.part
        rows = range(int(part.y // ROW_PX), int((part.y + part.height) // ROW_PX) + 1)
        inner = [other for row in rows for other in by_row[row] if part.contains(other.centre)]
        if all(share_in(part, other) <= SAME_SHARE for other in inner) and (left := uncovered(part, inner)):
            kept[number] = replace(candidate, part=left)
            by_row[int(left.centre[1] // ROW_PX)].append(left)
    return [kept[number] for number in sorted(kept)]


def _beside(rect: Rect, cover: Rect) -> Iterator[Rect]:
    if not (hidden := overlap(rect, cover)):
        yield rect
        return
    right, bottom = hidden.x + hidden.width, hidden.y + hidden.height
    yield Rect(rect.x, rect.y, hidden.x - rect.x, rect.height)
    yield Rect(right, rect.y, rect.x + rect.width - right, rect.height)
    yield Rect(rect.x, rect.y, rect.width, hidden.y - rect.y)
    yield Rect(rect.x, bottom, rect.width, rect.y + rect.height - bottom)
