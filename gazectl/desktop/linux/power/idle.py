"""Hold off the desktop's idle lock and suspend. Every hold ends by itself when this process does."""

import contextlib
import logging
from collections.abc import Iterator

from gazectl.common.i18n import N_, _
from gazectl.desktop.errors import DesktopError
from gazectl.desktop.linux.bus import Bus, Service, call_once
from gazectl.desktop.linux.session import is_wayland
from gazectl.desktop.linux.x11.display import screen_saver_suspended

log = logging.getLogger(__name__)

SCREEN_SAVER = Service("org.freedesktop.ScreenSaver", "/org/freedesktop/ScreenSaver", "org.freedesktop.ScreenSaver")
GNOME_SESSION = Service("org.gnome.SessionManager", "/org/gnome/SessionManager", "org.gnome.SessionManager")
POWER_MANAGER = Service(
    "org.freedesktop.PowerManagement",
    "/org/freedesktop/PowerManagement/Inhibit",
    "org.freedesktop.PowerManagement.Inhibit",
)
LOGIND = Service("org.freedesktop.login1", "/org/freedesktop/login1", "org.freedesktop.login1.Manager")
GNOME_SUSPEND_AND_IDLE = 4 | 8
WHO, WHY = "gazectl", N_("This computer is controlled by eye, and could not be woken or unlocked")


def hold_off(holds: contextlib.ExitStack) -> None:
    """Asks everyone who may be counting idle time. Closing `holds` lets them go on."""
    ways = [
        _while_connected(SCREEN_SAVER, "ss", WHO, _(WHY)),
        _while_connected(POWER_MANAGER, "ss", WHO, _(WHY)),
        _while_connected(GNOME_SESSION, "susu", WHO, 0, _(WHY), GNOME_SUSPEND_AND_IDLE),
        _logind(),
        *([] if is_wayland() else [screen_saver_suspended()]),
    ]
    held = 0
    for way in ways:
        try:
            holds.enter_context(way)
            held += 1
        except DesktopError as error:
            log.debug("%s", error)
    if not held:
        raise DesktopError(_("The idle lock and suspend cannot be held off: turn them off in the system's settings"))


@contextlib.contextmanager
def _while_connected(service: Service, signature: str, *arguments: object) -> Iterator[None]:
    with Bus() as bus:
        bus.call(service, "Inhibit", signature, *arguments)
        yield


@contextlib.contextmanager
def _logind() -> Iterator[None]:
    """Only "idle": holding off "sleep" would also refuse a closed lid, and the suspend that the user chose."""
    with call_once("SYSTEM", LOGIND, "Inhibit", "ssss", "idle", WHO, _(WHY), "block")[0]:
        yield
