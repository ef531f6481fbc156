"""The user's learned words, one file for each language, and saved details, which their owner alone can read."""

import contextlib
from collections.abc import Iterable
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Annotated, Literal

import msgspec

from gazectl.common.files import DRAFT, read_or_set_aside, remove_dead_drafts, write_whole
from gazectl.common.i18n import _
from gazectl.text.details import details_in
from gazectl.text.languages import LANGUAGES
from gazectl.text.learned import LearnedWords

_Count = Annotated[int, msgspec.Meta(ge=1, le=2**40)]


class _StoredWords(msgspec.Struct, omit_defaults=True):
    format: Literal[1, 2]
    """Format 1 had the pairs, and its words were in the order of use."""
    counts: dict[str, _Count]
    pairs: dict[str, dict[str, _Count]] = {}


@dataclass(frozen=True, slots=True)
class WritingStore:
    folder: Path
    read_only: bool = False
    """Reading then leaves an old or damaged file as it is."""

    def tidy(self) -> None:
        """Call it before anything is saved. It leaves no draft, and no words in format 1."""
        self._remove_drafts()
        for language in LANGUAGES:
            with contextlib.suppress(FileNotFoundError, ValueError):  # A damaged file is reported when it is needed.
                self._words_in(language, self._words_file(language).read_bytes())

    def words(self, language: str) -> LearnedWords:
        understand = partial(self._words_in, language)
        return read_or_set_aside(self._words_file(language), understand, self.read_only) or LearnedWords()

    def save_words(self, language: str, learned: LearnedWords) -> None:
        write_whole(self._words_file(language), msgspec.json.encode(_StoredWords(2, learned.lasting().counts)))

    def forget_words(self) -> None:
        """In every language, and with them how often each phrase is said."""
        for path in (*self.folder.glob("words-*"), *self.folder.glob("uses-*")):
            remove_dead_drafts(path.resolve().parent)
            path.resolve().unlink(missing_ok=True)
            path.unlink(missing_ok=True)
        self._remove_drafts()

    def details(self) -> tuple[str, ...]:
        file = self.folder / "details.txt"
        return read_or_set_aside(file, lambda content: details_in(_lines(content)), self.read_only) or ()

    def save_details(self, lines: Iterable[str]) -> None:
        write_whole(self.folder / "details.txt", "".join(f"{each}\n" for each in details_in(lines)).encode())

    def is_private(self) -> bool:
        return (self.folder / "private").exists()

    def save_private(self, on: bool) -> None:
        if on:
            write_whole(self.folder / "private", b"")
        else:
            (self.folder / "private").unlink(missing_ok=True)

    def _words_file(self, language: str) -> Path:
        return self.folder / f"words-{language}.json"

    def _words_in(self, language: str, content: bytes) -> LearnedWords:
        try:
            stored = msgspec.json.decode(content.decode("utf-8-sig"), type=_StoredWords)
        except (msgspec.DecodeError, UnicodeError):  # The library's own message may quote the user's words.
            raise ValueError(_("it is damaged")) from None
        learned = LearnedWords(stored.counts, stored.pairs)
        if stored.format == 1 and not self.read_only:
            self.save_words(language, learned)
        return learned

    def _remove_drafts(self) -> None:
        for draft in self.folder.glob(f"*{DRAFT}"):
            draft.unlink(missing_ok=True)


def _lines(content: bytes) -> list[str]:
    try:
        return content.decode("utf-8-sig").splitlines()
    except UnicodeError:
        raise ValueError(_("it is not saved as UTF-8")) from None
