"""What a profile may claim. The wizard stays within these, and a file beyond them could lock its user out."""

from gazectl.actions.config.abilities import Abilities
from gazectl.calibration.profiles.hardware import Hardware
from gazectl.common.geometry import clamp
from gazectl.common.i18n import _

RANGES = {
    "shut_openness": (0.0, 0.6),
    "blink_s": (0.05, 1.5),
    "closing_s": (0.03, 1.0),
    "blinks_per_min": (0.0, 120.0),
    "head_range_deg": (0.0, 45.0),
    "reaction_s": (0.1, 3.0),
    "mouth_reach": (0.16, 0.45),
    "brows_reach": (0.05, 0.12),
    "gaze_error": (0.002, 1.0),
}
LOWERED_BELOW = RANGES["shut_openness"][1]
"""Any closure that can be used goes below this, even where the lids do not meet."""
FAR_LOOKS = (0.3, 5.0)
"""To either side. A nearer one is lost in the pupils' noise."""
MAX_SCREENS = 16
MAX_DESKTOP_PX = 100_000
MAX_NAME_LENGTH = 500


def limited(name: str, value: float) -> float:
    return round(clamp(float(value), *RANGES[name]), 4)


def check_abilities(abilities: Abilities) -> None:
    for name, (low, high) in RANGES.items():
        measured = getattr(abilities, name)
        for value in measured if isinstance(measured, tuple) else (measured,):
            if value is not None and not low <= value <= high:
                raise ValueError(
                    _("{name} is {value}, outside {low} to {high}", name=name, value=value, low=low, high=high)
                )
    if sorted(abilities.eyes) not in (["left"], ["right"], ["left", "right"]):
        raise ValueError(_("eyes must be left, right or both"))
    least, most = FAR_LOOKS
    if not (least <= -abilities.far_looks[0] <= most and least <= abilities.far_looks[1] <= most):
        raise ValueError(
            _(
                "far_looks is {far_looks}, and each must lie {least} to {most} to its own side",
                far_looks=abilities.far_looks,
                least=least,
                most=most,
            )
        )


def check_hardware(setup: Hardware) -> None:
    screens = setup.screens.all
    if not 1 <= len(screens) <= MAX_SCREENS:
        raise ValueError(_("it has {screens} screens", screens=len(screens)))
    for rect in (screen.rect for screen in screens):
        if min(rect.width, rect.height) < 1 or max(abs(rect.x), abs(rect.y), rect.width, rect.height) > MAX_DESKTOP_PX:
            raise ValueError(_("a screen has an impossible size"))
    if max(map(len, (setup.camera, *(screen.name for screen in screens)))) > MAX_NAME_LENGTH:
        raise ValueError(_("a camera's or screen's name is too long"))
