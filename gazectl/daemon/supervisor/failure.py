"""Telling of a start that failed, when nobody may be at a terminal."""

import contextlib
import io
import logging
import os
import stat
import sys

from gazectl.common.i18n import _
from gazectl.common.own_command import own_command
from gazectl.daemon import paths
from gazectl.daemon.logs import FILE_ONLY, start_logging
from gazectl.desktop.system import programs

log = logging.getLogger(__name__)


def tell_failure(cause: str, at_login: bool, bug: Exception | None = None) -> None:
    """In the log and, unless a person or a program reads the error stream, in a message box."""
    file = paths.supervisor_log_file()
    start_logging(file)
    log.error("gazectl cannot run: %s", cause, exc_info=bug, extra=FILE_ONLY)
    if not _is_read(at_login):
        with contextlib.suppress(OSError):  # A process of its own shows the box, so that this one need not wait.
            programs.start(
                [
                    *own_command("alert"),
                    _("gazectl cannot run.\n\n{cause}\n\nIts log is {file}", cause=cause, file=file),
                ]
            )


def _is_read(at_login: bool) -> bool:
    """A desktop gives what it starts no error stream, or a file or a journal that nobody looks at."""
    if not sys.stderr:
        return False
    try:
        return sys.stderr.isatty() or (not at_login and stat.S_ISFIFO(os.fstat(sys.stderr.fileno()).st_mode))
    except io.UnsupportedOperation:  # A caller in this process has put a stream of its own there.
        return True
