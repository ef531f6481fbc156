"""The open windows, through the protocol that task bars use."""

import contextlib
import threading
from dataclasses import dataclass, field

from gazectl.actions.messages.output import Feature, WindowRequest
from gazectl.actions.messages.queries import Named
from gazectl.common.i18n import _
from gazectl.desktop.errors import DesktopError
from gazectl.desktop.linux.session import is_desktop
from gazectl.desktop.linux.wlroots.wire import Connection, integers, string
from gazectl.desktop.system.window_manager import ALL_FEATURES, GONE

MANAGER = "zwlr_foreign_toplevel_manager_v1"
NEW_WINDOW = 0
TITLE, APP_ID, STATE, CLOSED = 0, 1, 4, 6
SET_MAXIMISED, UNSET_MAXIMISED, ACTIVATE, CLOSE = 0, 1, 4, 5
MAXIMISED, ACTIVATED = 0, 2


@dataclass
class _Toplevel:
    title: str = field(default="", repr=False)
    states: tuple[int, ...] = ()


class WlrootsWindowManager:
    """A thread follows the windows, since only the order of events tells which was used last."""

    def __init__(self) -> None:
        # sway tiles its windows, and ignores the request to maximise.
        self.features: frozenset[Feature] = ALL_FEATURES - ({"maximise_window"} if is_desktop("SWAY") else set())
        self._windows: dict[int, _Toplevel] = {}
        """The most recently used last."""
        self._lock = threading.Lock()
        self._connection = connection = Connection()
        self._seat = connection.bind("wl_seat")
        connection.listen(connection.bind(MANAGER), self._on_manager)
        connection.roundtrip()
        threading.Thread(target=self._follow, name="windows", daemon=True).start()

    def windows(self) -> list[Named]:
        with self._lock:
            return [Named(str(number), window.title or "Window") for number, window in reversed(self._windows.items())]

    def switch_to(self, handle: str) -> None:
        if handle not in (window.handle for window in self.windows()):
            raise DesktopError(_(GONE))
        self._connection.send(int(handle), ACTIVATE, self._seat)

    def change(self, request: WindowRequest) -> None:
        with self._lock:
            for number, window in self._windows.items():
                if ACTIVATED in window.states:
                    resize = UNSET_MAXIMISED if MAXIMISED in window.states else SET_MAXIMISED
                    self._connection.send(number, CLOSE if request == "close_window" else resize)

    def _follow(self) -> None:
        with contextlib.suppress(DesktopError):
            self._connection.wait_until(lambda: False, timeout_s=None)

    def _on_manager(self, opcode: int, payload: bytes) -> None:
        if opcode == NEW_WINDOW:
            number = integers(payload)[0] & 0xFFFFFFFF
            with self._lock:
                self._windows = {number: _Toplevel()} | self._windows
            self._connection.listen(number, lambda opcode, payload: self._on_window(number, opcode, payload))

    def _on_window(self, number: int, opcode: int, payload: bytes) -> None:
        with self._lock:
            window = self._windows.get(number, _Toplevel())
            if opcode == TITLE or (opcode == APP_ID and not window.title):
                window.title = string(payload)
            elif opcode == STATE:
                window.states = integers(payload)[1:]
                if ACTIVATED in window.states and number in self._windows:
                    self._windows[number] = self._windows.pop(number)
            elif opcode == CLOSED:
                self._windows.pop(number, None)
