"""SendInput, and its structures."""

import ctypes
from ctypes import c_int32, c_size_t, c_uint16, c_uint32

from gazectl.common.i18n import N_, _
from gazectl.desktop.errors import DesktopError
from gazectl.desktop.windows import api

INPUT_MOUSE, INPUT_KEYBOARD = 0, 1
OWN_MARK = 0x67617A65
"""In the extra information of each event, so that the switch's listener knows gazectl's own."""
REFUSED = N_("Windows is showing its lock screen or a security prompt: someone must answer it by hand")


class _Mouse(ctypes.Structure):
    _fields_ = (
        ("x", c_int32),
        ("y", c_int32),
        ("wheel", c_int32),
        ("flags", c_uint32),
        ("t", c_uint32),
        ("mark", c_size_t),
    )


class _Key(ctypes.Structure):
    _fields_ = (("key", c_uint16), ("scan", c_uint16), ("flags", c_uint32), ("t", c_uint32), ("mark", c_size_t))


class _Either(ctypes.Union):
    _fields_ = (("mouse", _Mouse), ("key", _Key))


class _Event(ctypes.Structure):
    _fields_ = (("kind", c_uint32), ("what", _Either))


class Sender:
    def __init__(self) -> None:
        self._user32 = api.dll("user32")

    def mouse(self, flags: int, x: int = 0, y: int = 0, wheel: int = 0) -> None:
        self._send(_Event(INPUT_MOUSE, _Either(mouse=_Mouse(x, y, wheel, flags, 0, OWN_MARK))))

    def key(self, key: int, scan: int, flags: int) -> None:
        self._send(_Event(INPUT_KEYBOARD, _Either(key=_Key(key, scan, flags, 0, OWN_MARK))))

    def _send(self, event: _Event) -> None:
        if self._user32.SendInput(1, ctypes.pointer(event), ctypes.sizeof(event)) != 1:
            raise DesktopError(_(REFUSED))
