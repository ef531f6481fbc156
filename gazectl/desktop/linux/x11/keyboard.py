"""Keys through XTEST, under whichever layout is active."""

import contextlib
import time
from collections.abc import Iterator
from typing import Any

from gazectl.common.i18n import _
from gazectl.desktop.errors import DesktopError
from gazectl.desktop.inputs.route import Pause
from gazectl.desktop.linux import x11
from gazectl.desktop.linux.keys.keysyms import keysym
from gazectl.desktop.linux.keys.layout import LEVEL_THREE, SHIFT, Layout, LayoutReader
from gazectl.desktop.linux.keys.spare import SpareKeys
from gazectl.desktop.linux.x11.protocol import CARDINAL, KEY_PRESS, KEY_RELEASE
from gazectl.desktop.linux.x11.switch import X11Switches

MODIFIER_KEYSYMS = {SHIFT: keysym("shift"), LEVEL_THREE: 0xFE03}
CAPS_LOCK_KEYSYM = 0xFFE5
# On the root window, where the next process finds it if this one crashes.
LENT_KEYS = "_GAZECTL_LENT_KEYS"
# Programs hear of a changed layout by one route and of keys by another.
NEW_LAYOUT_S = 0.03


class X11Keyboard:
    def __init__(self, display: Any) -> None:
        self._display, self._root = display, display.screen().root
        self._reader = LayoutReader(of_xtest=True)
        self._spare = SpareKeys()
        self._pressed: dict[str, list[int]] = {}
        self.switch: X11Switches | None = None

    def key(self, name: str, down: bool) -> None:
        if down:
            layout = self._layout()
            if not (codes := self._codes(keysym(name), layout) or self._lend(keysym(name), layout)):
                raise DesktopError(_("This keyboard layout lacks a bound key: bind one that it has"))
            self._pressed[name] = codes
        self._send(self._pressed[name] if down else self._pressed.pop(name), down)

    def type_text(self, text: str, pause: Pause) -> bool:
        layout, is_whole = self._layout(), True
        with self._without_caps_lock(layout):
            for symbol in map(keysym, text):
                codes = self._codes(symbol, layout) or self._lend(symbol, layout)
                is_whole &= bool(codes)
                self._send(codes, True)
                try:
                    pause()
                finally:
                    self._send(codes, False)
                pause()
        return is_whole

    def release_stuck(self) -> None:
        down = self._display.query_keymap()
        self._send([code for code in range(256) if down[code // 8] >> code % 8 & 1], False)
        lent = x11.numbers(self._root, LENT_KEYS)
        self._spare.lent = dict(zip(lent[::2], lent[1::2], strict=True))

    def close(self) -> None:
        self._layout()
        for code in self._spare.lent:
            self._display.change_keyboard_mapping(code, [(0, 0)])
        if self._spare.lent:
            self._root.delete_property(self._display.get_atom(LENT_KEYS))
        self._display.sync()
        self._reader.close()

    def _layout(self) -> Layout:
        while self._display.pending_events():  # Notices of a new layout, which come unasked.
            self._display.next_event()
        layout = self._reader.read()
        # Loading another layout takes back what was lent.
        self._spare.lent = {
            code: symbol for code, symbol in self._spare.lent.items() if self._holds(code, symbol, layout)
        }
        return layout

    def _holds(self, code: int, symbol: int, layout: Layout) -> bool:
        return code not in layout.unused and self._display.get_keyboard_mapping(code, 1)[0][0] == symbol

    def _codes(self, symbol: int, layout: Layout) -> list[int]:
        """The keys to hold down for a symbol; none if the layout lacks it."""
        if (code := self._spare.code_of(symbol)) is not None:
            return [code]
        keys = layout.groups[layout.active]
        code, level = keys.get(symbol, (None, 0))
        modifiers = [keys.get(modifier) for mask, modifier in MODIFIER_KEYSYMS.items() if level & mask]
        if code is None or code in self._spare.lent or None in modifiers:
            return []
        return [*(modifier[0] for modifier in modifiers if modifier), code]

    def _lend(self, symbol: int, layout: Layout) -> list[int]:
        if not (codes := [*layout.unused, *self._spare.lent]):
            return []
        code = self._spare.lend(symbol, codes)
        pairs = [number for pair in self._spare.lent.items() for number in pair]
        self._root.change_property(self._display.get_atom(LENT_KEYS), CARDINAL, 32, pairs)
        self._display.change_keyboard_mapping(code, [(symbol, symbol)])
        self._display.sync()
        time.sleep(NEW_LAYOUT_S)
        return [code]

    @contextlib.contextmanager
    def _without_caps_lock(self, layout: Layout) -> Iterator[None]:
        codes = (
            (self._codes(CAPS_LOCK_KEYSYM, layout) or self._lend(CAPS_LOCK_KEYSYM, layout))
            if layout.is_caps_locked
            else []
        )

        def toggle() -> None:
            self._send(codes, True)
            self._send(codes, False)

        toggle()
        try:
            yield
        finally:
            toggle()

    def _send(self, codes: list[int], down: bool) -> None:
        for code in codes if down else reversed(codes):
            self._spare.use(code)
            with switch.own(("key", code), down) if (switch := self.switch) else contextlib.nullcontext():
                self._display.xtest_fake_input(KEY_PRESS if down else KEY_RELEASE, code)
                self._display.sync()
