"""Keeps a worker running whatever happens to it. Small on purpose: nothing here loads vision, Qt or a driver."""

import itertools
import logging
import os
import queue
import subprocess
import sys
import threading
import time
from collections.abc import Sequence

from msgspec.structs import replace

from gazectl.daemon.control import ANSWER_WITHIN_S, Reply, Request
from gazectl.daemon.supervisor.link import Ended, Launch, Link, Message, Question, Response, RestartState

log = logging.getLogger(__name__)

TICK_S = 0.3
"""Longer than between two heartbeats, so that it wakes for those alone."""
HUNG_AFTER_S = 2.0
"""Eight missed heartbeats. It doubles while workers keep hanging, since the machine may only be overloaded."""
HUNG_AFTER_MAX_S = 24.0
START_WITHIN_S = 300.0
"""The very first start compiles the tracker, perhaps on an old laptop."""
END_WITHIN_S = 5.0
BACK_OFF_S = (0.0, 0.25, 0.5, 1.0, 2.0)
HEALTHY_BEATS = 240
"""A minute's worth: a worker that lived so long did not fail for its predecessor's reason."""
FIRST_TRIES = 3
"""Someone at a terminal is told of a broken installation, instead of watching it restart."""


def worker_command() -> list[str]:
    # -P: a folder named gazectl in the current directory must not be taken for the package.
    return [sys.executable, *([] if getattr(sys, "frozen", False) else ["-P", "-m", "gazectl"]), "worker"]


class Worker:
    """One child process and its messages."""

    def __init__(self, command: Sequence[str], launch: Launch) -> None:
        no_console = getattr(subprocess, "CREATE_NO_WINDOW", 0)
        environment = {"OPENBLAS_NUM_THREADS": "1", **os.environ}  # Its idle threads spin after each small product.
        self.process = subprocess.Popen(
            command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, env=environment, creationflags=no_console
        )
        assert self.process.stdin and self.process.stdout
        self.link = Link(self.process.stdout, self.process.stdin)
        self.inbox: queue.SimpleQueue[Message | None] = queue.SimpleQueue()
        """None follows the last message."""
        self.beats = 0
        self.link.send(launch)
        threading.Thread(target=self._listen, daemon=True).start()

    def _listen(self) -> None:
        for message in self.link.messages():
            self.inbox.put(message)
        self.inbox.put(None)

    def end(self, within_s: float) -> int:
        self.link.hang_up()
        try:
            return self.process.wait(within_s)
        except subprocess.TimeoutExpired:
            self.process.kill()
            return self.process.wait()


class Supervisor:
    def __init__(self, launch: Launch, command: Sequence[str]) -> None:
        self._launch, self._command = launch, command
        self._worker: Worker | None = None
        self._has_run = False
        self._stopping = False
        self._hung_after_s = HUNG_AFTER_S
        self._numbers = itertools.count()
        self._waiting: dict[int, tuple[Request, queue.SimpleQueue[Reply]]] = {}
        self._asking = threading.Lock()

    def stop(self) -> None:
        """Safe from any thread, and from a signal handler."""
        self._stopping = True

    def answer(self, request: Request) -> Reply:
        """The worker's reply. A question that finds none, or outlives one, is put to the next."""
        if request.command == "quit":
            self.stop()
            return Reply()
        replies: queue.SimpleQueue[Reply] = queue.SimpleQueue()
        with self._asking:
            number = next(self._numbers)
            self._waiting[number] = request, replies
            if self._worker:
                self._worker.link.send(Question(number, request))
        try:
            return replies.get(timeout=ANSWER_WITHIN_S)
        except queue.Empty:
            return Reply(error="gazectl is still starting: try again in a moment")
        finally:
            with self._asking:
                del self._waiting[number]

    def run(self) -> None:
        """Until told to stop. Raises OSError for a fault that no restart would mend."""
        failures = code = 0
        while not self._stopping:
            try:
                worker = self._start()
            except OSError as error:
                if not self._has_run:
                    raise
                log.warning("No worker can be started just now: %s", error)  # out of memory, perhaps
                time.sleep(BACK_OFF_S[-1])
                continue
            ended = self._watch(worker)
            code = worker.end(END_WITHIN_S)
            if ended and ended.error:
                raise OSError(ended.error)
            if ended or self._stopping:
                break
            failures = 1 if worker.beats >= HEALTHY_BEATS else failures + 1
            if not self._has_run and not self._launch.wait and failures >= FIRST_TRIES:
                raise OSError(f"gazectl cannot start (exit code {code}): `gazectl doctor` may say why")
            log.warning("The worker ended with code %d: restarting it", code)
            time.sleep(BACK_OFF_S[min(failures, len(BACK_OFF_S)) - 1])
            self._launch = replace(self._launch, restarts=self._launch.restarts + 1)
            if self._has_run:
                # With a camera, the profile store knows better by now which profile is in use.
                self._launch = replace(self._launch, wait=True, calibrate=False, profile=None)
        if code and self._has_run:
            Worker(self._command, replace(self._launch, only_recover=True)).end(END_WITHIN_S)

    def _start(self) -> Worker:
        with self._asking:
            self._worker = Worker(self._command, self._launch)
            for number, (request, _) in self._waiting.items():
                self._worker.link.send(Question(number, request))
            return self._worker

    def _patience_s(self, worker: Worker) -> float:
        if not worker.beats:
            return START_WITHIN_S
        return HUNG_AFTER_MAX_S if self._launch.restart_state.busy else self._hung_after_s

    def _watch(self, worker: Worker) -> Ended | None:
        """Until the worker's last message; it is killed if it falls silent."""
        silent_s = ending_s = 0.0  # counted in ticks, not by the clock, which jumps when the machine suspends
        while True:
            if self._stopping:
                worker.link.hang_up()
                ending_s += TICK_S
            try:
                message = worker.inbox.get(timeout=TICK_S)
            except queue.Empty:
                silent_s += TICK_S
                if silent_s > self._patience_s(worker) or ending_s > END_WITHIN_S:
                    log.warning("The worker has been silent for %.1f s: ending it", silent_s)
                    self._hung_after_s = min(2 * self._hung_after_s, HUNG_AFTER_MAX_S)
                    worker.process.kill()
                    return None
                continue
            silent_s = 0.0
            match message:
                case None | Ended():
                    return message
                case RestartState():
                    self._launch, self._has_run = replace(self._launch, restart_state=message), True
                    worker.beats += 1
                    if worker.beats == HEALTHY_BEATS:
                        self._hung_after_s = HUNG_AFTER_S
                case Response(number, reply) if waiting := self._waiting.get(number):
                    waiting[1].put(reply)
