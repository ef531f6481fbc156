"""Where the X pointer is. It is asked for in most frames, and libxcb answers in a fifth of python-xlib's time."""

import ctypes

from gazectl.common.i18n import _
from gazectl.desktop.errors import DesktopError

ROOT_X, ROOT_Y, MASK = 8, 9, 12
"""Their places in QueryPointer's reply, in 16-bit words."""


class X11Pointer:
    def __init__(self, root: int) -> None:
        self._root = root
        self._xcb = xcb = ctypes.CDLL("libxcb.so.1")  # Qt needs it too.
        xcb.xcb_connect.restype = ctypes.c_void_p
        xcb.xcb_query_pointer_reply.restype = ctypes.POINTER(ctypes.c_int16)
        self._free = ctypes.CDLL(None).free
        self._connection = ctypes.c_void_p(xcb.xcb_connect(None, None))

    def position(self) -> tuple[int, int]:
        return self._query()[:2]

    def mask(self) -> int:
        """Of the modifiers and buttons that are down."""
        return self._query()[2]

    def _query(self) -> tuple[int, int, int]:
        request = self._xcb.xcb_query_pointer(self._connection, self._root)
        if not (reply := self._xcb.xcb_query_pointer_reply(self._connection, request, None)):
            raise DesktopError(_("The X server does not answer: start gazectl again from the desktop"))
        answer = reply[ROOT_X], reply[ROOT_Y], reply[MASK]
        self._free(reply)
        return answer

    def close(self) -> None:
        self._xcb.xcb_disconnect(self._connection)
