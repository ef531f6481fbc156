"""Choose the way to work with the open windows."""

import contextlib

from gazectl.actions.messages.output import Feature, WindowRequest
from gazectl.actions.messages.queries import Named
from gazectl.common.i18n import _
from gazectl.desktop.errors import DesktopError
from gazectl.desktop.linux.session import is_desktop, is_wayland
from gazectl.desktop.linux.wlroots.window_manager import WlrootsWindowManager
from gazectl.desktop.linux.x11.window_manager import X11WindowManager
from gazectl.desktop.system.window_manager import GONE, WindowManager

CHORDS: dict[str, dict[WindowRequest, tuple[str, ...]]] = {
    "GNOME": {"close_window": ("alt", "f4"), "maximise_window": ("alt", "f10")},
    "KDE": {"close_window": ("alt", "f4"), "maximise_window": ("cmd", "page_up")},
}


class ChordsOnly:
    """GNOME and KDE under Wayland tell no program of the others' windows. Their default shortcuts are left."""

    def __init__(self) -> None:
        self._chords = next((chords for desktop, chords in CHORDS.items() if is_desktop(desktop)), {})
        self.features: frozenset[Feature] = frozenset(self._chords)

    def windows(self) -> list[Named]:
        return []

    def switch_to(self, handle: str) -> None:
        raise DesktopError(_(GONE))

    def change(self, request: WindowRequest) -> tuple[str, ...]:
        if request not in self._chords:
            raise DesktopError(_("This desktop lets no program change its windows: bind its own shortcut instead"))
        return self._chords[request]


def open_window_manager() -> WindowManager:
    if not is_wayland():
        return X11WindowManager()
    with contextlib.suppress(DesktopError):
        return WlrootsWindowManager()
    return ChordsOnly()
