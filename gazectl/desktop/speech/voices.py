"""The system's voices, through Prism or macOS's `say`, and espeak-ng's. Only `gazectl say` loads them."""

import contextlib
import math
import re
import shutil
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache, partial
from typing import Any

from gazectl.desktop.system import programs

BACKENDS = {"win32": ("ONE_CORE", "SAPI"), "darwin": ()}.get(sys.platform, ("SPEECH_DISPATCHER",))
"""Prism would prefer a screen reader's voice, which is for the user's ears and often on headphones."""
SAY = "/usr/bin/say" if sys.platform == "darwin" else None
"""There Prism takes a language's first voice for the chosen one, and may wait two minutes on a prompt."""
ESPEAK_WORDS_A_MINUTE, SAY_WORDS_A_MINUTE = 165, 175
RATE_FACTORS = {"OneCore": (2, 6), "SAPI": (3, 3)}
"""How many times slower and faster Windows' voices speak at the ends of Prism's scale, which is exponential."""
POLL_S = 0.05
START_WITHIN_S = 1.0
SLOWEST_CHARACTERS_S = 8.0
"""Speech Dispatcher does not tell when it has finished, and can be stopped only while we stay."""


@dataclass(frozen=True, slots=True)
class SystemVoice:
    name: str
    language: str
    """Such as `en-GB`."""
    speak: Callable[[str, float, float], None]
    """The text, the rate and the volume, where 1 is usual. It returns when all has been said."""


def voices() -> Iterator[SystemVoice]:
    """espeak-ng's come before Prism's, since Speech Dispatcher takes a second to name its thousands."""
    if SAY:
        # Such as: Eddy (German (Germany)) de_DE    # Hallo!
        for name, language in re.findall(r"^(.+?) +(\S+) +#", programs.ask([SAY, "-v", "?"]) or "", re.MULTILINE):
            yield SystemVoice(name, language, partial(_speak_by_say, [SAY, "-v", name]))
    yield from _espeaks()
    import prism

    for backend in _backends():
        with contextlib.suppress(prism.PrismError):
            for number in range(backend.voices_count):
                speak = partial(_speak_by_prism, backend, number)
                yield SystemVoice(backend.get_voice_name(number), backend.get_voice_language(number), speak)


def usual() -> SystemVoice | None:
    """The one that the system's own settings choose."""
    if SAY:
        return SystemVoice("macOS", "", partial(_speak_by_say, [SAY]))
    if shutil.which("spd-say"):  # Prism would wait for the list of voices.
        modules = (programs.ask(["spd-say", "--list-output-modules"]) or "").split("\n")[1:]
        return SystemVoice("Speech Dispatcher", "", _speak_by_dispatcher) if set(modules) - {"dummy"} else None
    return next((SystemVoice(each.name, "", partial(_speak_by_prism, each, None)) for each in _backends()), None)


def chosen(name: str, language: str) -> SystemVoice | None:
    """Some voice is better than none, so a name or a language that no voice has is passed over."""
    fitting = other = None
    for voice in voices():
        speaks_it = voice.language.lower().replace("_", "-").split("-")[0] == language
        if name.casefold() in voice.name.casefold() if name else speaks_it:
            return voice
        fitting, other = fitting or (voice if speaks_it else None), other or voice
    return fitting or other


@cache
def _context() -> Any:
    import prism

    return prism.Context()


def _backends() -> Iterator[Any]:
    import prism

    for name in BACKENDS:
        with contextlib.suppress(ValueError, prism.PrismError):  # That service is not on this system.
            yield _context().create(prism.BackendId[name])


def _speak_by_prism(backend: Any, number: int | None, text: str, rate: float, volume: float) -> None:
    if number is not None:
        backend.voice = number
    if rate != 1:
        backend.rate = _prism_rate(backend.name, rate)
    if volume != 1:
        backend.volume *= volume
    backend.speak(text, interrupt=True)
    try:
        time.sleep(START_WITHIN_S)
        if not backend.features.supports_is_speaking:
            time.sleep(len(text) / SLOWEST_CHARACTERS_S / rate)
        while backend.features.supports_is_speaking and backend.speaking:
            time.sleep(POLL_S)
    except KeyboardInterrupt:
        backend.stop()  # A service would go on without us.
        raise


def _prism_rate(backend: str, rate: float) -> float:
    """Its scale runs from 0 to 1, with the usual speed at 0.5."""
    if backend not in RATE_FACTORS:
        return rate / 2
    slower, faster = RATE_FACTORS[backend]
    return 0.5 + math.log(rate, faster if rate > 1 else slower) / 2


def _speak_by_dispatcher(text: str, rate: float, volume: float) -> None:
    argv = ["spd-say", "--wait", "--pipe-mode", f"--rate={round(100 * math.log2(rate))}"]
    argv += [] if volume == 1 else [f"--volume={round(200 * volume - 100)}"]
    try:
        # One line, after a space: it would obey one that begins with !-!
        line = f" {' '.join(text.split())}\n".encode()
        subprocess.run(argv, input=line, stdout=subprocess.DEVNULL, env=programs.environment(), check=True)
    except KeyboardInterrupt:
        programs.ask(["spd-say", "--cancel"])
        raise


def _without_orders(text: str) -> str:
    """A voice takes what stands between [[ and ]] for phonemes, or for an order."""
    return re.sub(r"\[(?=\[)", "[ ", text)


def _speak_by_say(argv: list[str], text: str, rate: float, volume: float) -> None:
    argv = argv if rate == 1 else [*argv, "-r", str(round(SAY_WORDS_A_MINUTE * rate))]
    text = ("" if volume == 1 else f"[[volm {volume:.2f}]] ") + _without_orders(text)
    subprocess.run([*argv, "-f", "-"], input=text.encode(), env=programs.environment(), check=True)


def _espeaks() -> Iterator[SystemVoice]:
    listing = programs.ask(["espeak-ng", "--voices"]) if shutil.which("espeak-ng") else None
    rows = [line.split() for line in (listing or "").splitlines()[1:]]
    # A language's main voice has the shortest file name, such as gmw/en.
    for _, language, _, name, file, *_ in sorted(rows, key=lambda row: len(row[4])):
        yield SystemVoice(name.replace("_", " "), language, partial(_speak_by_espeak, file))


def _speak_by_espeak(file: str, text: str, rate: float, volume: float) -> None:
    argv = ["espeak-ng", "-v", file, "-s", str(round(ESPEAK_WORDS_A_MINUTE * rate)), "-b", "1", "--stdin"]
    argv += ["-a", str(round(100 * volume))]
    subprocess.run(argv, input=_without_orders(text).encode(), env=programs.environment(), check=True)
