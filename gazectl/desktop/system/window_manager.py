"""What every way of working with the open windows offers."""

from typing import Protocol

from gazectl.actions.messages.output import Feature, WindowRequest
from gazectl.actions.messages.queries import Named
from gazectl.common.i18n import N_

ALL_FEATURES: frozenset[Feature] = frozenset({"list_windows", "close_window", "maximise_window"})
GONE = N_("That window has closed: open the list again")


class WindowManager(Protocol):
    """Any thread may call. Each method raises DesktopError when the system refuses."""

    features: frozenset[Feature]

    def windows(self) -> list[Named]:
        """Those that a task bar would show, the most recently used first."""

    def switch_to(self, handle: str) -> None: ...

    def change(self, request: WindowRequest) -> tuple[str, ...] | None:
        """Only of a window in the list, never of the desktop or a panel. It may give a chord to press instead."""
