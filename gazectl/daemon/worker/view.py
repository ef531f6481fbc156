"""All that the engine shows, as one value that crosses to Qt's thread."""

from dataclasses import dataclass
from typing import Literal, Protocol

from gazectl.actions.abilities import Abilities
from gazectl.actions.feedback import Feedback
from gazectl.actions.settings import Settings
from gazectl.calibration.wizard.page import Page
from gazectl.ui.status import Status

Window = Literal["carer", "profiles", "settings"]


@dataclass(frozen=True, slots=True)
class View:
    status: Status
    feedback: Feedback
    page: Page | None
    settings: Settings
    abilities: Abilities


class Audience(Protocol):
    """Called on the engine's thread, which it must not hold up."""

    def show(self, view: View) -> None: ...

    def open(self, window: Window) -> None: ...
