"""Dim, switch off and keep awake the monitors of an X server."""

import contextlib
from collections.abc import Iterator
from typing import Any

from gazectl.common.i18n import _
from gazectl.desktop.display.dimmer import DIM_LIGHT
from gazectl.desktop.errors import DesktopError
from gazectl.desktop.linux import x11

DPMS_ON, DPMS_OFF = 0, 3
SAVER_RESET, SAVER_ACTIVE = 0, 1
INTEGER = 19
# What is to be put back lies on the root window, where the next process finds it if this one crashes.
SAVED_GAMMA = "_GAZECTL_GAMMA_{}"
DPMS_WAS_DISABLED = "_GAZECTL_DPMS_WAS_DISABLED"


def has_compositor() -> bool:
    with contextlib.suppress(DesktopError), x11.server() as (display, _root):
        return bool(display.get_selection_owner(display.intern_atom(f"_NET_WM_CM_S{display.get_default_screen()}")))
    return False


class X11Display:
    def dim(self) -> None:
        """By the gamma ramps, since a dark window would be opaque without a compositor."""
        with x11.server() as (display, root):
            ramps = {crtc: ramp for crtc in _crtcs(display, root) if (ramp := _gamma(display, crtc))}
            if not ramps:
                raise DesktopError(_("This screen cannot be dimmed: choose display_off instead"))
            for crtc, ramp in ramps.items():
                saved = display.intern_atom(SAVED_GAMMA.format(crtc))
                if not root.get_full_property(saved, INTEGER):
                    root.change_property(saved, INTEGER, 16, ramp)
                    _set_gamma(display, crtc, [round(level * DIM_LIGHT) for level in ramp])

    def off(self) -> None:
        with x11.server() as (display, root):
            if display.has_extension("DPMS") and display.dpms_capable().capable:
                if not display.dpms_info().state:
                    root.change_property(display.intern_atom(DPMS_WAS_DISABLED), INTEGER, 16, [1])
                    display.dpms_enable()
                display.dpms_force_level(DPMS_OFF)
            else:
                display.force_screen_saver(SAVER_ACTIVE)

    def on(self) -> None:
        with x11.server() as (display, root):
            display.force_screen_saver(SAVER_RESET)
            if display.has_extension("DPMS") and display.dpms_info().state:
                display.dpms_force_level(DPMS_ON)
                if _take(display, root, DPMS_WAS_DISABLED):
                    display.dpms_disable()
            for crtc in _crtcs(display, root):
                if ramp := _take(display, root, SAVED_GAMMA.format(crtc)):
                    _set_gamma(display, crtc, ramp)


@contextlib.contextmanager
def screen_saver_suspended() -> Iterator[None]:
    """Stops the server's blanking and DPMS timers. They start again by themselves if this process dies."""
    from Xlib.protocol import rq

    class Suspend(rq.Request):  # type: ignore[misc]
        _request = rq.Struct(rq.Card8("opcode"), rq.Opcode(5), rq.RequestLength(), rq.Card32("suspend"))

    with x11.server() as (display, _root):
        extension = display.query_extension("MIT-SCREEN-SAVER")
        if extension is None:
            raise DesktopError(_("The X server has no screen saver to hold off"))
        Suspend(display=display.display, opcode=extension.major_opcode, suspend=1)
        display.sync()
        yield


def _crtcs(display: Any, root: Any) -> list[int]:
    return list(root.xrandr_get_screen_resources_current().crtcs) if display.has_extension("RANDR") else []


def _gamma(display: Any, crtc: int) -> list[int]:
    gamma = display.xrandr_get_crtc_gamma(crtc)
    return [*gamma.red, *gamma.green, *gamma.blue]


def _set_gamma(display: Any, crtc: int, ramp: list[int]) -> None:
    size = len(ramp) // 3
    display.xrandr_set_crtc_gamma(crtc, size, ramp[:size], ramp[size:-size], ramp[-size:])


def _take(display: Any, root: Any, name: str) -> list[int]:
    atom = display.intern_atom(name)
    saved = root.get_full_property(atom, INTEGER)
    root.delete_property(atom)
    return list(saved.value) if saved else []
