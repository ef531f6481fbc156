"""The gestures that a command can be bound to. Each is declared here, once."""

import re
from collections.abc import Callable, Mapping

from gazectl.actions.config.abilities import Abilities
from gazectl.actions.gestures.sample import GazeSample
from gazectl.common.i18n import N_, _
from gazectl.common.values import Value
from gazectl.vision.face import Side

DIRECTIONS = {"look_left": (-1, 0), "look_right": (1, 0), "look_up": (0, -1), "look_down": (0, 1)}
LONGEST_PATTERN = 4
_PATTERN = re.compile(rf"(short|long)(_(short|long)){{1,{LONGEST_PATTERN - 1}}}")


class TriggerKind(Value):
    label: str
    explanation: str
    default: str = "nothing"
    suits: Callable[[Abilities], bool] = lambda abilities: True
    """Whom it is bound for by default."""
    is_so: Callable[[GazeSample, Mapping[Side, float]], bool] | None = None
    """For one that is simply held, for `held_s`: whether it is so in this frame, with each eye's lids at that level."""
    held_s: float = 0.0


def _past(edge: str, label: str, explanation: str, default: str = "nothing") -> TriggerKind:
    def is_free(abilities: Abilities) -> bool:
        return abilities.eye_movement == "free"

    return TriggerKind(label, explanation, default, is_free, lambda sample, _: sample.edge == edge, held_s=0.7)


def _are_wide(sample: GazeSample, levels: Mapping[Side, float]) -> bool:
    """Looking up lifts the lids too."""
    return min(levels.values()) > 1.25 and not (sample.look and sample.look[1] < -1)


TRIGGERS = {
    "held_blink": TriggerKind(
        N_("Held blink"), N_("Shutting your eyes until the tone."), "left_click", lambda a: a.can_hold_blink
    ),
    "left_wink": TriggerKind(N_("Left wink"), N_("Shutting your left eye alone.")),
    "right_wink": TriggerKind(N_("Right wink"), N_("Shutting your right eye alone.")),
    "dwell": TriggerKind(
        N_("Dwell"),
        N_("Resting your gaze on one place."),
        "left_click",
        lambda a: a.eye_movement == "free" and not a.can_hold_blink,
    ),
    "wide_eyes": TriggerKind(N_("Wide eyes"), N_("Opening your eyes wide."), is_so=_are_wide, held_s=0.6),
    "mouth_open": TriggerKind(N_("Open mouth"), N_("Opening your mouth wide for a moment.")),
    "brows_raised": TriggerKind(N_("Raised brows"), N_("Raising your eyebrows for a moment.")),
    "look_left": _past("look_left", N_("Look left"), N_("Looking past the left edge."), "palette"),
    "look_right": _past("look_right", N_("Look right"), N_("Looking past the right edge.")),
    "look_up": _past("look_up", N_("Look up"), N_("Looking past the top edge.")),
    "look_down": _past("look_down", N_("Look down"), N_("Looking past the bottom edge.")),
    "far_look": TriggerKind(
        N_("Far look"), N_("Looking far to one side, and back."), "left_click", lambda a: a.only_axis is not None
    ),
    "press": TriggerKind(N_("Press"), N_("Pressing your switch."), "left_click"),
}


def kind_of(trigger: str) -> TriggerKind:
    return TRIGGERS.get(trigger) or TriggerKind(trigger.replace("_", " ").capitalize(), _("Blinks in this order."))


def is_pattern(trigger: str) -> bool:
    """Blinks in sequence, such as `short_short_long`."""
    return bool(_PATTERN.fullmatch(trigger))


def picks(trigger: str) -> bool:
    """Whether it can be given without looking away from the thing that it is to act on."""
    return trigger not in DIRECTIONS
