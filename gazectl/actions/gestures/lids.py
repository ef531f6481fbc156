"""The one rule for whether the eyes are shut."""

import math
from collections.abc import Mapping

from gazectl.actions.config.abilities import Abilities
from gazectl.common.geometry import Pair
from gazectl.vision.face import SHUT_BELOW, Face, Side

OPEN_ABOVE = 0.65
"""The upper threshold of the hysteresis."""
ARRIVED = 0.85
"""Lids that have come this share of the way up, or down, are there."""
MOMENT_S = 0.35
"""A natural blink is over within this. Lids that are ajar or unseen for longer are not blinking."""
UNEVEN = 0.1
"""The two eyes are averaged, but the more open one may be no further above the result, or a wink would count."""


def lid_levels(face: Face | None, abilities: Abilities) -> dict[Side, float]:
    """The openness of each usable eye in sight, with 0 at this person's own deepest closure."""
    floor = abilities.shut_openness
    return {
        side: (eye.openness - floor) / (1 - floor)
        for side in abilities.eyes
        if face and (eye := face.left if side == "left" else face.right) and math.isfinite(eye.openness)
    }


def joint_level(levels: Mapping[Side, float]) -> float | None:
    """Of both eyes together; None while neither is seen, which is never the same as shut."""
    return max(sum(levels.values()) / len(levels), max(levels.values()) - UNEVEN) if levels else None


def thresholds(abilities: Abilities) -> Pair:
    """The openness at which this person's eyes count as shut, and as open again."""
    floor = abilities.shut_openness
    return floor + (1 - floor) * SHUT_BELOW, floor + (1 - floor) * OPEN_ABOVE
