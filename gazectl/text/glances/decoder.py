"""The likeliest words for a path of the eyes over the keys."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from gazectl.common.geometry import Pair
from gazectl.text.glances import alignment
from gazectl.text.glances.evidence import Evidence, evidence_of
from gazectl.text.glances.fixations import Fixations, fixations_of
from gazectl.text.glances.offsets import KEPT_IN_DOUBT, Offsets
from gazectl.text.glances.trie import Trie
from gazectl.text.letters import fold
from gazectl.text.lists.lexicon import Array
from gazectl.text.predictor import Predictor, largest

MOST_SAMPLES = 3_000
MOST_FIXATIONS = 80
"""Of a longer path, the shortest fixations are left out."""
MOST_KEYS = 100
LEAST_EXPLAINED = 0.25
"""Of a path's time. If the word's letters took less, it is not known which looks were at them."""
MOST_UNEXPLAINED = 0.5
"""Of the variance of the places that were to be looked at. Eyes that stay still leave all of it."""
READING_KEYS = 0.3
"""The eyes roam this far about a landmark or a tile."""
SURE_S, SURE_KEYS = 0.25, 1.0
"""A look was surely at its letter if it lasted this long, and fell this near to where that was expected."""
LANGUAGE_WEIGHT = 0.85
"""Below 1, since the lists were counted on other people's writing."""


@dataclass(frozen=True, slots=True, repr=False)
class WordFit:
    word: str
    fit: float
    """The logarithm of how much better it explains the path than stray glances do, its rarity counted."""


@dataclass(frozen=True, slots=True, repr=False)
class LetterLook:
    """The eyes were on a letter at that row of the path."""

    sample: int
    letter: str


class GlanceDecoder:
    def __init__(self, keys: Mapping[str, Pair], predictor: Predictor, landmarks: Sequence[Pair] = ()) -> None:
        """`landmarks` are other places at which to follow where the gaze lands."""
        self._predictor = predictor
        self._letters = "".join(keys).lower()
        centres = np.array(list(keys.values()), float)
        if not 2 <= len(set(self._letters)) == len(keys) <= MOST_KEYS or centres.shape != (len(keys), 2):
            raise ValueError(f"keys must map 2 to {MOST_KEYS} different single letters to their centres (x, y)")
        if not np.isfinite(centres).all() or not np.ptp(centres, axis=0).any():
            raise ValueError("the keys' centres must be finite numbers, and not all the same")
        self._pitch = _pitch_of(centres)
        self._offsets = Offsets(np.array([*centres, *landmarks]) / self._pitch, len(centres))
        self._trie = self._trie_of(predictor.lexicon.words)
        self._own_trie, self._own_words = self._trie_of([]), list[str]()

    def candidates(self, path: ArrayLike, before: str = "", count: int = 8) -> list[WordFit]:
        """`path` has rows of (t, x, y)."""
        if not (seen := self._seen(path)):
            return []
        _, found = seen
        chances, listed, own = self._predictor.chances(before), self._predictor.lexicon.words, self._predictor.own_words
        if own != self._own_words:
            self._own_trie, self._own_words = self._trie_of(own), list(own)
        numbers, likelihoods = alignment.fits(self._trie, found, chances)
        own_numbers, own_likelihoods = alignment.fits(self._own_trie, found, chances[len(listed) :])
        numbers = np.append(numbers, own_numbers + len(listed))
        scores = np.log(np.append(likelihoods, own_likelihoods) + 1e-300) + LANGUAGE_WEIGHT * np.log(chances[numbers])
        return [WordFit(self._predictor.word(numbers[at]), float(scores[at])) for at in largest(scores, count)]

    def learn(self, path: ArrayLike, word: str) -> list[LetterLook]:
        """That path meant this word. It gives the looks that were surely at its letters, the longest first."""
        if not (seen := self._seen(path)):
            return []
        fixations, found = seen
        spelled = [self._letters.index(letter) for letter in fold(word, self._letters) if letter in self._letters]
        if not (looks := alignment.looks_at(spelled, found) if spelled else []):
            return []
        keys, at = np.array(looks).T
        if fixations.seconds[at].sum() < LEAST_EXPLAINED * fixations.seconds.sum():
            return []
        misses = fixations.places[at] - self._offsets.landings[keys]
        distances = np.linalg.norm(misses, axis=1)
        self._offsets.learn(keys, misses, fixations.variances[at].mean(1))
        seconds = fixations.seconds[at]
        sure = (each for each in np.argsort(-seconds) if seconds[each] >= SURE_S and distances[each] <= SURE_KEYS)
        return [LetterLook(int(fixations.samples[at[each]]), self._letters[keys[each]]) for each in sure]

    def doubt(self) -> None:
        """A word came out wrong, or time has passed: where the gaze lands may have changed."""
        self._offsets.fade(KEPT_IN_DOUBT)

    def expect(self, spread: Pair) -> None:
        """Today's standard deviation of the gaze, across and down."""
        self._offsets.expect(float(np.mean(spread / self._pitch)))

    def meant(self, gaze: Pair, among: Sequence[Pair] = ()) -> Pair:
        """Where the eyes are, if they are near whichever of these places lands nearest. Without any, near a key."""
        x, y = (gaze - self._nearest(gaze, among)[1] * self._pitch).tolist()
        return x, y

    def is_resting(self, gaze: Pair, resting: Sequence[Pair], others: Sequence[Pair]) -> bool:
        """Whether one of the first lands about as near as any of the others."""
        return self._keys_from(gaze, resting) < self._keys_from(gaze, others) + READING_KEYS

    def odds_of(self, landmarks: Sequence[Pair], gaze: Pair, roaming: bool = False) -> float:
        """The logarithm of how much likelier the gaze lands there in a look at one, than in a look at a key."""
        at, offsets = gaze / self._pitch, self._offsets
        own = offsets.fits(at, roaming)[offsets.numbers_near(np.array(landmarks) / self._pitch)]
        return float(own.max() - offsets.fits(at)[: len(self._letters)].max())

    def is_far(self, gaze: Pair, among: Sequence[Pair]) -> bool:
        """From where any of these places is expected to land."""
        return self._keys_from(gaze, among) > SURE_KEYS

    def learn_look(self, gaze: Pair, among: Sequence[Pair]) -> None:
        """It was at one of these places."""
        place, offset = self._nearest(gaze, among)
        miss = gaze / self._pitch - place - offset
        self._offsets.learn(self._offsets.numbers_near(place[None]), miss[None], np.array([READING_KEYS**2]))

    def fit(self, landings: Mapping[Pair, Pair]) -> bool:
        """Begins again from where the gaze landed for these keys and landmarks, unless the eyes did not follow."""
        places, landed = (np.array([*each]) / self._pitch for each in (landings, landings.values()))
        if ((landed - places) ** 2).sum() > MOST_UNEXPLAINED * ((places - places.mean(0)) ** 2).sum():
            return False
        self._offsets.fit(places, landed)
        return True

    def _nearest(self, gaze: Pair, among: Sequence[Pair]) -> tuple[Array, Array]:
        """The place that lands nearest, and its offset, both in keys."""
        places = np.array(among) / self._pitch if among else self._offsets.centres[: len(self._letters)]
        offsets = self._offsets.at(places)
        nearest = ((places + offsets - gaze / self._pitch) ** 2).sum(1).argmin()
        return places[nearest], offsets[nearest]

    def _keys_from(self, gaze: Pair, among: Sequence[Pair]) -> float:
        place, offset = self._nearest(gaze, among)
        return float(np.linalg.norm(place + offset - gaze / self._pitch))

    def _trie_of(self, words: list[str]) -> Trie:
        return Trie(fold("\n".join(words), self._letters).split("\n"), self._letters)

    def _seen(self, path: ArrayLike) -> tuple[Fixations, Evidence] | None:
        rows = np.asarray(path, float)
        if not rows.size:
            return None
        if rows.ndim != 2 or rows.shape[1] != 3 or len(rows) > MOST_SAMPLES:
            raise ValueError(f"a path is at most {MOST_SAMPLES} rows of (t, x, y), not an array of shape {rows.shape}")
        known = np.flatnonzero(np.isfinite(rows).all(1))
        if not len(known):
            return None
        if (np.diff(rows[known, 0]) < 0).any():
            raise ValueError("a path's times must not go backwards")
        all_of = fixations_of(rows[known, 0], rows[known, 1:] / self._pitch)
        kept = np.sort(largest(all_of.seconds, MOST_FIXATIONS))
        fixations = Fixations(
            all_of.places[kept], all_of.seconds[kept], all_of.variances[kept], known[all_of.samples[kept]]
        )
        offsets, count = self._offsets, len(self._letters)
        return fixations, evidence_of(fixations, offsets.landings[:count], offsets.variances[:count])


def _pitch_of(centres: Array) -> Array:
    """How far it is to the next key along each axis."""
    apart = np.abs(centres[:, None] - centres)
    pitch = []
    for along, across in ((apart[..., 0], apart[..., 1]), (apart[..., 1], apart[..., 0])):
        nearest = np.where(along > across, along, np.inf).min(1)
        pitch.append(np.median(nearest))
    return np.where(np.isfinite(pitch), pitch, min(pitch)) if np.isfinite(min(pitch)) else np.ptp(centres, axis=0)
