"""Words as the keys see them, and as they stand in a text."""

import re
import unicodedata

SENTENCE_ENDS = ".?!…\n"
_LIGATURES = {"ß": "ss", "œ": "oe", "æ": "ae", "ø": "o"}
_SILENT = "'’-"
_LAST_WORD = re.compile(r"[^\W\d_]+(?:['’-][^\W\d_]*)*$")
_LONGEST_WORD = 40


def fold(text: str, keep: str = "") -> str:
    """Small letters without accents, apostrophes or hyphens. Letters in `keep` have keys of their own, and stay."""
    text = text.lower()
    for letter in {each for each in set(text) if not each.isascii() or each in _SILENT} - set(keep):
        bare = "".join(each for each in unicodedata.normalize("NFD", letter) if not unicodedata.combining(each))
        text = text.replace(letter, "" if letter in _SILENT else _LIGATURES.get(bare, bare))
    return text


def last_word(text: str) -> str:
    """The letters that the text ends in, if it does."""
    found = _LAST_WORD.search(text[-_LONGEST_WORD:])
    return found[0] if found else ""


def word_before(text: str) -> str:
    """The word that the next one would follow, in small letters; empty after punctuation or a number."""
    return last_word(text.rstrip(" ")).lower().replace("’", "'")


def capitalised(word: str) -> str:
    return word[:1].upper() + word[1:]
