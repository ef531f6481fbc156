"""The mapper's own time, which never runs backwards."""

JUMP_S = 2.0
"""A longer step is no frame's delay: the program or the computer stood still, and the eyes were unseen."""


class Clock:
    def __init__(self, unknown_s: float) -> None:
        """`unknown_s` is what a clock that was set back counts as."""
        self._unknown_s = unknown_s
        self._started = False
        self.given_t = 0.0
        """The caller's time."""
        self.now = 0.0
        self.dt = 0.0
        """Since the last frame; nothing across a gap, since nothing was watched in it."""

    def advance(self, t: float) -> bool:
        """Whether there was a gap."""
        step_s = t - self.given_t if self._started else 0.0
        self.given_t, self._started = t, True
        gap = not 0 <= step_s <= JUMP_S
        self.dt = 0.0 if gap else step_s
        self.skip(max(step_s, JUMP_S) if gap and step_s > -JUMP_S else self._unknown_s if gap else step_s)
        return gap

    def skip(self, seconds: float) -> None:
        self.now += seconds
