"""What the user chose: the value that the settings file is read into."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal, get_args

from gazectl.actions.abilities import Abilities
from gazectl.actions.commands import Command
from gazectl.vision.face import MethodName

CameraSize = Literal["640x480", "1280x720", "1920x1080"]
Purpose = Literal["everything", "scrolling", "auto_off"]
Pointing = Literal["gaze", "hybrid", "head", "joystick"]
KnockBy = Literal["blinks", "looks"]
METHODS = get_args(MethodName)
EDGES = ("look_left", "look_right", "look_up", "look_down")
TRIGGERS = ("held_blink", "left_wink", "right_wink", "dwell", "wide_eyes", *EDGES)
LONGEST_PATTERN = 4
_PATTERN = re.compile(rf"(short|long)(_(short|long)){{1,{LONGEST_PATTERN - 1}}}")
POINTINGS = {"gaze": "Gaze and zoom", "hybrid": "Gaze, then head", "head": "Head", "joystick": "Eye joystick"}
POOR_GAZE_ERROR = 0.10
"""Beyond this the first zoom no longer holds the target, nor a palette tile the gaze."""
USEFUL_HEAD_RANGE_DEG = 4.0
"""Below this, a head movement is lost in the tremor of its measurement."""


@dataclass(frozen=True, slots=True)
class AutoOff:
    """Seconds from falling asleep or leaving until each action; None for never."""

    pause_media: float | None = 10.0
    dim: float | None = None
    display_off: float | None = None
    lock: float | None = None
    suspend: float | None = None
    command: float | None = None
    run: tuple[str, ...] = ()
    """The program and arguments of `command`."""


@dataclass(frozen=True, slots=True)
class Settings:
    camera: str = "0"
    """An index or part of a name."""
    camera_size: CameraSize = "640x480"
    method: str | None = None
    """How the tracker finds the lids; None leaves it to the profile."""
    want: Purpose = "everything"
    hands_free: bool = True
    """Hold off the system's own idle lock and suspend, which this user could not undo."""
    pointing: Pointing | Literal["auto"] = "auto"
    hold_s: float | None = None
    """Replaces the measured length of a held blink."""
    dwell_s: float = 1.0
    dwell_stays_armed: bool = False
    pointer_speed: float = 1.0
    scroll_speed: float = 1.0
    gaze_mark: bool = True
    sounds: bool = True
    sleepiness: bool = True
    knock: tuple[KnockBy, ...] = ("blinks", "looks")
    bindings: Mapping[str, Command] = field(default_factory=dict)
    """By trigger. They lie over the defaults that suit the person's abilities."""
    tiles: Mapping[str, Command] = field(default_factory=dict)
    """The user's own palette tiles, by label."""
    auto_off: AutoOff = AutoOff()


def is_pattern(trigger: str) -> bool:
    """Blinks in sequence, such as `short_short_long`."""
    return bool(_PATTERN.fullmatch(trigger))


def pointing_for(settings: Settings, abilities: Abilities, has_gaze: bool) -> Pointing:
    """The chosen way to point, or for `auto` the best that this person can do."""
    if settings.pointing != "auto":
        return settings.pointing
    moves_head = min(abilities.head_range_deg) >= USEFUL_HEAD_RANGE_DEG
    if has_gaze and abilities.gaze_error <= POOR_GAZE_ERROR:
        return "hybrid" if moves_head else "gaze"
    if moves_head:
        return "head"
    # Someone who was never calibrated keeps a pointer that stays where it is.
    return "joystick" if has_gaze else "gaze"


def bindings_for(settings: Settings, abilities: Abilities) -> dict[str, Command]:
    """The triggers that do something: the user's own, over a way to click that this person can do."""
    suited: dict[str, Command] = {"look_left": "palette"}
    suited["held_blink" if abilities.can_hold_blink else "dwell"] = "left_click"
    return {trigger: command for trigger, command in {**suited, **settings.bindings}.items() if command != "nothing"}
