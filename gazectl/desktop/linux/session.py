"""Which kind of desktop this login has."""

import os

from gazectl.common.i18n import _
from gazectl.desktop.errors import DesktopError
from gazectl.desktop.linux.wlroots.wire import Connection


def is_wayland() -> bool:
    return bool(os.environ.get("WAYLAND_DISPLAY")) and os.environ.get("XDG_SESSION_TYPE") != "x11"


def is_wlroots() -> bool:
    if not is_wayland():
        return False
    try:
        with Connection() as connection:
            return connection.version("zwlr_virtual_pointer_manager_v1") > 0
    except DesktopError:
        return False


def is_desktop(name: str) -> bool:
    """Such as "GNOME" or "KDE"."""
    return name in os.environ.get("XDG_CURRENT_DESKTOP", "").upper().split(":")


def refuse_to_listen(is_wanted: bool) -> None:
    if is_wanted:
        raise DesktopError(
            _(
                "Wayland lets no program listen for the switch: in the desktop's keyboard shortcuts, "
                "bind its key to the command `gazectl press`"
            )
        )
