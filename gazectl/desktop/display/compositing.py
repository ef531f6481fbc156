"""Whether a window can be seen through."""

import os
import sys


def is_composited() -> bool:
    """Only a plain X server may lack a compositor, and one may start or end at any time."""
    if sys.platform != "linux" or "WAYLAND_DISPLAY" in os.environ:
        return True
    from gazectl.desktop.linux.x11.display import has_compositor

    return has_compositor()
