"""Keys and text, under the layout of the window in front, and the key that a switch sends."""

import ctypes
import struct
from collections.abc import Sequence
from functools import partial

from gazectl.common.i18n import _
from gazectl.common.switches import MOUSE_SWITCHES, code_in
from gazectl.desktop.errors import DesktopError
from gazectl.desktop.inputs.route import SwitchListener
from gazectl.desktop.windows import api
from gazectl.desktop.windows.send_input import Sender
from gazectl.desktop.windows.switch import WindowsButton, WindowsSwitch

MODIFIER_KEYS = {"shift": 0x10, "ctrl": 0x11, "alt": 0x12, "cmd": 0x5B}
# Without the flag for extended keys, these would be the number pad's.
EXTENDED_KEYS = {
    "page_up": 0x21,
    "page_down": 0x22,
    "end": 0x23,
    "home": 0x24,
    "delete": 0x2E,
    "cmd": 0x5B,
    "left": 0x25,
    "up": 0x26,
    "right": 0x27,
    "down": 0x28,
    "media_volume_mute": 0xAD,
    "media_volume_down": 0xAE,
    "media_volume_up": 0xAF,
    "media_play_pause": 0xB3,
}
NAMED = {
    **MODIFIER_KEYS,
    **EXTENDED_KEYS,
    "backspace": 0x08,
    "tab": 0x09,
    "enter": 0x0D,
    "esc": 0x1B,
    "space": 0x20,
    **{f"f{number}": 0x6F + number for number in range(1, 21)},
}
EXTENDED, KEY_UP, UNICODE = 0x1, 0x2, 0x4
NEEDS_SHIFT, NEEDS_CTRL_OR_ALT = 0x100, 0x600
KEY_TO_SCAN_CODE = 0


class WindowsKeys:
    def __init__(self, sender: Sender) -> None:
        self._sender, self._user32 = sender, api.dll("user32")
        self._user32.GetKeyboardLayout.restype = ctypes.c_void_p
        self._pressed: dict[str, list[int]] = {}
        self._switches: list[WindowsSwitch] = []

    def key(self, name: str, down: bool) -> None:
        if down:
            self._pressed[name] = self._virtual_keys(name)
        if not (keys := self._pressed[name] if down else self._pressed.pop(name)):
            self.character(name, down)
        for key in keys if down else reversed(keys):
            self.virtual_key(key, down)

    def virtual_key(self, key: int, down: bool) -> None:
        """With its scan code, which is all that games read."""
        scan = self._user32.MapVirtualKeyExW(key, KEY_TO_SCAN_CODE, self._layout())
        self._sender.key(key, scan, EXTENDED * (key in EXTENDED_KEYS.values()) | KEY_UP * (not down))

    def character(self, character: str, down: bool) -> None:
        for (unit,) in struct.iter_unpack("<H", character.encode("utf-16-le")):
            self._sender.key(0, unit, UNICODE | KEY_UP * (not down))

    def listen(self, switches: Sequence[str], changed: SwitchListener) -> None:
        while self._switches:
            self._switches.pop().close()
        for name in switches:
            if name in MOUSE_SWITCHES:
                self._switches.append(WindowsButton(name, partial(changed, name)))
            elif key := code_in(name) or next(reversed(self._virtual_keys(name)), None):
                self._switches.append(WindowsSwitch(key, partial(changed, name)))
            else:
                raise DesktopError(
                    _("This keyboard layout lacks the switch's key: set switch_key to the key that it sends")
                )

    def _layout(self) -> ctypes.c_void_p:
        """Each thread has its own, and gazectl's does not follow the user's switching."""
        thread = self._user32.GetWindowThreadProcessId(self._user32.GetForegroundWindow(), None)
        return ctypes.c_void_p(self._user32.GetKeyboardLayout(thread))

    def _virtual_keys(self, name: str) -> list[int]:
        if name in NAMED:
            return [NAMED[name]]
        scan = ctypes.c_short(self._user32.VkKeyScanExW(ord(name), self._layout())).value if ord(name) <= 0xFFFF else -1
        if scan == -1 and name.isascii() and name.islower():
            return [ord(name.upper())]  # Ctrl+C is on the same key under a Cyrillic layout.
        if scan == -1 or scan & NEEDS_CTRL_OR_ALT:
            return []
        return [MODIFIER_KEYS["shift"], scan & 0xFF] if scan & NEEDS_SHIFT else [scan & 0xFF]
