"""The display, the lock and suspend."""

import contextlib
from functools import cached_property

from gazectl.common.i18n import _
from gazectl.desktop.linux import screen_lock
from gazectl.desktop.linux.attempts import first_that_works
from gazectl.desktop.linux.bus import call_once
from gazectl.desktop.linux.power.idle import LOGIND, hold_off
from gazectl.desktop.linux.power.wayland_display import WaylandDisplay
from gazectl.desktop.linux.session import is_wayland, is_wlroots
from gazectl.desktop.linux.wlroots.display import WlrootsDisplay
from gazectl.desktop.linux.x11.display import X11Display


class LinuxPower:
    def __init__(self) -> None:
        self._holds = contextlib.ExitStack()

    @cached_property
    def _display(self) -> WlrootsDisplay | WaylandDisplay | X11Display:
        return WlrootsDisplay() if is_wlroots() else WaylandDisplay() if is_wayland() else X11Display()

    def dim(self) -> None:
        self._display.dim()

    def display_off(self) -> None:
        self._display.off()

    def display_on(self) -> None:
        self._display.on()

    def lock(self) -> None:
        screen_lock.lock()

    def suspend(self) -> None:
        first_that_works(
            lambda: call_once("SYSTEM", LOGIND, "Suspend", "b", False),
            otherwise=_("The computer refused to suspend: check that `systemctl suspend` works for this user"),
        )

    def keep_awake(self, on: bool) -> None:
        self._holds.close()
        if on:
            hold_off(self._holds)


Power = LinuxPower
