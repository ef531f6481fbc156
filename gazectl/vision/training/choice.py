"""Choosing the eye-shape method that suits one user's eyes."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from gazectl.vision.eye import patch
from gazectl.vision.eye.examples import LabelledEye, example_of, examples_from, varied
from gazectl.vision.eye.general import general_shape
from gazectl.vision.eye.shape import NETWORK, THESIS_METHODS
from gazectl.vision.eye.shape.method import Method
from gazectl.vision.eye.shape.outline import distance_between, sane

CHEAPEST_FIRST = ("asm", "logpolar", "rnn")
"""Those that beat the mean shape, as benchmarks/methods.py measures them. The others can only be asked for."""
CLOSE_PX = 0.03 * patch.EYE_WIDTH
"""About as far as the networks' own labels are from a person's."""
AS_STEADY = 1.15
TRIAL_EXAMPLES, MOST_HELD_OUT = 600, 30


@dataclass(frozen=True, slots=True)
class MethodScore:
    """In the eye patch's pixels."""

    error_px: float
    shake_px: float
    """How far the outline moves over the eye when the patch is placed a little differently."""


def choose(eyes: Sequence[LabelledEye], progress: Callable[[float], None]) -> str:
    """The last quarter of the eyes is held out, since neighbouring frames are too alike to test each other."""
    split = len(eyes) * 3 // 4 or 1
    examples, held_out = examples_from(eyes[:split], TRIAL_EXAMPLES), eyes[split:] or eyes
    held_out = held_out[:: len(held_out) // MOST_HELD_OUT + 1]
    trials = {}
    for name in CHEAPEST_FIRST:
        trials[name] = tried(THESIS_METHODS[name].train(examples, general_shape(name)), held_out)
        progress(len(trials) / len(CHEAPEST_FIRST))
    return best_of(trials)


def best_of(trials: dict[str, MethodScore]) -> str:
    close = {name: trial.shake_px for name, trial in trials.items() if trial.error_px < CLOSE_PX}
    steady = [name for name, shake_px in close.items() if shake_px <= AS_STEADY * min(close.values())]
    return min(steady, key=CHEAPEST_FIRST.index, default=NETWORK)


def tried(method: Method, eyes: Sequence[LabelledEye]) -> MethodScore:
    random, errors, shakes = np.random.default_rng(0), [], []
    for eye in eyes:
        exact, slipped = example_of(eye), varied(eye, random, jitter=0.5)
        found, moved = (sane(method.fit(each.patch).contour) for each in (exact, slipped))
        errors.append(distance_between(found, exact.contour))
        shakes.append(np.linalg.norm((moved - slipped.contour) - (found - exact.contour), axis=1).mean())
    return MethodScore(float(np.median(errors)), float(np.median(shakes)))
