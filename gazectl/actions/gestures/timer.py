"""How long the eyes have stayed on one thing."""

from collections.abc import Hashable

LOOK_S = 0.2
"""The shortest look at something: longer than eyes pause before they correct a saccade, and than a blink seems one."""
BLINK_S = 0.5
"""The longest that the gaze is lost in a natural blink."""
LAG_S = 0.1
"""The steadied gaze is a frame behind the eyes, up to this long."""


class Timer:
    """A natural blink counts, once the eyes have opened on the same thing. A longer gap neither counts nor resets."""

    def __init__(self) -> None:
        self.restart()

    def restart(self, thing: Hashable = None) -> None:
        self.thing = thing
        self.seconds = self._gap_s = 0.0

    def skip(self, dt: float) -> None:
        """For a frame in which the eyes cannot be seen."""
        self._gap_s += dt

    def update(self, dt: float, thing: Hashable) -> float:
        """The seconds that this frame adds."""
        if thing != self.thing:
            self.restart(thing)
            dt = min(dt, LAG_S)
        dt, self._gap_s = dt + self._gap_s * (self._gap_s <= BLINK_S), 0.0
        self.seconds += dt
        return dt
