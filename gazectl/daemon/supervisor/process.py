"""The supervisor's process: how it begins, and which signals it heeds."""

import signal
import sys
import threading

from msgspec.structs import replace

from gazectl.common.i18n import N_, _
from gazectl.common.own_command import own_command
from gazectl.daemon import control, paths
from gazectl.daemon.channel import AlreadyRunningError
from gazectl.daemon.logs import start_logging, terminal
from gazectl.daemon.sources.lines import STANDARD_INPUT, lines_of
from gazectl.daemon.supervisor.failure import tell_failure
from gazectl.daemon.supervisor.link import Adoption, Launch, take_standard_streams
from gazectl.daemon.supervisor.relay import on_time
from gazectl.daemon.supervisor.supervisor import Supervisor
from gazectl.daemon.supervisor.worker import Worker

_FROM_KEYS = ("SIGINT", "SIGQUIT", "SIGBREAK", "SIGTSTP")
"""Ctrl with C, \\, Break and Z. The palette's Copy and Undo are among them."""
_STILL_RUNNING = N_(
    "gazectl keeps running, since those keys can be pressed by eye. To end it, choose Quit in its tray menu,"
    " or run `gazectl quit` in another terminal. This one may be closed."
)


def supervise(launch: Launch, adopted: Worker | None = None) -> None:
    """Run until told to quit. Raises AlreadyRunningError, and OSError for a fault that no restart would mend."""
    lines = lines_of() if launch.source == STANDARD_INPUT and not adopted else None
    if lines:
        launch = replace(launch, stream_header=next(lines, (1, ""))[1])
    supervisor = Supervisor(launch, own_command("worker"), lambda text: tell_failure(text, launch.wait))
    with control.serving(supervisor.answer):
        start_logging(paths.supervisor_log_file())
        _heed_signals(supervisor, launch)
        if lines:
            threading.Thread(target=supervisor.relay, args=(on_time(lines),), name="stream", daemon=True).start()
        try:
            supervisor.run(adopted)
        finally:
            terminal.drain()


def adopt() -> None:
    """Take over from a supervisor that was killed. The worker is at the other end of the standard streams."""
    link = take_standard_streams()
    adoption = next(link.messages())
    assert isinstance(adoption, Adoption)
    worker = Worker(link, adoption.pid)
    try:
        supervise(adoption.launch, worker)
    except AlreadyRunningError:
        worker.dismiss()


def _heed_signals(supervisor: Supervisor, launch: Launch) -> None:
    def pressed(number: int, frame: object) -> None:
        if supervisor.has_run and not launch.watch_only:
            terminal.write(_(_STILL_RUNNING) + "\n")
        elif number != getattr(signal, "SIGTSTP", None):  # No key has been pressed by eye, so this was a hand.
            supervisor.stop()

    for name in _FROM_KEYS:
        if number := getattr(signal, name, None):
            signal.signal(number, pressed)
    signal.signal(signal.SIGTERM, lambda *_: supervisor.stop())
    if sys.platform != "win32":
        signal.signal(signal.SIGHUP, lambda *_: None)  # A user may close the terminal by eye.
        signal.signal(signal.SIGTTOU, signal.SIG_IGN)  # Writing from the background may not stop it either.
