"""How far the gaze misses dots that it was not trained on, and whether the old profile does better."""

import math
from dataclasses import dataclass

import numpy as np

from gazectl.actions.settings import POOR_GAZE_ERROR
from gazectl.calibration.profiles.profile import Profile
from gazectl.calibration.wizard.dots import FOLLOW, DotGuide
from gazectl.calibration.wizard.page import Miss
from gazectl.calibration.wizard.sitting import AbandonedError, Script, Sitting
from gazectl.common.geometry import Pair
from gazectl.vision.face import Face
from gazectl.vision.tracker import FaceTracker

FRESH = (
    *((0.12, 0.15), (0.5, 0.38), (0.88, 0.15), (0.3, 0.62), (0.88, 0.85)),
    *((0.12, 0.85), (0.7, 0.62), (0.5, 0.85), (0.12, 0.4)),
)
FEWEST = 5
WORDS = ((0.025, "Very good"), (0.05, "Good"), (POOR_GAZE_ERROR, "Fair"), (math.inf, "Rough"))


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

    yield from sitting.say(FOLLOW, "This checks the result.")
    dots.start_afresh()
    misses, old_misses = [], []
    for dot in map(sitting.screen.rect.at, FRESH):
        if seen := (yield from dots.fixate(dot, read)):
            misses.append(Miss(dot, gaze_px([new for new, _ in seen])))
            old_misses.append(Miss(dot, gaze_px([as_before for _, as_before in seen])))
        dots.insist()
    if len(misses) < FEWEST:
        raise AbandonedError("Your eyes did not follow the dot.")
    return CheckResult(tuple(misses), _median_px(misses), _median_px(old_misses))


def in_words(error_px: float, sitting: Sitting) -> str:
    share = error_px / sitting.screen.rect.diagonal
    verdict = next(words for limit, words in WORDS if share <= limit)
    return f"{verdict}: about {error_px / sitting.screen.scale:.0f} pixels off, {share:.1%} of the screen"


def _median_px(misses: list[Miss]) -> float:
    return float(np.median([math.dist(miss.target, miss.gaze) for miss in misses]))
