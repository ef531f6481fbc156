"""Which cell of a ring is looked at, given where the gaze is known to land for the text and for each letter."""

import math

import numpy as np

from gazectl.actions.interactions.writing.glancing import Landings
from gazectl.common.geometry import Pair, Rect
from gazectl.text.lists.lexicon import Array

REACH = 0.25
"""How far an error holds, as a share of the monitor."""
DOUBT = 0.2
"""The variance of each known error, against that of errors in general."""
LEAST_APART = 0.6
"""Of its true distance from the text. A key that seems to land nearer would be picked by resting."""
INNER = 0.95
WARY = 0.55
"""The text's distance counts for this much with someone who may be resting, so a key takes a plainer look."""


class CellFinder:
    def __init__(self, columns: int, known: Landings, screen: Rect) -> None:
        cells = [Rect(column / columns, row / 3, 1 / columns, 1 / 3) for column in range(columns) for row in range(3)]
        centres, (places, landings) = np.array([cell.centre for cell in cells]), np.array(known).transpose(1, 0, 2)
        # A Gaussian process, so that twenty-six keys do not outvote the text on what lies beside it.
        weights = np.linalg.solve(_alike(places, places) + DOUBT * np.eye(len(places)), landings - places)
        expected = centres + _alike(centres, places) @ weights
        middle, ways = 0.5 + _alike(np.full((1, 2), 0.5), places) @ weights, centres - 0.5
        shares = ((expected - middle) * ways).sum(1) / np.maximum((ways**2).sum(1), 1e-9)
        expected += np.maximum(0, LEAST_APART - shares)[:, None] * ways
        self._cells = [(screen.at(tuple(at)), screen.part(cell)) for at, cell in zip(expected, cells, strict=True)]
        self._middle = screen.part(Rect(1 / columns, 1 / 3, 1 - 2 / columns, 1 / 3))

    def meant(self, gaze: Pair, is_wary: bool) -> Pair:
        """A place within the cell whose expected gaze is nearest."""

        def distance(each: tuple[Pair, Rect]) -> float:
            return math.dist(each[0], gaze) * (WARY if is_wary and self._middle.contains(each[1].centre) else 1)

        expected, cell = min(self._cells, key=distance)
        x, y = (at + middle - there for at, middle, there in zip(gaze, cell.centre, expected, strict=True))
        return Rect.around(cell.centre, INNER * cell.width, INNER * cell.height).nearest((x, y))


def _alike(places: Array, others: Array) -> Array:
    likeness: Array = np.exp(-((places[:, None] - others) ** 2).sum(2) / (2 * REACH**2))
    return likeness
