"""Before version 24.1, Xwayland does not tell the compositor that a window is click-through.

wlroots then never knows, and mutter forgets it whenever the window is repainted. gazectl's own gaze mark and zoom
would swallow clicks, so they are hidden for the moment of each one.
"""

import contextlib
import os
import time
from collections.abc import Callable, Iterator
from typing import Any

from gazectl.desktop.display.compositing import OVERLAY_TURN
from gazectl.desktop.linux import x11
from gazectl.desktop.linux.x11.protocol import CARDINAL, INPUT_SHAPE, VIEWABLE

PASSES_INPUT_SHAPES_FROM = 12401000
COMPOSITOR_ANSWERS_S = 1.0


class Overlays:
    def __init__(self, stir_pointer: Callable[[], None], delivery_s: float = 0.0) -> None:
        """`stir_pointer` makes the compositor look anew for what lies under the pointer.

        `delivery_s` is how long input may still be on its way there, once it has been sent.
        """
        self._stir_pointer, self._delivery_s = stir_pointer, delivery_s
        self._display = x11.connect()
        self._display.set_error_handler(lambda *error: None)  # Qt may destroy a window at any moment.
        self._probe = self._display.screen().root.create_window(0, 0, 1, 1, 0, 0)

    @contextlib.contextmanager
    def hidden(self, only_over: tuple[int, int] | None = None) -> Iterator[None]:
        """All of them for a click, since any may be on its way to the pointer. Scrolling would make them flicker.

        Moving them away would not do: mutter notices that only with its next frame.
        """
        if self._display.display.info.release_number >= PASSES_INPUT_SHAPES_FROM:
            yield
            return
        with OVERLAY_TURN:
            windows = [window for window in self._in_the_way() if only_over is None or _covers(window, only_over)]
            with self._unmapped(windows):
                yield

    def close(self) -> None:
        self._display.close()

    @contextlib.contextmanager
    def _unmapped(self, windows: list[Any]) -> Iterator[None]:
        for window in windows:
            window.unmap()
        try:
            if windows:
                self._await_compositor()
                self._stir_pointer()
            yield
            if windows:
                time.sleep(self._delivery_s)
        finally:
            for window in windows:
                window.map()
            self._display.sync()

    def _await_compositor(self) -> None:
        """Resizing an ordinary window goes through the compositor, which deals with things in their order."""
        width = 3 - self._probe.get_geometry().width
        self._probe.configure(width=width)
        deadline = time.monotonic() + COMPOSITOR_ANSWERS_S
        while self._probe.get_geometry().width != width and time.monotonic() < deadline:
            time.sleep(0.001)

    def _in_the_way(self) -> Iterator[Any]:
        """From the bottom up, so that they come back in the same order."""
        for window in self._display.screen().root.query_tree().children:
            with x11.while_it_exists():
                if window.get_attributes().map_state == VIEWABLE and self._is_own_overlay(window):
                    yield window

    def _is_own_overlay(self, window: Any) -> bool:
        owner = window.get_full_property(self._display.get_atom("_NET_WM_PID"), CARDINAL)
        return bool(owner and owner.value[0] == os.getpid() and not window.shape_get_rectangles(INPUT_SHAPE).rectangles)


def _covers(window: Any, place: tuple[int, int]) -> bool:
    with x11.while_it_exists():
        at = window.get_geometry()
        return bool(0 <= place[0] - at.x < at.width and 0 <= place[1] - at.y < at.height)
    return False
