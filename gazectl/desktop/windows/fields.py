"""The focused field, through UI Automation's text pattern."""

import contextlib
import ctypes
from ctypes import wintypes
from dataclasses import replace
from typing import Any

from gazectl.actions.messages.output import FieldHandle
from gazectl.actions.messages.queries import Field, Snapshot
from gazectl.common.geometry import Rect
from gazectl.desktop.controls.tree import LEFT_ALONE
from gazectl.desktop.fields.source import excerpt_of, kind_of_input, view_of
from gazectl.desktop.windows import api, front, stack, tree
from gazectl.desktop.windows.tree import COMBO_BOX, DOCUMENT, EDIT, HAS_VALUE, IS_READ_ONLY
from gazectl.desktop.windows.uia import open_uia
from gazectl.text.fields import REACH, Excerpt, FieldKind

SPINNER, ARIA_PROPERTIES = 50016, 30102
PRESSED = {tree.BUTTON, tree.CHECK_BOX, tree.HYPERLINK, tree.MENU_ITEM, tree.RADIO_BUTTON}
TEXT_PATTERN, START, END, CHARACTER = 10014, 0, 1, 0
ES_MULTILINE, ES_NUMBER = 0x4, 0x2000
TERMINAL_WINDOWS = {"ConsoleWindowClass", "CASCADIA_HOSTING_WINDOW_CLASS", "mintty", "PuTTY"}
PW_RENDERFULLCONTENT = 2


class WindowsFields:
    def __init__(self) -> None:
        self._uia = self._library = None
        with contextlib.suppress(Exception):  # comtypes raises its own kinds. Keys are then bound to windows alone.
            self._uia, self._library = open_uia()

    def window(self) -> str:
        return str(api.dll("user32").GetForegroundWindow() or 0)

    def handle(self, deadline: float) -> FieldHandle:
        return self._focused()[0].handle

    def read(self, deadline: float, view: Rect | None = None) -> Field:
        field, element = self._focused()
        window, caret = int(field.window), None
        if field.part:
            caret = stack.rect_of(element.CurrentBoundingRectangle)
            caret = replace(caret, width=1, height=min(caret.height, 40))
        if field.part and field.kind != "password" and (selection := self._selection(element)):
            field, caret = replace(field, excerpt=_excerpt(selection)), _place(selection) or caret
        picture = _picture(window, view, caret) if view and window else None
        return replace(field, title=stack.title_of(window), picture=picture)

    def rest(self) -> None:
        pass

    def _focused(self) -> tuple[Field, Any]:
        window = self.window()
        if api.dll("user32").IsHungAppWindow(int(window)):
            raise TimeoutError
        is_terminal = stack.class_of(int(window)) in TERMINAL_WINDOWS
        may_ask = front.name_of(stack.pid_of(int(window))) not in LEFT_ALONE
        element: Any = self._uia.GetFocusedElement() if self._uia and may_ask else None
        kind = _kind(element) if element else None
        kind = "terminal" if is_terminal and kind != "password" else kind
        if not (kind and element):
            return Field(window, kind=kind, is_control=bool(element) and element.CurrentControlType in PRESSED), element
        part = ".".join(map(str, element.GetRuntimeId()))
        return Field(window, part, kind, is_one_line=kind != "terminal" and _is_one_line(element)), element

    def _selection(self, element: Any) -> Any:
        """Where nothing is selected, it is the caret."""
        assert self._library
        if not (pattern := element.GetCurrentPattern(TEXT_PATTERN)):
            return None
        ranges = pattern.QueryInterface(self._library.IUIAutomationTextPattern).GetSelection()
        return ranges.GetElement(0) if ranges and ranges.Length else None


def _kind(element: Any) -> FieldKind | None:
    if element.CurrentIsPassword:
        return "password"
    control, has_value = element.CurrentControlType, element.GetCurrentPropertyValue(HAS_VALUE)
    if control == SPINNER or (control == EDIT and _style(element) & ES_NUMBER):
        return "number"
    if control not in (EDIT, DOCUMENT, COMBO_BOX) or (has_value and element.GetCurrentPropertyValue(IS_READ_ONLY)):
        return None
    if not has_value and control != EDIT and element.CurrentClassName != "_WwG":  # Word's pages have no value.
        return None
    marks = {"id": element.CurrentAutomationId, "class": element.CurrentClassName}
    return kind_of_input(marks | _aria(element))


def _aria(element: Any) -> dict[str, str]:
    pairs = (each.partition("=") for each in str(element.GetCurrentPropertyValue(ARIA_PROPERTIES) or "").split(";"))
    return {name: value for name, _, value in pairs}


def _style(element: Any) -> int:
    """Of a classic edit control."""
    is_classic = element.CurrentClassName == "Edit" and element.CurrentNativeWindowHandle
    return (
        int(api.dll("user32").GetWindowLongW(element.CurrentNativeWindowHandle, stack.GWL_STYLE)) if is_classic else 0
    )


def _is_one_line(element: Any) -> bool:
    has_lines = _style(element) & ES_MULTILINE or _aria(element).get("multiline") == "true"
    return element.CurrentControlType != DOCUMENT and not has_lines


def _beside(selection: Any, end: int, characters: int) -> tuple[Any, int]:
    """So many characters outwards from one end, and how many there were."""
    stretch = selection.Clone()
    stretch.MoveEndpointByRange(START + END - end, selection, end)
    return stretch, abs(stretch.MoveEndpointByUnit(end, CHARACTER, characters if end == END else -characters))


def _excerpt(selection: Any) -> Excerpt:
    (before, count), (after, _) = _beside(selection, START, REACH), _beside(selection, END, REACH)
    texts = before.GetText(4 * REACH), selection.GetText(REACH), after.GetText(REACH)
    return excerpt_of(texts[0] or "", texts[1] or "", texts[2] or "", count < REACH)


def _place(selection: Any) -> Rect | None:
    boxes = _beside(selection, START, 1)[0].GetBoundingRectangles()
    return Rect(*boxes[-4:]) if boxes else None


def _picture(window: int, view: Rect, caret: Rect | None) -> Snapshot | None:
    """The window manager keeps every window's pixels, whatever lies over it."""
    user32, gdi32, at = api.dll("user32"), api.dll("gdi32"), wintypes.RECT()
    user32.GetWindowRect(window, ctypes.pointer(at))
    whole = stack.rect_of(at)
    part, width = view_of(view, caret, whole), int(whole.width)
    if min(part.width, part.height) < 1:
        return None
    # A BITMAPINFOHEADER: rows from the top, one plane of 32 bits.
    header, bits = (ctypes.c_int32 * 10)(40, width, -int(whole.height), 1 | 32 << 16), ctypes.c_void_p()
    context = gdi32.CreateCompatibleDC(None)
    bitmap = gdi32.CreateDIBSection(context, header, 0, ctypes.pointer(bits), None, 0)
    try:
        gdi32.SelectObject(context, bitmap)
        if not (bits.value and user32.PrintWindow(window, context, PW_RENDERFULLCONTENT)):
            return None
        left, top = int(part.x - whole.x), int(part.y - whole.y)
        starts = (bits.value + 4 * (row * width + left) for row in range(top, top + int(part.height)))
        rows = (ctypes.string_at(start, 4 * int(part.width)) for start in starts)
        return Snapshot(int(part.width), int(part.height), b"".join(rows))
    finally:
        gdi32.DeleteDC(context)
        gdi32.DeleteObject(bitmap)


open_fields = WindowsFields
