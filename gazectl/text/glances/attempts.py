"""Earlier glances over the word now being written, which came out wrong. They still say something of it."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping

from numpy.typing import ArrayLike

from gazectl.text.letters import fold

REMEMBERED_FIT = 12.0
"""A word that fitted this much worse than the best gains nothing from that glance."""
WEIGHT = 0.35
"""Below 1, since two glances share the gaze's error, and the user may have changed their mind."""
REFUSED_COST = 10.0


class Attempts:
    def __init__(self, after: str = "") -> None:
        self.after = after
        """The text before the word."""
        self.paths: list[tuple[ArrayLike, set[str]]] = []
        """Each with the words that it could have meant."""
        self._support = defaultdict[str, float](float)
        self._refused: set[str] = set()

    def add(self, path: ArrayLike, fits: Mapping[str, float], refused: Iterable[str]) -> None:
        self.paths.append((path, set(map(fold, fits))))
        least = max(fits.values()) - REMEMBERED_FIT
        for word, fit in fits.items():
            self._support[word] += max(0.0, fit - least)
        self._refused.update(refused)

    def reweighed(self, fits: Mapping[str, float]) -> dict[str, float]:
        """A new glance's words, the likeliest first."""
        weighed = {
            word: fit + WEIGHT * self._support.get(word, 0.0) - REFUSED_COST * (word in self._refused)
            for word, fit in fits.items()
        }
        return dict(sorted(weighed.items(), key=lambda item: -item[1]))

    def settle(self, text: str, learn: Callable[[ArrayLike, str], object]) -> None:
        """Once the text shows what they were for, they show best where the gaze lands badly. Then they are dropped."""
        if text == self.after:
            return
        word = text.removeprefix(self.after).strip().partition(" ")[0] if text.startswith(self.after) else ""
        for path, words in self.paths:
            if fold(word) in words:  # Or else the user has changed their mind.
                learn(path, word)
        for kept in (self.paths, self._support, self._refused):
            kept.clear()

    def beginning(self, begun: str) -> list[str]:
        """The words that they may have meant and that begin so, the likeliest first."""
        words = [word for word, support in self._support.items() if support and fold(word).startswith(fold(begun))]
        return sorted((word for word in words if word not in self._refused), key=lambda word: -self._support[word])
