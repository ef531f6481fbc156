"""Read mode: the page follows the reader. It moves only as their eyes sweep back to a new line, never within one."""

from collections import deque
from statistics import median

from gazectl.actions.gestures.sample import GazeSample
from gazectl.actions.interactions.scrolling.page_turn import TURNING_NOTCHES_S
from gazectl.common.geometry import Pair, Rect, median_of

LINE, LINE_S, SWEEP = 0.15, 0.8, 0.6
"""A line runs at least this share of the monitor's width, for so long, and the sweep takes back this share of it."""
LOW = 0.6
"""Of the monitor's height. A line below this brings one notch, and two from halfway to the bottom."""
REREADING = 0.09
"""Eyes that land this far above their line have gone back to something."""


class LineFollower:
    def __init__(self) -> None:
        self._line: deque[Pair] = deque(maxlen=1000)
        """Where the eyes have been since the last sweep, in fractions of the monitor."""
        self._began_t, self._left, self._rereads = 0.0, 0.0, False

    def update(self, sample: GazeSample, screen: Rect) -> float:
        """Notches to scroll down now."""
        if sample.gaze and screen.distance(sample.gaze) > LINE * screen.width:
            self._line.clear()
        elif sample.gaze:
            self._follow(sample.t, screen.fractions(sample.gaze))
        notches = min(self._left, TURNING_NOTCHES_S * sample.dt)
        self._left -= notches
        return notches

    def _follow(self, t: float, at: Pair) -> None:
        if line := self._line:
            # Some scripts run from right to left.
            length, back = line[-1][0] - line[0][0], line[-1][0] - at[0]
            is_sweep = back * length > 0 and abs(back) > SWEEP * max(LINE, abs(length))
            if is_sweep and abs(length) > LINE:
                self._end_line(list(line), t - self._began_t, at)
            if is_sweep or abs(at[1] - line[-1][1]) > 2 * REREADING:
                line.clear()
        self._began_t = self._began_t if line else t
        line.append(at)

    def _end_line(self, line: list[Pair], seconds: float, landing: Pair) -> None:
        """A look from one thing to another and back spends no time between the two, and is no line."""
        (x, height), start, end = median_of(line), line[0][0], line[-1][0]
        was_read = seconds >= LINE_S and 0.1 < (x - start) / (end - start) < 0.9
        # Against the line's own start, since the gaze errs alike at the same place.
        rereads = landing[1] < median(y for _, y in line[: len(line) // 4 + 1]) - REREADING
        if was_read and not (rereads or self._rereads):
            self._left = float((height > LOW) + (height > (1 + LOW) / 2))
        self._rereads = rereads
