"""Play a WAV file."""

import importlib
from pathlib import Path

from gazectl.common.i18n import _
from gazectl.desktop.errors import DesktopError


def play(wav: Path) -> None:
    winsound = importlib.import_module("winsound")
    try:
        winsound.PlaySound(str(wav), winsound.SND_FILENAME | winsound.SND_ASYNC | winsound.SND_NODEFAULT)
    except RuntimeError as error:
        raise DesktopError(_("No sound can be played: check the speakers")) from error
