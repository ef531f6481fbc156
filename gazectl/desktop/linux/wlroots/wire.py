"""Just enough of Wayland's wire format for the few protocols that gazectl speaks."""

import itertools
import os
import socket
import struct
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

from gazectl.common.i18n import N_, _
from gazectl.desktop.errors import DesktopError

TIMEOUT_S = 5.0
DISPLAY = 1
SYNC, GET_REGISTRY, BIND = 0, 1, 0
ERROR, DELETE_ID, GLOBAL = 0, 1, 0
GONE = N_("The compositor stopped answering: log in again")

Handler = Callable[[int, bytes], object]
"""Takes an event's opcode and payload."""

# Typed loosely, since its Unix half is hidden when checking for Windows.
_unix: Any = socket


@dataclass(frozen=True, slots=True)
class Global:
    name: int
    interface: str
    version: int


class Connection:
    """Objects are plain numbers. They last until the connection closes."""

    def __init__(self) -> None:
        self.globals: list[Global] = []
        self._handlers: dict[int, Handler] = {DISPLAY: self._on_display}
        self._fresh_ids = itertools.count(DISPLAY + 1)
        self._freed_ids: list[int] = []
        self._received = b""
        self._socket = socket.socket(_unix.AF_UNIX)
        self._socket.settimeout(TIMEOUT_S)
        try:
            self._socket.connect(str(Path(os.environ.get("XDG_RUNTIME_DIR", ""), os.environ["WAYLAND_DISPLAY"])))
        except OSError as error:
            self._socket.close()
            raise DesktopError(_("The compositor cannot be reached: start gazectl from the desktop")) from error
        self._registry = self.new(self._on_registry)
        self.send(DISPLAY, GET_REGISTRY, self._registry)
        self.roundtrip()

    def version(self, interface: str) -> int:
        """0 if the compositor lacks it."""
        return max((offer.version for offer in self.globals if offer.interface == interface), default=0)

    def bind_all(self, interface: str, version: int = 1) -> list[int]:
        bound = []
        for offer in self.globals:
            if offer.interface == interface:
                bound.append(self.new())
                self.send(self._registry, BIND, offer.name, interface, version, bound[-1])
        return bound

    def bind(self, interface: str, version: int = 1) -> int:
        if self.version(interface) < version:
            raise DesktopError(
                _("This compositor lacks {interface}: use a newer one, or an X11 session", interface=interface)
            )
        return self.bind_all(interface, version)[0]

    def new(self, on_event: Handler = lambda opcode, payload: None) -> int:
        number = self._freed_ids.pop() if self._freed_ids else next(self._fresh_ids)
        self.listen(number, on_event)
        return number

    def listen(self, target: int, on_event: Handler) -> None:
        self._handlers[target] = on_event

    def send(self, target: int, opcode: int, *arguments: int | str, fds: Sequence[int] = ()) -> None:
        body = b"".join(map(_packed, arguments))
        message = struct.pack("=II", target, (8 + len(body)) << 16 | opcode) + body
        try:
            _unix.send_fds(self._socket, [message], fds) if fds else self._socket.sendall(message)
        except OSError as error:
            raise DesktopError(_(GONE)) from error

    def roundtrip(self) -> None:
        """Returns once the compositor has dealt with all that was sent."""
        done: list[int] = []
        self.send(DISPLAY, SYNC, self.new(lambda opcode, payload: done.append(opcode)))
        self.wait_until(lambda: done)

    def wait_until(self, condition: Callable[[], object], timeout_s: float | None = TIMEOUT_S) -> None:
        while not condition():
            try:
                self._socket.settimeout(timeout_s)
                more = self._socket.recv(65536)
            except OSError as error:
                raise DesktopError(_(GONE)) from error
            if not more:
                raise DesktopError(_(GONE))
            self._received += more
            self._dispatch()

    def hang_up(self) -> None:
        """Ends another thread's wait."""
        self._socket.shutdown(socket.SHUT_RDWR)

    def close(self) -> None:
        self._socket.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def _dispatch(self) -> None:
        while len(self._received) >= 8:
            sender, header = struct.unpack_from("=II", self._received)
            if len(self._received) < (size := header >> 16):
                return
            payload, self._received = self._received[8:size], self._received[size:]
            self._handlers[sender](header & 0xFFFF, payload)

    def _on_display(self, opcode: int, payload: bytes) -> None:
        if opcode == ERROR:
            raise DesktopError(
                _("The compositor refused a request ({payload}): restart gazectl", payload=string(payload[8:]))
            )
        if opcode == DELETE_ID:
            self._freed_ids.append(integers(payload)[0])

    def _on_registry(self, opcode: int, payload: bytes) -> None:
        if opcode == GLOBAL:
            numbers = integers(payload)
            self.globals.append(Global(numbers[0], string(payload[4:]), numbers[-1]))


def now_ms() -> int:
    """The time that an input event carries."""
    return int(time.monotonic() * 1000)


def integers(payload: bytes) -> tuple[int, ...]:
    return struct.unpack(f"={len(payload) // 4}i", payload)


def string(data: bytes) -> str:
    return data[4 : 3 + integers(data[:4])[0]].decode(errors="replace")


def _packed(argument: int | str) -> bytes:
    if isinstance(argument, int):
        return struct.pack("=I", argument & 0xFFFFFFFF)
    text = argument.encode() + b"\0"
    return _packed(len(text)) + text + bytes(-len(text) % 4)
