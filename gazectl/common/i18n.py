"""Every word that a user or carer sees passes through here. A process speaks one language at a time."""

import gettext
import re
from collections.abc import Callable
from functools import cache
from pathlib import Path

CATALOGUES = Path(__file__).parents[1] / "locale"
DOMAIN = "gazectl"

_PLACE = re.compile(r"\{(\w+)[^{}]*\}")
_language: str | Callable[[], str] = "en"


def use_language(code: str | Callable[[], str]) -> None:
    """From now on. A function is asked when the first word is needed. A language with no catalogue is English."""
    global _language
    _language = code


def language() -> str:
    global _language
    if callable(find := _language):
        _language = "en"  # Finding it may need words too.
        _language = find()
    return str(_language)


def _(message: str, /, **values: object) -> str:
    """In the user's language, with `values` in the places that it names in braces. Never give it a user's own text."""
    words = message and _catalogue(language()).gettext(message)  # The empty message would give the catalogue's header.
    return words.format_map(values) if values else words


def ngettext(one: str, many: str, count: int, /, **values: object) -> str:
    """The form that suits the number, which stands in the place of `{count}`."""
    return _catalogue(language()).ngettext(one, many, count).format(count=count, **values)


def N_(message: str) -> str:
    """Marks a message in a table, which is made before the language is known. Its reader passes it to `_`."""
    return message


def in_english(words: str) -> str:
    """What `_` would have given in English, for the log. Anything else comes back as it is."""
    if callable(_language):  # Nothing has been translated.
        return words
    for translation, message in _translations(_language):
        first, *rest = _PLACE.split(translation)
        if not words.startswith(first):
            continue
        if found := re.fullmatch("(.+?)".join(map(re.escape, [first, *rest[1::2]])), words, re.DOTALL):
            values = dict(zip(rest[::2], map(in_english, found.groups()), strict=True))
            return _PLACE.sub(lambda place: values[place[1]], message)  # noqa: B023
    return words


@cache
def _catalogue(code: str) -> gettext.NullTranslations:
    return gettext.translation(DOMAIN, CATALOGUES, [code], fallback=True)


def _translations(code: str) -> list[tuple[str, str]]:
    """Each with its message. The longest come first, since a short one with a place in it fits too much."""
    pairs = getattr(_catalogue(code), "_catalog", {}).items()
    singular = [(words, message) for message, words in pairs if message and isinstance(message, str)]
    return sorted(singular, key=lambda pair: -len(_PLACE.sub("", pair[0])))
