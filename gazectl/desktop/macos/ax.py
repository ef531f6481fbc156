"""Elements of the accessibility tree, and the windows on the screen. Places are in points, from the top left."""

import importlib
import os
from typing import Any

from gazectl.common.geometry import Pair, Rect
from gazectl.desktop.controls.tree import Surface

CANNOT_COMPLETE = -25204
POINT_VALUE, SIZE_VALUE = 1, 2
# macOS itself would wait for 6 s.
TIMEOUT_S = 0.5
ON_SCREEN_WITHOUT_DESKTOP = 1 | 16
NORMAL_LAYER, MENU_LAYER = 0, 101
# Also floating panels, modal panels, the menu bar and its icons. The Dock's and the notifications' windows fill the
# screen but are mostly clear, and gazectl's overlay lies higher still.
SOLID_LAYERS = (NORMAL_LAYER, MENU_LAYER, 3, 8, 24, 25)


def services() -> Any:
    return importlib.import_module("ApplicationServices")


def application(pid: int) -> Any:
    services().AXUIElementSetMessagingTimeout(services().AXUIElementCreateSystemWide(), TIMEOUT_S)
    return services().AXUIElementCreateApplication(pid)


def get(element: Any, attribute: str) -> Any:
    """None if the element lacks it. Raises TimeoutError if its program does not answer."""
    return _value(*services().AXUIElementCopyAttributeValue(element, attribute, None))


def put(element: Any, attribute: str, value: object) -> bool:
    return not services().AXUIElementSetAttributeValue(element, attribute, value)


def element_at(program: Any, point: Pair) -> Any:
    return _value(*services().AXUIElementCopyElementAtPosition(program, *point, None))


def place_of(element: Any) -> Rect | None:
    if (corner := get(element, "AXPosition")) is None or (size := get(element, "AXSize")) is None:
        return None
    corner, size = (services().AXValueGetValue(*pair, None)[1] for pair in ((corner, POINT_VALUE), (size, SIZE_VALUE)))
    return Rect(corner.x, corner.y, size.width, size.height)


def surfaces() -> list[Surface]:
    """The frontmost first."""
    from Quartz import CGWindowListCopyWindowInfo

    found = []
    for about in CGWindowListCopyWindowInfo(ON_SCREEN_WITHOUT_DESKTOP, 0) or ():
        layer, pid, at = about["kCGWindowLayer"], about["kCGWindowOwnerPID"], about["kCGWindowBounds"]
        if layer in SOLID_LAYERS and about["kCGWindowAlpha"] > 0:
            rect = Rect(at["X"], at["Y"], at["Width"], at["Height"])
            found.append(Surface(int(about["kCGWindowNumber"]), rect, int(pid), is_popup=layer != NORMAL_LAYER))
    return found


def other_programs() -> list[int]:
    """The processes with a window on the screen, the frontmost first."""
    return list(dict.fromkeys(s.pid for s in surfaces() if not s.is_popup and s.pid != os.getpid()))


def _value(error: int, value: Any) -> Any:
    if error == CANNOT_COMPLETE:
        raise TimeoutError
    return None if error else value
