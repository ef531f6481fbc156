"""Logs hold text alone, and go to standard error and to a small rotating file."""

import atexit
import contextlib
import logging
import queue
import sys
import threading
from logging.handlers import RotatingFileHandler
from pathlib import Path

from gazectl.common.i18n import in_english

FILE_BYTES = 1_000_000
OLD_FILES = 2
WAITING_LINES = 1000
DRAIN_WITHIN_S = 1.0
FILE_ONLY = {"file_only": True}
"""As a record's `extra`: for what reaches the terminal in another way."""


class Terminal:
    """Standard error, behind a queue. Ctrl+S, or selecting text in a Windows console, blocks whoever writes to it."""

    def __init__(self) -> None:
        self._waiting: queue.SimpleQueue[str | threading.Event] = queue.SimpleQueue()
        self._writer: threading.Thread | None = None

    def start(self) -> None:
        if not self._writer and sys.stderr:
            self._writer = threading.Thread(target=self._write_out, name="terminal", daemon=True)
            self._writer.start()

    def write(self, text: str) -> None:
        """Safe from a signal handler."""
        if self._writer and self._waiting.qsize() < WAITING_LINES:
            self._waiting.put(text)

    def drain(self) -> None:
        if self._writer:
            self._waiting.put(drained := threading.Event())
            drained.wait(DRAIN_WITHIN_S)

    def _write_out(self) -> None:
        # Not sys.stderr: Python could not exit while this thread held its lock.
        with open(2, "wb", buffering=0, closefd=False) as stream:
            while True:
                if isinstance(item := self._waiting.get(), threading.Event):
                    item.set()
                else:
                    with contextlib.suppress(OSError):
                        stream.write(item.encode(errors="replace"))


terminal = Terminal()
atexit.register(terminal.drain)


def _quote_in_english(record: logging.LogRecord) -> bool:
    """The file is for those who mend gazectl, and for programs, whatever language the user was told a problem in."""
    if isinstance(record.args, tuple):
        record.args = tuple(map(_quoted, record.args))
    return True


def _quoted(value: object) -> object:
    english = in_english(str(value))
    return value if english == str(value) else english


def start_logging(file: Path | None = None) -> None:
    # A full disk must cost only the log.
    logging.raiseExceptions = False
    terminal.start()
    printing = logging.StreamHandler(terminal)
    printing.addFilter(lambda record: not hasattr(record, "file_only"))
    printing.setFormatter(logging.Formatter("%(message)s"))
    handlers: list[logging.Handler] = [printing]
    if file:
        with contextlib.suppress(OSError):
            file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            handlers.append(RotatingFileHandler(file, maxBytes=FILE_BYTES, backupCount=OLD_FILES, encoding="utf-8"))
            handlers[-1].addFilter(_quote_in_english)
    logging.basicConfig(format="%(asctime)s %(levelname)s %(message)s", handlers=handlers, force=True)
    logging.getLogger("gazectl").setLevel(logging.INFO)
