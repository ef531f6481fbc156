"""Pointer and keys under X11."""

from gazectl.desktop.errors import DesktopError
from gazectl.desktop.linux import x11
from gazectl.desktop.linux.keysyms import keysym
from gazectl.desktop.linux.x11.pointer import X11Pointer
from gazectl.desktop.pynput_input import PynputInput

KEY_PRESS, KEY_RELEASE = 2, 3


class X11Input(PynputInput):
    """Keys go straight to XTEST: pynput sends characters by XSendEvent, which many programs ignore."""

    route = "X11"

    def __init__(self) -> None:
        self._display = x11.connect()
        if not self._display.has_extension("XTEST"):
            raise DesktopError("The X server lacks XTEST, so the pointer cannot be moved: enable that extension")
        super().__init__()
        self._pointer = X11Pointer(self._display.screen().root.id)
        self._pressed: dict[str, list[int]] = {}
        self._borrowed: list[int] = []

    def position(self) -> tuple[int, int] | None:
        return self._pointer.position()

    def key(self, name: str, down: bool) -> None:
        if down:
            self._pressed[name] = self._keycodes(keysym(name))
        for keycode in self._pressed[name] if down else reversed(self._pressed.pop(name)):
            self._display.xtest_fake_input(KEY_PRESS if down else KEY_RELEASE, keycode)
        self._display.sync()

    def release_stuck(self) -> None:
        """The server drops the release of whatever XTEST does not hold, so a real mouse's drag goes on."""
        for button in ("left", "middle", "right"):
            self.button(button, False)
        down = self._display.query_keymap()
        for keycode in range(256):
            if down[keycode // 8] >> keycode % 8 & 1:
                self._display.xtest_fake_input(KEY_RELEASE, keycode)
        self._display.sync()

    def close(self) -> None:
        for keycode in self._borrowed:
            self._display.change_keyboard_mapping(keycode, [(0, 0)])
        self._display.sync()
        self._display.close()
        self._pointer.close()

    def _keycodes(self, symbol: int) -> list[int]:
        """The keys to press for a symbol. The layout is read each time, as the user may have changed it."""
        while self._display.pending_events():  # Notices of a new layout, which come unasked.
            self._display.next_event()
        info = self._display.display.info
        rows = self._display.get_keyboard_mapping(info.min_keycode, info.max_keycode - info.min_keycode + 1)
        layout = dict(enumerate(rows, info.min_keycode))
        for level in (0, 1):
            for keycode, symbols in layout.items():
                if symbols[level] == symbol:
                    return [*self._keycodes(keysym("shift")), keycode] if level else [keycode]
        # An unused key is given the symbol, and keeps it long: programs read a new layout at their leisure.
        spares = [code for code, symbols in layout.items() if not any(symbols)] or self._borrowed
        if not spares:
            raise DesktopError("This keyboard layout lacks a bound key: bind one that it has")
        spare = spares.pop(0)
        self._display.change_keyboard_mapping(spare, [(symbol, symbol)])
        self._borrowed.append(spare)
        return [spare]
