"""Phrases, on pages that may lead to each other."""

import itertools
import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace

from gazectl.common.i18n import _
from gazectl.common.names import name_key

LONGEST_LABEL = 300
LONGEST_SPEECH = 5000
MOST_PHRASES = 50_000
OWN_PAGE = "Mine"
"""Where the user's own saved sentences go."""
_BLANKS = re.compile(r"[\s\x00-\x1f\x7f-\x9f\ud800-\udfff]+")


@dataclass(frozen=True, slots=True, repr=False)
class Phrase:
    label: str
    says: str = ""
    """What is spoken, where that is not the label."""
    picture: str = ""
    """A file's name in the folder of pictures."""
    opens: str = ""
    """The title of the page that it leads to."""

    @property
    def speech(self) -> str:
        """Empty for a link that only leads on."""
        return self.says or ("" if self.opens else self.label)


Pages = Mapping[str, tuple[Phrase, ...]]
"""By title."""


class PhraseError(ValueError):
    def __init__(self, cause: str, about: str) -> None:
        """`about` is the title or phrase at fault. The cause never quotes it, since errors are logged."""
        super().__init__(cause)
        self.about = about


def unbroken(written: str) -> str:
    return _BLANKS.sub(" ", written).strip()


def phrase_for(sentence: str) -> Phrase:
    """One that is too long for a tile is cut short there, and spoken whole."""
    return Phrase(sentence) if len(sentence) <= LONGEST_LABEL else Phrase(f"{sentence[: LONGEST_LABEL - 1]}…", sentence)


def every_phrase(pages: Pages) -> Iterator[Phrase]:
    return itertools.chain.from_iterable(pages.values())


def tidied(pages: Iterable[tuple[str, Iterable[Phrase]]]) -> Pages:
    """Without stray spaces, empty lines, repeats or empty pages. Pages of one title are joined."""
    result: dict[str, dict[Phrase, None]] = {}
    for number, (written, lines) in enumerate(pages, 1):
        title = _within(LONGEST_LABEL, written, number)
        phrases = [tidy for line in lines if (tidy := _tidy(line, number)).label]
        if phrases and not title:
            raise PhraseError(_("A page of phrases has no title: give it one"), written)
        if phrases:
            result.setdefault(title, {}).update(dict.fromkeys(phrases))
    if sum(map(len, result.values())) > MOST_PHRASES:
        raise PhraseError(_("There would be over {limit:,} phrases: remove some pages", limit=MOST_PHRASES), "")
    titles = {name_key(title): title for title in result}

    def linked(phrase: Phrase) -> Phrase:
        """Someone may have typed the title in another letter case."""
        is_astray = phrase.opens and phrase.opens not in result
        return replace(phrase, opens=titles.get(name_key(phrase.opens), phrase.opens)) if is_astray else phrase

    return {title: tuple(map(linked, phrases)) for title, phrases in result.items()}


def usable(pages: Pages, title: str) -> list[Phrase]:
    """A page's phrases, without links to pages that have gone."""
    return [
        replace(each, opens="") if each.opens and each.opens not in pages else each
        for each in pages[title]
        if each.speech or each.opens in pages
    ]


def first_pages(pages: Pages) -> list[str]:
    """The titles that Talk itself lists. Every other page can be reached from one of these."""
    first, reached = [], set()
    for title in pages:
        if title not in reached:
            first.append(title)
        waiting = [title]
        while waiting:
            if (here := waiting.pop()) in pages and here not in reached:
                reached.add(here)
                waiting += (phrase.opens for phrase in pages[here] if phrase.opens)
    return first


def shown_title(title: str) -> str:
    """Only the page of saved sentences has its title from gazectl."""
    return _("Mine") if title == OWN_PAGE else title


def with_own(pages: Pages, sentence: str) -> Pages:
    own = phrase_for(unbroken(sentence)[:LONGEST_SPEECH])
    return {**pages, OWN_PAGE: tuple(dict.fromkeys((own, *pages.get(OWN_PAGE, ()))))}


def with_added(pages: Pages, new: Pages) -> Pages:
    """Nothing in `pages` changes its place. A new page whose title is taken gets a number, unless it is that page."""
    titles: dict[str, str] = {}
    for title, phrases in new.items():
        numbered = (name for name in numbered_titles(title) if name == title or name not in new)
        titles[title] = next(name for name in numbered if _is_one_page(pages.get(name, ()), phrases))
    result = dict(pages)
    for title, phrases in new.items():
        old = result.get(titles[title], ())
        known = set(map(_look_of, old))
        fresh = (each for each in phrases if _look_of(each) not in known)
        result[titles[title]] = (*old, *(replace(each, opens=titles.get(each.opens, each.opens)) for each in fresh))
    return result


def numbered_titles(title: str) -> Iterator[str]:
    yield title
    yield from (f"{title[: LONGEST_LABEL - 8]} {number}" for number in itertools.count(2))


def _is_one_page(old: Iterable[Phrase], new: Iterable[Phrase]) -> bool:
    """One of them only has more on it."""
    looks, other = set(map(_look_of, old)), set(map(_look_of, new))
    return looks <= other or other <= looks


def _look_of(phrase: Phrase) -> tuple[str, str, str, bool]:
    """Without the title that it leads to, which may have been numbered."""
    return phrase.label, phrase.says, phrase.picture, bool(phrase.opens)


def _tidy(phrase: Phrase, page: int) -> Phrase:
    label, opens = _within(LONGEST_LABEL, phrase.label, page), unbroken(phrase.opens)
    says = _within(LONGEST_SPEECH, phrase.says, page)
    return Phrase(label, "" if says == label and not opens else says, phrase.picture, opens)


def _within(longest: int, written: str, page: int) -> str:
    if len(tidy := written and unbroken(written)) > longest:
        raise PhraseError(
            _("A line on page {page} is over {longest} characters long: split it", page=page, longest=longest), written
        )
    return tidy
