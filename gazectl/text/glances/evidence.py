"""What each fixation says for each key, against its being a stray glance at nothing.

A word's letters are looked at in order. Between two of them the eyes may stay on the first, fall short of the second,
pass along the line between them, or stray. A letter may be passed over, above all a doubled one.
"""

from dataclasses import dataclass

import numpy as np

from gazectl.text.glances.fixations import Fixations
from gazectl.text.lists.lexicon import Array

WILD_SHARE, WILD_TIMES = 0.12, 2.2
"""Some looks miss by that much more."""
STRAY_DENSITY = 1 / 30
"""For each square key: a keyboard has about thirty."""
MEANT_S = 0.13
"""A fixation of this length is as likely a letter as not. Shorter ones are mostly on the way somewhere."""
STAY, SHORT, PASS = 0.1, 0.25, 0.3
"""Of the fixations that are no new letter. The rest stray."""
NEAR = 0.75
"""In keys: how far from a letter or from the line those fall."""
LONG_STRAY = 0.2
"""How much less often a long fixation is one of those."""
SKIP, SKIP_NEIGHBOUR, SKIP_DOUBLE = 0.007, 0.08, 0.9
"""The chance that a letter gets no look: anywhere, beside the last, and on the same key."""


@dataclass(frozen=True, slots=True)
class Evidence:
    """The key after the last stands for the outside, from which a word starts and to which it ends."""

    hits: Array
    """[key, fixation]: that fixation is the look at that key."""
    passes: Array
    """[key, next key, n]: the first n fixations all lie between those two."""
    skips: Array
    """[key, next key]: the second gets no look of its own."""


def evidence_of(fixations: Fixations, keys: Array, unsure: Array) -> Evidence:
    """`keys` are where each is expected, and `unsure` the variance of a look about that."""
    away = fixations.places - keys[:, None]
    variances = unsure[:, None, None] + fixations.variances
    on = (1 - WILD_SHARE) * _density(away, variances) + WILD_SHARE * _density(away, variances * WILD_TIMES**2)
    near = _density(away, variances + NEAR**2)
    odds = (fixations.seconds / MEANT_S) ** 2
    meant = odds / (1 + odds)

    legs = keys - keys[:, None]
    lengths = np.linalg.norm(legs, axis=2)[..., None]
    along = np.clip(np.einsum("kfa,kna->knf", away, legs) / np.maximum(lengths**2, 1e-9), 0, 1)
    off = ((away[:, None] - along[..., None] * legs[:, :, None]) ** 2).sum(3)
    width = variances.mean(2)[:, None] + (NEAR / 2) ** 2
    on_line = np.exp(-off / (2 * width)) / (2 * np.pi * width + np.sqrt(2 * np.pi * width) * lengths)

    count = len(keys)
    rare = 1 - (1 - LONG_STRAY) * meant
    between = np.full((count + 1, count + 1, len(meant)), (1 - STAY - SHORT - PASS) * STRAY_DENSITY) * rare
    between[count] += PASS * STRAY_DENSITY * rare
    between[:count, count] += PASS * STRAY_DENSITY * rare
    between[:count] += STAY * (on + near)[:, None] / 2
    between[:, :count] += SHORT * (on + near) / 2 * rare
    between[:count, :count] += PASS * on_line * rare
    passes = np.ones((count + 1, count + 1, len(meant) + 1))
    np.cumprod(between / STRAY_DENSITY, axis=2, out=passes[..., 1:])

    skips = np.full((count + 1, count), SKIP / 4)
    skips[:count] = SKIP + SKIP_NEIGHBOUR * np.exp(-(lengths[..., 0] ** 2) / 2)
    np.fill_diagonal(skips, SKIP_DOUBLE)
    return Evidence(on * meant / STRAY_DENSITY, passes, skips)


def _density(away: Array, variances: Array) -> Array:
    density: Array = np.exp(-(away**2 / variances).sum(2) / 2) / (2 * np.pi * np.sqrt(variances.prod(2)))
    return density
