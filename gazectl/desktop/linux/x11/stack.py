"""The windows on an X screen, and which lies over which."""

import contextlib
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any

from gazectl.common.geometry import Rect
from gazectl.desktop.controls.tree import Surface
from gazectl.desktop.controls.visible import overlap
from gazectl.desktop.linux import x11
from gazectl.desktop.linux.session import is_wayland
from gazectl.desktop.linux.x11.locker import locker
from gazectl.desktop.linux.x11.protocol import ALL_PLANES, INPUT_OUTPUT, INPUT_SHAPE, VIEWABLE, Z_PIXMAP

if TYPE_CHECKING:
    from gazectl.desktop.camera.frame import Image

COMPOSITOR = "_NET_WM_CM_S0"
# gazectl's gaze mark is smaller, and hides too little to matter.
MARK_PX = 200
# Window managers wrap a program's window in up to this many of their own.
FRAME_DEPTH = 2


@dataclass(frozen=True, slots=True)
class Outline:
    """A surface as a toolkit may measure it."""

    rects: tuple[Rect, ...]
    """With the window manager's frame, without it, and without a shadow that the program draws."""
    title: str
    is_active: bool


class X11Stack:
    def __init__(self) -> None:
        self._display = x11.connect()
        self._root = self._display.screen().root
        self._veils: list[Rect] = []
        """The large windows in the last stack that let clicks through."""

    def surfaces(self) -> list[Surface]:
        """Native Wayland windows are unseen, so there only the active window and its menus are surely on top."""
        while self._display.pending_events():  # Notices of a new keyboard layout, which come unasked.
            self._display.next_event()
        surfaces, self._veils = [], []
        for frame in reversed(self._root.query_tree().children):
            with x11.while_it_exists():
                if surface := self._surface(frame):
                    surfaces.append(surface)
        if not is_wayland():
            return surfaces
        active, pid = self.active(), self.active_pid()
        return [replace(s, is_trusted=s.number == active or (s.is_popup and s.pid == pid)) for s in surfaces]

    def outline(self, surface: Surface) -> Outline:
        with x11.while_it_exists():
            window = self._window(surface.number)
            size, corner = window.get_geometry(), self._root.translate_coords(window, 0, 0)
            inside = Rect(corner.x, corner.y, size.width, size.height)
            left, right, top, bottom = x11.numbers(window, "_GTK_FRAME_EXTENTS") or (0, 0, 0, 0)
            bare = Rect(inside.x + left, inside.y + top, inside.width - left - right, inside.height - top - bottom)
            return Outline((inside, surface.rect, bare), x11.title(window), surface.number == self.active())
        return Outline((), "", False)

    def picture(self, surface: Surface, rect: Rect) -> "Image | None":
        """Only a compositor keeps what lies under another window."""
        import numpy as np  # Late: `recover` must not wait for it.

        is_veiled = any(overlap(veil, rect) for veil in self._veils)
        if is_veiled and not (is_wayland() or self._display.get_selection_owner(self._display.get_atom(COMPOSITOR))):
            return None
        with x11.while_it_exists():
            window = self._window(surface.number)
            corner, width, height = self._root.translate_coords(window, 0, 0), int(rect.width), int(rect.height)
            at = int(rect.x) - corner.x, int(rect.y) - corner.y
            if (image := window.get_image(*at, width, height, Z_PIXMAP, ALL_PLANES)).depth in (24, 32):
                return np.ascontiguousarray(np.frombuffer(image.data, np.uint8).reshape(height, width, 4)[..., :3])
        return None

    def blocked_by(self, surface: Surface) -> list[int]:
        """The window that takes no clicks while this, a modal dialog, is open."""
        with x11.while_it_exists():
            window = self._window(surface.number)
            if self._display.get_atom("_NET_WM_STATE_MODAL") in x11.numbers(window, "_NET_WM_STATE"):
                return x11.numbers(window, "WM_TRANSIENT_FOR")
        return []

    def locker(self) -> int | None:
        return locker(self._root)

    def active_pid(self) -> int | None:
        with x11.while_it_exists(), contextlib.suppress(IndexError):
            return x11.numbers(self._window(active), "_NET_WM_PID")[0] if (active := self.active()) else None
        return None

    def close(self) -> None:
        self._display.close()

    def active(self) -> int:
        return next(iter(x11.numbers(self._root, "_NET_ACTIVE_WINDOW")), 0)

    def _window(self, number: int) -> Any:
        return self._display.create_resource_object("window", number)

    def _surface(self, frame: Any) -> Surface | None:
        about = frame.get_attributes()
        if about.map_state != VIEWABLE or about.win_class != INPUT_OUTPUT:
            return None
        at = frame.get_geometry()
        if not (parts := frame.shape_get_rectangles(INPUT_SHAPE).rectangles):
            self._veils += [Rect(at.x, at.y, at.width, at.height)] * (min(at.width, at.height) > MARK_PX)
            return None
        left, top = min(part.x for part in parts), min(part.y for part in parts)
        right, bottom = max(part.x + part.width for part in parts), max(part.y + part.height for part in parts)
        rect = Rect(at.x + at.border_width + left, at.y + at.border_width + top, right - left, bottom - top)
        windows = [frame]
        for _ in range(FRAME_DEPTH + 1):
            for window in reversed(windows):
                if (pid := x11.numbers(window, "_NET_WM_PID")) and _is_a_programs(window, about):
                    return Surface(window.id, rect, pid[0], is_popup=bool(about.override_redirect) and window == frame)
            windows = [child for window in windows for child in window.query_tree().children]
        return Surface(frame.id, rect, 0)


def _is_a_programs(window: Any, frame_attributes: Any) -> bool:
    """A frame may name the window manager's process."""
    return bool(frame_attributes.override_redirect or x11.numbers(window, "WM_STATE"))
