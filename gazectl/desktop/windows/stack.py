"""The top-level windows, and which lies over which. Places are in device pixels."""

import ctypes
from collections.abc import Iterator
from ctypes import wintypes

from gazectl.common.geometry import Rect
from gazectl.desktop.controls.tree import Surface
from gazectl.desktop.windows import api

GW_HWNDNEXT, GWL_STYLE, GWL_EXSTYLE = 2, -16, -20
WS_POPUP, WS_CAPTION = 0x80000000, 0x00C00000
CLICK_THROUGH = 0x00080020
"""WS_EX_LAYERED and WS_EX_TRANSPARENT."""
DWMWA_EXTENDED_FRAME_BOUNDS, DWMWA_CLOAKED = 9, 14
DESKTOP_CLASSES = ("Progman", "WorkerW")
# They have the style of a menu, and belong to File Explorer's process.
SHELL_CLASSES = (*DESKTOP_CLASSES, "Shell_TrayWnd", "Shell_SecondaryTrayWnd")


def shown_windows() -> Iterator[int]:
    """The topmost first. With those that are minimised; without those on other virtual desktops."""
    user32, dwm, seen = api.dll("user32"), api.dll("dwmapi"), set()
    window = user32.GetTopWindow(None)
    while window and window not in seen:  # Windows that change places meanwhile could make a circle.
        seen.add(window)
        if user32.IsWindowVisible(window):
            cloaked = ctypes.c_uint32()
            dwm.DwmGetWindowAttribute(window, DWMWA_CLOAKED, ctypes.pointer(cloaked), ctypes.sizeof(cloaked))
            if not cloaked.value:
                yield window
        window = user32.GetWindow(window, GW_HWNDNEXT)


def surfaces() -> list[Surface]:
    user32, dwm, found = api.dll("user32"), api.dll("dwmapi"), []
    for window in shown_windows():
        if user32.IsIconic(window) or user32.GetWindowLongW(window, GWL_EXSTYLE) & CLICK_THROUGH == CLICK_THROUGH:
            continue
        at = wintypes.RECT()
        # GetWindowRect counts the invisible border for resizing too.
        if dwm.DwmGetWindowAttribute(window, DWMWA_EXTENDED_FRAME_BOUNDS, ctypes.pointer(at), ctypes.sizeof(at)):
            user32.GetWindowRect(window, ctypes.pointer(at))
        is_popup = user32.GetWindowLongW(window, GWL_STYLE) & (WS_POPUP | WS_CAPTION) == WS_POPUP
        found.append(Surface(window, rect_of(at), pid_of(window), is_popup and class_of(window) not in SHELL_CLASSES))
    return found


def pid_of(window: int) -> int:
    pid = ctypes.c_uint32()
    api.dll("user32").GetWindowThreadProcessId(window, ctypes.pointer(pid))
    return pid.value


def class_of(window: int) -> str:
    return _text_of("GetClassNameW", window)


def title_of(window: int) -> str:
    """It sends no message, so nothing can hang it."""
    return _text_of("InternalGetWindowText", window)


def _text_of(function: str, window: int) -> str:
    text = ctypes.create_unicode_buffer(256)
    getattr(api.dll("user32"), function)(window, text, len(text))
    return text.value


def rect_of(at: wintypes.RECT) -> Rect:
    return Rect(at.left, at.top, at.right - at.left, at.bottom - at.top)
