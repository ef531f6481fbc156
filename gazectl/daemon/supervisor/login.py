"""Noticing that the user has logged out. Linux may leave programs running, and Windows ends them one at a time."""

import contextlib
import os
import re
import socket
import sys
from pathlib import Path

from gazectl.daemon.channel import peer_of

CONNECT_WITHIN_S = 2.0
SM_SHUTTINGDOWN = 0x2000


def has_logged_out(first_display_server: int | None) -> bool:
    if sys.platform == "win32":
        import ctypes

        return bool(ctypes.windll.user32.GetSystemMetrics(SM_SHUTTINGDOWN))
    return first_display_server not in (None, display_server())


def display_server() -> int | None:
    """The process that serves this login's display. None where there is none, or no way to tell."""
    if sys.platform == "linux":
        for address in _display_sockets():
            with contextlib.suppress(OSError), socket.socket(socket.AF_UNIX) as connection:
                connection.settimeout(CONNECT_WITHIN_S)
                connection.connect(address)
                return peer_of(connection.fileno())[0]
    return None


def _display_sockets() -> list[str]:
    if (wayland := os.environ.get("WAYLAND_DISPLAY")) and os.environ.get("XDG_SESSION_TYPE") != "x11":
        return [str(Path(os.environ.get("XDG_RUNTIME_DIR", ""), wayland))]
    if local := re.match(r"(?:unix)?:(\d+)", os.environ.get("DISPLAY", "")):
        return [f"{kind}/tmp/.X11-unix/X{local[1]}" for kind in ("\0", "")]
    return []
