"""The focused field, through AX. Places in its text are UTF-16 units, which only go back to it."""

from dataclasses import replace
from functools import partial
from typing import Any

from gazectl.actions.messages.output import FieldHandle
from gazectl.actions.messages.queries import Field, Snapshot
from gazectl.common.geometry import Rect
from gazectl.desktop.controls.tree import LEFT_ALONE, Surface
from gazectl.desktop.fields.source import excerpt_between, kind_of_input, view_of
from gazectl.desktop.macos import ax, capture
from gazectl.desktop.macos.tree import FIELDS
from gazectl.text.fields import FieldKind

RECT_VALUE, RANGE_VALUE = 3, 4
PRESSED = {"AXButton", "AXCheckBox", "AXRadioButton", "AXLink", "AXMenuItem", "AXPopUpButton"}
KINDS: dict[str, FieldKind] = {
    "AXSecureTextField": "password",
    "AXSearchField": "search",
    **dict.fromkeys(("AXDateField", "AXTimeField", "AXIncrementor"), "number"),
}
TERMINALS = {"terminal", "iterm", "ghostty", "kitty", "alacritty", "wezterm"}
ONLY_THAT_WINDOW, NOMINAL_RESOLUTION = 8, 16


class MacFields:
    def window(self) -> str:
        return str(front.number if (front := _front()) else 0)

    def handle(self, deadline: float) -> FieldHandle:
        return self._focused()[0].handle

    def read(self, deadline: float, view: Rect | None = None) -> Field:
        field, element = self._focused()
        caret = ax.place_of(element) if field.part else None
        caret = caret and replace(caret, width=1, height=min(caret.height, 40))
        selection = ax.get(element, "AXSelectedTextRange") if field.part and field.kind != "password" else None
        if span := _unpacked(selection, RANGE_VALUE):
            start, count = span
            length, stretch = ax.get(element, "AXNumberOfCharacters") or 0, partial(_about, element, "AXStringForRange")
            field = replace(field, excerpt=excerpt_between(start, start + count, length, stretch))
            if box := _unpacked(_about(element, "AXBoundsForRange", max(0, start - 1), start), RECT_VALUE):
                caret = Rect(*box[0], *box[1]) if box[1][1] else caret
        window = None if element is None else ax.get(element, "AXWindow")
        title = "" if window is None else str(ax.get(window, "AXTitle") or "")
        return replace(field, title=title, picture=_picture(view, caret) if view else None)

    def rest(self) -> None:
        pass

    def _focused(self) -> tuple[Field, Any]:
        front = _front()
        window = str(front.number if front else 0)
        program = ax.name_of(front.pid) if front else ""
        may_ask = program not in LEFT_ALONE
        element = ax.get(ax.application(front.pid), "AXFocusedUIElement") if front and may_ask else None
        role = None if element is None else ax.get(element, "AXRole")
        kind = role and (KINDS.get(ax.get(element, "AXSubrole")) or KINDS.get(role))
        if not kind and role in FIELDS:
            marks = {"id": ax.get(element, "AXIdentifier") or ax.get(element, "AXDOMIdentifier")}
            kind = "terminal" if program in TERMINALS else kind_of_input(marks)
        if not kind:
            return Field(window, is_control=role in PRESSED), element
        # Elements that stand for the same thing have the same hash.
        return Field(window, str(hash(element)), kind, is_one_line=role != "AXTextArea"), element


def _front() -> Surface | None:
    return next(iter(ax.surfaces([ax.NORMAL_LAYER])), None)


def _about(element: Any, attribute: str, start: int, end: int) -> Any:
    span = ax.services().AXValueCreate(RANGE_VALUE, (start, end - start))
    error, value = ax.services().AXUIElementCopyParameterizedAttributeValue(element, attribute, span, None)
    return None if error else value


def _unpacked(value: Any, kind: int) -> Any:
    if value is None or ax.services().AXValueGetType(value) != kind:
        return None
    return tuple(ax.services().AXValueGetValue(value, kind, None)[1])


def _picture(view: Rect, caret: Rect | None) -> Snapshot | None:
    import Quartz

    if not (capture.is_allowed() and (front := _front())):
        return None
    part = view_of(view, caret, front.rect)
    box = (part.x, part.y), (part.width, part.height)
    image = Quartz.CGWindowListCreateImage(box, ONLY_THAT_WINDOW, front.number, NOMINAL_RESOLUTION)
    if image is None or Quartz.CGImageGetBitsPerPixel(image) != 32:
        return None
    width, height = Quartz.CGImageGetWidth(image), Quartz.CGImageGetHeight(image)
    pixels = bytes(Quartz.CGDataProviderCopyData(Quartz.CGImageGetDataProvider(image)))
    starts = range(0, height * (stride := Quartz.CGImageGetBytesPerRow(image)), stride)
    return Snapshot(width, height, b"".join(pixels[start : start + 4 * width] for start in starts))


open_fields = MacFields
