"""Read mode: the page follows the reader. It moves only as their eyes sweep back to a new line, never within one."""

from statistics import median

from gazectl.actions.gestures.sample import GazeSample
from gazectl.common.geometry import Pair, Rect

LINE, SWEEP = 0.15, 0.6
"""A line runs at least this share of the monitor's width, and the sweep takes back this share of the line."""
LINE_S, LINE_STEPS = 0.8, 3
STEP, OFF_SCREEN = 0.015, 0.12
LOW, VERY_LOW = 0.6, 0.78
"""Of the monitor's height. A line below the first brings one notch, and below the second two."""
REREADING = 0.09
"""Eyes that land this far above their line have gone back to something."""
NOTCHES_S = 14.0
LONGEST_LOOK = 600


class LineFollower:
    def __init__(self) -> None:
        self._line: list[tuple[float, Pair]] = []
        """When and where the eyes have been since the last sweep, in fractions of the monitor."""
        self._left = 0.0
        self._rereads = False

    def update(self, sample: GazeSample, screen: Rect) -> float:
        """Notches to scroll down now."""
        if sample.gaze:
            off = screen.distance(sample.gaze) > OFF_SCREEN * screen.width
            self._follow(sample.t, screen.fractions(sample.gaze), off)
        notches = min(self._left, NOTCHES_S * sample.dt)
        self._left -= notches
        return notches

    def _follow(self, t: float, at: Pair, off: bool) -> None:
        line = self._line
        if line and abs(at[0] - line[-1][1][0]) > LINE * SWEEP:
            # Some scripts run from right to left.
            length, back = line[-1][1][0] - line[0][1][0], line[-1][1][0] - at[0]
            if abs(length) > LINE and back / length > SWEEP:
                self._end_line(at, off)
            elif abs(length) <= LINE and back * length > 0:
                line.clear()
        if off or (line and abs(at[1] - line[-1][1][1]) > 2 * REREADING):
            line.clear()
        line.append((t, at))
        del line[1:-LONGEST_LOOK]

    def _end_line(self, landing: Pair, off: bool) -> None:
        line = self._line
        height, way = median(y for _, (_, y) in line), 1 if line[-1][1][0] > line[0][1][0] else -1
        steps = len({round(way * x / STEP) for _, (x, _) in line}) - 1
        was_read = line[-1][0] - line[0][0] >= LINE_S and steps >= LINE_STEPS and not off
        # Against the line's own start, since the gaze errs alike at the same place.
        rereads = landing[1] < median(y for _, (_, y) in line[: len(line) // 4 + 1]) - REREADING
        if was_read and not rereads and not self._rereads:
            self._left = float((height > LOW) + (height > VERY_LOW))
        self._rereads = rereads
        line.clear()
