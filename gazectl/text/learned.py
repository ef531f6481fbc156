"""The words and pairs that this user has written."""

from dataclasses import dataclass, field

MOST_WORDS = 5_000
MOST_PAIRS = 20_000
"""Beyond either, the half that was used longest ago is forgotten."""


@dataclass(repr=False)
class LearnedWords:
    counts: dict[str, int] = field(default_factory=dict)
    """By the word as it is written, the most recent last."""
    pairs: dict[str, dict[str, int]] = field(default_factory=dict)
    """By the word before, in small letters, which is empty at a sentence's start."""

    def add(self, word: str, before: str) -> None:
        self.counts[word] = self.counts.pop(word, 0) + 1
        followers = self.pairs[before] = self.pairs.pop(before, {})
        followers[word] = followers.get(word, 0) + 1
        if len(self.counts) > MOST_WORDS or sum(map(len, self.pairs.values())) > MOST_PAIRS:
            self._forget_oldest()

    def copy(self) -> "LearnedWords":
        return LearnedWords(dict(self.counts), {before: dict(followers) for before, followers in self.pairs.items()})

    def _forget_oldest(self) -> None:
        self.counts = dict(list(self.counts.items())[len(self.counts) // 2 :])
        self.pairs = {
            before: kept
            for before, followers in list(self.pairs.items())[len(self.pairs) // 2 :]
            if (kept := {word: count for word, count in followers.items() if word in self.counts})
        }
