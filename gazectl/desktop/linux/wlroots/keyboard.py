"""A virtual keyboard with a layout of its own: a US one, whose third level is lent to any other character."""

import tempfile
from collections.abc import Iterable

from gazectl.desktop.inputs.route import Pause, tap_each
from gazectl.desktop.linux.keys import codes
from gazectl.desktop.linux.keys.keysyms import keysym
from gazectl.desktop.linux.keys.layout import LEVEL_THREE, SHIFT
from gazectl.desktop.linux.keys.spare import SpareKeys
from gazectl.desktop.linux.wlroots.wire import Connection, now_ms

CREATE_KEYBOARD = 0
KEYMAP, KEY, MODIFIERS = 0, 1, 2
XKB_V1 = 1
MASKS = {"shift": SHIFT, "ctrl": 0x4, "alt": 0x8, "cmd": 0x40}
LEVEL_THREE_CODE = 84
OWN_KEYS = {
    **{character: (code, SHIFT * is_shifted) for character, (code, is_shifted) in codes.US_KEYS.items()},
    **{name: (code, 0) for name, code in codes.NAMED.items()},
    " ": (codes.NAMED["space"], 0),
}
LAYOUT = """xkb_keymap {
xkb_keycodes { minimum = 8; maximum = 255; %s }; xkb_types { include "complete" }; xkb_compat { include "complete" };
xkb_symbols { %s
modifier_map Shift { Shift_L }; modifier_map Control { Control_L }; modifier_map Mod1 { Alt_L };
modifier_map Mod4 { Super_L }; modifier_map Mod5 { ISO_Level3_Shift }; }; };"""


class VirtualKeyboard:
    def __init__(self, connection: Connection, seat: int) -> None:
        self._connection = connection
        manager = connection.bind("zwp_virtual_keyboard_manager_v1")
        self._keyboard = connection.new()
        connection.send(manager, CREATE_KEYBOARD, seat, self._keyboard)
        self._spare = SpareKeys()
        self._mask = 0
        self._send_layout()

    def key(self, name: str, down: bool) -> None:
        code, level = self._key_of(name)
        if level and down:
            self._send_modifiers(self._mask | level)
        self._connection.send(self._keyboard, KEY, now_ms(), code, down)
        if mask := MASKS.get(name):
            self._mask = self._mask | mask if down else self._mask & ~mask
        if mask or (level and not down):
            self._send_modifiers(self._mask)
        self._connection.roundtrip()

    def type_text(self, text: str, pause: Pause) -> None:
        while text:
            count = len(self._lend_to(text))
            tap_each(text[:count], self.key, pause)
            text = text[count:]

    def _key_of(self, name: str) -> tuple[int, int]:
        """Its code, and the modifiers that it needs."""
        if name in OWN_KEYS:
            return OWN_KEYS[name]
        [code] = self._lend_to([name])
        self._spare.use(code)
        return code, LEVEL_THREE

    def _lend_to(self, names: Iterable[str]) -> list[int]:
        """The codes of as many of the first names as one layout holds.

        Xwayland compiles each layout. With one for each character it falls behind, and keys are read by a later one.
        """
        found: list[int] = []
        taken: set[int] = set()
        before = dict(self._spare.lent)
        for name in names:
            if name in OWN_KEYS:
                found.append(OWN_KEYS[name][0])
                continue
            if (code := self._spare.code_of(keysym(name))) is None:
                if not (free := [code for code in codes.US_LAYOUT if code not in taken]):
                    break
                code = self._spare.lend(keysym(name), free)
            taken.add(code)
            found.append(code)
        if self._spare.lent != before:
            self._send_layout()
            for mask in (0, self._mask):  # Programs forget them with the old layout, and hear only of changes.
                self._send_modifiers(mask)
        return found

    def _send_modifiers(self, mask: int) -> None:
        self._connection.send(self._keyboard, MODIFIERS, mask, 0, 0, 0)

    def _send_layout(self) -> None:
        keys = {code: f"[ {keysym(name):#x} ]" for name, code in codes.NAMED.items()}
        keys[LEVEL_THREE_CODE] = "[ ISO_Level3_Shift ]"
        for code, pair in codes.US_LAYOUT.items():
            symbols = [*map(keysym, pair), *[self._spare.lent.get(code, keysym(pair[0]))] * 2]
            keys[code] = f'type = "FOUR_LEVEL", [ {", ".join(map(hex, symbols))} ]'
        names = "".join(f"<K{code}> = {code + codes.X11_OFFSET}; " for code in keys)
        layout = LAYOUT % (names, "".join(f"key <K{code}> {{ {about} }}; " for code, about in keys.items()))
        with tempfile.TemporaryFile() as file:
            size = file.write(layout.encode() + b"\0")
            file.flush()
            self._connection.send(self._keyboard, KEYMAP, XKB_V1, size, fds=[file.fileno()])
