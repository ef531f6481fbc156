"""The control channel: one JSON request and one JSON reply over a socket or pipe that only its owner can use."""

import contextlib
import logging
import threading
import time
from collections.abc import Callable, Iterator
from multiprocessing.connection import Client, Listener
from pathlib import Path
from typing import Any, Literal

import filelock
import msgspec

from gazectl.daemon import paths

log = logging.getLogger(__name__)

MAX_REQUEST_BYTES = 4096
ANSWER_WITHIN_S = 30.0  # covers a restart of the worker on a slow machine

Verb = Literal["status", "pause", "resume", "mode", "calibrate", "touch-up", "use-profile", "show", "trace", "quit"]


class Request(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    command: Verb
    argument: str = ""


class Reply(msgspec.Struct, frozen=True):
    status: dict[str, Any] = {}
    error: str = ""


class NotRunningError(OSError):
    def __init__(self) -> None:
        super().__init__("gazectl is not running: start it with `gazectl`")


def instance_lock() -> filelock.BaseFileLock:
    """Held by the one running gazectl. The system frees it however that ends."""
    return filelock.FileLock(paths.state_dir() / "lock")


def is_running() -> bool:
    try:
        with instance_lock().acquire(timeout=0):
            return False
    except filelock.Timeout:
        return True


def address_file() -> Path:
    """Holds the channel's address. The socket itself cannot lie here: its path may be only some 100 bytes long."""
    return paths.state_dir() / "control"


def ask(command: Verb, argument: str = "") -> dict[str, Any]:
    """Have the running gazectl do something, and return its status afterwards."""
    deadline = time.monotonic() + ANSWER_WITHIN_S
    while is_running():
        # It may hold the lock and not be listening yet, or any longer.
        with contextlib.suppress(OSError, EOFError), Client(address_file().read_text("utf-8")) as connection:
            connection.send_bytes(msgspec.json.encode(Request(command, argument)))
            if connection.poll(ANSWER_WITHIN_S):
                reply = msgspec.json.decode(connection.recv_bytes(), type=Reply)
                if reply.error:
                    raise ValueError(reply.error)
                return reply.status
        if time.monotonic() > deadline:
            raise TimeoutError(f"gazectl is running but does not answer: see {paths.log_file()}")
        time.sleep(0.05)
    raise NotRunningError


@contextlib.contextmanager
def serving(answer: Callable[[Request], Reply]) -> Iterator[None]:
    """Answer requests, each on a thread of its own so that a silent client holds up nobody. Take the lock first."""
    # On Unix this is a socket in a new folder of mode 0700; on Windows, a pipe that other users cannot write to.
    with contextlib.ExitStack() as stack:
        try:
            listener = stack.enter_context(Listener(backlog=16))
            address_file().write_text(str(listener.address), "utf-8")
        except OSError as error:  # A full disk must not keep the user from their computer.
            log.warning("Commands such as `gazectl status` will not work: %s", error)
        else:
            threading.Thread(target=_accept, args=(listener, answer), name="control", daemon=True).start()
        yield


def _accept(listener: Listener, answer: Callable[[Request], Reply]) -> None:
    with contextlib.suppress(OSError):
        while True:
            threading.Thread(target=_serve, args=(listener.accept(), answer), daemon=True).start()


def _serve(connection: Any, answer: Callable[[Request], Reply]) -> None:
    with connection, contextlib.suppress(OSError, EOFError):
        if not connection.poll(ANSWER_WITHIN_S):
            return
        try:
            request = msgspec.json.decode(connection.recv_bytes(MAX_REQUEST_BYTES), type=Request)
        except ValueError as error:
            reply = Reply(error=f"Malformed request: {error}")
        else:
            reply = answer(request)
        connection.send_bytes(msgspec.json.encode(reply))
