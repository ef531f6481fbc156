"""Keys through the portal, which presses only what the active layout has, and drops the rest in silence."""

import contextlib
from collections.abc import Callable
from pathlib import Path

from gazectl.desktop.inputs.route import Pause, tap_each
from gazectl.desktop.linux.keys import codes
from gazectl.desktop.linux.keys.keysyms import keysym
from gazectl.desktop.linux.keys.layout import LEVEL_THREE, SHIFT, Layout, LayoutReader, native_keysym
from gazectl.desktop.linux.session import is_desktop

LEDS = Path("/sys/class/leds")


class PortalKeyboard:
    """Xwayland knows the layouts, but not which is active. So a key is asked for by name only if all have it."""

    def __init__(self, notify: Callable[..., None]) -> None:
        self._notify = notify
        self._reader = LayoutReader(of_xtest=False)
        self._pressed: dict[str, list[int]] = {}

    def key(self, name: str, down: bool) -> None:
        if down:
            self._pressed[name] = self._codes(name)
        if pressed := self._pressed[name] if down else self._pressed.pop(name):
            self._send_codes(pressed, down)
        else:
            self._send_symbol(name, down)

    def type_text(self, text: str, pause: Pause) -> bool:
        layout = self._reader.read()
        if _is_caps_locked(layout):
            typeable = "".join(one for one in text if _is_in_all(one, layout) and one.lower() == one.upper())
        else:
            typeable = "".join(one for one in text if _is_in_all(one, layout))
        # KDE shares Xwayland's clipboard only while an X window has the focus, and would paste something else.
        if typeable != text and is_desktop("GNOME"):
            from gazectl.desktop.linux.portal.paste import paste  # Late: `recover` must not wait for Qt.

            # Shift and Insert paste in terminals too, and are the same keys in every layout.
            return paste(text, lambda down: self._send_codes([codes.NAMED["shift"], codes.INSERT], down))
        in_some = "".join(one for one in text if any(keysym(one) in keys for keys in layout.groups))
        tap_each(in_some, self._send_symbol, pause)
        return in_some == text

    def close(self) -> None:
        self._reader.close()

    def _codes(self, name: str) -> list[int]:
        """Programs take Ctrl and a Cyrillic letter for the Latin one on the same key. Nothing, to ask by name."""
        layout = self._reader.read()
        if _is_in_all(name, layout):
            return []
        if name in codes.NAMED:
            return [codes.NAMED[name]]
        places = {keys[keysym(name)] for keys in layout.groups if keysym(name) in keys}
        if not places and name in codes.US_KEYS:
            places = {(codes.US_KEYS[name][0] + codes.X11_OFFSET, SHIFT * codes.US_KEYS[name][1])}
        if len(places) != 1:
            return []
        code, level = places.pop()
        return [] if level & LEVEL_THREE else [codes.NAMED["shift"]] * (level & SHIFT) + [code - codes.X11_OFFSET]

    def _send_codes(self, pressed: list[int], down: bool) -> None:
        for code in pressed if down else reversed(pressed):
            self._notify("KeyboardKeycode", "iu", code, int(down))

    def _send_symbol(self, name: str, down: bool) -> None:
        self._notify("KeyboardKeysym", "iu", native_keysym(keysym(name)), int(down))


def _is_in_all(name: str, layout: Layout) -> bool:
    """mutter holds Shift or AltGr for a key, but never both."""
    return all(keys.get(keysym(name), (0, -1))[1] in (0, SHIFT, LEVEL_THREE) for keys in layout.groups)


def _is_caps_locked(layout: Layout) -> bool:
    """Xwayland hears of it only while one of its windows has the focus, but the keyboard's lamp always does."""
    with contextlib.suppress(OSError):
        if lamps := [lamp.read_text().strip() != "0" for lamp in LEDS.glob("*::capslock/brightness")]:
            return any(lamps)
    return layout.is_caps_locked
