"""Made-up paths of the eyes over a keyboard."""

import numpy as np

from gazectl.common.geometry import Rect
from gazectl.text.languages import language_named
from gazectl.text.letters import fold


def keys_of(code="en"):
    return language_named(code).keys(Rect(0, 1 / 3, 1, 2 / 3))


def path_over(word, keys, shift=(0, 0), fps=30, seed=0):
    chance = np.random.default_rng(seed)
    looks = [keys[letter] + chance.normal(0, (0.012, 0.025)) for letter in fold(word, "".join(keys))]
    points = np.repeat(looks, round(0.3 * fps), axis=0) + shift
    return np.c_[np.arange(len(points)) / fps, points + chance.normal(0, (0.01, 0.02), points.shape)]
