"""Whether a window can be seen through, and clicked through."""

import sys
import threading

OVERLAY_TURN = threading.Lock()
"""Held to change the overlay, and while it is hidden for a click: a window that came up then would take the click."""


def is_composited() -> bool:
    """Only a plain X server may lack a compositor, and one may start or end at any time."""
    if sys.platform != "linux":
        return True
    from gazectl.desktop.linux.session import is_wayland
    from gazectl.desktop.linux.x11.display import has_compositor

    return is_wayland() or has_compositor()
