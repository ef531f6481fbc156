"""Puts the worker together: Qt on the main thread, the engine on another, and a heartbeat that vouches for both."""

import gc
import signal
import sys
import threading
import time
from functools import partial

import cv2
from msgspec.structs import replace
from PySide6.QtCore import QTimer

from gazectl.actions.safety.trial import is_another_source
from gazectl.daemon import memory, paths
from gazectl.daemon.errors import EXPECTED, one_line
from gazectl.daemon.problems import Problems
from gazectl.daemon.sources.lines import STREAM_NAME
from gazectl.daemon.sources.stream import LiveStream
from gazectl.daemon.sources.trace import decode_header
from gazectl.daemon.sources.watcher import Watcher
from gazectl.daemon.supervisor.link import BEAT_EVERY_S, Ended, Launch, Question, Response
from gazectl.daemon.worker.engine import requests
from gazectl.daemon.worker.engine.engine import Engine
from gazectl.daemon.worker.process.lifeline import Lifeline
from gazectl.daemon.worker.process.starting import qt_application
from gazectl.daemon.worker.profile.preferences import Preferences
from gazectl.daemon.worker.ui.windows import Windows
from gazectl.desktop.desktop import Desktop
from gazectl.desktop.display.screens import current_screens, watch_screens
from gazectl.desktop.errors import SourceError
from gazectl.ui.sounds import SoundFiles

QT_TICK_MS = 500
QT_HUNG_AFTER_S = 15.0
SWITCH_INTERVAL_S = 0.001
"""How long a window's painting may keep the interpreter from the engine. Python's own 5 ms would show in the lag."""


class Application:
    def __init__(self, launch: Launch, link: Lifeline) -> None:
        """Raises OSError or ValueError for what no restart would mend."""
        self._link = link
        self._terminated = False
        cv2.setNumThreads(0)  # On pictures this small, a pool costs more than it saves.
        sys.setswitchinterval(SWITCH_INTERVAL_S)
        problems = Problems()
        memory.shed()  # What the imports touched once, or loading the profile would add to it.
        preferences = Preferences(problems, launch)
        # A new camera that is not there is no reason to end: its trial will bring back the one that was.
        is_new_camera = not launch.source and is_another_source(preferences.settings, preferences.proven())
        can_wait = launch.wait or is_new_camera or bool(preferences.settings.switch_key)
        line = launch.stream_header
        stream = None if line is None else LiveStream(decode_header((1, line), STREAM_NAME), link.streamed)
        watcher = Watcher(replace(launch, wait=can_wait), preferences.settings, source=stream)
        self._qt = qt_application()
        sounds = SoundFiles([paths.state_dir() / "sounds", paths.runtime_dir() / "sounds"])
        self._desktop = desktop = Desktop(paths.state_dir(), problems.mishap, sounds.path)
        desktop.screens = current_screens()
        if not launch.watch_only:
            try:
                desktop.open_input()
            except EXPECTED:
                if not launch.wait:
                    raise

        setup = watcher.setup(desktop.screens)
        if launch.profile and not launch.calibrate and watcher.is_live:
            preferences.note_use(setup)
        preferences.refresh(setup)
        watcher.follow(preferences.settings, preferences.profile)
        self._windows = Windows(desktop, problems)
        self._engine = engine = Engine(launch, preferences, watcher, desktop, problems, self._windows, link.send)
        self._windows.engine = engine
        watch_screens(lambda screens: engine.later(partial(engine.set_screens, screens)))
        self._driving = threading.Thread(target=self._drive, name="engine", daemon=True)
        self._qt_tick_t = time.monotonic()
        self._qt_tick = QTimer(interval=QT_TICK_MS)
        self._qt_tick.timeout.connect(self._tick)

    def run(self) -> None:
        signal.signal(signal.SIGTERM, self._terminate)
        gc.freeze()  # A full collection over all that was imported would stall a frame.
        self._qt_tick.start()
        self._driving.start()
        for work in (self._beat, self._listen):
            threading.Thread(target=work, daemon=True).start()
        self._qt.exec()
        self._terminate()  # macOS ends the loop on Cmd-Q, which a user can press by eye.
        self._driving.join()
        self._windows.close()
        self._desktop.close()
        self._engine.watcher.close()

    def _drive(self) -> None:
        error = ""
        try:
            self._engine.run()
        except SourceError as failure:
            error = one_line(failure)
        if not self._terminated:
            self._link.send(Ended(error))

    def _terminate(self, *signal_details: object) -> None:
        """Only the supervisor, or Quit, ends gazectl: it will start another worker."""
        self._terminated = True
        self._engine.stop()

    def _tick(self) -> None:
        self._qt_tick_t = time.monotonic()
        if not self._driving.is_alive():
            self._qt.exit()

    def _beat(self) -> None:
        while True:
            if not self._engine.overdue and time.monotonic() - self._qt_tick_t < QT_HUNG_AFTER_S:
                self._link.send(self._engine.restart_state)
            time.sleep(BEAT_EVERY_S)

    def _listen(self) -> None:
        for question in self._link.messages():
            self._engine.later(partial(self._answer, question))
        self._engine.stop()

    def _answer(self, question: Question) -> None:
        reply = requests.answer(self._engine, question.request)
        self._engine.publish()  # first, so that what was promised survives a crash
        self._link.send(Response(question.number, reply))
