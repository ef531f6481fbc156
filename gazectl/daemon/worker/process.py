"""The worker process: its link to the supervisor, and how it begins and ends."""

import faulthandler
import logging
import os
import signal
import sys
import threading
from typing import NoReturn

from gazectl.daemon import paths
from gazectl.daemon.errors import EXPECTED, one_line
from gazectl.daemon.logs import start_logging
from gazectl.daemon.supervisor.link import Ended, Launch, Link

log = logging.getLogger(__name__)

CRASHED = 70


def main() -> NoReturn:
    link = _take_streams()
    launch = next(link.messages())
    assert isinstance(launch, Launch)
    # The supervisor hears these too, and decides. With SIG_IGN, programs started from here would be deaf to them.
    for name in ("SIGINT", "SIGHUP"):
        if number := getattr(signal, name, None):
            signal.signal(number, lambda *_: None)
    start_logging(paths.log_file())
    if sys.stderr:
        faulthandler.enable()
    sys.excepthook = lambda _, error, __: log.error("A window failed", exc_info=error)  # Qt carries on.
    threading.excepthook = lambda failure: _crash(failure.exc_value)
    try:
        _work(launch, link)
    except Exception as error:
        _crash(error)
    _exit(0)


def _work(launch: Launch, link: Link) -> None:
    if launch.restarts or launch.only_recover:
        from gazectl.desktop.desktop import recover

        recover()  # before the slow imports: a button may be down
    if launch.only_recover:
        return
    from gazectl.daemon.worker.application import Application

    try:
        application = Application(launch, link)
    except EXPECTED as error:
        log.debug("Cannot start", exc_info=True)
        link.send(Ended(one_line(error)))
        return
    application.run()


def _take_streams() -> Link:
    """Keep the pipes to the supervisor from anything that prints, and from programs started later."""
    link = Link(os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb"))
    nowhere = os.open(os.devnull, os.O_RDWR)
    for stream in (0, 1):
        os.dup2(nowhere, stream)
    return link


def _crash(error: BaseException | None) -> NoReturn:
    log.critical("Crashed", exc_info=error)
    _exit(CRASHED)


def _exit(code: int) -> NoReturn:
    """At once: a thread that is stuck in a driver must not keep the camera from the next worker."""
    logging.shutdown()
    os._exit(code)
