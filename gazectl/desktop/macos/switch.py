"""The keys and mouse buttons that switches send."""

import os
import threading
from collections.abc import Callable, Sequence

from gazectl.common.i18n import N_, _
from gazectl.common.switches import MOUSE_SWITCHES, code_in
from gazectl.desktop.errors import DesktopError
from gazectl.desktop.inputs.route import SwitchListener
from gazectl.desktop.macos.keys import quartz

SESSION_TAP, AT_THE_HEAD, MAY_DROP = 1, 0, 0
KEY_DOWN, KEY_UP, FLAGS_CHANGED, DISABLED_BY_TIMEOUT, DISABLED_BY_USER = 10, 11, 12, 0xFFFFFFFE, 0xFFFFFFFF
BUTTON_EVENTS = {1: True, 2: False, 3: True, 4: False, 25: True, 26: False}
"""Whether each is a press."""
BUTTON_NUMBER, IS_REPEAT, KEY_CODE, SOURCE_PID = 3, 8, 9, 41
BUTTONS = dict(zip(MOUSE_SWITCHES, (0, 2, 1, 3, 4), strict=True))
MODIFIER_CODES = {"shift": (56, 60), "ctrl": (59, 62), "alt": (58, 61), "cmd": (55, 54)}
MODIFIER_FLAGS = {"shift": 1 << 17, "ctrl": 1 << 18, "alt": 1 << 19, "cmd": 1 << 20}
NOT_ALLOWED = N_(
    "macOS keeps the switch from gazectl: allow it in System Settings > Privacy & Security > Accessibility"
)


class MacSwitches:
    def __init__(self, names: Sequence[str], code_of: Callable[[str], int], changed: SwitchListener) -> None:
        self._changed = changed
        self._buttons = {BUTTONS[name]: name for name in names if name in BUTTONS}
        keys = (name for name in names if name not in BUTTONS)
        self._keys = {code: key for key in keys for code in MODIFIER_CODES.get(key) or [code_in(key) or code_of(key)]}
        kinds = (KEY_DOWN, KEY_UP, FLAGS_CHANGED, *(BUTTON_EVENTS if self._buttons else ()))
        wanted = sum(1 << kind for kind in kinds)
        self._tap = quartz().CGEventTapCreate(SESSION_TAP, AT_THE_HEAD, MAY_DROP, wanted, self._hear, None)
        if self._tap is None:
            raise DesktopError(_(NOT_ALLOWED))
        threading.Thread(target=self._listen, name="switch", daemon=True).start()

    def close(self) -> None:
        """The thread's run loop ends with its only source."""
        quartz().CFMachPortInvalidate(self._tap)

    def _listen(self) -> None:
        source = quartz().CFMachPortCreateRunLoopSource(None, self._tap, 0)
        quartz().CFRunLoopAddSource(quartz().CFRunLoopGetCurrent(), source, quartz().kCFRunLoopDefaultMode)
        quartz().CFRunLoopRun()

    def _hear(self, proxy: object, kind: int, event: object, context: object) -> object:
        """What it returns goes on to the programs."""
        if kind in (DISABLED_BY_TIMEOUT, DISABLED_BY_USER):
            quartz().CGEventTapEnable(self._tap, True)
            return event
        field, is_button = quartz().CGEventGetIntegerValueField, kind in BUTTON_EVENTS
        name = self._buttons.get(field(event, BUTTON_NUMBER)) if is_button else self._keys.get(field(event, KEY_CODE))
        if not name or field(event, SOURCE_PID) == os.getpid():
            return event
        if is_button:
            self._changed(name, BUTTON_EVENTS[kind])
        elif kind == FLAGS_CHANGED:
            self._changed(name, bool(quartz().CGEventGetFlags(event) & MODIFIER_FLAGS.get(name, 0)))
        elif not field(event, IS_REPEAT):
            self._changed(name, kind == KEY_DOWN)
        return None
