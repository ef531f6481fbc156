"""Keeps a worker running whatever happens to it. Small on purpose: nothing here loads vision, Qt or a driver."""

import itertools
import logging
import queue
import threading
import time
from collections.abc import Callable, Iterable, Sequence

from msgspec.structs import replace

from gazectl.common.i18n import N_, _
from gazectl.daemon.control import ANSWER_WITHIN_S, Reply, Request
from gazectl.daemon.logs import FILE_ONLY
from gazectl.daemon.supervisor.link import Ended, Launch, Question, Response, RestartState, Streamed
from gazectl.daemon.supervisor.login import display_server, has_logged_out
from gazectl.daemon.supervisor.worker import ChildWorker, Worker

log = logging.getLogger(__name__)

TICK_S = 0.52
"""Longer than between two heartbeats, so that it wakes for those alone."""
HUNG_AFTER_S = 2.0
"""Four missed heartbeats. It doubles while workers keep hanging, since the machine may only be overloaded."""
HUNG_AFTER_MAX_S = 24.0
START_WITHIN_S = 300.0
"""The very first start compiles the tracker, perhaps on an old laptop."""
END_WITHIN_S = 5.0
VOUCH_WITHIN_S = 2.0
BACK_OFF_S = (0.0, 0.25, 0.5, 1.0, 2.0)
HEALTHY_BEATS = 130
"""A minute's worth: a worker that lived so long did not fail for its predecessor's reason."""
FIRST_TRIES = 3
"""Someone at a terminal is told of a broken installation, instead of watching it restart."""
REFUSALS = 30
"""About a minute's worth."""


class Supervisor:
    def __init__(self, launch: Launch, command: Sequence[str], on_failing: Callable[[str], None]) -> None:
        """`on_failing` is told why, when one worker after another fails to start and it keeps trying."""
        self.has_run = False
        self._launch, self._command, self._on_failing = launch, command, on_failing
        self._worker: Worker | None = None
        self._stopping = False
        self._hung_after_s = HUNG_AFTER_S
        self._numbers = itertools.count(time.monotonic_ns())  # A late response to an earlier supervisor fits none.
        self._waiting: dict[int, tuple[Request, queue.SimpleQueue[Reply]]] = {}
        self._asking = threading.Lock()

    def stop(self) -> None:
        """Safe from any thread, and from a signal handler."""
        self._stopping = True

    def answer(self, request: Request) -> Reply:
        """The worker's reply. A question that finds none, or outlives one, is put to the next."""
        if request.command != "quit":
            return self._ask(request, ANSWER_WITHIN_S) or Reply(
                error=N_("gazectl is still starting: try again in a moment")
            )
        # A worker that does not answer has typed nothing, and a carer must be able to end it.
        if request.argument == "typed" and (reply := self._ask(Request("vouch"), VOUCH_WITHIN_S)) and reply.error:
            return reply
        self.stop()
        return Reply()

    def relay(self, stream: Iterable[Streamed]) -> None:
        """On a thread of its own. Frames that find no worker are lost, as a camera's are."""
        for streamed in stream:
            if worker := self._worker:
                worker.link.send(streamed)

    def _ask(self, request: Request, within_s: float) -> Reply | None:
        replies: queue.SimpleQueue[Reply] = queue.SimpleQueue()
        with self._asking:
            number = next(self._numbers)
            self._waiting[number] = request, replies
            if self._worker:
                self._worker.link.send(Question(number, request))
        try:
            return replies.get(timeout=within_s)
        except queue.Empty:
            return None
        finally:
            with self._asking:
                del self._waiting[number]

    def run(self, adopted: Worker | None = None) -> None:
        """Until told to stop, or the user logs out. Raises OSError for a fault that no restart would mend."""
        failures = false_starts = code = 0
        if self._launch.display_server is None:
            self._launch = replace(self._launch, display_server=display_server())
        while adopted or not self._stopping:
            try:
                worker, adopted = self._start(adopted), None
            except OSError as error:
                if not self.has_run:
                    raise
                log.warning("No worker can be started just now: %s", error)  # out of memory, perhaps
                time.sleep(BACK_OFF_S[-1])
                continue
            ended = self._watch(worker)
            code = worker.end(END_WITHIN_S)
            if self._stopping or (ended and not ended.error):
                break
            if has_logged_out(self._launch.display_server):
                log.info("The user has logged out")
                return
            failures = 1 if worker.beats >= HEALTHY_BEATS else failures + 1
            false_starts = 0 if worker.beats else false_starts + 1
            # What a later worker refuses at its start worked before, so it may well work again.
            if ended and (worker.beats or not self.has_run or false_starts >= REFUSALS):
                raise OSError(ended.error)
            cause = ended.error if ended else self._cause(worker, code)
            if false_starts == FIRST_TRIES:
                if not self.has_run and not self._launch.wait:
                    raise OSError(cause)
                self._on_failing(cause)
            log.warning("The worker ended with code %d: restarting it", code)
            time.sleep(BACK_OFF_S[min(failures, len(BACK_OFF_S)) - 1])
            self._launch = replace(self._launch, restarts=self._launch.restarts + 1)
            if self.has_run:
                # With a camera, the profile store knows better by now which profile is in use.
                self._launch = replace(self._launch, wait=True, calibrate=False, profile=None)
        if code and self.has_run:
            ChildWorker(self._command, replace(self._launch, only_recover=True)).end(END_WITHIN_S)

    def _cause(self, worker: Worker, code: int) -> str:
        if worker.last_words:
            log.warning("The worker last printed:\n%s", "".join(worker.last_words).rstrip(), extra=FILE_ONLY)
        return _("Its worker keeps ending, with exit code {code}: `gazectl doctor` may say why", code=code)

    def _start(self, adopted: Worker | None) -> Worker:
        with self._asking:
            self._worker = adopted or ChildWorker(self._command, self._launch)
            for number, (request, _reply) in self._waiting.items():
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
                worker.dismiss()
                ending_s += TICK_S
            try:
                message = worker.inbox.get(timeout=TICK_S)
            except queue.Empty:
                silent_s += TICK_S
                if silent_s > self._patience_s(worker) or ending_s > END_WITHIN_S:
                    log.warning("The worker has been silent for %.1f s: ending it", silent_s)
                    self._hung_after_s = min(2 * self._hung_after_s, HUNG_AFTER_MAX_S)
                    worker.kill()
                    return None
                continue
            silent_s = 0.0
            match message:
                case None | Ended():
                    return message
                case RestartState():
                    self._launch, self.has_run = replace(self._launch, restart_state=message), True
                    worker.beats += 1
                    if worker.beats == HEALTHY_BEATS:
                        self._hung_after_s = HUNG_AFTER_S
                case Response(number, reply) if waiting := self._waiting.get(number):
                    waiting[1].put(reply)
