"""The worker, as its supervisor sees it: a process and its messages."""

import collections
import contextlib
import os
import queue
import signal
import subprocess
import threading
from collections.abc import Sequence
from typing import IO

from gazectl.daemon.logs import terminal
from gazectl.daemon.supervisor.link import Goodbye, Launch, Link, Message, start_apart

LAST_WORDS_LINES = 12
LAST_WORDS_WITHIN_S = 1.0


class Worker:
    """One that was already running, when its own supervisor was killed. `ChildWorker` is the usual kind."""

    def __init__(self, link: Link, pid: int) -> None:
        self.link, self._pid = link, pid
        self.inbox: queue.SimpleQueue[Message | None] = queue.SimpleQueue()
        """None follows the last message."""
        self.beats = 0
        self.last_words: collections.deque[str] = collections.deque(maxlen=LAST_WORDS_LINES)
        """What it last printed. A library that aborts the process says why only there."""
        self._killed = False
        self._listening = threading.Thread(target=self._listen, daemon=True)
        self._listening.start()

    def dismiss(self) -> None:
        self.link.send(Goodbye())
        self.link.hang_up()

    def kill(self) -> None:
        self._killed = True
        if self._listening.is_alive():  # Else its number may be another's by now.
            with contextlib.suppress(OSError):
                os.kill(self._pid, getattr(signal, "SIGKILL", signal.SIGTERM))

    def end(self, within_s: float) -> int:
        """Its exit code, as far as that can be known."""
        self.dismiss()
        self._listening.join(within_s)
        if self._listening.is_alive():
            self.kill()
            self._listening.join(within_s)
        return int(self._killed)

    def _listen(self) -> None:
        for message in self.link.messages():
            self.inbox.put(message)
        self.inbox.put(None)


class ChildWorker(Worker):
    def __init__(self, command: Sequence[str], launch: Launch) -> None:
        self._process, link = start_apart(command, subprocess.PIPE)
        super().__init__(link, self._process.pid)
        link.send(launch)
        self._relaying = threading.Thread(target=self._relay, args=(self._process.stderr,), daemon=True)
        self._relaying.start()

    def kill(self) -> None:
        self._process.kill()

    def end(self, within_s: float) -> int:
        super().end(within_s)
        code = self._process.wait()
        self._relaying.join(LAST_WORDS_WITHIN_S)
        return code

    def _relay(self, printed: IO[bytes]) -> None:
        with printed:
            for line in printed:
                self.last_words.append(text := line.decode(errors="replace"))
                terminal.write(text)
