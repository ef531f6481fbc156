"""Another tracker's frames, as they are passed on from a pipe."""

import queue
import time
from dataclasses import replace

from gazectl.common.i18n import N_, _
from gazectl.daemon.sources.lines import STREAM_NAME
from gazectl.daemon.sources.source import GazeSource
from gazectl.daemon.sources.trace import Header, TrackedFrame, decode_frame
from gazectl.daemon.supervisor.link import Streamed
from gazectl.desktop.errors import SourceError

STALE_S = 0.5
"""A frame that has waited so long for the engine no longer says where the user looks."""
PROBLEM_SHOWN_S = 60.0
_ENDED = N_("Standard input has ended: run `gazectl quit`, and start gazectl again with the tracker")


class LiveStream(GazeSource):
    """A bad line costs one frame and is shown as a problem, since ending would leave the user without control."""

    max_fps: float | None = None

    def __init__(self, header: Header, lines: queue.SimpleQueue[Streamed], name: str = STREAM_NAME) -> None:
        self.header, self._lines, self.name = header, lines, name
        self._problem_until_t = 0.0

    def read(self, timeout_s: float) -> TrackedFrame | None:
        try:
            streamed = self._lines.get(timeout=timeout_s)
            while streamed.line and time.monotonic() - streamed.t > STALE_S:
                streamed = self._lines.get_nowait()
        except queue.Empty:
            return None
        if not streamed.line:
            self.problem = _(_ENDED)
            return None
        if streamed.t > self._problem_until_t:
            self.problem = None
        try:
            return replace(decode_frame(streamed.line, self.name, self.header), t=streamed.t)
        except SourceError as error:
            if not self.problem:
                self.complain(str(error), PROBLEM_SHOWN_S)
            return None

    def complain(self, problem: str, seconds: float) -> None:
        """It shows until a frame comes after so long."""
        self.problem, self._problem_until_t = problem, time.monotonic() + seconds

    def close(self) -> None:
        pass
