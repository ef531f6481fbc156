"""UI Automation and AX, and the open windows there, against stand-ins. Numbers are from the systems' headers."""

import math
import os
import sys
from collections import defaultdict
from types import SimpleNamespace
from unittest.mock import Mock, call

import pytest

from gazectl.actions.queries import CheckControl, FindControls
from gazectl.common.geometry import Rect
from gazectl.common.screens import Screens
from gazectl.desktop.controls.finder import ControlFinder
from gazectl.desktop.controls.tree import TreeControl
from gazectl.desktop.errors import DesktopError
from gazectl.desktop.macos.tree import AxTree
from gazectl.desktop.macos.window_manager import MacWindowManager
from gazectl.desktop.windows import api, launcher
from gazectl.desktop.windows.tree import UiaTree, open_tree
from gazectl.desktop.windows.window_manager import WindowsWindowManager

AREA = Rect(0, 0, 800, 600)
BUTTON, SECRET, HIDDEN, LINK = Rect(10, 10, 80, 20), Rect(10, 40, 80, 20), Rect(10, 70, 80, 20), Rect(10, 100, 400, 40)
FIRST_LINE = Rect(350, 100, 60, 20)


def found(finder):
    return [*finder.find(FindControls(AREA), Screens(), math.inf)][-1].controls


def is_there(finder, control):
    return [False, *(answer.is_there for answer in finder.check(CheckControl(control), math.inf))][-1]


def only_what_is_reached_is_found(finder):
    link, secret, button = found(finder)
    assert (button.rect, button.takes, secret.rect, secret.takes) == (BUTTON, None, SECRET, "password")
    assert FIRST_LINE.contains(link.point) and is_there(finder, button)
    return button


@pytest.fixture
def user32(monkeypatch):
    """From the top: gazectl's overlay, a window on another desktop, a tool window, the program, a minimised one."""
    dlls = defaultdict(Mock)
    monkeypatch.setattr(api, "dll", dlls.__getitem__)
    user32 = dlls["user32"]
    user32.GetTopWindow.return_value = 1
    user32.GetWindow = lambda window, relation: (window + 1) % 6 if relation == 2 else 0
    user32.IsIconic = lambda window: window == 5
    user32.IsHungAppWindow.return_value = user32.IsZoomed.return_value = 0
    user32.GetWindowLongW = lambda window, index: {(1, -20): 0x800A0, (3, -20): 0x80}.get((window, index), 0)
    user32.GetWindowThreadProcessId = lambda window, pid: setattr(pid.contents, "value", window)
    user32.InternalGetWindowText = lambda window, text, size: setattr(text, "value", f"Window {window}")
    user32.GetLastActivePopup = lambda window: window
    user32.SendInput.return_value = 1

    def attribute(window, kind, out, size):
        if kind == 14:
            out.contents.value = window == 2
        else:
            out.contents.left, out.contents.right, out.contents.bottom = (700 if window == 3 else 0), 800, 600
        return 0

    dlls["dwmapi"].DwmGetWindowAttribute = attribute
    return user32


def test_ui_automation(user32, stand_in, monkeypatch):
    def element(kind, place, password=False):
        bounds = SimpleNamespace(left=place.x, top=place.y, right=place.x + place.width, bottom=place.y + place.height)
        about = {"CachedControlType": kind, "CachedBoundingRectangle": bounds, "CachedIsPassword": password}
        return SimpleNamespace(**about, CachedIsEnabled=True, GetCachedPropertyValue=lambda name: False, parent=None)

    button, secret, link = element(50000, BUTTON), element(50004, SECRET, True), element(50005, LINK)
    listed = [button, secret, element(50000, HIDDEN), link, element(50007, Rect(500, 0, 50, 50))]
    text, pane = element(50020, FIRST_LINE), element(50033, AREA)
    text.parent = link
    on_top = {BUTTON: button, SECRET: secret, FIRST_LINE: text, AREA: pane}
    uia = Mock(ControlViewWalker=Mock(GetParentElementBuildCache=lambda element, cache: element.parent))
    uia.ElementFromHandle = lambda window: Mock(
        FindAllBuildCache=lambda *_: Mock(Length=len(listed) * (window == 4), GetElement=listed.__getitem__)
    )
    uia.ElementFromPointBuildCache = lambda at, cache: next(e for r, e in on_top.items() if r.contains((at.x, at.y)))
    uia.GetFocusedElementBuildCache.return_value = secret
    client = stand_in("comtypes.client", GetModule=Mock(), CreateObject=Mock(return_value=uia))
    stand_in("comtypes", client=client, CoInitializeEx=Mock(), COMError=OSError)
    monkeypatch.setattr(sys, "coinit_flags", 0, raising=False)

    finder = ControlFinder(UiaTree(), None)
    assert [surface.number for surface in finder.tree.stack()] == [3, 4]
    control = only_what_is_reached_is_found(finder)
    assert {(30010, True), (30022, False)} <= {made.args for made in uia.CreatePropertyCondition.call_args_list}
    assert finder.tree.focus(math.inf) == "password"
    button.CachedIsEnabled = False
    assert not is_there(finder, control)
    user32.IsHungAppWindow.return_value = 1
    assert found(finder) == ()


def test_without_ui_automation_gazectls_own_controls_are_still_found(user32, monkeypatch):
    monkeypatch.setitem(sys.modules, "comtypes", None)
    monkeypatch.setattr(os, "getpid", lambda: 4)
    finder = ControlFinder(open_tree(), lambda surfaces, deadline: [TreeControl("ok", BUTTON, surfaces[0])])
    assert [control.rect for control in found(finder)] == [BUTTON]


def test_the_open_windows_on_windows(user32):
    manager = WindowsWindowManager()
    assert [(window.handle, window.name) for window in manager.windows()] == [("4", "Window 4"), ("5", "Window 5")]
    manager.switch_to("5")
    assert (user32.ShowWindowAsync.call_args, user32.SetForegroundWindow.call_args) == (call(5, 9), call(5))
    for front, request in ((3, "close_window"), (4, "maximise_window"), (4, "close_window")):
        user32.GetForegroundWindow.return_value = front
        manager.change(request)
    assert user32.PostMessageW.call_args_list == [call(4, 0x112, 0xF030, 0), call(4, 0x112, 0xF060, 0)]
    with pytest.raises(DesktopError, match="has closed"):
        manager.switch_to("9")


def test_the_start_menus_programs(tmp_path, monkeypatch):
    folder = tmp_path / launcher.START_MENU / "Chess"
    folder.mkdir(parents=True)
    for name in ("Chess.lnk", "Uninstall Chess.lnk", "Help.url"):
        (folder / name).touch()
    monkeypatch.setenv("APPDATA", str(tmp_path))
    monkeypatch.delenv("PROGRAMDATA", raising=False)
    assert launcher.installed() == {str(folder / "Chess.lnk"): "Chess"}


@pytest.fixture
def mac(stand_in):
    """One program's window, under the Dock's clear one and gazectl's overlay."""

    def element(role, place, *children, **more):
        at, size = SimpleNamespace(x=place.x, y=place.y), SimpleNamespace(width=place.width, height=place.height)
        made = {"AXRole": role, "AXPosition": at, "AXSize": size, "AXChildren": children} | more
        for child in children:
            child["AXParent"] = made
        return made

    def about(number, layer, pid):
        bounds = {"X": 0, "Y": 0, "Width": 800, "Height": 600}
        values = {"Number": number, "Layer": layer, "OwnerPID": pid, "Bounds": bounds, "Alpha": 1}
        return {f"kCGWindow{name}": value for name, value in values.items()}

    button, text = element("AXButton", BUTTON, AXEnabled=True), element("AXStaticText", FIRST_LINE)
    secret = element("AXTextField", SECRET, AXSubrole="AXSecureTextField")
    off = element("AXButton", Rect(500, 0, 50, 50), AXEnabled=False)
    inside = (button, secret, element("AXButton", HIDDEN), element("AXLink", LINK, text), off)
    window = element("AXWindow", AREA, *inside, AXTitle="Letter", AXCloseButton={"AXRole": "close"})
    program = {"AXWindows": [window], "AXFocusedWindow": window}
    on_top = {BUTTON: button, SECRET: secret, FIRST_LINE: text, Rect(500, 0, 50, 50): off, AREA: window}
    stand_in(
        "Quartz", CGWindowListCopyWindowInfo=lambda *_: [about(1, 1000, os.getpid()), about(2, 20, 8), about(3, 0, 9)]
    )
    services = stand_in(
        "ApplicationServices",
        AXUIElementCreateApplication={9: program}.get,
        AXUIElementCreateSystemWide=lambda: {"AXFocusedUIElement": secret, "AXFocusedApplication": program},
        AXUIElementSetMessagingTimeout=Mock(),
        AXUIElementCopyAttributeValue=lambda of, name, _: (0, of[name]) if name in of else (-25205, None),
        AXUIElementSetAttributeValue=lambda of, name, value: of.update({name: value}),
        AXUIElementCopyElementAtPosition=lambda _, x, y, __: (
            0,
            next(e for r, e in on_top.items() if r.contains((x, y))),
        ),
        AXUIElementPerformAction=Mock(return_value=0),
        AXValueGetValue=lambda value, kind, _: (True, value),
    )
    return SimpleNamespace(services=services, button=button, window=window, program=program)


def test_ax(mac):
    finder = ControlFinder(AxTree(), None)
    finder.tree.wake()
    control = only_what_is_reached_is_found(finder)
    assert mac.program["AXManualAccessibility"] and finder.tree.focus(math.inf) == "password"
    mac.button["AXPosition"].x += 30
    assert not is_there(finder, control)
    mac.services.AXUIElementCopyAttributeValue = lambda *_: (-25204, None)
    assert found(finder) == ()


def test_the_open_windows_on_macos(mac):
    manager = MacWindowManager()
    [window] = manager.windows()
    manager.switch_to(window.handle)
    manager.change("close_window")
    done = [(made.args[0]["AXRole"], made.args[1]) for made in mac.services.AXUIElementPerformAction.call_args_list]
    assert (window.name, done, mac.program["AXFrontmost"]) == (
        "Letter",
        [("AXWindow", "AXRaise"), ("close", "AXPress")],
        True,
    )
