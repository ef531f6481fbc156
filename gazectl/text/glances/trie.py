"""Spellings as a tree of shared beginnings, held level by level in arrays."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from gazectl.text.lists.lexicon import Array

LONGEST = 24
"""Letters. Nobody glances over a longer word without losing their place."""


@dataclass(frozen=True, slots=True)
class TrieLevel:
    keys: Array
    first_children: Array
    """Where each node's children begin among this level's nodes, by the nodes of the level above."""
    first_words: Array
    """Each node's words are `order[first_words[node]:last_words[node]]`, and those that end there come first."""
    last_words: Array
    endings: Array
    """How many end there."""


class Trie:
    def __init__(self, spellings: Sequence[str], letters: str) -> None:
        """Spellings with a letter that has no key are left out."""
        points = np.array(spellings, f"U{LONGEST + 1}").view(np.uint32).reshape(-1, LONGEST + 1)
        table = np.full(max(int(points.max(initial=0)), *map(ord, letters)) + 1, -1, np.int8)
        table[[0, *map(ord, letters)]] = range(len(letters) + 1)
        codes = table[points]
        usable = np.flatnonzero((codes >= 0).all(1) & (codes[:, 0] > 0) & (codes[:, -1] == 0))
        self.order = usable[np.argsort(codes[usable].view(f"S{LONGEST + 1}").ravel(), kind="stable")]
        """The words' numbers, as the tree has them."""
        self.levels: list[TrieLevel] = []
        codes = codes[self.order]
        differs, above = np.arange(len(codes)) == 0, np.zeros(1, int)
        for column, following in zip(codes.T, codes.T[1:], strict=False):
            differs[1:] |= column[1:] != column[:-1]
            bounds = np.flatnonzero(differs)
            real = column[bounds] > 0
            if not real.any():
                break
            firsts, lasts = bounds[real], np.append(bounds[1:], len(codes))[real]
            endings = np.add.reduceat(following == 0, bounds)[real]
            children = np.append(np.searchsorted(firsts, above), len(firsts))
            parts = (each.astype(np.int32) for each in (column[firsts] - 1, children, firsts, lasts, endings))
            self.levels.append(TrieLevel(*parts))
            above = firsts


def spans(firsts: Array, counts: Array) -> tuple[Array, Array]:
    """The numbers in all these ranges, and for each the range that it came from."""
    owners = np.repeat(np.arange(len(firsts)), counts)
    return firsts[owners] + np.arange(len(owners)) - (np.cumsum(counts) - counts)[owners], owners
