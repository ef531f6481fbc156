"""Loads and saves for the keyboard, all of it off the engine's thread."""

import subprocess
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from functools import partial

from gazectl.actions.config.settings import Settings
from gazectl.actions.interactions.writing.memory import vocabulary_of
from gazectl.actions.messages.writing import (
    DetailsLoaded,
    ForgetWords,
    LoadWords,
    PrivateLoaded,
    SavePrivate,
    SaveWords,
    WordsForgotten,
    WordsLoaded,
    WritingAction,
    WritingEvent,
)
from gazectl.common.i18n import _
from gazectl.common.own_command import run_own
from gazectl.daemon import paths
from gazectl.daemon.language import language_of
from gazectl.daemon.problems import Problems
from gazectl.daemon.worker.talking import TalkingService
from gazectl.text.learned import LearnedWords
from gazectl.text.lists.lexicon import Lexicon
from gazectl.text.store import WritingStore

BUILD_WITHIN_S = 120.0


class WritingService:
    def __init__(self, problems: Problems, tell: Callable[[WritingEvent], None]) -> None:
        """`tell` is called on any thread."""
        self._problems, self._tell = problems, tell
        self._store = WritingStore(paths.writing_dir())
        self.talking = TalkingService(problems, tell, self._in_turn)
        self._settings = Settings()
        self._language: str | None = None
        # One thread, so that no save overtakes another, or the forgetting.
        self._files = ThreadPoolExecutor(1, "writing")
        self._in_turn(_("tidy the learned words"), self._store.tidy)

    @property
    def language(self) -> str:
        return language_of(self._settings)

    def follow(self, settings: Settings) -> None:
        self._settings = settings
        if self._language is None and self._store.is_private():
            self._tell(PrivateLoaded())
        if self._language is None:
            self._in_turn(_("read the saved details"), self._load_details)
        self._language = self.language
        self.talking.follow(settings)

    def perform(self, action: WritingAction) -> None:
        match action:
            case LoadWords(language):
                self._in_turn(_("load the words"), partial(self._load_words, language))
            case SaveWords(language, learned):
                self._in_turn(_("save the learned words"), partial(self._store.save_words, language, learned.lasting()))
            case SavePrivate(on):
                self._in_turn(_("save whether Private is on"), partial(self._store.save_private, on))
            case ForgetWords(word):
                self.forget(word)
            case _:
                self.talking.perform(action)

    def forget(self, word: str = "") -> None:
        self._tell(WordsForgotten(word))
        self._in_turn(
            _("forget the words"), partial(self._forget_word, self.language, word) if word else self._store.forget_words
        )

    def learned_words(self) -> list[str]:
        return sorted(self._store.words(self.language).counts, key=str.casefold)

    def details(self) -> tuple[str, ...]:
        return self._store.details()

    def save_details(self, lines: Iterable[str]) -> None:
        self._store.save_details(lines)
        self._tell(DetailsLoaded(self.details()))

    def close(self) -> None:
        self.talking.close()
        self._files.shutdown()

    def _in_turn(self, attempt: str, work: Callable[[], None]) -> None:
        def survive() -> None:
            with self._problems.surviving(attempt):
                work()

        self._files.submit(survive)

    def _forget_word(self, language: str, word: str) -> None:
        learned = self._store.words(language)
        learned.forget(word)
        self._store.save_words(language, learned)

    def _load_details(self) -> None:
        if details := self.details():
            self._tell(DetailsLoaded(details))

    def _load_words(self, language: str) -> None:
        vocabulary = None
        try:
            vocabulary = vocabulary_of(language, _built(language), self._learned(language))
        finally:
            self._tell(WordsLoaded(language, vocabulary))

    def _learned(self, language: str) -> LearnedWords:
        try:
            return self._store.words(language)
        except ValueError as error:  # It has been set aside, so writing can go on.
            self._problems.mishap(str(error))
            return LearnedWords()


def _built(language: str) -> Lexicon:
    """In another process, since the work would slow the tracker and leave this one twice as large."""
    if_silent = _("its process ended: open the keyboard again")
    try:
        return Lexicon.from_bytes(run_own("lexicon", language, within_s=BUILD_WITHIN_S, if_silent=if_silent))
    except subprocess.TimeoutExpired:
        raise OSError(_("it took too long: close other busy programs, and open the keyboard again")) from None
