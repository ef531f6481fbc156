"""The accessibility tree, through UI Automation."""

import logging
import math
import time
from collections.abc import Iterator, Sequence
from ctypes import wintypes
from dataclasses import replace
from functools import partial
from typing import Any

import msgspec

from gazectl.common.geometry import Pair, Rect
from gazectl.desktop.controls.sliders import stops
from gazectl.desktop.controls.tree import (
    LEFT_ALONE,
    SEVERAL_LINES_PX,
    NoTree,
    Surface,
    Tree,
    TreeControl,
    is_same_place,
    is_small_enough,
)
from gazectl.desktop.controls.visible import overlap, surface_at
from gazectl.desktop.windows import api, front, stack
from gazectl.desktop.windows.explore import Step, explore
from gazectl.desktop.windows.uia import open_uia
from gazectl.text.fields import FieldKind

log = logging.getLogger(__name__)

BOUNDS, CONTROL_TYPE, IS_ENABLED, CLASS_NAME, IS_PASSWORD, IS_OFFSCREEN = 30001, 30003, 30010, 30012, 30019, 30022
IS_INVOKABLE, HAS_RANGE, IS_SELECTABLE, HAS_VALUE, IS_READ_ONLY = 30031, 30033, 30036, 30043, 30046
SCROLLS = 30058
RANGE = (30047, 30049, 30050)
"""The value, the least and the most."""
CACHED = (
    *(BOUNDS, CONTROL_TYPE, IS_ENABLED, CLASS_NAME, IS_PASSWORD, IS_OFFSCREEN),
    *(IS_INVOKABLE, HAS_RANGE, IS_SELECTABLE, HAS_VALUE, IS_READ_ONLY, SCROLLS, *RANGE),
)
BUTTON, CHECK_BOX, COMBO_BOX, EDIT, HYPERLINK, IMAGE, LIST_ITEM = 50000, 50002, 50003, 50004, 50005, 50006, 50007
MENU_ITEM, RADIO_BUTTON, SLIDER, TAB_ITEM, TREE_ITEM, GROUP = 50011, 50013, 50015, 50019, 50024, 50026
DATA_ITEM, DOCUMENT, SPLIT_BUTTON = 50029, 50030, 50031
ROWS = (LIST_ITEM, DATA_ITEM)
CONTROLS = (BUTTON, CHECK_BOX, COMBO_BOX, EDIT, HYPERLINK, MENU_ITEM, RADIO_BUTTON, TAB_ITEM, TREE_ITEM, SPLIT_BUTTON)
# A file in File Explorer or in a dialog for files, and each of its columns.
FILE_CLASS, COLUMN_CLASS = "UIItem", "UIProperty"
# Where a search starts: at this many points each way.
STARTS = 5
# Left for trying the controls that a search has found.
TRYING_S = 0.2
UIA_E_TIMEOUT = 0x80131505
# How far below a control its text may lie.
TEXT_DEPTH = 4


class UiaTree:
    def __init__(self) -> None:
        self._error = api.com().COMError
        self._uia = uia = open_uia()[0]
        self._cache = uia.CreateCacheRequest()
        for name in CACHED:
            self._cache.AddProperty(name)
        self._woken = 0

    def wake(self) -> None:
        """Browsers build their tree when a client first looks into their window."""
        window = api.dll("user32").GetForegroundWindow()
        for surface in (surface for surface in stack.surfaces() if surface.number == window != self._woken):
            self._woken = window
            if not surface.is_own and self.program(surface.pid) not in LEFT_ALONE:
                self._at(surface.rect.centre)

    def stack(self) -> list[Surface]:
        return stack.surfaces()

    def program(self, pid: int) -> str:
        return front.name_of(pid)

    def candidates(self, surfaces: Sequence[Surface], area: Rect, deadline: float) -> list[TreeControl] | None:
        found: list[TreeControl] = []
        whole_stack = self.stack()
        for surface in surfaces:
            if near := overlap(surface.rect, area):
                is_desktop = stack.class_of(surface.number) in stack.DESKTOP_CLASSES
                for element in self._elements(surface, near, whole_stack, deadline):
                    found += _controls(element, surface, is_desktop)
        return found

    def front(self, deadline: float) -> int | None:
        return stack.pid_of(window) if (window := api.dll("user32").GetForegroundWindow()) else None

    def picture(self, surface: Surface, rect: Rect) -> None:
        return None

    def names(self, keys: Sequence[str], deadline: float) -> list[str]:
        places = (msgspec.json.decode(key, type=tuple[int, Rect])[1] for key in keys)
        elements = (self._at(place.centre) if time.monotonic() < deadline else None for place in places)
        return [str(element.CurrentName or "") if element else "" for element in elements]

    def is_unchanged(self, key: str, deadline: float) -> bool:
        """An element cannot be looked up again but by its place, which `hits` does."""
        return True

    def hits(self, key: str, point: Pair, deadline: float) -> bool | None:
        kind, place = msgspec.json.decode(key, type=tuple[int, Rect])
        if time.monotonic() >= deadline:
            raise TimeoutError
        element = self._at(point)
        for _ in range(TEXT_DEPTH):
            if not element:
                break
            if element.CachedControlType == kind and is_same_place(
                place, stack.rect_of(element.CachedBoundingRectangle)
            ):
                return bool(element.CachedIsEnabled)
            element = self._uia.ControlViewWalker.GetParentElementBuildCache(element, self._cache)
        return False

    def _at(self, point: Pair) -> Any:
        return self._uia.ElementFromPointBuildCache(wintypes.POINT(int(point[0]), int(point[1])), self._cache)

    def _elements(self, surface: Surface, area: Rect, whole_stack: list[Surface], deadline: float) -> Iterator[Any]:
        """A page's drop-down has a window of its own, but its items hang in the page: only a point leads to them."""
        if api.dll("user32").IsHungAppWindow(surface.number):
            raise TimeoutError
        shares = [(number + 0.5) / STARTS for number in range(STARTS)]
        points = sorted((area.at((x, y)) for x in shares for y in shares), key=partial(math.dist, area.centre))
        starts: list[Step] = [partial(self._at, at) for at in points if surface_at(at, whole_stack) == surface]
        starts += [partial(self._uia.ElementFromHandleBuildCache, surface.number, self._cache)] * bool(starts)
        try:
            yield from explore(
                self._uia.ControlViewWalker, self._cache, starts, surface.rect, area, deadline - TRYING_S
            )
        except self._error as error:  # Or the window has gone, or its program runs as administrator.
            if error.hresult & 0xFFFFFFFF == UIA_E_TIMEOUT:
                raise TimeoutError from None


def _controls(element: Any, surface: Surface, is_desktop: bool) -> Iterator[TreeControl]:
    has, role = element.GetCachedPropertyValue, element.CachedControlType
    place, takes = stack.rect_of(element.CachedBoundingRectangle), _takes(element)
    if not element.CachedIsEnabled or has(IS_OFFSCREEN) or has(CLASS_NAME) == COLUMN_CLASS:
        return
    key = msgspec.json.encode((role, place)).decode()
    control = TreeControl(key, place, surface, takes, may_be_covered=True, may_wrap=role == HYPERLINK)
    if has(SCROLLS):
        yield replace(control, is_pane=True)
    if role == SLIDER and has(HAS_RANGE):
        yield from stops(control, place, *map(has, RANGE))
    elif role in ROWS and has(IS_SELECTABLE):
        is_file = is_desktop or has(CLASS_NAME) == FILE_CLASS
        is_cell = role == DATA_ITEM and has(HAS_VALUE)
        yield replace(
            control, kind="file" if is_file else "choice" if surface.is_popup else "cell" if is_cell else "button"
        )
    elif role == MENU_ITEM:
        yield replace(control, kind="choice" if surface.is_popup else "menu")
    elif role in (GROUP, IMAGE) and has(IS_INVOKABLE) and is_small_enough(place, surface):
        yield control  # It has only a click handler.
    elif role in CONTROLS and not (takes and place.height > SEVERAL_LINES_PX):
        yield control


def _takes(element: Any) -> FieldKind | None:
    if element.CachedIsPassword:
        return "password"
    kind = element.CachedControlType
    if kind in (EDIT, DOCUMENT, COMBO_BOX) and element.GetCachedPropertyValue(HAS_VALUE):
        return None if element.GetCachedPropertyValue(IS_READ_ONLY) else "text"
    return "text" if kind == EDIT else None


def open_tree() -> Tree:
    try:
        return UiaTree()
    except Exception as error:  # comtypes raises its own kinds.
        log.info("UI Automation is missing (%s), so clicks in other programs zoom", type(error).__name__)
        return NoTree(stack.surfaces)
