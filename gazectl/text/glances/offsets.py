"""Where this user's gaze lands for each key today: a Kalman filter on a field of offsets, in keys."""

import numpy as np

from gazectl.text.lists.lexicon import Array

SHIFT = 0.3
"""The standard deviation of an offset common to all keys."""
BEND = 0.45
BEND_KEYS = 1.7, 1.1
"""The same for the part that changes over the keyboard, and how far it takes to change, across and down."""
OWN = 0.15
"""The same for each key alone."""
USUAL_SPREAD = 0.27
"""That for which those three hold."""
BLEND_KEYS = 0.5
"""Between the keys, those within about this are averaged."""
LANDMARK_LIKENESS, ROAMING = 0.2, 2.0
KEPT = 0.993
"""Of what is known, after each word: the user shifts in their seat, and the gaze model learns too."""
KEPT_IN_DOUBT = 0.97
AIM, LEAST_AIM, MOST_AIM = 0.26, 0.2, 0.55
"""The standard deviation of one look about its key's offset, at first and as it may be learned."""
AIM_LOOKS = 40
"""How many looks that measure remembers."""
USUAL_SURPRISE = 0.8
"""Below 1, since the alignment takes the nearest looks and calls the rest strays."""


class Offsets:
    def __init__(self, centres: Array, keys: int) -> None:
        """The centres after the first `keys` are landmarks beside the keyboard, where the gaze errs in its own way."""
        squared, is_key = (((centres[:, None] - centres) / BEND_KEYS) ** 2).sum(2), np.arange(len(centres)) < keys
        alike = np.exp(-squared / 2) * np.where(is_key[:, None] == is_key, 1, LANDMARK_LIKENESS)
        self._usual_prior = self._prior = SHIFT**2 + BEND**2 * alike + OWN**2 * np.eye(len(centres))
        self._aim_variance = AIM**2
        self._covariance: Array = self._prior.copy()
        """Between keys, and the same along both axes."""
        self.centres, self._means = centres, np.zeros_like(centres)

    @property
    def landings(self) -> Array:
        landings: Array = self.centres + self._means
        return landings

    def expect(self, spread: float) -> None:
        """The gaze's standard deviation, in keys. Offsets are about as large, but expecting huge ones costs words."""
        prior = self._usual_prior * np.clip(spread / USUAL_SPREAD, 0.4, 1.25) ** 2
        self._covariance, self._prior = self._covariance * (prior[0, 0] / self._prior[0, 0]), prior

    def at(self, places: Array) -> Array:
        """The offsets of any places, from those of the centres near them."""
        squared = ((places[:, None] - self.centres) ** 2).sum(2)
        weights = np.exp((squared.min(1, keepdims=True) - squared) / (2 * BLEND_KEYS**2))
        offsets: Array = weights @ self._means / weights.sum(1, keepdims=True)
        return offsets

    def numbers_near(self, places: Array) -> Array:
        numbers: Array = ((places[:, None] - self.centres) ** 2).sum(2).argmin(1)
        return numbers

    def fits(self, gaze: Array, roaming: bool = False) -> Array:
        """For each centre, the logarithm of the likelihood that a look at it lands there.

        Eyes that are `roaming` about it, as in rereading, land wider, and the more so the further off it lands.
        """
        variances = ROAMING * self.variances + (self._means**2).sum(1) / 4 if roaming else self.variances
        fits: Array = -((self.landings - gaze) ** 2).sum(1) / (2 * variances) - np.log(variances)
        return fits

    @property
    def variances(self) -> Array:
        """Of the next look at each key, about its mean."""
        variances: Array = self._covariance.diagonal() + self._aim_variance
        return variances

    def learn(self, keys: Array, misses: Array, jitter: Array) -> None:
        """`misses` are from where these keys were expected, and `jitter` is the variance that each has besides."""
        surprise = (misses**2).mean(1) / (self.variances[keys] + jitter)
        # A look far from its key counts for less, since the alignment or the word may be wrong.
        noise = (self._aim_variance + jitter) * np.maximum(1, surprise / 2)
        crossed = self._covariance[:, keys]
        gain = crossed @ np.linalg.inv(crossed[keys] + np.diag(noise))
        self._means = self._means + gain @ misses
        self._covariance = self._covariance - gain @ crossed.T
        growth = np.exp((np.minimum(surprise, 3) - USUAL_SURPRISE).sum() / AIM_LOOKS)
        self._aim_variance = float(np.clip(self._aim_variance * growth, LEAST_AIM**2, MOST_AIM**2))
        self.fade(KEPT)

    def fit(self, places: Array, landings: Array) -> None:
        """From looks at some of the centres that are beyond doubt, and may be far off."""
        prior = 3 * self._usual_prior
        keys = self.numbers_near(places)
        crossed = prior[:, keys]
        gain = crossed @ np.linalg.inv(crossed[keys] + AIM**2 * np.eye(len(keys)))
        self._means, self._covariance = gain @ (landings - places), prior - gain @ crossed.T

    def fade(self, kept: float) -> None:
        """The means stay, as the best guess that there is, but give way sooner."""
        self._covariance = kept**2 * self._covariance + (1 - kept**2) * self._prior
