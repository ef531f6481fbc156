"""What the keyboard and the voice cost in the real daemon, under Xvfb: the waits, and the memory.

    python -m benchmarks.writing_cost [LANGUAGE]

The drawn user opens the keyboard with a wink. Waits are by the wall clock, so run it on an idle machine.
It exits non-zero if a budget is missed.
"""

import os
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

import msgspec

from gazectl.actions.messages.scene import ShownPad
from gazectl.common.i18n import _
from gazectl.daemon import control
from gazectl.desktop.speech.speech import Speaker, Voice
from gazectl.simulation.camera import Remote
from gazectl.simulation.habits import NO_SLIPS
from gazectl.simulation.script import look, wink
from tests.daemon.running import Daemon, save_profile, write_settings
from tests.rigs.peephole import with_peephole
from tests.rigs.session import wait_for
from tests.rigs.voice import Loudspeaker
from tests.rigs.x11 import X11

MOST = {"first opening, s": 2.0, "later opening, s": 0.5, "espeak-ng starts, s": 0.5, "more memory, MB": 60}
MOST["Speech Dispatcher starts, s"] = 0.5
WORDS = {"en": "the water is cold", "de": "ich habe heute", "fr": "je suis content", "es": "tengo mucha sed"}


def megabytes(pid):
    return int(Path(f"/proc/{pid}/statm").read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE") / 1e6


def opening_s(daemon):
    """From the eye's reopening until the keyboard's window is up and its words are loaded."""

    def is_ready():
        pads = msgspec.convert(daemon.status["peephole"], list[ShownPad])
        return pads and pads[0].board.hint != _("Loading the words…")

    daemon.user.perform(look(0.5, 0.12, 1.5), wink("left", 0.6))
    start_t = time.monotonic()
    wait_for(is_ready, "the keyboard")
    # A search fails if another of the overlay's windows goes meanwhile.
    wait_for(lambda: daemon.rig.run("xdotool", "search", "--onlyvisible", "--name", "^gazectl pad$", check=False))
    return time.monotonic() - start_t


def speech_s(loudspeaker, voice):
    speaker, waits = Speaker(print), []
    for _each in range(5):
        before, start_t = loudspeaker.loud_s, time.monotonic()
        speaker.say("Yes", voice)
        wait_for(lambda before=before: loudspeaker.loud_s > before, "the sound")
        waits.append(time.monotonic() - start_t)
        time.sleep(2)
    return median(waits)


def measured(x11, folder, language):
    loudspeaker = Loudspeaker(x11)
    save_profile(winks=("left",))
    write_settings(f'language = "{language}"\nsounds = false\n[bindings]\nleft_wink = "keyboard"')
    daemon = Daemon(x11, user=Remote(folder / "user"), env=with_peephole(folder))
    daemon.user.perform(look(0.5, 0.5, 8))
    control.ask("resume")
    pid = daemon.status["pid"]
    before_mb = megabytes(pid)
    yield "first opening, s", opening_s(daemon)
    daemon.seated(habits=NO_SLIPS).write(WORDS[language])
    yield "more memory, MB", megabytes(pid) - before_mb
    control.ask("pause"), control.ask("resume")
    yield "later opening, s", opening_s(daemon)
    control.ask("quit")
    os.environ.update(x11.env)
    yield "espeak-ng starts, s", speech_s(loudspeaker, Voice(language))
    wait_for(loudspeaker.start_speech_dispatcher().exists)
    yield "Speech Dispatcher starts, s", speech_s(loudspeaker, Voice(language, is_systems_language=True))


def main():
    with tempfile.TemporaryDirectory() as folder:
        os.environ["GAZECTL_HOME"] = folder
        with X11() as x11:
            figures = dict(measured(x11, Path(folder), sys.argv[1] if sys.argv[1:] else "en"))
    for name, figure in figures.items():
        print(f"{name}: {figure:.2f} (at most {MOST[name]})")
    sys.exit(any(figure > MOST[name] for name, figure in figures.items()))


if __name__ == "__main__":
    main()
