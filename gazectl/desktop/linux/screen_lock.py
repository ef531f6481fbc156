"""The lock screen."""

import contextlib

from gazectl.common.i18n import _
from gazectl.desktop.errors import DesktopError
from gazectl.desktop.linux.attempts import first_that_works
from gazectl.desktop.linux.bus import Bus, Service, call_once
from gazectl.desktop.linux.power.idle import LOGIND, SCREEN_SAVER

GNOME_SCREEN_SAVER = Service("org.gnome.ScreenSaver", "/org/gnome/ScreenSaver", "org.gnome.ScreenSaver")
THIS_LOGIN = Service(LOGIND.name, "/org/freedesktop/login1/session/auto", "org.freedesktop.login1.Session")


def lock() -> None:
    first_that_works(
        lambda: call_once("SESSION", GNOME_SCREEN_SAVER, "Lock"),
        lambda: call_once("SESSION", SCREEN_SAVER, "Lock"),
        # Last, because it succeeds even when no locker is listening.
        lambda: call_once("SYSTEM", THIS_LOGIN, "Lock"),
        otherwise=_("The screen could not be locked: use a command that starts your screen locker instead"),
    )


def is_locked(bus: Bus) -> bool:
    for service in (GNOME_SCREEN_SAVER, SCREEN_SAVER):
        with contextlib.suppress(DesktopError):
            return bool(bus.call(service, "GetActive")[0])
    return False
