"""What the supervisor and its worker tell each other: a JSON value a line, over the worker's standard streams."""

import contextlib
import os
import subprocess
import threading
from collections.abc import Iterator, Sequence
from typing import IO, Any

import msgspec

from gazectl.daemon.control import Reply, Request

BEAT_EVERY_S = 0.45

Seat = tuple[tuple[float, float], float, float]
"""The centre, span and roll of the user's eyes in the picture."""


class RestartState(msgspec.Struct, frozen=True, tag=True):
    """What must outlive a worker. It is also the heartbeat."""

    paused: bool = False
    mode: str | None = None
    commanded: bool = False
    """The auto-off command has run. Running it again could switch a television back on."""
    seat: Seat | None = None
    """So that the next worker keeps to the same face."""
    busy: bool = False
    """It is training, and may be silent for a while."""
    calling: bool = False
    """A call for help has not been answered."""


class Launch(msgspec.Struct, frozen=True, tag=True):
    """How to run: the first line that a worker reads."""

    source: str | None = None
    method: str | None = None
    profile: str | None = None
    watch_only: bool = False
    wait: bool = False
    """Nobody is at a terminal, so wait for a missing camera and survive bad settings."""
    calibrate: bool = False
    restart_state: RestartState = RestartState()
    restarts: int = 0
    only_recover: bool = False
    """Let go of what the last worker left held, and end."""
    display_server: int | None = None
    """The process that served the display at the start. Once it has gone, the user has logged out."""
    stream_header: str | None = None
    """The first line of `--source -`, which each new worker needs."""


class Streamed(msgspec.Struct, frozen=True, tag=True):
    """A numbered line of `--source -`, or None at its end."""

    line: tuple[int, str] | None
    t: float


class Question(msgspec.Struct, frozen=True, tag=True):
    number: int
    request: Request


class Response(msgspec.Struct, frozen=True, tag=True):
    number: int
    reply: Reply


class Ended(msgspec.Struct, frozen=True, tag=True):
    """The worker is ending on purpose, or for a reason that no restart would mend."""

    error: str = ""


class Goodbye(msgspec.Struct, frozen=True, tag=True):
    """The worker is to end. A supervisor that goes without this was killed."""


class Adoption(msgspec.Struct, frozen=True, tag=True):
    """The first line that a supervisor reads if a worker started it."""

    pid: int
    launch: Launch


Message = RestartState | Launch | Question | Response | Ended | Goodbye | Adoption | Streamed


class Link:
    def __init__(self, incoming: IO[bytes], outgoing: IO[bytes]) -> None:
        self._incoming, self._outgoing = incoming, outgoing
        self._sending = threading.Lock()

    def send(self, message: Message) -> None:
        """Never fails: that the other side has gone shows as the end of `messages`."""
        with self._sending, contextlib.suppress(OSError, ValueError):
            self._outgoing.write(msgspec.json.encode(message) + b"\n")
            self._outgoing.flush()

    def messages(self) -> Iterator[Any]:
        decoder = msgspec.json.Decoder(Message)
        for line in self._incoming:
            with contextlib.suppress(msgspec.DecodeError):  # a killed worker's last line may be cut off
                yield decoder.decode(line)

    def hang_up(self) -> None:
        with contextlib.suppress(OSError):
            self._outgoing.close()


def start_apart(command: Sequence[str], stderr: int) -> tuple[subprocess.Popen[bytes], Link]:
    """In a session or console of its own, where nothing that is done to a terminal reaches it."""
    process = subprocess.Popen(
        command,
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=stderr,
        env={"OPENBLAS_NUM_THREADS": "1", **os.environ},  # Its idle threads spin after each small product.
        start_new_session=True,
        creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
    )
    assert process.stdin and process.stdout
    return process, Link(process.stdout, process.stdin)


def take_standard_streams() -> Link:
    """The other end of `start_apart`. It keeps the pipes from anything that prints, and from programs started later."""
    link = Link(os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb"))
    nowhere = os.open(os.devnull, os.O_RDWR)
    for stream in (0, 1):
        os.dup2(nowhere, stream)
    return link
