"""Where a running gazectl is reached. To listen there is to be the one that runs, so no file in the home is needed."""

import contextlib
import hashlib
import logging
import os
import socket
import struct
import sys
import threading
from collections.abc import Callable, Iterator
from multiprocessing.connection import Client, Listener
from pathlib import Path
from typing import Any, Literal, Self

from gazectl.common.i18n import _
from gazectl.daemon import paths

log = logging.getLogger(__name__)

MEND_EVERY_S = 3.0
BACKLOG = 64
_ABSTRACT, _PIPE = "\0", "\\\\.\\pipe\\"

Role = Literal["supervisor", "worker"]


class AlreadyRunningError(OSError):
    pass


def addresses(role: Role) -> list[str]:
    """Linux has two: a name that nothing can delete, and a file, which a sandbox with no network can still reach."""
    name = f"gazectl-{role}-{hashlib.sha256(bytes(paths.state_place().resolve())).hexdigest()[:16]}"
    if sys.platform == "win32":
        return [_PIPE + name]
    # Not under TMPDIR, which may differ between two terminals, or be too long for a socket's 104 bytes.
    file = f"/tmp/gazectl-{os.getuid()}/{name}"
    return [_ABSTRACT + name, file] if sys.platform == "linux" else [file]


def connect(role: Role) -> Any:
    """None if nobody is listening."""
    return next(filter(None, map(_connect, addresses(role))), None)


def is_listening(role: Role) -> bool:
    if connection := connect(role):
        connection.close()
    return bool(connection)


class Channel:
    """Gives each caller to `serve` on a thread of its own, so that a silent one holds up nobody."""

    def __init__(self, role: Role, serve: Callable[[Any], object]) -> None:
        """Raises AlreadyRunningError. No other failure may keep the user from their computer."""
        self._addresses, self._serve = addresses(role), serve
        self._listeners: dict[str, tuple[Listener, threading.Thread]] = {}
        self._closing = threading.Event()
        self._mender = threading.Thread(target=self._mend, name="channel", daemon=True)
        self._mender.start()
        failure = None
        for address in self._addresses:
            try:
                self._listen(address)
            except AlreadyRunningError:
                self.close()
                raise
            except OSError as error:
                failure = error
        if not self._listeners:
            log.warning("Commands such as `gazectl status` will not work: %s", failure)

    def close(self) -> None:
        self._closing.set()
        self._mender.join()
        for address, (listener, accepting) in self._listeners.items():
            if connection := _connect(address):  # A thread that waits for a caller would keep the name.
                connection.close()
                accepting.join(MEND_EVERY_S)
            with contextlib.suppress(OSError):
                listener.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def _listen(self, address: str) -> None:
        if address.startswith(_PIPE) and (connection := _connect(address)):  # Wine would let two listen on one pipe.
            connection.close()
            raise AlreadyRunningError(_("gazectl is already running"))
        with _turn_at(address):
            try:
                listener = Listener(address, backlog=BACKLOG)
            except OSError:
                if connection := _connect(address):
                    connection.close()
                    raise AlreadyRunningError(_("gazectl is already running")) from None
                if not _is_file(address):
                    raise
                Path(address).unlink(missing_ok=True)  # left by a kill or a power cut
                listener = Listener(address, backlog=BACKLOG)
        accepting = threading.Thread(target=self._accept, args=(address, listener), name="channel", daemon=True)
        self._listeners[address] = listener, accepting
        accepting.start()

    def _accept(self, address: str, listener: Listener) -> None:
        with contextlib.suppress(OSError):
            while not self._closing.is_set():
                connection = listener.accept()
                if _is_trusted(address, connection):
                    threading.Thread(target=self._attend, args=(connection,), daemon=True).start()
                else:
                    connection.close()

    def _attend(self, connection: Any) -> None:
        with connection, contextlib.suppress(OSError, EOFError):
            self._serve(connection)

    def _mend(self) -> None:
        """A cleaner of temporary files may delete the socket."""
        while not self._closing.wait(MEND_EVERY_S):
            for address in filter(_is_file, self._addresses):
                with contextlib.suppress(OSError):
                    if not Path(address).exists():
                        if lost := self._listeners.pop(address, None):
                            lost[0].close()
                        self._listen(address)


def peer_of(descriptor: int) -> tuple[int, int]:
    """The process and the user at the other end of a Unix socket, on Linux."""
    if sys.platform == "linux":
        with socket.fromfd(descriptor, socket.AF_UNIX, socket.SOCK_STREAM) as end:
            pid, uid, _ = struct.unpack("iII", end.getsockopt(socket.SOL_SOCKET, socket.SO_PEERCRED, 12))
        return pid, uid
    raise NotImplementedError


def _connect(address: str) -> Any:
    with contextlib.suppress(OSError):
        connection = Client(address)
        if _is_trusted(address, connection):
            return connection
        connection.close()
    return None


def _is_file(address: str) -> bool:
    return not address.startswith((_ABSTRACT, _PIPE))


def _is_trusted(address: str, connection: Any) -> bool:
    """Only this user, and root. Windows lets no other user write to the pipe."""
    if sys.platform == "linux":
        users = {os.getuid(), peer_of(connection.fileno())[1]}
        return len(users) == 1 or 0 in users
    return not _is_file(address) or _is_private(Path(address).parent)


def _is_private(folder: Path) -> bool:
    if sys.platform != "win32":
        with contextlib.suppress(OSError):
            status = folder.lstat()
            return status.st_uid == os.getuid() and not status.st_mode & 0o077
    return False


@contextlib.contextmanager
def _turn_at(address: str) -> Iterator[None]:
    """Two that start together must not each take the other's new socket for a dead one."""
    if sys.platform == "win32" or not _is_file(address):
        yield
        return
    import fcntl

    folder = Path(address).parent
    folder.mkdir(mode=0o700, exist_ok=True)
    if not _is_private(folder):
        raise PermissionError(_("{folder} is open to other users", folder=folder))
    descriptor = os.open(folder, os.O_RDONLY)
    try:
        fcntl.flock(descriptor, fcntl.LOCK_EX)
        yield
    finally:
        os.close(descriptor)
