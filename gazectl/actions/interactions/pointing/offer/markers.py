"""Where the markers stand. None lies level with the eyes, which is how they move in reading."""

import cmath
import math
from collections.abc import Sequence
from itertools import permutations

from gazectl.common.geometry import Pair, Rect, clamp
from gazectl.common.screens import Screen

MOST = 6
SIDE_PX = 104
REACH_SIGMAS, APART_SIGMAS = 4.8, 3.8
REACH = (0.38, 0.55)
"""The least and most distance from the eyes, as shares of the monitor's shorter side."""
SHORTEST = 0.75
"""Of that distance: a marker that the monitor's edge would push nearer is left out."""
RINGS_DEG = {
    1.0: (90, -90, -38, 38, 142, -142),
    1.7: (-28, 28, 60, -60, 120, -120, 152, -152, 90, -90),
    2.4: (25, -25, 155, -155),
}
"""Clockwise from the right, at multiples of that distance. The outer ones serve at edges and corners."""
LEAST_SLANT = math.sin(math.radians(20))
LONE_DEG = (-50, 50, -90, 90, 125, -125)
"""A slanting leap is the rarest in reading, and shows in the pupils along both axes."""


def marker_places(screen: Screen, eyes: Pair, sigma_px: float, wanted: int, misses: int = 0) -> list[Pair]:
    """As many as can be told apart, up to `wanted`, and at least one.

    After offers that were missed they stand elsewhere and further out, since the gaze errs alike at the same places.
    """
    side = min(screen.rect.width, screen.rect.height)
    reach = clamp((REACH_SIGMAS + 2 * min(misses, 2)) * sigma_px, *(share * side for share in REACH))
    apart = clamp(APART_SIGMAS * sigma_px, 0.8 * reach, reach)
    inset = 1.1 * SIDE_PX * screen.scale
    room = Rect.around(screen.rect.centre, screen.rect.width - inset, screen.rect.height - inset)
    rings = {1.15: LONE_DEG} if wanted == 1 else RINGS_DEG
    turned = ((times, deg) for times, degs in rings.items() for deg in (*degs[misses % 3 :], *degs[: misses % 3]))
    ways = (cmath.rect(times * reach, math.radians(deg)) for times, deg in turned)
    spots = [(room.nearest((eyes[0] + way.real, eyes[1] + way.imag)), way) for way in ways]
    places: list[Pair] = []
    for spot, way in spots:
        leap = complex(spot[0] - eyes[0], spot[1] - eyes[1])
        is_true = abs(leap) >= SHORTEST * reach and abs(cmath.phase(leap / way)) < math.radians(15)
        if is_true and abs(leap.imag) > LEAST_SLANT * abs(leap) and all(math.dist(spot, p) >= apart for p in places):
            places.append(spot)
    return places[:wanted] or [max((spot for spot, _ in spots), key=lambda spot: math.dist(spot, eyes))]


def matched(origins: Sequence[Pair], places: Sequence[Pair]) -> Sequence[Pair]:
    """A place for each origin, out in its own direction, so that the ties do not cross."""
    costs = [[math.dist(origin, place) for place in places] for origin in origins]
    orders = permutations(range(len(places)), len(origins))
    best = min(orders, key=lambda order: sum(row[index] for row, index in zip(costs, order, strict=True)))
    return [places[index] for index in best]
