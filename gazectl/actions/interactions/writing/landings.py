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
INNER = 0.95


class CellFinder:
    def __init__(self, columns: int, known: Landings, screen: Rect) -> None:
        cells = [Rect(column / columns, row / 3, 1 / columns, 1 / 3) for column in range(columns) for row in range(3)]
        centres, (places, landings) = np.array([cell.centre for cell in cells]), np.array(known).transpose(1, 0, 2)
        # A Gaussian process, so that twenty-six keys do not outvote the text on what lies beside it.
        weights = np.linalg.solve(_alike(places, places) + DOUBT * np.eye(len(places)), landings - places)
        expected = centres + _alike(centres, places) @ weights
        self._cells = [(screen.at(tuple(at)), screen.part(cell)) for at, cell in zip(expected, cells, strict=True)]

    def meant(self, gaze: Pair) -> Pair:
        """A place within the cell whose expected gaze is nearest."""
        expected, cell = min(self._cells, key=lambda each: math.dist(each[0], gaze))
        x, y = (at + middle - there for at, middle, there in zip(gaze, cell.centre, expected, strict=True))
        return Rect.around(cell.centre, INNER * cell.width, INNER * cell.height).nearest((x, y))


def _alike(places: Array, others: Array) -> Array:
    likeness: Array = np.exp(-((places[:, None] - others) ** 2).sum(2) / (2 * REACH**2))
    return likeness
