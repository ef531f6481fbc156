"""The focused field through UI Automation and AX, against stand-ins. Numbers are from the systems' headers."""

import ctypes
import math
from collections import defaultdict
from types import SimpleNamespace
from unittest.mock import Mock

import pytest

from gazectl.common.geometry import Rect
from gazectl.desktop.fields.guard import FieldGuard
from gazectl.desktop.macos import ax
from gazectl.desktop.macos import fields as macos
from gazectl.desktop.windows import api
from gazectl.desktop.windows import fields as windows
from gazectl.text.fields import REACH, Excerpt

TEXT = "x" * 100_000 + "The\xa0tea was\r\ngood"
START = 100_004
EXPECTED = Excerpt("x" * (REACH - 4) + "The ", "tea", " was\ngood", opens=False)


class TextRange:
    def __init__(self, *ends):
        self.ends = list(ends)

    def Clone(self):
        return TextRange(*self.ends)

    def MoveEndpointByRange(self, end, other, its_end):
        self.ends[end] = other.ends[its_end]

    def MoveEndpointByUnit(self, end, unit, count):
        was, self.ends[end] = self.ends[end], max(0, min(len(TEXT), self.ends[end] + count))
        return self.ends[end] - was

    def GetText(self, most):
        assert self.ends[1] - self.ends[0] <= REACH
        return TEXT[slice(*self.ends)][:most]

    def GetBoundingRectangles(self):
        return 700.0, 20.0, 8.0, 16.0


@pytest.fixture
def uia(monkeypatch):
    dlls = defaultdict(Mock)
    monkeypatch.setattr(api, "dll", dlls.__getitem__)
    user32 = dlls["user32"]
    user32.GetForegroundWindow.return_value, user32.IsHungAppWindow.return_value = 7, 0
    properties = {30043: True, 30046: False, 30102: "multiline=true"}
    element = Mock(CurrentIsPassword=False, CurrentControlType=50004, GetCurrentPropertyValue=properties.get)
    element.GetRuntimeId.return_value = 42, 1
    element.CurrentBoundingRectangle = SimpleNamespace(left=0, top=0, right=800, bottom=600)
    pattern = element.GetCurrentPattern.return_value.QueryInterface.return_value
    pattern.GetSelection.return_value.GetElement.return_value = TextRange(START, START + 3)
    monkeypatch.setattr(windows, "open_uia", lambda: (Mock(GetFocusedElement=lambda: element), Mock()))
    return SimpleNamespace(element=element, properties=properties, user32=user32, gdi32=dlls["gdi32"])


def test_ui_automation(uia):
    source = windows.WindowsFields()
    field = source.read(math.inf)
    assert (field.handle, field.kind, field.excerpt, field.is_one_line) == (("7", "42.1"), "text", EXPECTED, False)
    uia.element.CurrentClassName = "OmniboxViewViews"
    assert source.read(math.inf).kind == "address"
    uia.properties[30046] = True
    assert source.read(math.inf).handle == ("7", "")
    uia.user32.GetClassNameW = lambda window, text, size: setattr(text, "value", "ConsoleWindowClass")
    assert source.read(math.inf).kind == "terminal"
    uia.element.CurrentIsPassword = True
    assert (source.read(math.inf).kind, source.read(math.inf).excerpt) == ("password", None)


def test_the_picture_on_windows_is_of_the_carets_place(uia):
    pixels = (ctypes.c_uint32 * (800 * 600))(*range(800 * 600))
    uia.user32.GetWindowRect = lambda window, at: at.contents.__init__(0, 0, 800, 600)
    uia.gdi32.CreateDIBSection = lambda *given: setattr(given[3].contents, "value", ctypes.addressof(pixels))
    picture = windows.WindowsFields().read(math.inf, Rect(0, 0, 200, 40)).picture
    numbers = memoryview(picture.bgrx).cast("I")
    assert len(numbers) == 200 * 40 and 28 * 800 + 700 in numbers


def test_keys_follow_the_window_while_its_program_is_hung(uia):
    guard = FieldGuard(windows.WindowsFields)
    assert [guard.allows(handle) for handle in (("7", "42.1"), ("7", "42.2"), ("7", ""))] == [True, False, True]
    uia.user32.IsHungAppWindow.return_value = 1
    assert [guard.allows(handle) for handle in (("7", "42.1"), ("8", "42.1"))] == [True, False]


def test_ax(stand_in, monkeypatch):
    class Element(dict):
        __hash__ = object.__hash__

    def about(element, name, span, _):
        assert span[1] <= REACH
        return (0, TEXT[span[0] : sum(span)]) if name == "AXStringForRange" else (-25205, None)

    element = Element(AXRole="AXTextArea", AXSelectedTextRange=(START, 3), AXNumberOfCharacters=len(TEXT))
    shared = {"kCGWindowAlpha": 1, "kCGWindowBounds": {"X": 0, "Y": 0, "Width": 800, "Height": 600}}
    menu_bar, window = (
        shared | {"kCGWindowNumber": number, "kCGWindowLayer": layer, "kCGWindowOwnerPID": pid}
        for number, layer, pid in ((1, ax.MENU_BAR_LAYER, 2), (3, ax.NORMAL_LAYER, 9))
    )
    stand_in("Quartz", CGWindowListCopyWindowInfo=lambda *_: [menu_bar, window])
    monkeypatch.setattr(ax, "name_of", lambda pid: "textedit")
    stand_in(
        "ApplicationServices",
        AXUIElementCreateApplication={9: {"AXFocusedUIElement": element}}.get,
        AXUIElementCreateSystemWide=Mock(),
        AXUIElementSetMessagingTimeout=Mock(),
        AXUIElementCopyAttributeValue=lambda of, name, _: (0, of[name]) if name in of else (-25205, None),
        AXUIElementCopyParameterizedAttributeValue=about,
        AXValueCreate=lambda kind, value: value,
        AXValueGetType=lambda value: 4,
        AXValueGetValue=lambda value, kind, _: (True, value),
    )
    source = macos.MacFields()
    field = source.read(math.inf)
    assert (field.kind, field.excerpt, field.is_one_line) == ("text", EXPECTED, False)
    assert source.handle(math.inf) == field.handle and source.window() == field.window == "3"
    element["AXSubrole"] = "AXSecureTextField"
    assert (source.read(math.inf).kind, source.read(math.inf).excerpt) == ("password", None)
