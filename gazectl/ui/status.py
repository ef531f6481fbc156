"""What the tray, the carer's window and `gazectl status` say about the running program."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

from gazectl.actions.config.commands import Mode
from gazectl.actions.config.settings import Pointing
from gazectl.actions.messages.state import Alertness, Controller, Sight
from gazectl.common.i18n import N_, _

Health = Literal["working", "paused", "trouble"]
Send = Callable[[str, str], None]
"""Passes a command and its argument, or "", to the daemon."""
MODES = {"point": N_("Point"), "read": N_("Read"), "type": N_("Type"), "watch": N_("Watch")}
_IN_MODE = {"point": N_("Point mode"), "read": N_("Read mode"), "type": N_("Type mode"), "watch": N_("Watch mode")}
_ALERTNESS = {"drowsy": N_("drowsy"), "asleep": N_("asleep"), "away": N_("away")}


@dataclass(frozen=True, slots=True)
class Status:
    control: Controller = "active"
    sight: Sight = "no_face"
    alertness: Alertness = "awake"
    mode: Mode = "point"
    pointing: Pointing = "gaze"
    watch_only: bool = False
    calibrating: bool = False
    profile: str | None = None
    profiles: tuple[str, ...] = ()
    method: str = ""
    source: str = ""
    input: str = ""
    """How clicks and keys reach the desktop."""
    problems: tuple[str, ...] = ()
    """Each with its remedy."""
    by_switch: bool = False
    """A switch stands in for the eyes."""

    @property
    def health(self) -> Health:
        if self.problems or (self.sight == "no_camera" and not self.by_switch):
            return "trouble"
        return "paused" if self.control == "paused" else "working"

    @property
    def state(self) -> str:
        """The headline in English, for programs."""
        return ": ".join(self._parts())

    @property
    def headline(self) -> str:
        return worded(self.state)

    def _parts(self) -> tuple[str, ...]:
        if self.by_switch and not self.calibrating:
            return (N_("Paused") if self.control == "paused" else N_("Working by switch"),)
        if self.sight == "no_camera":
            return (N_("Waiting for the camera"),)
        if self.calibrating:
            return (N_("Calibrating"),)
        if self.control == "paused":
            return (N_("Paused"),) if self.alertness == "awake" else (N_("Paused"), _ALERTNESS[self.alertness])
        if self.sight != "face":
            return (N_("Too dark to see") if self.sight == "too_dark" else N_("No face in view"),)
        if self.watch_only:
            return (N_("Watching for sleep"),)
        if self.control != "active":
            return (N_("Resting") if self.control == "resting" else N_("The mouse is in use"),)
        return (_IN_MODE[self.mode], _ALERTNESS["drowsy"]) if self.alertness == "drowsy" else (_IN_MODE[self.mode],)


def worded(state: str) -> str:
    """In the user's language."""
    return ": ".join(map(_, state.split(": ")))
