"""The accessibility tree, through AX. It needs the same permission as the pointer."""

import time
from collections.abc import Iterator, Sequence
from typing import Any

import msgspec

from gazectl.actions.messages.queries import ControlKind
from gazectl.common.geometry import Pair, Rect
from gazectl.desktop.controls.sliders import stops
from gazectl.desktop.controls.tree import LEFT_ALONE, Surface, TreeControl, is_same_place, is_small_enough
from gazectl.desktop.controls.visible import likeness, overlap
from gazectl.desktop.macos import ax
from gazectl.text.fields import FieldKind

FIELDS = {"AXTextField", "AXTextArea", "AXComboBox"}
CONTROLS = {
    *("AXButton", "AXCheckBox", "AXRadioButton", "AXPopUpButton", "AXMenuButton", "AXDisclosureTriangle", "AXLink"),
    *("AXMenuItem", "AXMenuBarItem", "AXTextField", "AXComboBox"),
}
ROOTS = {"AXWindow", "AXSheet", "AXMenu", "AXMenuBar", "AXPopover"}
# Of thousands of rows, ask only for those in view.
CHILDREN = {"AXTable": "AXVisibleRows", "AXOutline": "AXVisibleRows", "AXGrid": "AXVisibleChildren"}
KINDS: dict[str, ControlKind] = {"AXMenuItem": "choice", "AXMenuBarItem": "menu"}
# How far below a control its text may lie, and how far below the window a control.
TEXT_DEPTH, TREE_DEPTH = 4, 64
# A menu's window also holds its border and shadow.
FILLS_SURFACE = 0.5


class AxTree:
    def __init__(self) -> None:
        self._woken = 0

    def wake(self) -> None:
        """Browsers build their tree when their role is asked for, and Electron's programs when told to."""
        if (front := ax.other_programs()) and front[0] != self._woken and ax.name_of(front[0]) not in LEFT_ALONE:
            self._woken = front[0]
            ax.get(ax.application(front[0]), "AXRole")
            ax.put(ax.application(front[0]), "AXManualAccessibility", True)

    def stack(self) -> list[Surface]:
        return ax.surfaces()

    def program(self, pid: int) -> str:
        return ax.name_of(pid)

    def candidates(self, surfaces: Sequence[Surface], area: Rect, deadline: float) -> list[TreeControl] | None:
        program = ax.application(surfaces[0].pid)
        roots = [(s, root) for s in surfaces if overlap(s.rect, area) and (root := _root(program, s)) is not None]
        return [found for on, root in roots for found in _walk(root, on, on.rect, area, deadline)] if roots else None

    def front(self, deadline: float) -> int | None:
        return ax.front_pid()

    def picture(self, surface: Surface, rect: Rect) -> None:
        return None

    def names(self, keys: Sequence[str], deadline: float) -> list[str]:
        items = (msgspec.json.decode(key, type=tuple[int, str, Rect]) for key in keys)
        elements = (ax.topmost_at(place.centre, pid) for pid, _, place in items)
        return ["" if element is None else str(ax.get(element, "AXTitle") or "") for element in elements]

    def is_unchanged(self, key: str, deadline: float) -> bool:
        """An element cannot be looked up again but by its place, which `hits` does."""
        return True

    def hits(self, key: str, point: Pair, deadline: float) -> bool | None:
        pid, role, place = msgspec.json.decode(key, type=tuple[int, str, Rect])
        if time.monotonic() >= deadline:
            raise TimeoutError
        for element in _upwards(ax.topmost_at(point, pid), TEXT_DEPTH):
            if ax.get(element, "AXRole") == role and is_same_place(place, ax.place_of(element)):
                return _is_enabled(element)
        return False


def _root(program: Any, surface: Surface) -> Any:
    for window in () if surface.is_popup else (*(ax.get(program, "AXWindows") or ()), ax.get(program, "AXMenuBar")):
        if window is not None and is_same_place(surface.rect, ax.place_of(window)):
            return window
    above = _upwards(ax.element_at(program, surface.rect.centre), TREE_DEPTH)
    root = next((element for element in above if ax.get(element, "AXRole") in ROOTS), None)
    place = None if root is None else ax.place_of(root)
    return root if place and likeness(place, surface.rect) > FILLS_SURFACE else None


def _walk(element: Any, surface: Surface, clip: Rect, area: Rect, deadline: float) -> Iterator[TreeControl]:
    if time.monotonic() >= deadline:
        raise TimeoutError
    place = ax.place_of(element)
    if place and not overlap(place, area):
        return
    role = ax.get(element, "AXRole")
    if role == "AXScrollArea" and place:
        clip = overlap(place, clip) or Rect(0, 0, 0, 0)
        yield TreeControl("", clip, surface, is_pane=True)
    kind = _kind(element, role, place, surface) if place else None
    # A menu's separators are disabled items, and its submenus are surfaces of their own.
    if kind and place and (part := overlap(place, clip)) and _is_enabled(element):
        key = msgspec.json.encode((surface.pid, str(role), place)).decode()
        control = TreeControl(key, part, surface, _takes(element, role), True, role == "AXLink", kind)
        values = (float(ax.get(element, name) or 0) for name in ("AXValue", "AXMinValue", "AXMaxValue"))
        yield from stops(control, place, *values) if kind == "slider" else [control]
    if role not in CONTROLS and kind != "file":
        for child in ax.children(element, CHILDREN.get(role, "AXChildren"), area):
            yield from _walk(child, surface, clip, area, deadline)


def _kind(element: Any, role: str | None, place: Rect, surface: Surface) -> ControlKind | None:
    """None for what is no control. In a text of several lines the user wants a place, unless it is empty."""
    if role in CONTROLS or (role == "AXTextArea" and ax.get(element, "AXNumberOfCharacters") == 0):
        return KINDS.get(role or "", "button")
    if role == "AXSlider":
        return "slider"
    if role == "AXRow":
        return "button" if ax.get(element, "AXSubrole") in ("AXTableRow", "AXOutlineRow") else None
    actions = (
        ax.actions(element) if role in ("AXImage", "AXGroup", "AXCell") and is_small_enough(place, surface) else ()
    )
    return "file" if "AXOpen" in actions else "button" if "AXPress" in actions else None


def _upwards(element: Any, depth: int) -> Iterator[Any]:
    for _ in range(depth):
        if element is None:
            return
        yield element
        element = ax.get(element, "AXParent")


def _is_enabled(element: Any) -> bool:
    enabled = ax.get(element, "AXEnabled")
    return enabled is None or bool(enabled)


def _takes(element: Any, role: str | None) -> FieldKind | None:
    if role not in FIELDS:
        return None
    return "password" if ax.get(element, "AXSubrole") == "AXSecureTextField" else "text"


open_tree = AxTree
