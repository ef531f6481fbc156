"""The open windows, by the hints that all X window managers follow."""

from typing import Any

from gazectl.actions.messages.output import WindowRequest
from gazectl.actions.messages.queries import Named
from gazectl.common.i18n import _
from gazectl.desktop.errors import DesktopError
from gazectl.desktop.linux import x11
from gazectl.desktop.system.window_manager import ALL_FEATURES, GONE

# A window manager obeys a task bar where it would refuse a program.
FROM_A_PAGER, TOGGLE, NOW = 2, 2, 0
TO_THE_WINDOW_MANAGER = 1 << 19 | 1 << 20
EVERY_DESKTOP = 0xFFFFFFFF


class X11WindowManager:
    features = ALL_FEATURES

    def windows(self) -> list[Named]:
        with x11.server() as (display, _):
            return [Named(str(number), title) for number, title in _titles(display).items()]

    def switch_to(self, handle: str) -> None:
        with x11.server() as (display, root):
            if handle not in map(str, _titles(display)):
                raise DesktopError(_(GONE))
            for desktop in x11.numbers(display.create_resource_object("window", int(handle)), "_NET_WM_DESKTOP"):
                if desktop != EVERY_DESKTOP:
                    _ask(display, root.id, "_NET_CURRENT_DESKTOP", desktop, NOW)
            _ask(display, int(handle), "_NET_ACTIVE_WINDOW", FROM_A_PAGER, NOW)

    def change(self, request: WindowRequest) -> None:
        with x11.server() as (display, root):
            for active in _titles(display).keys() & x11.numbers(root, "_NET_ACTIVE_WINDOW"):
                if request == "close_window":
                    _ask(display, active, "_NET_CLOSE_WINDOW", NOW, FROM_A_PAGER)
                else:
                    both = (display.get_atom(f"_NET_WM_STATE_MAXIMIZED_{way}") for way in ("VERT", "HORZ"))
                    _ask(display, active, "_NET_WM_STATE", TOGGLE, *both, FROM_A_PAGER)


def _titles(display: Any) -> dict[int, str]:
    """The active window first, and then from the top down."""
    root, titles = display.screen().root, {}
    listed = {display.get_atom(f"_NET_WM_WINDOW_TYPE_{kind}") for kind in ("NORMAL", "DIALOG")}
    active = x11.numbers(root, "_NET_ACTIVE_WINDOW")
    downwards = x11.numbers(root, "_NET_CLIENT_LIST_STACKING")[::-1]
    for number in sorted(downwards, key=lambda one: one not in active):
        window = display.create_resource_object("window", number)
        with x11.while_it_exists():
            kinds = x11.numbers(window, "_NET_WM_WINDOW_TYPE")
            is_skipped = display.get_atom("_NET_WM_STATE_SKIP_TASKBAR") in x11.numbers(window, "_NET_WM_STATE")
            if (not kinds or listed.intersection(kinds)) and (number in active or not is_skipped):
                titles[number] = x11.title(window) or (window.get_wm_class() or ("Window",))[-1]
    return titles


def _ask(display: Any, window: int, request: str, *values: int) -> None:
    from Xlib.protocol.event import ClientMessage

    message = ClientMessage(window=window, client_type=display.get_atom(request), data=(32, [*values, 0, 0, 0][:5]))
    display.screen().root.send_event(message, event_mask=TO_THE_WINDOW_MANAGER)
