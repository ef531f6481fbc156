"""Everything that the mapper is told beforehand, and what follows from it."""

import math
from dataclasses import dataclass, field
from functools import cached_property

from gazectl.actions.abilities import Abilities
from gazectl.actions.commands import Command
from gazectl.actions.gestures.triggers import picks
from gazectl.actions.settings import POOR_GAZE_ERROR, Pointing, Settings, bindings_for, is_pattern, pointing_for
from gazectl.common.screens import Screens

MEDIAN_SIGMAS = math.sqrt(2 * math.log(2))
"""The median miss of a round normal scatter, in standard deviations."""
LEAST_GAZE_ERROR = 0.012
"""A check that measured less was lucky: the eyes themselves wander this much."""

_KNOCKS = {"blinks": "hold two blinks", "looks": "look far left, right, left"}


@dataclass(frozen=True)
class Context:
    settings: Settings = field(default_factory=Settings)
    abilities: Abilities = field(default_factory=Abilities)
    screens: Screens = field(default_factory=Screens)
    has_gaze: bool = False
    can_capture: bool = True
    """Whether the screen can be photographed for the zoom."""
    awaits_picture: bool = False
    """The zoom stands still until `PictureShown`, since a real capture takes time and may fail."""

    @cached_property
    def pointing(self) -> Pointing:
        return pointing_for(self.settings, self.abilities, self.has_gaze)

    @cached_property
    def bindings(self) -> dict[str, Command]:
        return bindings_for(self.settings, self.abilities)

    @cached_property
    def blink_triggers(self) -> list[str]:
        return ["held_blink", *filter(is_pattern, self.bindings)]

    @cached_property
    def knock_by(self) -> tuple[str, ...]:
        return tuple(by for by in self.settings.knock if by == "looks" or self.abilities.can_hold_blink)

    @cached_property
    def knock_words(self) -> str:
        return ", or ".join(_KNOCKS[by] for by in self.knock_by)

    def can_pick_with(self, trigger: str) -> bool:
        """On a board or in the zoom, any bound trigger picks, and so does a held blink unless the user dwells."""
        bound = trigger in self.bindings or (trigger == "held_blink" and "dwell" not in self.bindings)
        return bound and picks(trigger)

    @cached_property
    def scans(self) -> bool:
        """Scanning needs a trigger that can be timed. With dwell alone, the bare pupils choose among the tiles."""
        return not self.good_gaze and any(picks(name) and name != "dwell" for name in self.bindings)

    @cached_property
    def sigma_px(self) -> float:
        """The standard deviation of this user's gaze error, along one axis."""
        return max(LEAST_GAZE_ERROR, self.abilities.gaze_error) * self.screens.bounds.diagonal / MEDIAN_SIGMAS

    @property
    def gaze_dwell_px(self) -> float:
        """How far the gaze may wander during a dwell."""
        return 1.5 * self.sigma_px

    @property
    def good_gaze(self) -> bool:
        return self.has_gaze and self.abilities.gaze_error <= POOR_GAZE_ERROR

    @property
    def settle_s(self) -> float:
        """From something moving on the screen until the eyes are on it."""
        return self.abilities.reaction_s + 0.15
