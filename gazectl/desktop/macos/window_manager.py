"""The open windows, through AX."""

import contextlib
from typing import Any

from gazectl.actions.messages.output import WindowRequest
from gazectl.actions.messages.queries import Named
from gazectl.common.i18n import _
from gazectl.desktop.errors import DesktopError
from gazectl.desktop.macos import ax
from gazectl.desktop.system.window_manager import ALL_FEATURES, GONE

# A press of the green button would move the window into a Space of its own.
BUTTONS: dict[WindowRequest, tuple[str, str]] = {
    "close_window": ("AXCloseButton", "AXPress"),
    "maximise_window": ("AXZoomButton", "AXZoomWindow"),
}


class MacWindowManager:
    features = ALL_FEATURES

    def __init__(self) -> None:
        self._listed: dict[str, tuple[Any, Any]] = {}
        """The program and the window of each handle in the last list."""

    def windows(self) -> list[Named]:
        listed, found = {}, []
        for pid in ax.other_programs():
            program = ax.application(pid)
            with contextlib.suppress(TimeoutError):
                for number, window in enumerate(ax.get(program, "AXWindows") or ()):
                    if ax.get(window, "AXRole") == "AXWindow":
                        listed[handle := f"{pid} {number}"] = program, window
                        found.append(Named(handle, str(ax.get(window, "AXTitle") or ax.get(program, "AXTitle"))))
        self._listed = listed
        return found

    def switch_to(self, handle: str) -> None:
        program, window = self._listed.get(handle, (None, None))
        if window is not None:
            ax.put(window, "AXMinimized", False)
        if window is None or ax.services().AXUIElementPerformAction(window, "AXRaise"):
            raise DesktopError(_(GONE))
        ax.put(program, "AXFrontmost", True)

    def change(self, request: WindowRequest) -> None:
        element, (button, action) = ax.services().AXUIElementCreateSystemWide(), BUTTONS[request]
        for attribute in ("AXFocusedApplication", "AXFocusedWindow", button):
            if (element := ax.get(element, attribute)) is None:
                return
        ax.services().AXUIElementPerformAction(element, action)


open_window_manager = MacWindowManager
