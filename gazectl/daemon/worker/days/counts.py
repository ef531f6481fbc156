"""Each day's counts, and the file that keeps them."""

import threading
from datetime import date, timedelta

import msgspec

from gazectl.common.files import read_or_set_aside, write_whole
from gazectl.common.i18n import _
from gazectl.daemon import paths
from gazectl.daemon.problems import Problems

KEPT_DAYS = 14
WORD_CHARACTERS = 5
LEAST_S = 30.0
"""A rate from less time than this says little."""


class Day(msgspec.Struct):
    gaze_s: float = 0.0
    """How long the user was in control by gaze."""
    gaze_error_s: float = 0.0
    """The gaze's error, as a share of the diagonal, summed over that time."""
    clicks: int = 0
    """Those made through an offer or the zoom."""
    first_tries: int = 0
    offers_ignored: int = 0
    writing_s: float = 0.0
    characters: int = 0
    """Without those that were deleted again."""

    @property
    def gaze_error(self) -> float | None:
        return self.gaze_error_s / self.gaze_s if self.gaze_s >= LEAST_S else None

    @property
    def first_try_share(self) -> float | None:
        return self.first_tries / self.clicks if self.clicks else None

    @property
    def words_a_minute(self) -> float | None:
        return max(0, self.characters) / WORD_CHARACTERS / (self.writing_s / 60) if self.writing_s >= LEAST_S else None


class _StoredDays(msgspec.Struct):
    days: dict[date, Day]
    gazectl_days: int = 1


class Days:
    """The engine's thread counts. Any thread may read and save."""

    def __init__(self, problems: Problems) -> None:
        self._problems, self._path, self._lock = problems, paths.state_place() / "days.json", threading.Lock()
        self._days: dict[date, Day] = {}
        self._saved = self._encoded()
        with problems.surviving(_("read how the last days went")):
            stored = read_or_set_aside(self._path, msgspec.json.Decoder(_StoredDays).decode, read_only=False)
            if stored:
                self._days, self._saved = stored.days, msgspec.json.encode(stored)

    @property
    def today(self) -> Day:
        return self._days.setdefault(date.today(), Day())

    def last(self) -> dict[date, Day]:
        """In order up to today, with an empty one for each day without use."""
        dates = (date.today() - timedelta(days=ago) for ago in reversed(range(KEPT_DAYS)))
        return {each: self._days.get(each, Day()) for each in dates}

    def save(self) -> None:
        with self._lock, self._problems.surviving(_("keep today's counts")):
            if (encoded := self._encoded()) != self._saved:
                write_whole(self._path, encoded)
                self._saved = encoded

    def _encoded(self) -> bytes:
        return msgspec.json.encode(_StoredDays({each: day for each, day in self.last().items() if day != Day()}))
