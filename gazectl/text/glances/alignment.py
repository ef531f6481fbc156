"""Aligning spellings with fixations: the forward algorithm down a trie, and Viterbi for one word.

A row of `reached` holds, for each n, how well a word's beginning fits if its last letter took fixation number n - 1.
"""

import numpy as np

from gazectl.text.glances.evidence import Evidence
from gazectl.text.glances.trie import Trie, spans
from gazectl.text.lists.lexicon import Array

BEAM = 600
"""Beginnings kept at each length."""


def fits(trie: Trie, evidence: Evidence, chances: Array) -> tuple[Array, Array]:
    """The numbers of the words that stayed in the beam, and the likelihood of the path under each."""
    outside, width = len(evidence.hits), evidence.passes.shape[2]
    below = np.append(0, np.cumsum(chances[trie.order], dtype=float))
    nodes, keys, reached = np.zeros(1, int), np.array([outside]), np.eye(1, width)
    best = np.zeros(width)
    numbers, likelihoods = [np.zeros(0, int)], [np.zeros(0)]
    for level in trie.levels:
        nodes, parents = spans(level.first_children[nodes], np.diff(level.first_children)[nodes])
        if not len(nodes):
            break
        before, keys, earlier = keys[parents], level.keys[nodes], reached[parents]
        passes = evidence.passes[before, keys]
        reached = earlier * evidence.skips[before, keys][:, None]
        reached[:, 1:] += (np.cumsum(earlier / passes, axis=1) * passes)[:, :-1] * evidence.hits[keys]

        words, ends = spans(level.first_words[nodes], level.endings[nodes])
        leaving = evidence.passes[keys[ends], outside]
        numbers.append(trie.order[words])
        likelihoods.append((reached[ends] / leaving).sum(1) * leaving[:, -1])

        promise = reached * (below[level.last_words[nodes]] - below[level.first_words[nodes]])[:, None]
        best = np.maximum(best, promise.max(0))
        if len(nodes) > BEAM:
            kept = np.argpartition(-(promise[:, 1:] / (best[1:] + 1e-300)).max(1), BEAM)[:BEAM]
            nodes, keys, reached = nodes[kept], keys[kept], reached[kept]
    return np.concatenate(numbers), np.concatenate(likelihoods)


def looks_at(keys: list[int], evidence: Evidence) -> list[tuple[int, int]]:
    """(key, fixation) for each letter of one word that got a look, in the likeliest alignment."""
    outside = len(evidence.hits)
    reached, steps = np.eye(1, evidence.passes.shape[2])[0], []
    for before, key in zip([outside, *keys], keys, strict=False):
        passes = evidence.passes[before, key]
        origins, skipped = reached / passes, reached * evidence.skips[before, key]
        looked = np.append(0, (np.maximum.accumulate(origins) * passes)[:-1] * evidence.hits[key])
        reached = np.maximum(looked, skipped)
        steps.append((key, origins, looked > skipped))
    at, found = int((reached / evidence.passes[keys[-1], outside]).argmax()), []
    for key, origins, was_looked in reversed(steps):
        if was_looked[at]:
            found.append((key, at - 1))
            at = int(origins[:at].argmax())
    return found[::-1]
