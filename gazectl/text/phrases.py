"""The pages of the Talk board."""

from collections.abc import Mapping

Phrases = Mapping[str, tuple[str, ...]]
"""By the page's title."""

LONGEST_PHRASE = 300
OWN_PAGE = "Mine"
"""Where the user's own saved sentences go."""


def tidied(pages: Mapping[str, tuple[str, ...]]) -> Phrases:
    """Without stray spaces, empty lines, repeats or empty pages."""
    result: dict[str, tuple[str, ...]] = {}
    for title, lines in pages.items():
        title = " ".join(title.split())
        phrases = (*result.get(title, ()), *filter(None, (" ".join(line.split()) for line in lines)))
        if phrases and not title:
            raise ValueError("A page of phrases has no title: give it one")
        if any(len(phrase) > LONGEST_PHRASE for phrase in phrases):
            raise ValueError(f'A phrase on the page "{title}" is over {LONGEST_PHRASE} characters long: split it')
        if phrases:
            result[title] = tuple(dict.fromkeys(phrases))
    return result


def with_own(pages: Phrases, phrase: str) -> Phrases:
    return tidied({**pages, OWN_PAGE: (phrase[:LONGEST_PHRASE], *pages.get(OWN_PAGE, ()))})
