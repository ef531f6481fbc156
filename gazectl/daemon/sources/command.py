"""A tracker's command, which prints the stream. It is started again whenever it ends or falls silent."""

import contextlib
import os
import queue
import signal
import subprocess
import sys
import threading
import time
from dataclasses import replace

import msgspec

from gazectl.common.i18n import _
from gazectl.daemon.errors import EXPECTED, one_line
from gazectl.daemon.sources.lines import lines_of
from gazectl.daemon.sources.pointer import UNMEASURED
from gazectl.daemon.sources.stream import LiveStream
from gazectl.daemon.sources.trace import Header, TrackedFrame, decode_header
from gazectl.daemon.supervisor.relay import on_time
from gazectl.desktop.system import programs

BACK_OFF_S = (0.2, 1.0, 2.0, 5.0)
SHOWN_S = 3.0
SILENT_S, FIRST_SILENT_S = 5.0, 30.0
"""A tracker may take a while to wake."""


class TrackerCommand(LiveStream):
    def __init__(self, argv: tuple[str, ...]) -> None:
        super().__init__(Header(abilities=UNMEASURED, has_gaze=True), queue.SimpleQueue(), argv[0])
        self._argv = argv
        self._process: subprocess.Popen[bytes] | None = None
        self._heard_by_t = 0.0
        self._closed = threading.Event()
        self._thread = threading.Thread(target=self._keep_running, name="tracker", daemon=True)
        self._thread.start()

    def read(self, timeout_s: float) -> TrackedFrame | None:
        if self._process and time.monotonic() > self._heard_by_t:
            _end(self._process)
        return super().read(timeout_s)

    def close(self) -> None:
        self._closed.set()
        if self._process:
            _end(self._process)

    def _keep_running(self) -> None:
        failures = 0
        while not self._closed.is_set():
            start_t = time.monotonic()
            try:
                self._run()
                self.complain(
                    _("{name} ended or fell silent, and is being started again: check the tracker", name=self.name),
                    SHOWN_S,
                )
            except EXPECTED as error:
                self.complain(one_line(error), SHOWN_S)
            failures = failures + 1 if time.monotonic() - start_t < FIRST_SILENT_S * 2 else 1
            self._closed.wait(BACK_OFF_S[min(failures, len(BACK_OFF_S)) - 1])

    def _run(self) -> None:
        self._heard_by_t = time.monotonic() + FIRST_SILENT_S
        with programs.start(self._argv, stdout=subprocess.PIPE) as process:
            assert process.stdout
            self._process, lines = process, lines_of(process.stdout.fileno())
            try:
                if not self._closed.is_set() and (first := next(lines, None)):
                    self.header = _with_lids_only_if_said(decode_header(first, self.name), first[1])
                    for streamed in filter(lambda each: each.line, on_time(lines)):
                        self._heard_by_t = time.monotonic() + SILENT_S
                        self._lines.put(streamed)
            finally:
                self._process = None
                _end(process)


def _end(process: subprocess.Popen[bytes]) -> None:
    """With its children, which may hold its pipe open."""
    with contextlib.suppress(OSError):
        if sys.platform == "win32":
            process.kill()
        elif process.returncode is None:
            os.killpg(process.pid, signal.SIGKILL)


def _with_lids_only_if_said(header: Header, line: str) -> Header:
    """Most trackers see no lids, and their user would wait in vain for a held blink to count."""
    said = msgspec.json.decode(line).get("abilities", {})
    unsaid = {name: getattr(UNMEASURED, name) for name in ("can_hold_blink", "gaze_error") if name not in said}
    return replace(header, abilities=replace(header.abilities, **unsaid), has_gaze=True)
