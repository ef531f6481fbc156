"""From labelled pictures to an eye model, leaving out the dots that were not looked at."""

import heapq
import math
from collections.abc import Callable, Sequence
from statistics import median

from gazectl.common.geometry import Pair, Rect
from gazectl.vision.gaze.calibration import FEWEST_TARGETS, GazeCalibration
from gazectl.vision.model import EyeModel
from gazectl.vision.training.learning import gaze_of, medians_of, spread
from gazectl.vision.training.samples import Sample

Progress = Callable[[float], None]

MAX_SAMPLES = 300
"""It keeps a profile well under 10 MB."""
STRAY_FACTOR = 3.0
STRAY_ERROR = 0.10
"""A dot is stray when it misses by both this share of the diagonal and STRAY_FACTOR times the usual miss."""
MOST_STRAY_SHARE = 0.2
SUSPECTS = 3
SIFTING_SHARE = 0.15
WORSE_FACTOR = 1.1
"""Between errors that are about equal, the newer calibration wins: it has seen today’s eyes."""


def dot_errors(gaze: GazeCalibration | None, bounds: Rect) -> dict[Pair, float]:
    """How far each dot is missed by a fit that has not seen it, as a share of the diagonal."""
    misses: dict[Pair, list[float]] = {}
    for look, miss in gaze.misses.items() if gaze else ():
        misses.setdefault(look.target, []).append(miss.share_of(bounds))
    return {target: median(each) for target, each in misses.items()}


def stray_dots(samples: Sequence[Sample], bounds: Rect, progress: Progress) -> list[Pair]:
    """The targets that the eyes seem not to have been on."""
    aimed = spread([sample for sample in samples if sample.target], MAX_SAMPLES)
    most = int(MOST_STRAY_SHARE * len({sample.target for sample in aimed}))
    if not most:
        return []
    gaze = gaze_of(aimed, medians_of(aimed))
    assert gaze

    def errors_without(dots: list[Pair]) -> dict[Pair, float]:
        return dot_errors(
            GazeCalibration.of([look for look in gaze.looks if look.target not in dots], gaze.slips), bounds
        )

    stray: list[Pair] = []
    errors = errors_without(stray)
    while len(stray) < min(most, len(errors) - FEWEST_TARGETS):
        limit = max(STRAY_ERROR, STRAY_FACTOR * median(errors.values()))
        suspects = [dot for dot in heapq.nlargest(SUSPECTS, errors, errors.__getitem__) if errors[dot] > limit]
        if not suspects:
            break
        # A stray dot makes its neighbours miss too, so the culprit is the one without which the rest fit best.
        trials = {dot: errors_without([*stray, dot]) for dot in suspects}
        stray.append(min(trials, key=lambda dot: math.hypot(*trials[dot].values())))
        errors = trials[stray[-1]]
        progress(len(stray) / most)
    return stray


def train(samples: Sequence[Sample], bounds: Rect, progress: Progress) -> EyeModel:
    stray = stray_dots(samples, bounds, lambda done: progress(SIFTING_SHARE * done))
    kept = spread([sample for sample in samples if sample.target not in stray], MAX_SAMPLES)
    return EyeModel.fit(
        kept, choose_method=True, progress=lambda done: progress(SIFTING_SHARE + (1 - SIFTING_SHARE) * done)
    )


def is_worse(new_error: float, old_error: float) -> bool:
    return new_error > WORSE_FACTOR * old_error
