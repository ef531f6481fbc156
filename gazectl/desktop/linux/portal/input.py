"""Pointer and keys through the RemoteDesktop portal."""

import math
import time
from dataclasses import dataclass
from pathlib import Path

from gazectl.actions.output import Button
from gazectl.common.geometry import Rect
from gazectl.common.screens import Screens
from gazectl.desktop.errors import DesktopError
from gazectl.desktop.input import strokes
from gazectl.desktop.linux.buttons import BUTTONS
from gazectl.desktop.linux.keysyms import keysym
from gazectl.desktop.linux.portal import capture
from gazectl.desktop.linux.portal.grant import REMOTE, Grant, Keeper, Stream
from gazectl.desktop.linux.x11.overlays import Overlays

VERTICAL, HORIZONTAL = 0, 1
# Fractional scaling rounds a monitor's origin.
ORIGIN_SLACK_PX = 4
# A place on a pixel's very edge could be rounded into its neighbour.
INSIDE_PX = 0.1
# Within this time of gazectl's last move, no carer is likely to have moved the pointer.
UNDISTURBED_S = 0.5
# The portal answers before it has passed a request on.
DELIVERY_S = 0.08


@dataclass(frozen=True, slots=True)
class _Move:
    stream: Stream
    place: tuple[float, float]
    t: float

    def leads_on_to(self, stream: Stream, place: tuple[float, float]) -> bool:
        """Not to the same place: that move comes before a click, to make sure of it."""
        return stream is self.stream and place != self.place and time.monotonic() - self.t < UNDISTURBED_S


class PortalInput:
    route = "RemoteDesktop portal"
    steps_per_notch = 1
    sees_mouse = False

    def __init__(self, state_dir: Path) -> None:
        self._pointer_at: tuple[int, int] | None = None
        self._overlays = Overlays(lambda: self._notify("PointerMotion", "dd", 0.0, 0.0), DELIVERY_S)
        self._keeper = Keeper(state_dir)
        self._last: _Move | None = None

    def problem(self) -> str | None:
        return None if self._keeper.grant else self._keeper.problem

    def position(self) -> tuple[int, int] | None:
        return None

    def move(self, x: int, y: int, screens: Screens) -> None:
        self._pointer_at, monitor = (x, y), screens.at((x, y)).rect
        stream = self._stream_of(monitor)
        across, down = monitor.fractions(monitor.nearest((x, y)))
        wanted = across * stream.rect.width + INSIDE_PX, down * stream.rect.height + INSIDE_PX
        last, self._last = self._last, None
        if stream.scale != 1 and last and last.leads_on_to(stream, wanted):
            start = last.place
        else:
            # On a scaled monitor mutter wants device pixels, yet the portal passes only as many as there are
            # logical ones. So go as far as that allows, and walk the rest.
            sent = (
                min(wanted[0] * stream.scale, stream.rect.width - INSIDE_PX),
                min(wanted[1] * stream.scale, stream.rect.height - INSIDE_PX),
            )
            self._notify("PointerMotionAbsolute", "udd", stream.node, *sent)
            start = sent[0] / stream.scale, sent[1] / stream.scale
        if math.dist(start, wanted) > INSIDE_PX / 2:
            self._notify("PointerMotion", "dd", wanted[0] - start[0], wanted[1] - start[1])
        self._last = _Move(stream, wanted, time.monotonic())

    def button(self, button: Button, down: bool) -> None:
        if down or self._keeper.grant:  # The end of a grant lets go of everything.
            with self._overlays.hidden():
                self._notify("PointerButton", "iu", BUTTONS[button], int(down))

    def click(self, button: Button, count: int) -> None:
        with self._overlays.hidden():
            for down in strokes(count):
                self._notify("PointerButton", "iu", BUTTONS[button], int(down))

    def scroll(self, right_steps: int, down_steps: int) -> None:
        with self._overlays.hidden(only_over=self._pointer_at):
            for axis, steps in ((HORIZONTAL, right_steps), (VERTICAL, down_steps)):
                if steps:
                    self._notify("PointerAxisDiscrete", "ui", axis, steps)

    def key(self, name: str, down: bool) -> None:
        self._notify("KeyboardKeysym", "iu", keysym(name), int(down))

    def png_of(self, monitor: Rect) -> bytes:
        return capture.png_of(self._granted(), self._stream_of(monitor))

    def close(self) -> None:
        self._keeper.close()
        self._overlays.close()

    def _granted(self) -> Grant:
        grant = self._keeper.grant
        if grant is None:
            raise DesktopError(self._keeper.problem)
        return grant

    def _notify(self, what: str, signature: str, *arguments: object) -> None:
        """Waits for the reply: the portal serves calls on many threads, and could swap a press and its release."""
        grant = self._granted()
        grant.bus.call(REMOTE, "Notify" + what, "oa{sv}" + signature, grant.session, {}, *arguments)

    def _stream_of(self, monitor: Rect) -> Stream:
        """gazectl's places are Xwayland's, which may be the compositor's times any one factor."""
        for stream in self._granted().streams:
            factor = monitor.width / stream.rect.width
            if math.dist((stream.rect.x * factor, stream.rect.y * factor), (monitor.x, monitor.y)) <= ORIGIN_SLACK_PX:
                return stream
        remedy = f"delete {self._keeper.token_file}, start gazectl again, and share every monitor"
        raise DesktopError(f"One monitor is not shared with gazectl: {remedy}")
