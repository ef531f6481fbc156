"""Pointer and keys through the RemoteDesktop portal."""

import functools
import math
import re
import time
from dataclasses import dataclass
from pathlib import Path

from gazectl.actions.messages.output import Button
from gazectl.common.geometry import Rect
from gazectl.common.i18n import _
from gazectl.common.screens import Screens
from gazectl.desktop.errors import DesktopError
from gazectl.desktop.inputs.route import Pause
from gazectl.desktop.linux.portal import capture
from gazectl.desktop.linux.portal.grant import REMOTE, Grant, Keeper, Stream
from gazectl.desktop.linux.portal.keyboard import PortalKeyboard
from gazectl.desktop.linux.session import is_desktop
from gazectl.desktop.linux.wayland_input import WaylandInput
from gazectl.desktop.linux.x11.overlays import Overlays
from gazectl.desktop.system import programs

# Fractional scaling rounds a monitor's origin.
ORIGIN_SLACK_PX = 4
# A place on a pixel's very edge could be rounded into its neighbour.
INSIDE_PX = 0.1
# Within this time of gazectl's last move, no carer is likely to have moved the pointer.
UNDISTURBED_S = 0.5
# The portal answers before it has passed a request on.
DELIVERY_S = 0.08
# Up to this version, KDE's portal passes a notch on as one of the 15 degrees that a wheel turns.
LAST_PLASMA_IN_DEGREES, DEGREES_PER_NOTCH = (6, 7), 15


@dataclass(frozen=True, slots=True)
class _Move:
    stream: Stream
    place: tuple[float, float]
    t: float

    def leads_on_to(self, stream: Stream, place: tuple[float, float]) -> bool:
        """Not to the same place: that move comes before a click, to make sure of it."""
        return stream is self.stream and place != self.place and time.monotonic() - self.t < UNDISTURBED_S


class PortalInput(WaylandInput):
    route = "RemoteDesktop portal"

    def __init__(self, state_dir: Path) -> None:
        self._overlays = Overlays(lambda: self._notify("PointerMotion", "dd", 0.0, 0.0), DELIVERY_S)
        self._keeper = Keeper(state_dir)
        self._keyboard = PortalKeyboard(self._notify)
        self._last: _Move | None = None

    def problem(self) -> str | None:
        return None if self._keeper.grant else _(self._keeper.problem)

    def move(self, x: int, y: int, screens: Screens) -> None:
        self._pointer_at = x, y
        stream, shown = self._stream_of(screens.at((x, y)).rect, screens)
        across, down = shown.fractions(screens.nearest((x, y)))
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
            super().button(button, down)

    def _send_button(self, code: int, down: bool) -> None:
        self._notify("PointerButton", "iu", code, int(down))

    def _send_wheel(self, axis: int, steps: int) -> None:
        self._notify("PointerAxisDiscrete", "ui", axis, steps * _units_per_notch())

    def key(self, name: str, down: bool) -> None:
        self._keyboard.key(name, down)

    def type_text(self, text: str, pause: Pause) -> bool:
        self._granted()
        return self._keyboard.type_text(text, pause)

    def png_of(self, monitor: Rect, screens: Screens) -> tuple[bytes, Rect]:
        """A picture that holds the monitor, and what it shows."""
        stream, shown = self._stream_of(monitor, screens)
        return capture.png_of(self._granted(), stream), shown

    def close(self) -> None:
        self._keeper.close()
        self._keyboard.close()
        self._overlays.close()

    def _granted(self) -> Grant:
        grant = self._keeper.grant
        if grant is None:
            raise DesktopError(_(self._keeper.problem))
        return grant

    def _notify(self, what: str, signature: str, *arguments: object) -> None:
        """Waits for the reply: the portal serves calls on many threads, and could swap a press and its release."""
        grant = self._granted()
        grant.bus.call(REMOTE, "Notify" + what, "oa{sv}" + signature, grant.session, {}, *arguments)

    def _stream_of(self, monitor: Rect, screens: Screens) -> tuple[Stream, Rect]:
        """With what it shows. gazectl's places are Xwayland's, which may be the compositor's times any one factor."""
        streams = self._granted().streams
        for stream in streams:
            factor = monitor.width / stream.rect.width
            origin = stream.rect.x * factor, stream.rect.y * factor
            if stream.is_placed and math.dist(origin, (monitor.x, monitor.y)) <= ORIGIN_SLACK_PX:
                return stream, monitor
        # KDE shares several monitors as one stream, and before 6.6 says of none where it lies.
        unplaced = [stream for stream in streams if not stream.is_placed]
        if len(unplaced) == 1 and _has_shape(unplaced[0], screens.bounds):
            return unplaced[0], screens.bounds
        alike = [stream for stream in unplaced if _has_shape(stream, monitor)]
        if len(alike) == 1 and sum(_has_shape(alike[0], screen.rect) for screen in screens.all) == 1:
            return alike[0], monitor
        remedy = _(
            "delete {token_file}, start gazectl again, and share every monitor", token_file=self._keeper.token_file
        )
        raise DesktopError(_("One monitor is not shared with gazectl: {remedy}", remedy=remedy))


def _has_shape(stream: Stream, rect: Rect) -> bool:
    return abs(stream.rect.height * rect.width / stream.rect.width - rect.height) <= ORIGIN_SLACK_PX


@functools.cache
def _units_per_notch() -> int:
    if not is_desktop("KDE"):
        return 1
    version = tuple(map(int, re.findall(r"\d+", (programs.ask(["plasmashell", "--version"]) or "").rpartition(" ")[2])))
    return DEGREES_PER_NOTCH if version[:2] <= LAST_PLASMA_IN_DEGREES else 1
