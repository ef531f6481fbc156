"""Speech. Each sentence goes to a program's standard input, so a voice can neither crash gazectl nor hold it up."""

import contextlib
import os
import shutil
import signal
import subprocess
import sys
import threading
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

from gazectl.common.i18n import N_, _
from gazectl.common.own_command import own_command
from gazectl.desktop.doctor.check import Check, found
from gazectl.desktop.speech.microphone import VoiceMicrophone
from gazectl.desktop.system import programs

NO_VOICE = 3
"""The status of `gazectl say` where the system has none."""
HOW_TO_INSTALL = N_("install espeak-ng on Linux, or add a voice in the system's speech settings")


@dataclass(frozen=True, slots=True)
class Voice:
    language: str
    name: str | None = None
    """Part of a system voice's name. None takes one that speaks the language."""
    rate: float = 1.0
    command: Sequence[str] = ()
    """The user's own program, in place of all that."""
    is_systems_language: bool = False
    """So the voice that the system's own settings choose will do."""
    volume: float = 1.0

    @property
    def argv(self) -> list[str]:
        language = "--otherwise" if self.is_systems_language else "--language"
        options = [f"{language}={self.language}", f"--rate={self.rate}", f"--voice={self.name or ''}"]
        return list(self.command) or own_command("say", *options, f"--volume={self.volume}")


class Speaker:
    """Its methods return at once. A failure goes to `on_problem` as one line, which never holds the text."""

    def __init__(
        self, on_problem: Callable[[str], None], microphone: VoiceMicrophone | None = None, stays_ready: bool = False
    ) -> None:
        """`stays_ready`: the next sentence's program is started ahead, for words that must come at once."""
        self._on_problem, self._microphone, self._stays_ready = on_problem, microphone or VoiceMicrophone(), stays_ready
        self._lock = threading.Lock()
        self._turn = 0
        self._process: subprocess.Popen[bytes] | None = None
        self._ready: subprocess.Popen[bytes] | None = None
        self._thread: threading.Thread | None = None

    @property
    def is_speaking(self) -> bool:
        return bool(self._thread and self._thread.is_alive())

    def say(self, text: str, voice: Voice) -> None:
        """It cuts short whatever is being said."""
        self.stop()
        self._thread = threading.Thread(target=self._say, args=(text, voice, self._turn), name="speech", daemon=True)
        self._thread.start()

    def stop(self) -> None:
        with self._lock:
            self._turn += 1
            if self._process and self._process.poll() is None:
                _end_with_children(self._process)

    def close(self) -> None:
        self.stop()
        with self._lock:
            self._dismiss_ready()

    def _start(self, voice: Voice, variables: Mapping[str, str]) -> subprocess.Popen[bytes]:
        if not self._stays_ready:
            return programs.start(voice.argv, subprocess.PIPE, variables=variables)
        if self._ready and (self._ready.args != voice.argv or self._ready.poll() is not None):
            self._dismiss_ready()
        process = self._ready or programs.start(voice.argv, subprocess.PIPE)
        self._ready = programs.start(voice.argv, subprocess.PIPE)
        return process

    def _dismiss_ready(self) -> None:
        if ready := self._ready:
            self._ready = None
            ready.kill()
            ready.communicate()

    def _say(self, text: str, voice: Voice, turn: int) -> None:
        with self._microphone.listening() as variables:
            try:
                with self._lock:
                    if turn != self._turn:
                        return
                    process = self._process = self._start(voice, variables)
            except OSError as error:
                self._on_problem(str(error))
                return
            with contextlib.suppress(OSError):
                process.communicate(f"{text}\n".encode())
        if not process.wait() or turn != self._turn:
            return
        if voice.command:
            self._on_problem(
                _(
                    "{program} failed with status {status}: try it in a terminal",
                    program=voice.command[0],
                    status=process.returncode,
                )
            )
        elif process.returncode == NO_VOICE:
            self._on_problem(_("There is no voice, so what is said is only shown: {remedy}", remedy=_(HOW_TO_INSTALL)))
        else:
            self._on_problem(_("The system's voice failed, so what is said is only shown: run `gazectl doctor`"))


def _end_with_children(process: subprocess.Popen[bytes]) -> None:
    """A user's command is often a script, whose player would go on."""
    with contextlib.suppress(OSError):
        if sys.platform == "win32":
            programs.start(["taskkill", "/T", "/F", "/PID", str(process.pid)])
        else:
            os.killpg(process.pid, signal.SIGTERM)


def speech_check(voice: Voice) -> Check:
    """It makes no sound."""
    if voice.command:
        program = voice.command[0]
        there = bool(shutil.which(program))
        return found(
            N_("voice"),
            there,
            program,
            _("{program} is not installed", program=program),
            _("correct the setting `speech_command`"),
        )
    name = programs.ask([*voice.argv, "--which"])
    if name and voice.name and voice.name.casefold() not in name.casefold():
        return Check(
            N_("voice"),
            False,
            _("none is named {name}", name=voice.name),
            _("take a name from `gazectl say --list` for `voice`"),
        )
    return found(N_("voice"), bool(name), name or "", _("none, so what is said is only shown"), _(HOW_TO_INSTALL))
