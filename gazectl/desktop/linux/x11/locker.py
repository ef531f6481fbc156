"""A lock screen under X11: a window that covers a monitor, and that the window manager does not manage."""

from typing import Any

from gazectl.desktop.linux import x11
from gazectl.desktop.linux.x11.protocol import INPUT_OUTPUT, INPUT_SHAPE, VIEWABLE

SMALLEST_MONITOR = (640, 480)


def locker(root: Any) -> int | None:
    """Its window. A few old games cover the screen like that, and then nothing that is typed in them is learned."""
    for window in reversed(root.query_tree().children):
        with x11.while_it_exists():
            about = window.get_attributes()
            if about.map_state != VIEWABLE or about.win_class != INPUT_OUTPUT:
                continue
            if not about.override_redirect:
                return None
            at = window.get_geometry()
            covers = at.y <= 0 and at.width >= SMALLEST_MONITOR[0] and at.height >= SMALLEST_MONITOR[1]
            if covers and window.shape_get_rectangles(INPUT_SHAPE).rectangles:
                return int(window.id)
    return None
