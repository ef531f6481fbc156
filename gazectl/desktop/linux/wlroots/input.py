"""Pointer and keys through the virtual pointer and keyboard protocols."""

from gazectl.common.screens import Screens
from gazectl.desktop.inputs.route import Pause
from gazectl.desktop.linux.keys.codes import BUTTONS
from gazectl.desktop.linux.wayland_input import WaylandInput
from gazectl.desktop.linux.wlroots.keyboard import VirtualKeyboard
from gazectl.desktop.linux.wlroots.wire import Connection, now_ms
from gazectl.desktop.linux.x11.overlays import Overlays

CREATE_POINTER = 0
MOTION, MOTION_ABSOLUTE, BUTTON, FRAME, AXIS_DISCRETE = 0, 1, 2, 4, 7
# A real wheel's 15 degrees, in Wayland's 24.8 fixed point.
NOTCH = 15 * 256


class WlrootsInput(WaylandInput):
    route = "wlroots virtual pointer"

    def __init__(self) -> None:
        self._connection = connection = Connection()
        seat, manager = connection.bind("wl_seat"), connection.bind("zwlr_virtual_pointer_manager_v1")
        self._pointer = connection.new()
        connection.send(manager, CREATE_POINTER, seat, self._pointer)
        self._keyboard = VirtualKeyboard(connection, seat)
        connection.roundtrip()
        self._overlays = Overlays(lambda: self._send(MOTION, 0, 0))

    def problem(self) -> str | None:
        return None

    def move(self, x: int, y: int, screens: Screens) -> None:
        self._pointer_at, bounds = (x, y), screens.bounds
        # In tenths, and one tenth in: a place on a pixel's very edge could be rounded into its neighbour.
        place = x - bounds.x + 0.1, y - bounds.y + 0.1
        self._send(MOTION_ABSOLUTE, *(round(10 * pixels) for pixels in (*place, bounds.width, bounds.height)))

    def _send_button(self, code: int, down: bool) -> None:
        self._send(BUTTON, code, down)

    def _send_wheel(self, axis: int, steps: int) -> None:
        self._send(AXIS_DISCRETE, axis, steps * NOTCH, steps)

    def key(self, name: str, down: bool) -> None:
        self._keyboard.key(name, down)

    def type_text(self, text: str, pause: Pause) -> bool:
        self._keyboard.type_text(text, pause)
        return True

    def release_stuck(self) -> None:
        """The compositor lets go of a dead program's keys, but not of its buttons."""
        for code in BUTTONS.values():
            self._send(BUTTON, code, False)

    def close(self) -> None:
        self._overlays.close()
        self._connection.close()

    def _send(self, opcode: int, *arguments: int) -> None:
        self._connection.send(self._pointer, opcode, now_ms(), *arguments)
        self._connection.send(self._pointer, FRAME)
        self._connection.roundtrip()
