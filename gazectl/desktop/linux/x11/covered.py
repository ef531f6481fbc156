"""Pictures of a window that the keyboard covers. The X server keeps its pixels once it is asked to redirect it."""

from typing import Any

from gazectl.actions.messages.queries import Snapshot
from gazectl.common.geometry import Rect
from gazectl.desktop.linux import x11
from gazectl.desktop.linux.x11.protocol import ALL_PLANES, Z_PIXMAP

AUTOMATIC = 0


class CoveredWindow:
    def __init__(self) -> None:
        self._display: Any = None
        self._number = 0

    def picture(self, number: int, part: Rect) -> Snapshot | None:
        """`part` is measured from the window's corner."""
        if number != self._number:
            self.release()
            self._display, self._number = x11.connect(), number
            self._display.set_error_handler(lambda *_: None)
            if self._display.has_extension("Composite"):
                self._window.composite_redirect_window(AUTOMATIC)
        x, y, width, height = int(part.x), int(part.y), int(part.width), int(part.height)
        with x11.while_it_exists():
            pixels = self._window.get_image(x, y, width, height, Z_PIXMAP, ALL_PLANES).data
            if self._display.has_extension("Composite") and len(pixels) == 4 * width * height:
                return Snapshot(width, height, bytes(pixels))
        return None

    def release(self) -> None:
        """The redirection ends with the connection."""
        if self._display:
            self._display.close()
        self._display, self._number = None, 0

    @property
    def _window(self) -> Any:
        return self._display.create_resource_object("window", self._number)
