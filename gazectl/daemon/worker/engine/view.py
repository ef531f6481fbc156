"""All that the engine shows, as one value that crosses to Qt's thread."""

import textwrap
from dataclasses import dataclass, replace
from typing import Literal

from gazectl.actions.config.abilities import Abilities
from gazectl.actions.config.settings import Settings
from gazectl.actions.messages.scene import Notice, Scene
from gazectl.actions.messages.state import Lids
from gazectl.calibration.wizard.page import Page
from gazectl.ui.status import Status

Window = Literal["card", "carer", "devices", "earlier", "phrases", "profiles", "settings", "tiles", "words"]
BADGE_LETTERS = 80


@dataclass(frozen=True, slots=True)
class View:
    status: Status
    scene: Scene
    lids: Lids | None
    on_trial: bool
    page: Page | None
    settings: Settings
    abilities: Abilities

    @property
    def explained_scene(self) -> Scene:
        """Without a camera the user can ask nobody, so the badge tells whoever comes by what is wrong."""
        status = self.status
        if status.sight != "no_camera" or status.by_switch or not status.problems:
            return self.scene
        hint = "\n".join(textwrap.fill(problem, BADGE_LETTERS) for problem in status.problems)
        return tuple(replace(shape, hint=hint) if isinstance(shape, Notice) else shape for shape in self.scene)
