"""Which of very many children are in view, found without listing them."""

import itertools
from collections.abc import Callable, Iterator

from gazectl.common.geometry import Rect

MOST_CHILDREN = 300
SAMPLES = 48

Places = Callable[[range], dict[int, Rect]]
"""It leaves out the children that tell no place."""


def in_view(count: int, places: Places, view: Rect) -> list[int]:
    """Of children that mostly run down the screen. They may start again higher up, as a second column does."""
    spans, left = [range(count)], count
    while left > 2 * SAMPLES:
        spans = [gap for span in spans for gap in _gaps(span, left // SAMPLES, places, view)]
        before, left = left, sum(map(len, spans))
        if left > before / 2:
            break
    return list(itertools.islice(itertools.chain(*spans), MOST_CHILDREN))


def _gaps(span: range, step: int, places: Places, view: Rect) -> Iterator[range]:
    """Between samples, but for those that lie on one side of the view at both ends."""
    placed = places(span[::step])
    sides = {at: (place.y > view.y + view.height) - (place.y + place.height < view.y) for at, place in placed.items()}
    for start in span[::step]:
        if sides.get(start) == 0 or sides.get(start) != sides.get(start + step):
            yield range(start, min(start + step, span.stop))
