"""Input waits in line for a thread of its own, since a click or a word takes longer than a frame."""

import threading
import time
from collections import deque
from collections.abc import Callable, Collection
from contextlib import AbstractContextManager

from gazectl.actions.messages.output import Click, FieldHandle, HoldKeys, InputAction, Move, Press, Scroll
from gazectl.common.screens import Screens
from gazectl.desktop.inputs.held import TEND_EVERY_S
from gazectl.desktop.inputs.injector import InputInjector
from gazectl.desktop.inputs.real_mouse import Pixel
from gazectl.desktop.inputs.route import Input
from gazectl.desktop.inputs.sharing import SharingInjector
from gazectl.desktop.inputs.shortcuts import Shortcuts

# A click that comes later than this would land on whatever is there by then.
STALE_AFTER_S = 5.0
# Longer than any one step should take.
LETTING_GO_S = 3.0


class InputLine:
    """Any thread may call. Actions happen in the order in which they were given."""

    def __init__(
        self,
        route: Input,
        shortcuts: Shortcuts,
        reporting: Callable[[], AbstractContextManager[None]],
        has_focus: Callable[[FieldHandle], bool] = lambda field: True,
        window: Callable[[], str] = str,
    ) -> None:
        """`reporting` is entered around each action, and deals with its failure."""
        self.route, self._reporting = route, reporting
        self._injector = self._own = InputInjector(route, shortcuts, self._wait, has_focus, window)
        self._sharing = SharingInjector(route, shortcuts, self._wait, has_focus, window)
        self._sharing.held_keys = self._own.held_keys  # One thread tends them, whichever is in use.
        self._waiting: deque[tuple[InputAction, Screens, float]] = deque()
        """The first is under way."""
        self._changed = threading.Condition()
        self._pointing = threading.Lock()
        """Held while the route works, and let go in its pauses, so that a move is never taken for the real mouse."""
        self._closed = False
        threading.Thread(target=self._serve, name="input", daemon=True).start()

    def perform(self, action: InputAction, screens: Screens) -> None:
        with self._changed:
            if isinstance(action, Move) and not self._waiting:
                self._do(action, screens)  # At once: the pointer follows the eyes with no more lag than it must.
                return
            if isinstance(action, Move) and len(self._waiting) > 1 and isinstance(self._waiting[-1][0], Move):
                self._waiting.pop()
            self._waiting.append((action, screens, time.monotonic()))
            self._changed.notify_all()

    def real_mouse(self) -> Pixel | None:
        """Once someone has taken the mouse, what has not begun with the pointer does not happen."""
        if not self.route.sees_mouse or not self._pointing.acquire(blocking=False):
            return None
        try:
            place = self._injector.real_mouse()
        finally:
            self._pointing.release()
        if place:
            self._drop(lambda action: isinstance(action, Move | Press | Click | Scroll))
        return place

    def pointer(self) -> Pixel | None:
        return self._injector.pointer()

    def share_pointer(self, is_shared: bool, switches: Collection[str]) -> None:
        self._sharing.switches = switches
        if is_shared != (self._injector is self._sharing):
            self.release_all()
            self._injector = self._sharing if is_shared else self._own

    def settle(self, timeout_s: float | None = None) -> bool:
        """Waits until all is done, and says whether it is."""
        with self._changed:
            return self._changed.wait_for(lambda: not self._waiting, timeout_s)

    def release_all(self) -> None:
        """Gives up what is waiting and the rest of a text, and lets go of every button and key."""
        self._drop(lambda action: True)
        self._injector.abandoned = True
        self.settle(LETTING_GO_S)
        self._injector.abandoned = False
        with self._reporting():
            self._injector.release_all()

    def close(self) -> None:
        self.release_all()
        with self._changed:
            self._closed = True
            self._changed.notify_all()
        with self._reporting():
            self.route.close()

    def _drop(self, is_unwanted: Callable[[InputAction], bool]) -> None:
        with self._changed:
            entries = enumerate(self._waiting)
            self._waiting = deque(entry for number, entry in entries if number == 0 or not is_unwanted(entry[0]))

    def _serve(self) -> None:
        held_keys = self._injector.held_keys
        while True:
            if held_keys.needs_tending:
                with self._reporting(), self._pointing:
                    held_keys.tend()
            with self._changed:
                patience_s = TEND_EVERY_S if held_keys.needs_tending else None
                if not self._changed.wait_for(lambda: self._waiting or self._closed, patience_s):
                    continue
                if self._closed:
                    return
                action, screens, given_t = self._waiting[0]
            if not isinstance(action, Press | Click | Scroll | HoldKeys) or time.monotonic() - given_t < STALE_AFTER_S:
                self._do(action, screens)
            with self._changed:
                self._waiting.popleft()
                self._changed.notify_all()

    def _do(self, action: InputAction, screens: Screens) -> None:
        with self._reporting(), self._pointing:
            self._injector.perform(action, screens)

    def _wait(self, seconds: float) -> None:
        self._pointing.release()
        try:
            time.sleep(seconds)
        finally:
            self._pointing.acquire()
