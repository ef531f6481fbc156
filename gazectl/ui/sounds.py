"""The sounds, made from notes. Shut eyes read nothing, so each must be told from the others by ear."""

import contextlib
import io
import os
import sys
import wave
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from gazectl.actions.messages.output import SoundName
from gazectl.common.files import write_whole
from gazectl.common.i18n import _

RATE_HZ = 22_050
FADE_S = 0.008
"""A note that starts or stops at once is heard as a click."""

TUNES: dict[SoundName, tuple[float, list[tuple[float, float]]]] = {
    "hold": (0.35, [(880, 0.07)]),
    "click": (0.3, [(1568, 0.03)]),
    "cancel": (0.3, [(330, 0.08), (247, 0.12)]),
    "open": (0.25, [(587, 0.05), (784, 0.06)]),
    "step": (0.2, [(659, 0.04)]),
    "pause": (0.25, [(659, 0.12), (523, 0.12), (392, 0.2)]),
    "resume": (0.3, [(392, 0.1), (523, 0.1), (659, 0.16)]),
    "lost": (0.2, [(294, 0.1), (0, 0.06), (294, 0.1)]),
    "warning": (0.3, [(523, 0.25), (0, 0.05), (440, 0.4)]),
    "attention": (0.95, [(988, 0.25), (784, 0.25)] * 3),
}
"""Loudness from 0 to 1, then each note's hertz (0 is a silence) and seconds."""


def wav(name: SoundName) -> bytes:
    loudness, notes = TUNES[name]
    samples = []
    for hertz, seconds in notes:
        t = np.arange(round(seconds * RATE_HZ)) / RATE_HZ
        samples.append(np.sin(2 * np.pi * hertz * t) * np.minimum(1, np.minimum(t, seconds - t) / FADE_S))
    buffer = io.BytesIO()
    with wave.open(buffer, "wb") as file:
        file.setparams((1, 2, RATE_HZ, 0, "NONE", ""))
        file.writeframes((np.concatenate(samples) * loudness * 32767).astype("<i2").tobytes())
    return buffer.getvalue()


class SoundFiles:
    """For players that need a file. The attention call must sound even when the disk is full or read-only."""

    def __init__(self, folders: Sequence[Path]) -> None:
        """Each folder is tried in turn. The files are written now, while there is room."""
        self._folders = folders
        self._in_memory: dict[SoundName, Path] = {}
        with contextlib.suppress(OSError):
            for name in sorted(TUNES, key=lambda name: name != "attention"):
                self.path(name)

    def path(self, name: SoundName) -> Path:
        content = wav(name)
        for folder in self._folders:
            with contextlib.suppress(OSError):
                path = folder / f"{name}.wav"
                if not path.is_file() or path.read_bytes() != content:
                    write_whole(path, content)
                return path
        if sys.platform != "linux":
            raise OSError(
                _("There is no room for the sounds in {folder}: free some of the disk", folder=self._folders[0])
            )
        if name not in self._in_memory:
            path = Path(f"/proc/{os.getpid()}/fd/{os.memfd_create(f'{name}.wav')}")
            path.write_bytes(content)
            self._in_memory[name] = path
        return self._in_memory[name]
