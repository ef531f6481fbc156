"""The control channel: one JSON request and one JSON reply over a socket or pipe that only its owner can use."""

import contextlib
import time
from collections.abc import Callable
from typing import Any, Literal

import msgspec

from gazectl.common.i18n import _
from gazectl.daemon import channel, paths

MAX_REQUEST_BYTES = 4096
ANSWER_WITHIN_S = 30.0  # covers a restart of the worker on a slow machine

Verb = Literal[
    "status",
    "pause",
    "resume",
    "press",
    "step",
    "mode",
    "calibrate",
    "touch-up",
    "use-profile",
    "forget",
    "load-phrases",
    "show",
    "trace",
    "vouch",
    "quit",
]
"""`vouch` fails if the user has just clicked or typed by eye."""


class Request(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    command: Verb
    argument: str = ""


class Reply(msgspec.Struct, frozen=True):
    status: dict[str, Any] = {}
    error: str = ""


class NotRunningError(OSError):
    def __init__(self) -> None:
        super().__init__(_("gazectl is not running: start it with `gazectl`"))


def is_running() -> bool:
    """A worker alone counts: it is about to start another supervisor."""
    return channel.is_listening("supervisor") or channel.is_listening("worker")


def ask(command: Verb, argument: str = "") -> dict[str, Any]:
    """Have the running gazectl do something, and return its status afterwards."""
    deadline = time.monotonic() + ANSWER_WITHIN_S
    while (connection := channel.connect("supervisor")) or is_running():
        if connection and (reply := _exchange(connection, Request(command, argument))):
            if reply.error:
                raise ValueError(_(reply.error))  # The supervisor, which is to stay small, answers in English.
            return reply.status
        if time.monotonic() > deadline:
            raise TimeoutError(_("gazectl is running but does not answer: see {log_file}", log_file=paths.log_file()))
        time.sleep(0.05)
    raise NotRunningError


def serving(answer: Callable[[Request], Reply]) -> channel.Channel:
    """Answer requests until it is closed. Raises AlreadyRunningError."""
    return channel.Channel("supervisor", lambda connection: _serve(connection, answer))


def _exchange(connection: Any, request: Request) -> Reply | None:
    with connection, contextlib.suppress(OSError, EOFError):
        connection.send_bytes(msgspec.json.encode(request))
        if connection.poll(ANSWER_WITHIN_S):
            return msgspec.json.decode(connection.recv_bytes(), type=Reply)
    return None


def _serve(connection: Any, answer: Callable[[Request], Reply]) -> None:
    if not connection.poll(ANSWER_WITHIN_S):
        return
    try:
        request = msgspec.json.decode(connection.recv_bytes(MAX_REQUEST_BYTES), type=Request)
    except ValueError as error:
        reply = Reply(error=_("Malformed request: {error}", error=error))
    else:
        reply = answer(request)
    connection.send_bytes(msgspec.json.encode(reply))
