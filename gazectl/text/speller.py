"""Words from glances, for other programs."""

from collections.abc import Mapping

from numpy.typing import ArrayLike

from gazectl.common.geometry import Pair
from gazectl.text.glances.decoder import GlanceDecoder
from gazectl.text.languages import language_named
from gazectl.text.lists.building import lexicon_of
from gazectl.text.predictor import Predictor


class Speller:
    """Reads words from paths of the eyes over a keyboard. `keys` gives each letter's centre, in screen fractions."""

    def __init__(self, keys: Mapping[str, Pair], language: str = "en") -> None:
        self._predictor = Predictor(language_named(language), lexicon_of(language))
        self._decoder = GlanceDecoder(keys, self._predictor)

    def words(self, path: ArrayLike, before: str = "") -> list[str]:
        """The likeliest words first. `path` has rows of (t, x, y), and `before` is the text so far."""
        return [candidate.word for candidate in self._decoder.candidates(path, before)]

    def learn(self, path: ArrayLike, word: str) -> None:
        """That path meant this word. It learns where the gaze lands for each key, and the word itself."""
        self._decoder.learn(path, word)
        self._predictor.learn(word)
