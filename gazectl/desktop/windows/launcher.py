"""The installed programs, from the Start menu's shortcuts."""

import functools
import os
from pathlib import Path

from gazectl.common.i18n import _
from gazectl.desktop.errors import DesktopError
from gazectl.desktop.system import libraries
from gazectl.desktop.windows.elevation import elevates

START_MENU = "Microsoft/Windows/Start Menu/Programs"
# These raise themselves once they run, which no manifest tells. The folder has this name in every language.
NEED_A_HAND = ("uninstall", "administrative tools")


def installed() -> dict[str, str]:
    """The name of each, by its shortcut's path. None runs as administrator, which would lock the user out."""
    folders = [Path(os.environ[root], START_MENU) for root in ("PROGRAMDATA", "APPDATA") if root in os.environ]
    shortcuts = {
        file.stem: str(file)
        for folder in folders
        for file in folder.rglob("*.lnk")
        if not any(word in str(file.relative_to(folder)).lower() for word in NEED_A_HAND) and _is_usable(file)
    }
    return {path: name for name, path in shortcuts.items()}


@libraries.without_the_bundles()
def start(handle: str) -> None:
    try:
        vars(os)["startfile"](handle)
    except OSError as error:
        raise DesktopError(
            _(
                "{program} could not be started ({cause}): install it again",
                program=Path(handle).stem,
                cause=error.strerror,
            )
        ) from error


def _is_usable(shortcut: Path) -> bool:
    try:
        return not _elevates(shortcut, shortcut.stat().st_mtime)
    except OSError:
        return False


@functools.cache
def _elevates(shortcut: Path, changed_t: float) -> bool:
    """Remembered, since it reads the program's file."""
    return elevates(shortcut)
