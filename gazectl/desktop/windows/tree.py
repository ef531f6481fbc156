"""The accessibility tree, through UI Automation."""

import logging
import os
import sys
import threading
import time
from collections.abc import Iterator, Sequence
from ctypes import wintypes
from functools import reduce
from typing import Any

import msgspec

from gazectl.actions.queries import FieldKind
from gazectl.common.geometry import Pair, Rect
from gazectl.desktop.controls.tree import NoTree, Surface, Tree, TreeControl, is_same_place
from gazectl.desktop.controls.visible import overlap, share_in
from gazectl.desktop.windows import api, stack

log = logging.getLogger(__name__)

BOUNDS, CONTROL_TYPE, IS_ENABLED, IS_PASSWORD, IS_OFFSCREEN = 30001, 30003, 30010, 30019, 30022
IS_SELECTABLE, HAS_VALUE, IS_READ_ONLY = 30036, 30043, 30046
CACHED = (BOUNDS, CONTROL_TYPE, IS_ENABLED, IS_PASSWORD, IS_SELECTABLE, HAS_VALUE, IS_READ_ONLY)
BUTTON, CHECK_BOX, COMBO_BOX, EDIT, HYPERLINK, LIST_ITEM = 50000, 50002, 50003, 50004, 50005, 50007
MENU_ITEM, RADIO_BUTTON, TAB_ITEM, TREE_ITEM, DATA_ITEM, DOCUMENT = 50011, 50013, 50019, 50024, 50029, 50030
SPLIT_BUTTON = 50031
ROWS = (LIST_ITEM, DATA_ITEM)
CONTROLS = (BUTTON, CHECK_BOX, COMBO_BOX, EDIT, HYPERLINK, MENU_ITEM, RADIO_BUTTON, TAB_ITEM, TREE_ITEM, SPLIT_BUTTON)
DESCENDANTS = 4
UIA_E_TIMEOUT = 0x80131505
COINIT_MULTITHREADED = 0
# UI Automation itself would wait for 2 s and 20 s.
TIMEOUT_MS = 700
# How far below a control its text may lie.
TEXT_DEPTH = 4
# comtypes writes a module the first time, and several threads open a tree at once.
_GENERATING = threading.Lock()


class UiaTree:
    def __init__(self) -> None:
        # Importing comtypes joins this thread to an apartment, and UI Automation wants the multithreaded one.
        vars(sys).setdefault("coinit_flags", COINIT_MULTITHREADED)
        import comtypes.client

        comtypes.CoInitializeEx(COINIT_MULTITHREADED)
        with _GENERATING:
            library = comtypes.client.GetModule("UIAutomationCore.dll")
        self._error = comtypes.COMError
        self._uia = uia = comtypes.client.CreateObject(library.CUIAutomation8, interface=library.IUIAutomation2)
        uia.ConnectionTimeout = uia.TransactionTimeout = TIMEOUT_MS
        uia.AutoSetFocus = False
        self._cache = uia.CreateCacheRequest()
        for name in CACHED:
            self._cache.AddProperty(name)
        kinds = reduce(uia.CreateOrCondition, (uia.CreatePropertyCondition(CONTROL_TYPE, k) for k in CONTROLS + ROWS))
        usable = uia.CreatePropertyCondition(IS_ENABLED, True), uia.CreatePropertyCondition(IS_OFFSCREEN, False)
        self._wanted = reduce(uia.CreateAndCondition, usable, kinds)
        self._woken = 0

    def wake(self) -> None:
        """Browsers build their tree when a client first looks into their window."""
        window = api.dll("user32").GetForegroundWindow()
        if window and window != self._woken and stack.pid_of(window) != os.getpid():
            self._woken = window
            self._uia.ElementFromHandle(window).FindFirst(
                DESCENDANTS, self._uia.CreatePropertyCondition(CONTROL_TYPE, DOCUMENT)
            )

    def stack(self) -> list[Surface]:
        return stack.surfaces()

    def candidates(self, surfaces: Sequence[Surface], area: Rect, deadline: float) -> list[TreeControl] | None:
        popups = [surface for surface in surfaces if surface.is_popup]
        found = []
        for surface in (surface for surface in surfaces if overlap(surface.rect, area)):
            for element in self._elements(surface.number, deadline):
                kind, place = element.CachedControlType, stack.rect_of(element.CachedBoundingRectangle)
                if not overlap(place, area) or (kind in ROWS and not element.GetCachedPropertyValue(IS_SELECTABLE)):
                    continue
                # A page's drop-down has a window of its own, but its items hang in the page.
                shown_in = [
                    popup for popup in popups if kind in (*ROWS, MENU_ITEM) and share_in(place, popup.rect) >= 1
                ]
                on = surface if surface.is_popup or not shown_in else shown_in[0]
                key = msgspec.json.encode((kind, place)).decode()
                found.append(
                    TreeControl(key, place, on, _takes(element), may_be_covered=True, may_wrap=kind == HYPERLINK)
                )
        return found

    def is_unchanged(self, key: str, deadline: float) -> bool:
        """An element cannot be looked up again but by its place, which `hits` does."""
        return True

    def hits(self, key: str, point: Pair, deadline: float) -> bool | None:
        kind, place = msgspec.json.decode(key, type=tuple[int, Rect])
        if time.monotonic() >= deadline:
            raise TimeoutError
        element = self._uia.ElementFromPointBuildCache(wintypes.POINT(int(point[0]), int(point[1])), self._cache)
        for _ in range(TEXT_DEPTH):
            if not element:
                break
            if element.CachedControlType == kind and is_same_place(
                place, stack.rect_of(element.CachedBoundingRectangle)
            ):
                return bool(element.CachedIsEnabled)
            element = self._uia.ControlViewWalker.GetParentElementBuildCache(element, self._cache)
        return False

    def focus(self, deadline: float) -> FieldKind | None:
        return _takes(self._uia.GetFocusedElementBuildCache(self._cache))

    def _elements(self, window: int, deadline: float) -> Iterator[Any]:
        if api.dll("user32").IsHungAppWindow(window):
            raise TimeoutError
        try:
            found = self._uia.ElementFromHandle(window).FindAllBuildCache(DESCENDANTS, self._wanted, self._cache)
        except self._error as error:
            if error.hresult & 0xFFFFFFFF == UIA_E_TIMEOUT:
                raise TimeoutError from None
            return  # The window has gone, or its program runs as administrator.
        for number in range(found.Length if found else 0):
            if time.monotonic() >= deadline:
                raise TimeoutError
            yield found.GetElement(number)


def _takes(element: Any) -> FieldKind | None:
    if element.CachedIsPassword:
        return "password"
    kind = element.CachedControlType
    if kind in (EDIT, DOCUMENT) and element.GetCachedPropertyValue(HAS_VALUE):
        return None if element.GetCachedPropertyValue(IS_READ_ONLY) else "text"
    return "text" if kind == EDIT else None


def open_tree() -> Tree:
    try:
        return UiaTree()
    except Exception as error:  # comtypes raises its own kinds.
        log.info("UI Automation is missing (%s), so clicks in other programs zoom", type(error).__name__)
        return NoTree(stack.surfaces)
