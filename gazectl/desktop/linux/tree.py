"""The accessibility tree: AT-SPI says what is in each window, and the X server where the windows are."""

import contextlib
import time
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from gazectl.common.geometry import Pair, Rect
from gazectl.desktop.controls.bisect import MOST_CHILDREN
from gazectl.desktop.controls.tree import LEFT_ALONE, Surface, TreeControl, is_same_place
from gazectl.desktop.controls.visible import hides, overlap
from gazectl.desktop.errors import DesktopError
from gazectl.desktop.linux.atspi import frames, pages, roles
from gazectl.desktop.linux.atspi.describe import names_of
from gazectl.desktop.linux.atspi.family import first_children
from gazectl.desktop.linux.atspi.focus import active_windows, shown_nodes
from gazectl.desktop.linux.atspi.link import STATUS, AtspiLink, Node
from gazectl.desktop.linux.atspi.toolkits import file_managers, toolkit_of
from gazectl.desktop.linux.atspi.walk import Walk
from gazectl.desktop.linux.bus import TIMEOUT_S, Bus
from gazectl.desktop.linux.x11.stack import X11Stack

if TYPE_CHECKING:
    from gazectl.desktop.camera.frame import Image

WAKING_S = 0.6
# A new program is on the bus a while before it has a window. Some never have one.
WAKE_TRIES = 30
# Without a bus, look for one this seldom.
RECONNECT_S = 10.0
BROWSERS = ("chrom", "firefox", "brave", "msedge", "vivaldi", "opera")


class AtspiTree:
    def __init__(self) -> None:
        self._stack = X11Stack()
        self._link: AtspiLink | None = None
        self._reconnect_t = 0.0
        self._tries_left: dict[Node, int] = {}

    def wake(self) -> None:
        """Chromium builds its tree once someone asks for attributes, as only a screen reader would."""
        with self.linked(time.monotonic() + WAKING_S) as link:
            if link:
                self._tries_left = {node: self._tries_left.get(node, WAKE_TRIES) for node in link.programs()}
                asleep = [program for program, tries in self._tries_left.items() if tries]
                named = zip(asleep, map(_name_of, link.pids(asleep)), strict=True)
                asleep = [program for program, name in named if name not in LEFT_ALONE]
                for program, windows in zip(asleep, link.windows(asleep), strict=True):
                    self._tries_left[program] -= 1
                    link.in_time((node.call("Accessible", "GetAttributes") for node in (program, *windows)), 0)
                    if windows and _is_primed(link, windows):
                        self._tries_left[program] = 0

    def stack(self) -> list[Surface]:
        return self._stack.surfaces()

    def program(self, pid: int) -> str:
        return _name_of(pid)

    def candidates(self, surfaces: Sequence[Surface], area: Rect, deadline: float) -> list[TreeControl] | None:
        with self.linked(deadline) as link:
            if not link or not (programs := link.programs_of(surfaces[0].pid)):
                return None
            windows = [window for program in programs for window in first_children(link, program, MOST_CHILDREN)]
            link.in_time((node.call("Accessible", "GetAttributes") for node in (*programs, *windows)), 0)
            popups = [surface for surface in surfaces if surface.is_popup and overlap(surface.rect, area)]
            toolkit = toolkit_of(link, programs[0])
            if popups and toolkit.misplaces_menus:
                return None
            origin, holds_files = toolkit.origin, _name_of(surfaces[0].pid) in file_managers.PROGRAMS
            found: list[TreeControl] | None = None
            blocked = [number for surface in surfaces for number in self._stack.blocked_by(surface)]
            for surface in (surface for surface in surfaces if surface.number not in blocked):
                if (popups or overlap(surface.rect, area)) and (
                    top := frames.top_level(link, windows, self._stack.outline(surface), surface.is_popup, origin)
                ):
                    found = [
                        *(found or []),
                        *Walk(link, toolkit, area, popups).candidates(top, surface, holds_files),
                    ]
                if found and hides(surface, area):
                    break
            return found

    def front(self, deadline: float) -> int | None:
        if pid := self._stack.active_pid():
            return pid
        with self.linked(deadline) as link:  # A native Wayland window is known only to the tree.
            return next(iter(link.pids(active_windows(link, link.programs()))), None) if link else None

    def picture(self, surface: Surface, rect: Rect) -> "Image | None":
        return self._stack.picture(surface, rect)

    def names(self, keys: Sequence[str], deadline: float) -> list[str]:
        with self.linked(deadline) as link:
            return names_of(link, [frames.from_key(key)[1] for key in keys]) if link else [""] * len(keys)

    def is_unchanged(self, key: str, deadline: float) -> bool:
        top, node, place = frames.from_key(key)
        with self.linked(deadline) as link:
            role, states, _count = link.about([node])[0] if link else (None, 0, 0)
            if not (link and states & top.shown and roles.is_usable(role, states)):
                return False
            return is_same_place(place, top.places(link, [node])[0])

    def hits(self, key: str, point: Pair, deadline: float) -> bool | None:
        top, node, _ = frames.from_key(key)
        with self.linked(deadline) as link:
            return pages.hits(link, top, node, point) if link else False

    @contextlib.contextmanager
    def linked(self, deadline: float) -> Iterator[AtspiLink | None]:
        if self._link is None and time.monotonic() >= self._reconnect_t:
            self._reconnect_t = time.monotonic() + RECONNECT_S
            with contextlib.suppress(DesktopError), Bus() as bus:
                bus.set(STATUS, "IsEnabled", "b", True)
            with contextlib.suppress(OSError):
                self._link = AtspiLink()
        if link := self._link:
            link.deadline = deadline
        try:
            yield link
        except ConnectionError:
            self._link = None
            raise


def silent_browsers() -> list[str]:
    """Those that were started before the tree was switched on. They look only once."""
    with contextlib.closing(AtspiLink()) as link, contextlib.closing(X11Stack()) as stack:
        link.deadline = time.monotonic() + TIMEOUT_S
        pids = {surface.pid for surface in stack.surfaces()} - set(link.pids(link.programs()))
    names = set(map(_name_of, pids))
    return sorted(name for name in names if name.startswith(BROWSERS))


def _is_primed(link: AtspiLink, windows: list[Node]) -> bool:
    if not toolkit_of(link, windows[0]).collects_on_demand:
        return True
    page = next((node for node, role, _ in shown_nodes(link, windows) if role == roles.DOCUMENT_WEB), None)
    if page:
        pages.prime(link, page)
    return page is not None


def _name_of(pid: int | None) -> str:
    with contextlib.suppress(OSError):
        return Path(f"/proc/{pid}/comm").read_text(errors="replace").strip().lower()
    return ""


open_tree = AtspiTree
