"""Where this user's gaze lands for each key today: a Kalman filter on a field of offsets, in keys."""

import numpy as np

from gazectl.text.lists.lexicon import Array

SHIFT = 0.3
"""The standard deviation of an offset common to all keys."""
BEND = 0.45
BEND_KEYS = 2.5
"""The same for the part that changes over the keyboard, and how far it takes to change."""
OWN = 0.15
"""The same for each key alone."""
KEPT = 0.993
"""Of what is known, after each word: the user shifts in their seat, and the gaze model learns too."""
KEPT_IN_DOUBT = 0.93


class Offsets:
    def __init__(self, centres: Array) -> None:
        squared = ((centres[:, None] - centres) ** 2).sum(2)
        self._prior = SHIFT**2 + BEND**2 * np.exp(-squared / (2 * BEND_KEYS**2)) + OWN**2 * np.eye(len(centres))
        self.means = np.zeros_like(centres)
        self.covariance: Array = self._prior.copy()
        """Between keys, and the same along both axes."""

    def learn(self, keys: Array, misses: Array, variances: Array) -> None:
        """`misses` are from where these keys were expected."""
        crossed = self.covariance[:, keys]
        gain = crossed @ np.linalg.inv(crossed[keys] + np.diag(variances))
        self.means = self.means + gain @ misses
        self.covariance = self.covariance - gain @ crossed.T
        self.fade(KEPT)

    def fade(self, kept: float) -> None:
        self.means = kept * self.means
        self.covariance = kept**2 * self.covariance + (1 - kept**2) * self._prior
