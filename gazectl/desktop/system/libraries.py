"""The system's own libraries, on Windows: those that gazectl needs, and those that other programs should get."""

import contextlib
import os
import sys
from collections.abc import Iterator
from pathlib import Path

from gazectl.common.i18n import N_, _
from gazectl.desktop.errors import DesktopError
from gazectl.desktop.windows import api

NO_MEDIA_FOUNDATION = N_(
    "This edition of Windows lacks the media features that cameras need: "
    "in Settings, search for Optional features, add the Media Feature Pack, and restart"
)


def require_media_foundation() -> None:
    """The N editions of Windows come without it, and OpenCV then cannot even be imported."""
    if sys.platform == "win32" and not Path(os.environ["SYSTEMROOT"], "System32", "mfplat.dll").exists():
        raise DesktopError(_(NO_MEDIA_FOUNDATION))


@contextlib.contextmanager
def without_the_bundles() -> Iterator[None]:
    """A program started outside this would load the bundle's libraries before its own, and so block an upgrade."""
    bundle = getattr(sys, "_MEIPASS", None) if sys.platform == "win32" else None
    if bundle:
        api.dll("kernel32").SetDllDirectoryW(None)
    try:
        yield
    finally:
        if bundle:
            api.dll("kernel32").SetDllDirectoryW(bundle)
