"""Cutting a path into the places where the eyes stayed."""

from dataclasses import dataclass

import numpy as np

from gazectl.text.lists.lexicon import Array

LEAST_NOISE = 0.07
"""In keys. The eyes themselves wander this much within a fixation."""
CUT_COST = 13.0
"""A cut must explain this much squared error, in variances: about the most that noise alone explains."""
LONGEST_STEP_S = 0.2
"""A longer gap between samples is a blink, and no time on a key."""


@dataclass(frozen=True, slots=True)
class Fixations:
    places: Array
    seconds: Array
    variances: Array
    """Of each place along each axis, from the jitter alone."""
    samples: Array
    """The row of the path that lies in the middle of each."""


def fixations_of(times: Array, points: Array) -> Fixations:
    """Optimal partitioning (Jackson et al. 2005), at the noise that this path shows. Points are in keys."""
    count, steps = len(points), np.diff(points, axis=0)
    noise = np.maximum(LEAST_NOISE, np.median(np.abs(steps), axis=0) / 0.954) if count > 1 else np.full(2, LEAST_NOISE)
    scaled = points / noise
    sums = np.vstack([np.zeros(2), np.cumsum(scaled, axis=0)])
    # The sum of squares is the same however the path is cut, so only what the means explain is counted.
    costs, starts = np.zeros(count + 1), np.zeros(count + 1, int)
    for end in range(1, count + 1):
        options = costs[:end] - ((sums[end] - sums[:end]) ** 2).sum(1) / np.arange(end, 0, -1)
        starts[end] = options.argmin()
        costs[end] = options[starts[end]] + CUT_COST
    cuts = [count]
    while cuts[-1]:
        cuts.append(starts[cuts[-1]])
    edges = np.array(cuts[::-1])
    sizes = np.diff(edges)[:, None]
    gaps = np.diff(times)
    lasted = np.minimum(LONGEST_STEP_S, np.append(gaps, np.median(gaps) if len(gaps) else LONGEST_STEP_S))
    places = np.diff(sums[edges], axis=0) / sizes * noise
    return Fixations(places, np.add.reduceat(lasted, edges[:-1]), noise**2 / sizes, (edges[:-1] + edges[1:]) // 2)
