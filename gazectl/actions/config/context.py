"""Everything that the mapper is told beforehand, and what follows from it."""

from dataclasses import field, replace
from functools import cached_property
from typing import get_args

from gazectl.actions.config.abilities import Abilities
from gazectl.actions.config.commands import Command
from gazectl.actions.config.settings import POOR_GAZE_ERROR, Pointing, Settings, eyes_for
from gazectl.actions.config.triggers import TRIGGERS, is_pattern, picks
from gazectl.actions.messages.output import Feature
from gazectl.common.i18n import _
from gazectl.common.screens import Screens
from gazectl.common.values import Value

USEFUL_HEAD_RANGE_DEG = 4.0
"""Below this, a head movement is lost in the tremor of its measurement."""
HEARING_S = 1.0
"""For a spoken cue of a few words."""
SCAN_MARGIN_S = 0.2
"""A step of a scan lasts for two reaction times and this."""


class Context(Value):
    settings: Settings = field(default_factory=Settings)
    abilities: Abilities = field(default_factory=Abilities)
    screens: Screens = field(default_factory=Screens)
    has_gaze: bool = False
    can_capture: bool = True
    """Whether the screen can be photographed for the zoom."""
    awaits_picture: bool = False
    """The zoom stands still until `PictureShown`, since a real capture takes time and may fail."""

    learns: bool = False
    """Lessons reach a tracker, so a touch-up is worth offering."""
    answers_queries: bool = False
    """There is a desktop to ask."""
    features: frozenset[Feature] = frozenset(get_args(Feature))
    bare_recording: bool = False
    """A recording with neither a profile nor a gaze, in which each held blink is counted as a click."""

    @cached_property
    def in_use(self) -> Abilities:
        """The abilities, with only the eyes that are to be used."""
        return replace(self.abilities, eyes=eyes_for(self.settings, self.abilities.eyes))

    @cached_property
    def pointing(self) -> Pointing:
        """The chosen way to point, or for `auto` the best that this person can do."""
        if self.abilities.eye_movement != "free" or not self.has_camera:
            return "scan"  # Whatever was chosen in better days: no other way would reach the palette.
        if self.settings.pointing != "auto":
            return self.settings.pointing
        moves_head = min(self.abilities.head_range_deg) >= USEFUL_HEAD_RANGE_DEG
        if self.has_gaze and self.abilities.gaze_error <= POOR_GAZE_ERROR:
            return "hybrid" if moves_head else "gaze"
        # Someone who was never calibrated keeps a pointer that stays where it is.
        return "head" if moves_head else "joystick" if self.has_gaze else "gaze"

    @cached_property
    def bindings(self) -> dict[str, Command]:
        """The triggers that do something: the user's own, over a way to click that this person can do."""
        suited: dict[str, Command] = {
            name: kind.default for name, kind in TRIGGERS.items() if kind.suits(self.abilities)
        }
        if self.settings.dwell_stays_armed and self.abilities.eye_movement == "free":
            suited["dwell"] = "left_click"
        return {name: command for name, command in {**suited, **self.settings.bindings}.items() if command != "nothing"}

    @cached_property
    def blink_triggers(self) -> list[str]:
        return ["held_blink", *filter(is_pattern, self.bindings)]

    @cached_property
    def knock_by(self) -> tuple[str, ...]:
        can = {"blinks": self.abilities.can_hold_blink, "looks": self.abilities.eye_movement != "none"}
        return tuple(by for by in self.settings.knock if can[by] and self.has_camera)

    @cached_property
    def edge_tabs(self) -> tuple[str, ...]:
        """Those that stand in for looks past an edge."""
        unsure, choice = set(self.abilities.unsure_looks), self.settings.edge_tabs
        needs = {"pages": unsure & {"up", "down"}, "menu": unsure & {"left", "knock"}}
        return tuple(tab for tab, is_needed in needs.items() if choice == "on" or (choice == "auto" and is_needed))

    @cached_property
    def knock_axes(self) -> tuple[int, ...]:
        """Someone who has not been measured may be able to move their eyes only up and down."""
        if self.abilities.only_axis is not None:
            return (self.abilities.only_axis,)
        return (0, 1) if self.abilities == Abilities() and not (self.has_gaze or self.bare_recording) else (0,)

    @property
    def has_camera(self) -> bool:
        return self.settings.watches_eyes

    @property
    def knock_words(self) -> str:
        looks = _("look far up, down, up") if self.knock_axes[0] else _("look far left, right, left")
        words = {"blinks": _("hold two blinks"), "looks": looks}
        return _(", or ").join(words[by] for by in self.knock_by) or _("press your switch")

    @property
    def has_switch(self) -> bool:
        return bool(self.settings.switch_key) or not self.has_camera or self.abilities.needs_switch

    @property
    def pick_words(self) -> str:
        """How this user takes what is lit in a scan."""
        if self.has_switch:
            return _("Press")
        if self.abilities.only_axis is not None:
            return _("Look far up") if self.abilities.only_axis else _("Look far left")
        return _("Hold a blink")

    @property
    def scan_s(self) -> float:
        hearing_s = HEARING_S * self.settings.spoken_cues
        return self.settings.scan_s or round(2 * self.abilities.reaction_s + SCAN_MARGIN_S + hearing_s, 2)

    def can_pick_with(self, trigger: str) -> bool:
        """On a board or in the zoom, any bound trigger picks, and so does a held blink unless the user dwells."""
        bound = trigger in self.bindings or (trigger == "held_blink" and "dwell" not in self.bindings)
        return bound and picks(trigger)

    @cached_property
    def confirms(self) -> bool:
        """A trigger only offers, and a second act confirms."""
        return self.settings.confirm and not self.bare_recording

    @cached_property
    def always_dwells(self) -> bool:
        """No tile need arm a dwell. That is safe by default only because it is confirmed."""
        return self.settings.dwell_stays_armed or (self.confirms and not self.abilities.can_hold_blink)

    @property
    def settle_s(self) -> float:
        """From something moving on the screen until the eyes are on it."""
        return self.abilities.reaction_s + 0.15
