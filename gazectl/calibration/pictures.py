"""The wizard's training, from pictures instead of a camera."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from gazectl.actions.config.abilities import Abilities
from gazectl.calibration.profiles.limits import limited
from gazectl.calibration.profiles.profile import Profile
from gazectl.calibration.targets import Target
from gazectl.calibration.training import MAX_SAMPLES, Progress, dot_errors, is_worse, train
from gazectl.common.i18n import _
from gazectl.common.screens import Screens
from gazectl.vision.face import Array
from gazectl.vision.model import CalibrationError
from gazectl.vision.training.learning import spread
from gazectl.vision.training.samples import Labeller

LABELLING_SHARE = 0.4


def from_pictures(
    targets: Sequence[Target], read: Callable[[Path], Array], current: Profile | None, progress: Progress
) -> tuple[Profile, list[Path]]:
    """The profile, and the pictures that show no face. Pictures cannot measure abilities, so `current`'s are kept."""
    labeller, bounds = Labeller(), Screens().bounds
    samples, faceless = [], []
    targets = spread(targets, MAX_SAMPLES)
    for number, target in enumerate(targets, 1):
        if sample := labeller.label(read(target.picture), target.at):
            samples.append(sample)
        else:
            faceless.append(target.picture)
        progress(LABELLING_SHARE * number / len(targets))
    if not samples:
        raise CalibrationError(
            _("No picture shows a face with its eyes in view: take them as the webcam sees the user")
        )
    model = train(samples, bounds, lambda done: progress(LABELLING_SHARE + (1 - LABELLING_SHARE) * done))

    abilities = current.abilities if current else Abilities()
    if errors := list(dot_errors(model.gaze, bounds).values()):
        abilities = replace(abilities, gaze_error=limited("gaze_error", float(np.median(errors))))
    if current and current.eye_model.has_gaze:
        new, old = abilities.gaze_error, current.abilities.gaze_error
        if not errors or is_worse(new, old):
            result = (
                _("These pictures miss by {new:.1%} of the diagonal", new=new)
                if errors
                else _("These pictures have no targets")
            )
            raise CalibrationError(
                _(
                    "{result}, and the stored profile misses by {old:.1%}, so it stays: to keep both, give another "
                    "name with --profile",
                    result=result,
                    old=old,
                )
            )
    return Profile(model, abilities), faceless
