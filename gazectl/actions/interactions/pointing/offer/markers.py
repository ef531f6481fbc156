"""Where the markers stand: always at the same eight places round the monitor's rim.

The eyes learn those, they lie as far apart as can be, and people who watch or browse rest there least.
"""

import math
from collections.abc import Sequence

from gazectl.common.geometry import Pair, Rect
from gazectl.common.screens import Screen

Way = tuple[int, int]
WAYS: tuple[Way, ...] = ((0, 1), (0, -1), (1, 1), (-1, 1), (1, -1), (-1, -1), (1, 0), (-1, 0))
"""The last are left out where they would be too near the others."""
SIDE_PX, INSET_PX = 104, 66
WIDEST = 2.0
"""Times the monitor's height. On a wider one they stand round the part that is being looked at."""
APART_SIGMAS = 3.4
LEVEL = 0.15
"""The share of a leap's width that counts. Readers go along a line and sweep back all the time."""
LEAST_LEAP = 0.16
"""Of the diagonal: further than eyes go along a line of text, or from one offered control to another."""


def free_markers(screen: Screen, eyes: Pair, sigma_px: float, marked: Sequence[Pair] = ()) -> dict[Way, Rect]:
    """Those that a look can tell from the eyes' own place, each other and what is `marked`. There are at least two."""
    rect, side, inset = screen.rect, SIDE_PX * screen.scale, 2 * INSET_PX * screen.scale
    rect = Rect.around(eyes, min(rect.width, WIDEST * rect.height), rect.height).moved_into(rect)
    rim = Rect.around(rect.centre, rect.width - inset, rect.height - inset)
    apart_px = min(APART_SIGMAS * sigma_px, max(rim.width, rim.height) / 2)
    places: dict[Way, Pair] = {}
    for way in WAYS:
        at = rim.at((0.5 + way[0] / 2, 0.5 + way[1] / 2))
        is_a_leap = math.dist(at, eyes) >= max(apart_px, LEAST_LEAP * rect.diagonal)
        if is_a_leap and all(math.dist(at, other) >= apart_px for other in places.values()):
            places[way] = at
    clear = {way: at for way, at in places.items() if all(math.dist(at, place) >= apart_px for place in marked)}
    return {way: Rect.around(at, side, side) for way, at in (clear if len(clear) > 1 else places).items()}


def rarity_px(start: Pair, end: Pair) -> float:
    """The length of a leap, as far as it tells of intent."""
    return math.hypot(LEVEL * (end[0] - start[0]), end[1] - start[1])
