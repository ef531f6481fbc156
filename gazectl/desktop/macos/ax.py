"""Elements of the accessibility tree, and the windows on the screen. Places are in points, from the top left."""

import contextlib
import importlib
import os
from collections.abc import Collection
from typing import Any

from gazectl.common.geometry import Pair, Rect
from gazectl.desktop.controls.bisect import MOST_CHILDREN, in_view
from gazectl.desktop.controls.tree import Surface

CANNOT_COMPLETE = -25204
POINT_VALUE, SIZE_VALUE = 1, 2
# macOS itself would wait for 6 s.
TIMEOUT_S = 0.5
ON_SCREEN_WITHOUT_DESKTOP = 1 | 16
NORMAL_LAYER, MENU_BAR_LAYER, MENU_LAYER = 0, 24, 101
# Also floating panels, modal panels, the menu bar and its icons. The Dock's and the notifications' windows fill the
# screen but are mostly clear, and gazectl's overlay lies higher still.
SOLID_LAYERS = (NORMAL_LAYER, MENU_LAYER, MENU_BAR_LAYER, 3, 8, 25)


def services() -> Any:
    return importlib.import_module("ApplicationServices")


def application(pid: int) -> Any:
    services().AXUIElementSetMessagingTimeout(services().AXUIElementCreateSystemWide(), TIMEOUT_S)
    return services().AXUIElementCreateApplication(pid)


def get(element: Any, attribute: str) -> Any:
    """None if the element lacks it. Raises TimeoutError if its program does not answer."""
    return _value(*services().AXUIElementCopyAttributeValue(element, attribute, None))


def children(element: Any, attribute: str, view: Rect) -> list[Any]:
    """All, if they are few. Otherwise those at the height of the view: listing them would hold their program up."""

    def some(start: int, count: int) -> list[Any]:
        copy = services().AXUIElementCopyAttributeValues
        return list(_value(*copy(element, attribute, start, count, None)) or ()) if count else []

    def places(indices: range) -> dict[int, Rect]:
        return {index: place for index in indices for child in some(index, 1) if (place := place_of(child))}

    count = _value(*services().AXUIElementGetAttributeValueCount(element, attribute, None)) or 0
    if count <= MOST_CHILDREN:
        return some(0, count)
    return [child for index in in_view(count, places, view) for child in some(index, 1)]


def actions(element: Any) -> list[str]:
    return list(_value(*services().AXUIElementCopyActionNames(element, None)) or ())


def put(element: Any, attribute: str, value: object) -> bool:
    return not services().AXUIElementSetAttributeValue(element, attribute, value)


def element_at(program: Any, point: Pair) -> Any:
    return _value(*services().AXUIElementCopyElementAtPosition(program, *point, None))


def topmost_at(point: Pair, pid: int) -> Any:
    """Only the system-wide element knows of the Dock and of other programs. Under gazectl's own, ask the program."""
    element = element_at(services().AXUIElementCreateSystemWide(), point)
    is_own = element is not None and services().AXUIElementGetPid(element, None)[1] == os.getpid()
    return element_at(application(pid), point) if is_own else element


def name_of(pid: int) -> str:
    program = importlib.import_module("AppKit").NSRunningApplication.runningApplicationWithProcessIdentifier_(pid)
    bundle = program and program.bundleURL()
    return str(bundle.lastPathComponent()).removesuffix(".app").lower() if bundle else ""


def front_pid() -> int | None:
    program = get(services().AXUIElementCreateSystemWide(), "AXFocusedApplication")
    return None if program is None else _value(*services().AXUIElementGetPid(program, None))


def place_of(element: Any) -> Rect | None:
    if (corner := get(element, "AXPosition")) is None or (size := get(element, "AXSize")) is None:
        return None
    corner, size = (services().AXValueGetValue(*pair, None)[1] for pair in ((corner, POINT_VALUE), (size, SIZE_VALUE)))
    return Rect(corner.x, corner.y, size.width, size.height)


def surfaces(layers: Collection[int] = SOLID_LAYERS) -> list[Surface]:
    """The frontmost first."""
    from Quartz import CGWindowListCopyWindowInfo

    found = []
    for about in CGWindowListCopyWindowInfo(ON_SCREEN_WITHOUT_DESKTOP, 0) or ():
        layer, pid, at = about["kCGWindowLayer"], about["kCGWindowOwnerPID"], about["kCGWindowBounds"]
        if layer in layers and about["kCGWindowAlpha"] > 0:
            rect = Rect(at["X"], at["Y"], at["Width"], at["Height"])
            if layer == MENU_BAR_LAYER:  # The window server draws it, but its titles are the front program's.
                with contextlib.suppress(TimeoutError):
                    pid = front_pid() or pid
            is_popup = layer not in (NORMAL_LAYER, MENU_BAR_LAYER)
            found.append(Surface(int(about["kCGWindowNumber"]), rect, int(pid), is_popup))
    return found


def other_programs() -> list[int]:
    """The processes with a window on the screen, the frontmost first."""
    return list(dict.fromkeys(s.pid for s in surfaces() if not s.is_popup and s.pid != os.getpid()))


def _value(error: int, value: Any) -> Any:
    if error == CANNOT_COMPLETE:
        raise TimeoutError
    return None if error else value
