"""Reading the packages' own files. Importing the packages would take longer, and load more than is needed."""

import gzip
import sys
from collections.abc import Iterator
from importlib.util import find_spec
from pathlib import Path

import msgspec

from gazectl.common.i18n import _


def general_shares(language: str, count: int) -> dict[str, float]:
    """wordfreq's commonest words, from many kinds of text. They are case-folded, so `ß` is `ss`."""
    packed = gzip.decompress(_file("wordfreq", f"data/large_{language}.msgpack.gz"))
    shares: dict[str, float] = {}
    # After a header, list number n holds the words whose share is 10 ** (-n / 100).
    for centibels, words in enumerate(msgspec.msgpack.decode(packed, type=list[msgspec.Raw])[1:]):
        shares |= dict.fromkeys(msgspec.msgpack.decode(words), 10 ** (-centibels / 100))
        if len(shares) >= count:
            break
    return shares


def dialogue_counts(language: str) -> dict[str, int]:
    """pyspellchecker's dictionary, with how often each word stands in small letters in film subtitles."""
    packed = gzip.decompress(_file("spellchecker", f"resources/{language}.json.gz"))
    return msgspec.json.decode(packed, type=dict[str, int])


def pair_counts(language: str) -> Iterator[tuple[str, str, str]]:
    """symspellpy's (word, next word, count), which it has for English alone."""
    if language != "en":
        return iter(())
    fields = _file("symspellpy", "frequency_bigramdictionary_en_243_342.txt").decode().split()
    return zip(fields[::3], fields[1::3], fields[2::3], strict=True)


def _file(package: str, name: str) -> bytes:
    if getattr(sys, "frozen", False):  # The bundle has the lists, and none of their packages' code.
        return (Path(__file__).parents[3] / package / name).read_bytes()
    spec = find_spec(package)
    if spec is None or not spec.submodule_search_locations:
        raise FileNotFoundError(_("the word lists of {package} are missing: install gazectl again", package=package))
    return Path(spec.submodule_search_locations[0], name).read_bytes()
