"""Hear the keys and mouse buttons that switches send."""

import contextlib
import struct
import threading
import time
from collections.abc import Iterator, Sequence
from typing import Any, Literal

from gazectl.common.i18n import _
from gazectl.common.switches import MOUSE_SWITCHES, code_in
from gazectl.desktop.errors import DesktopError
from gazectl.desktop.inputs.route import SwitchListener
from gazectl.desktop.linux import x11
from gazectl.desktop.linux.keys import codes
from gazectl.desktop.linux.keys.keysyms import keysym
from gazectl.desktop.linux.keys.layout import LayoutReader
from gazectl.desktop.linux.x11.protocol import BUTTON_RELEASE, DESTROY_NOTIFY, GENERIC_EVENT, KEY_RELEASE

Contact = tuple[Literal["key", "button"], int]
"""With its number before any mapping."""

ALL_MASTER_DEVICES = 1
RAW_EVENTS: dict[int, tuple[Literal["key", "button"], bool]] = {
    13: ("key", True),
    14: ("key", False),
    15: ("button", True),
    16: ("button", False),
}
BUTTON_EVENTS, STRUCTURE_NOTIFY, ANY_MODIFIER, ASYNC = 0b1100, 1 << 17, 1 << 15, 1
GRABBED_WITH = (ANY_MODIFIER, *(low | num_lock for low in range(8) for num_lock in (0, 16)))
"""The first fails whole if another program holds one chord of the key, as window managers do with Alt and Space.
So each mix of Shift, Caps Lock, Ctrl and Num Lock is asked for too."""
BUTTONS = dict(zip(MOUSE_SWITCHES, (1, 2, 3, 8, 9), strict=True))
RIGHT_HAND = {"ctrl": 97, "shift": 54, "alt": 100, "cmd": 126}
LET_GO_WITHIN_S = 3.0


class X11Switches:
    """It hears raw events, which come even while a menu holds the keyboard. A grab keeps them from programs."""

    def __init__(self, names: Sequence[str], changed: SwitchListener) -> None:
        from Xlib.ext import xinput

        self._changed = changed
        self._display = display = x11.connect()
        if not display.has_extension(xinput.extname):
            raise DesktopError(
                _("The X server lacks XInput, so the switch cannot be heard: bind it to `gazectl press`")
            )
        self._names = {contact: name for name in names for contact in _contacts_of(name, display)}
        self._own_presses = {contact: threading.Semaphore(0) for contact in self._names}
        self._down: set[Contact] = set()
        self._pressed_t, self._change = 0.0, threading.Condition()
        display.set_error_handler(lambda *error: None)  # Another program may hold the key already.
        self._root = display.screen().root
        opcode = display.display.get_extension_major(xinput.extname)
        xinput.XIQueryVersion(display=display.display, opcode=opcode, major_version=2, minor_version=2)
        self._root.xinput_select_events([(ALL_MASTER_DEVICES, sum(1 << kind for kind in RAW_EVENTS))])
        self._bell = self._root.create_window(0, 0, 1, 1, 0, 0, event_mask=STRUCTURE_NOTIFY)
        """Destroying it wakes the thread."""
        for contact in self._names:
            self._grab(contact, True)
        self._thread = threading.Thread(target=self._listen, name="switch", daemon=True)
        self._thread.start()

    @contextlib.contextmanager
    def own(self, contact: Contact, down: bool) -> Iterator[None]:
        """Around a press or release by gazectl itself, which must reach the program and is no press of a switch."""
        if down:
            # While a switch is down, its grab would swallow the press, and a modifier would change its meaning.
            with self._change:
                self._change.wait_for(lambda: not self._down, self._pressed_t + LET_GO_WITHIN_S - time.monotonic())
        if contact in self._names and down:
            self._own_presses[contact].release()
            self._grab(contact, False)
        yield
        if contact in self._names and not down:
            self._grab(contact, True)

    def close(self) -> None:
        self._bell.destroy()
        self._display.flush()
        self._thread.join(1)
        self._display.close()

    def _grab(self, contact: Contact, takes: bool) -> None:
        (kind, number), root = contact, self._root
        if kind == "key" and takes:
            for modifiers in GRABBED_WITH:
                root.grab_key(number, modifiers, False, ASYNC, ASYNC)
        elif kind == "key":
            root.ungrab_key(number, ANY_MODIFIER)
        elif takes:
            root.grab_button(BUTTONS[self._names[contact]], ANY_MODIFIER, False, BUTTON_EVENTS, ASYNC, ASYNC, 0, 0)
        else:
            root.ungrab_button(BUTTONS[self._names[contact]], ANY_MODIFIER)
        self._display.sync()

    def _listen(self) -> None:
        while (event := self._display.next_event()).type != DESTROY_NOTIFY:
            if event.type == GENERIC_EVENT:
                kind, is_press = RAW_EVENTS[event.evtype]
                # After the device and the time comes the number.
                self._hear((kind, struct.unpack_from("=6xI", event.data)[0]), is_press)
            # While its own grab is active, a client gets these in place of the raw ones.
            elif event.type == KEY_RELEASE and not self._is_held(event.detail):
                self._hear(("key", event.detail), False)
            elif event.type == BUTTON_RELEASE:
                for contact in [each for each in self._down if BUTTONS.get(self._names[each]) == event.detail]:
                    self._hear(contact, False)

    def _hear(self, contact: Contact, is_press: bool) -> None:
        if contact not in self._names:
            return
        if contact in self._down:  # Even at a press: it was let go and pressed again before `_is_held` could look.
            self._tell(contact, False)
        if is_press and not self._own_presses[contact].acquire(blocking=False):
            self._tell(contact, True)

    def _tell(self, contact: Contact, is_down: bool) -> None:
        with self._change:
            self._down ^= {contact}
            self._pressed_t = time.monotonic() if is_down else self._pressed_t
            self._change.notify_all()
        self._changed(self._names[contact], is_down)

    def _is_held(self, code: int) -> bool:
        """The server also sends a release before each repeat of a held key."""
        return bool(self._display.query_keymap()[code // 8] >> code % 8 & 1)


def _contacts_of(name: str, display: Any) -> list[Contact]:
    if name in BUTTONS:
        return [("button", at) for at, to in enumerate(display.get_pointer_mapping(), 1) if to == BUTTONS[name]]
    other_hand: list[Contact] = [("key", RIGHT_HAND[name] + codes.X11_OFFSET)] if name in RIGHT_HAND else []
    return [("key", code_in(name) or _code_of(name)), *other_hand]


def _code_of(key: str) -> int:
    """A switch sends a place on the keyboard, whatever the layout makes of it; its maker names that as in the US."""
    if code := codes.NAMED.get(key) or codes.US_KEYS.get(key, (0,))[0]:
        return code + codes.X11_OFFSET
    with contextlib.closing(LayoutReader(of_xtest=False)) as reader:
        for keys in reader.read().groups:
            if keysym(key) in keys:
                return keys[keysym(key)][0]
    raise DesktopError(_("This keyboard layout lacks the switch's key: set switch_key to the key that it sends"))
