"""What in the window in front keeps gazectl from working. Windows itself drops the input without a word."""

import ctypes
import os
from pathlib import PureWindowsPath

from gazectl.common.i18n import N_
from gazectl.desktop.windows import api, stack

QUERY_LIMITED_INFORMATION, TOKEN_QUERY, TOKEN_ELEVATION = 0x1000, 0x8, 20
# The Start menu, search and the notification centre lie above every window of a program without signed uiAccess.
SHELL_PROGRAMS = {"startmenuexperiencehost", "searchhost", "searchapp", "searchui", "shellexperiencehost", "shellhost"}
ELEVATED = N_("The window in front runs as administrator, so Windows ignores gazectl: someone must close it by hand")
COVERED = N_("The Start menu or the notifications hide gazectl's marks: choose Esc in the palette to close them")


def is_elevated(window: int | None = None) -> bool:
    """Whether this window, or else the one in front, runs above gazectl itself."""
    window = window or api.dll("user32").GetForegroundWindow()
    return bool(window and _is_elevated(stack.pid_of(window)) and not _is_elevated(os.getpid()))


def covers_overlay() -> bool:
    window = api.dll("user32").GetForegroundWindow()
    return bool(window) and name_of(stack.pid_of(window)) in SHELL_PROGRAMS


def name_of(pid: int) -> str:
    kernel32, path, length = api.dll("kernel32"), ctypes.create_unicode_buffer(1024), ctypes.c_uint32(1024)
    if process := kernel32.OpenProcess(QUERY_LIMITED_INFORMATION, False, pid):
        kernel32.QueryFullProcessImageNameW(process, 0, path, ctypes.pointer(length))
        kernel32.CloseHandle(process)
    return PureWindowsPath(path.value).stem.lower()


def _is_elevated(pid: int) -> bool:
    """A process that will not say is another user's, or the system's."""
    kernel32, advapi32 = api.dll("kernel32"), api.dll("advapi32")
    if not (process := kernel32.OpenProcess(QUERY_LIMITED_INFORMATION, False, pid)):
        return False  # It has ended.
    token, elevated, length = ctypes.c_void_p(), ctypes.c_uint32(1), ctypes.c_uint32()
    if advapi32.OpenProcessToken(process, TOKEN_QUERY, ctypes.pointer(token)):
        size = ctypes.sizeof(elevated)
        advapi32.GetTokenInformation(token, TOKEN_ELEVATION, ctypes.pointer(elevated), size, ctypes.pointer(length))
        kernel32.CloseHandle(token)
    kernel32.CloseHandle(process)
    return bool(elevated.value)
