"""A tracker whose own software moves the mouse pointer."""

import time
from collections.abc import Callable
from dataclasses import replace

from gazectl.actions.config.abilities import Abilities
from gazectl.common.geometry import Pair, Rect
from gazectl.common.i18n import N_, _
from gazectl.common.screens import Screens
from gazectl.daemon.sources.source import GazeSource
from gazectl.daemon.sources.trace import FrameLine, Header, TrackedFrame

Pointer = Callable[[], tuple[Pair | None, Screens]]
"""Where it is, if that can be told just now, and on which monitors."""

FPS = 30.0
UNMEASURED = Abilities(can_hold_blink=False, gaze_error=0.06)
PAST_THE_EDGE = 0.25
"""A pointer that is pressed against an edge stands for a look this far past it."""
STILL_S, RESTLESS_STILL_S = 6.0, 0.4
"""A tracker that has lost the eyes leaves the pointer still. That shows sooner if it otherwise trembles."""
RESTLESS, RESTLESS_OVER_S = 0.8, 3.0
"""The share of frames in which such a pointer moves."""
UNSEEN = N_("This desktop does not show where the pointer is: log in with X11, or use a tracker's command")


class PointerTracker(GazeSource):
    name = N_("Tracker that moves the pointer")
    header = Header(abilities=UNMEASURED, has_gaze=True)

    def __init__(self, pointer: Pointer) -> None:
        self.max_fps: float | None = None
        self._pointer = pointer
        self._place: Pair | None = None
        self._t = self._moved_t = self._seen_t = time.monotonic()
        self._moving = 0.0

    def read(self, timeout_s: float) -> TrackedFrame | None:
        time.sleep(max(0.0, self._t + 1 / FPS - time.monotonic()))
        self._t = time.monotonic()
        return self.frame_at(self._t)

    def frame_at(self, t: float) -> TrackedFrame | None:
        place, screens = self._pointer()
        self.problem = _(UNSEEN) if t - self._seen_t > STILL_S else None
        if place is None:
            return None
        last, self._place, self._seen_t, bounds = self._place, place, t, screens.bounds
        x, y = (
            -PAST_THE_EDGE if at <= low else 1 + PAST_THE_EDGE if at >= low + length - 1 else (at - low) / length
            for at, low, length in zip(place, (bounds.x, bounds.y), (bounds.width, bounds.height), strict=True)
        )
        is_inside = 0 < x < 1 and 0 < y < 1
        if last and place != last:
            share = min(1.0, (t - self._moved_t) / RESTLESS_OVER_S)
            self._moving += share * ((t - self._moved_t < 3 / FPS) - self._moving)
            self._moved_t = t
        is_lost = t - self._moved_t > (RESTLESS_STILL_S if self._moving > RESTLESS and is_inside else STILL_S)
        header = Header(abilities=UNMEASURED, screens=screens)
        frame = FrameLine(t, gaze=None if is_lost else (x, y)).tracked(header)
        return replace(frame, face=frame.face and replace(frame.face, reach=Rect(0, 0, 1, 1)))

    def close(self) -> None:
        pass
