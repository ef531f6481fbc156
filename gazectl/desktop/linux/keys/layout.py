"""The keyboard's layouts as programs read them, through libxkbcommon, which Qt needs too."""

import ctypes
import functools
from dataclasses import dataclass
from typing import Any

from gazectl.common.i18n import _
from gazectl.desktop.errors import DesktopError
from gazectl.desktop.linux.keys.keysyms import UNICODE

SHIFT, CAPS_LOCK, LEVEL_THREE = 0x1, 0x2, 0x80
LEVELS = (0, SHIFT, LEVEL_THREE, SHIFT | LEVEL_THREE)
KEYCODES = range(8, 256)
LOCKED_MODIFIERS, EFFECTIVE_GROUP = 1 << 2, 1 << 7
KEYPAD = range(0xFF80, 0xFFBE)
# The server makes it at its start, so it always has this number.
XTEST_KEYBOARD = 5

Keys = dict[int, tuple[int, int]]
"""For each keysym, its key's X11 code and the modifiers that it needs."""


@dataclass(frozen=True, slots=True)
class Layout:
    groups: tuple[Keys, ...]
    """One for each layout that the user can switch to."""
    active: int
    is_caps_locked: bool
    unused: tuple[int, ...]
    """The codes of the keys that type nothing."""


class LayoutReader:
    def __init__(self, of_xtest: bool) -> None:
        """XTEST's keyboard may have another layout than the real one, and programs follow whichever was last used."""
        self._xcb, self._xkb, self._x11 = _libraries()
        self._connection = ctypes.c_void_p(self._xcb.xcb_connect(None, None))
        if not self._x11.xkb_x11_setup_xkb_extension(self._connection, 1, 0, 0, None, None, None, None):
            raise DesktopError(_("The X server lacks XKB, so keys cannot be pressed: enable that extension"))
        self._context = ctypes.c_void_p(self._xkb.xkb_context_new(0))
        self._core = self._x11.xkb_x11_get_core_keyboard_device_id(self._connection)
        self._device = XTEST_KEYBOARD if of_xtest else self._core

    def read(self) -> Layout:
        """Anew each time, as the user may have changed it."""
        xkb = self._xkb
        keymap = ctypes.c_void_p(
            self._x11.xkb_x11_keymap_new_from_device(self._context, self._connection, self._device, 0)
        )
        state = ctypes.c_void_p(
            keymap.value and self._x11.xkb_x11_state_new_from_device(keymap, self._connection, self._core)
        )
        try:
            if not state:
                raise DesktopError(_("The keyboard's layout cannot be read: start gazectl again from the desktop"))
            active = xkb.xkb_state_serialize_layout(state, EFFECTIVE_GROUP)
            locked = xkb.xkb_state_serialize_mods(state, LOCKED_MODIFIERS)
            groups = tuple(self._keys(state, group) for group in range(xkb.xkb_keymap_num_layouts(keymap)))
            unused = tuple(code for code in KEYCODES[1:] if not xkb.xkb_keymap_num_layouts_for_key(keymap, code))
            return Layout(groups, active % len(groups), bool(locked & CAPS_LOCK), unused)
        finally:
            xkb.xkb_state_unref(state)
            xkb.xkb_keymap_unref(keymap)

    def close(self) -> None:
        self._xkb.xkb_context_unref(self._context)
        self._xcb.xcb_disconnect(self._connection)

    def _keys(self, state: ctypes.c_void_p, group: int) -> Keys:
        keys: Keys = {}
        for modifiers in LEVELS:
            self._xkb.xkb_state_update_mask(state, modifiers, 0, 0, 0, 0, group)
            for code in KEYCODES:
                if symbol := self._xkb.xkb_state_key_get_one_sym(state, code):
                    keys.setdefault(_plain(symbol), (code, modifiers))
        return keys


def native_keysym(symbol: int) -> int:
    """As layouts name it: many scripts have keysyms from before Unicode."""
    return int(_libraries()[1].xkb_utf32_to_keysym(symbol - UNICODE) or symbol) if symbol >> 24 == 1 else symbol


@functools.cache
def _plain(symbol: int) -> int:
    character = 0 if symbol in KEYPAD else _libraries()[1].xkb_keysym_to_utf32(symbol)
    return UNICODE | character if character > 0xFF else character if character >= 0xA0 else symbol


@functools.cache
def _libraries() -> tuple[Any, Any, Any]:
    xcb, xkb, x11 = map(ctypes.CDLL, ("libxcb.so.1", "libxkbcommon.so.0", "libxkbcommon-x11.so.0"))
    for maker in (
        xcb.xcb_connect,
        xkb.xkb_context_new,
        x11.xkb_x11_keymap_new_from_device,
        x11.xkb_x11_state_new_from_device,
    ):
        maker.restype = ctypes.c_void_p
    return xcb, xkb, x11
