"""Whether the eyes and brows look just as they did when they were last read. At a desk they mostly do."""

import math

import numpy as np

from gazectl.vision.face import Array
from gazectl.vision.locate import band
from gazectl.vision.maths.compiled import compiled

MOST_FRAMES, LONGEST_S = 3, 0.29
"""They are read again after this all the same."""
CHANGED = 0.06
"""In log brightness, in any one cell. An iris does that when the gaze crosses about 3% of the screen."""
ROUGHLY = 4
"""Where only the lids and far looks matter, the face is looked at this much less closely, and less often."""
_CELL, _LEFT, _TOP, _COLUMNS, _ROWS = 4, 8, 10, 28, 8
"""In the band's pixels."""
_DARK = 40


class Stillness:
    def __init__(self) -> None:
        self._warp, self._cells, self._read_t = np.eye(3), np.zeros(0, np.float32), -math.inf
        self._frames = 0

    def note(self, frame: Array, corners: Array, t: float) -> None:
        self._warp, self._read_t = band.placed(corners), t
        self._cells, self._frames = _cells(frame, self._warp), 0

    def forget(self) -> None:
        self._read_t = -math.inf

    def holds(self, frame: Array, t: float, for_gaze: bool) -> bool:
        self._frames += 1
        slack = 1 if for_gaze else ROUGHLY
        is_fresh = self._frames <= MOST_FRAMES and 0 < t - self._read_t < slack * LONGEST_S
        return is_fresh and _change(frame, self._warp, self._cells) < slack * CHANGED


@compiled
def _cells(frame: Array, warp: Array) -> Array:
    """The mean green of each, from the nearest pixels."""
    cells, (height, width, _) = np.full(_ROWS * _COLUMNS, _DARK, np.float32), frame.shape
    for row in range(_ROWS * _CELL):
        for column in range(_COLUMNS * _CELL):
            x = warp[0, 0] * (_LEFT + column) + warp[0, 1] * (_TOP + row) + warp[0, 2]
            y = warp[1, 0] * (_LEFT + column) + warp[1, 1] * (_TOP + row) + warp[1, 2]
            green = frame[min(max(int(y + 0.5), 0), height - 1), min(max(int(x + 0.5), 0), width - 1), 1]
            cells[row // _CELL * _COLUMNS + column // _CELL] += green / _CELL**2
    return cells


@compiled
def _change(frame: Array, warp: Array, before: Array) -> float:
    return float(np.abs(_cells(frame, warp) / before - 1).max())
