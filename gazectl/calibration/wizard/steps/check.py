"""How far the gaze misses dots that it was not trained on, and whether the old profile does better."""

import math
from dataclasses import dataclass

import numpy as np

from gazectl.actions.config.settings import POOR_GAZE_ERROR, Pointing
from gazectl.calibration.profiles.profile import Profile
from gazectl.calibration.wizard.dots import FOLLOW, NOT_FOLLOWED, DotGuide
from gazectl.calibration.wizard.page import Miss
from gazectl.calibration.wizard.sitting import AbandonedError, Script, Sitting
from gazectl.common.geometry import Pair
from gazectl.common.i18n import N_, _
from gazectl.vision.face import Face
from gazectl.vision.tracker import FaceTracker

FRESH = (
    *((0.12, 0.15), (0.5, 0.38), (0.88, 0.15), (0.3, 0.62), (0.88, 0.85)),
    *((0.12, 0.85), (0.7, 0.62), (0.5, 0.85), (0.12, 0.4)),
)
FEWEST = 5
WORDS = ((0.025, N_("Very good")), (0.05, N_("Good")), (POOR_GAZE_ERROR, N_("Fair")), (math.inf, N_("Rough")))
MEANINGS = (
    (0.025, N_("You will point by looking. Most links take one step, and you can write whole words.")),
    (0.05, N_("You will point by looking, and pick your link from a few. You can write whole words.")),
    (math.inf, N_("You will point by looking. Small links need the zoom. More light or a nearer camera would help.")),
)
POINTING_WORDS = {
    "hybrid": N_("Your look will bring the pointer near, and small head movements will finish."),
    "head": N_("You will point with your head."),
    "joystick": N_("You will steer the pointer by looking aside. More light or a nearer camera may let you just look."),
    "scan": N_("Things will light up in turn, and you pick the lit one."),
}
FOLLOWED_SHARE, STILL_SHARE = 0.7, 0.15
"""The gaze's movement as a share of the dots'."""


@dataclass(frozen=True, slots=True)
class CheckResult:
    misses: tuple[Miss, ...]
    error_px: float
    old_error_px: float
    """Infinite where there is no old profile, or it finds no gaze."""


def check(sitting: Sitting, dots: DotGuide, old: Profile | None) -> Script[CheckResult]:
    rival = FaceTracker(old.eye_model) if old and old.eye_model.has_gaze else None
    if rival:
        rival.eyes = sitting.chosen

    def read() -> tuple[Face, Face | None] | None:
        as_before = rival.track(sitting.image, sitting.camera_t) if rival else None
        if old and old.setup:
            as_before = old.setup.carried_to(sitting.screens, as_before)
        return (sitting.face, as_before) if sitting.face and sitting.face.gaze else None

    def gaze_px(faces: list[Face | None]) -> Pair:
        gazes = [face.gaze for face in faces if face and face.gaze]
        return sitting.screens.bounds.at(np.median(gazes, axis=0).tolist()) if gazes else (math.inf, math.inf)

    yield from sitting.say(_(FOLLOW), _("This checks the result."))
    dots.start_afresh()
    misses, old_misses = [], []
    for dot in map(sitting.screen.rect.at, FRESH):
        if seen := (yield from dots.fixate(dot, read)):
            misses.append(Miss(dot, gaze_px([new for new, _ in seen])))
            old_misses.append(Miss(dot, gaze_px([as_before for _, as_before in seen])))
        dots.insist()
    if len(misses) < FEWEST:
        raise AbandonedError(_(NOT_FOLLOWED))
    return CheckResult(tuple(misses), _median_px(misses), _median_px(old_misses))


def follows_only_sideways(misses: tuple[Miss, ...]) -> bool:
    targets, gazes = np.array([(miss.target, miss.gaze) for miss in misses]).transpose(1, 2, 0)
    across, down = (np.polyfit(target, gaze, 1)[0] for target, gaze in zip(targets, gazes, strict=True))
    return bool(across > FOLLOWED_SHARE and down < STILL_SHARE)


def meaning(error_px: float, sitting: Sitting, pointing: Pointing) -> str:
    """What that error will be like to work with."""
    if pointing != "gaze":
        return _(POINTING_WORDS[pointing])
    return next(_(words) for limit, words in MEANINGS if error_px <= limit * sitting.screen.rect.diagonal)


def in_words(error_px: float, sitting: Sitting) -> str:
    share = error_px / sitting.screen.rect.diagonal
    verdict = next(_(words) for limit, words in WORDS if share <= limit)
    return _(
        "{verdict}: about {pixels} pixels off, {share:.1%} of the screen",
        verdict=verdict,
        pixels=round(error_px / sitting.screen.scale),
        share=share,
    )


def _median_px(misses: list[Miss]) -> float:
    return float(np.median([math.dist(miss.target, miss.gaze) for miss in misses]))
