"""Choose the route for pointer and keys."""

import contextlib
import os
from pathlib import Path

from gazectl.common.i18n import _
from gazectl.desktop.errors import DesktopError
from gazectl.desktop.inputs import shortcuts
from gazectl.desktop.inputs.route import Input
from gazectl.desktop.linux import x11
from gazectl.desktop.linux.portal.input import PortalInput
from gazectl.desktop.linux.session import is_wayland, is_wlroots
from gazectl.desktop.linux.wlroots.input import WlrootsInput
from gazectl.desktop.linux.x11.input import X11Input

SHORTCUTS = shortcuts.PC


def qt_arguments() -> list[str]:
    """Xwayland, under Wayland: a native window could neither place itself nor refuse the focus."""
    if os.environ.get("QT_QPA_PLATFORM") == "offscreen":
        return []
    if not os.environ.get("DISPLAY"):
        remedy = (
            _("install and enable Xwayland") if is_wayland() else _("start gazectl from the desktop, or use --dry-run")
        )
        raise DesktopError(_("There is no display for gazectl's windows: {remedy}", remedy=remedy))
    x11.connect().close()  # Qt would abort the process.
    return ["-platform", "xcb"]


def open_input(state_dir: Path) -> Input:
    """The portal's route never fails here: at login it may be late, so it keeps trying and tells its `problem`."""
    return WlrootsInput() if is_wlroots() else PortalInput(state_dir) if is_wayland() else X11Input()


def release_stuck() -> None:
    """The portal needs nothing: its session ends with its program, and lets go of everything."""
    if is_wlroots() or not is_wayland():
        with contextlib.closing(WlrootsInput() if is_wlroots() else X11Input()) as route:
            route.release_stuck()
