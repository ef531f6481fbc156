"""Play a WAV file."""

from functools import partial
from pathlib import Path

from gazectl.common.i18n import N_, _
from gazectl.desktop.linux.attempts import first_that_works
from gazectl.desktop.system import programs

# paplay comes first, as it serves PipeWire too; pw-play is silent where PipeWire only shares screens.
PLAYERS = ("paplay", "pw-play", "aplay")
HOW_TO_INSTALL = N_("install pulseaudio-utils, pipewire-bin or alsa-utils")


def play(wav: Path) -> None:
    first_that_works(
        *(partial(programs.run, [player, str(wav)]) for player in PLAYERS),
        otherwise=_("No sound can be played: check the sound output, or {remedy}", remedy=_(HOW_TO_INSTALL)),
    )
