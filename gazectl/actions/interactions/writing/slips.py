"""Noticing that one key keeps being picked in the place of another.

A gaze errs alike at the same place, so a key can lie wholly out of reach. Moving the keys round frees it.
"""

from collections import Counter, deque

from gazectl.actions.interactions.writing.pad import BACK, Pad

TAKING_BACK = (BACK.name, "backspace")
PLACES = 3
"""Round the ring at each turn. The next place along often errs the same way."""
REMEMBERED = 20

_Seen = tuple[str, frozenset[str]]
"""The text, and the keys that were shown with it."""
_Pick = tuple[_Seen, str]


class Slips:
    def __init__(self) -> None:
        self._last: _Pick | None = None
        self._slips: deque[tuple[_Pick, _Pick]] = deque(maxlen=REMEMBERED)

    def note(self, text: str, pad: Pad, name: str) -> None:
        last, self._last = self._last, (_seen(text, pad), name)
        if last and name in TAKING_BACK and last[1] not in TAKING_BACK:
            self._slips.append((last, self._last))

    def turns(self, text: str, pad: Pad) -> int:
        """How many places its keys are to move on. One slip moves nothing, and new text puts them back."""
        seen = _seen(text, pad)
        counts = Counter(slip for slip in self._slips if seen in (slip[0][0], slip[1][0]))
        return PLACES * (counts.total() - 1) if any(count > 1 for count in counts.values()) else 0


def _seen(text: str, pad: Pad) -> _Seen:
    return text, frozenset(key.name for key in pad.keys)
