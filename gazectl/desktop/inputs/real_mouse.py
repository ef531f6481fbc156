"""Notice a real mouse by comparing where the pointer is with where gazectl put it.

No platform's "injected" flag can be trusted for this: X11 leaves it unset even for gazectl's own moves.
"""

import math
from collections import deque

Pixel = tuple[int, int]

# A bumped desk shifts a mouse by a pixel or two.
SLACK_PX = 3


class RealMouse:
    def __init__(self) -> None:
        self._seen: Pixel | None = None
        # macOS applies a move a little later, so the pointer may still be at any of the last few.
        self._sent: deque[Pixel] = deque(maxlen=8)

    def sent(self, place: Pixel) -> None:
        self._sent.append(place)

    def moved_to(self, place: Pixel) -> bool:
        """Whether someone else has put the pointer here since the last call."""
        if self._sent and math.dist(place, self._sent[-1]) <= SLACK_PX:
            self._sent.clear()
        elif self._seen and math.dist(place, self._seen) <= SLACK_PX:
            return False  # Not remembered, so that a slow creep adds up.
        elif self._seen and all(math.dist(place, sent) > SLACK_PX for sent in self._sent):
            self._seen = place
            self._sent.clear()
            return True
        self._seen = place
        return False
