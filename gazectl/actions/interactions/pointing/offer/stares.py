"""Whoever keeps ignoring what their stares offer is watching something, and may hit a marker by chance."""

from collections import deque

REMEMBERED_S = 120.0
MORE_HOPS_AT = (1, 3)
"""So many ignored stares each add a hop. Roving eyes follow about one hop in fifteen."""


class IdleStares:
    def __init__(self) -> None:
        self._times: deque[float] = deque(maxlen=max(MORE_HOPS_AT))

    def note(self, t: float) -> None:
        self._times.append(t)

    def clear(self) -> None:
        self._times.clear()

    def more_hops(self, t: float) -> int:
        count = sum(t - then < REMEMBERED_S for then in self._times)
        return sum(count >= least for least in MORE_HOPS_AT)
