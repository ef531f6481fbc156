"""What outlasts one opening of the keyboard or the Talk board."""

import math

from gazectl.actions.config.settings import Settings
from gazectl.actions.interactions.talking.phrasebook import Phrasebook
from gazectl.actions.interactions.writing.focus import Focus
from gazectl.actions.interactions.writing.layouts import LANDMARKS, LETTERS
from gazectl.actions.messages import writing
from gazectl.actions.messages.writing import LoadWords, PhrasesLoaded, Vocabulary
from gazectl.text.glances.decoder import GlanceDecoder
from gazectl.text.languages import Language, language_named
from gazectl.text.learned import LearnedWords
from gazectl.text.lists.lexicon import Lexicon
from gazectl.text.phrases.stock import stock_phrases
from gazectl.text.phrases.usual import PhraseIndex
from gazectl.text.predictor import Predictor


def vocabulary_of(code: str, lexicon: Lexicon, learned: LearnedWords) -> Vocabulary:
    """It takes a tenth of a second, so not on the engine's thread."""
    predictor = Predictor(language_named(code), lexicon, learned)
    return Vocabulary(predictor, GlanceDecoder(predictor.language.keys(LETTERS), predictor, LANDMARKS))


class WritingMemory:
    def __init__(self) -> None:
        self.vocabulary: Vocabulary | None = None
        self.has_no_words = False
        self.for_programs, self.for_the_voice = Focus(), Focus()
        self.is_private = False
        """The Private key is on."""
        self.checked_t, self.fitted_t, self.misses = -math.inf, -math.inf, 0.0
        """When the keys were checked and fitted, and the tries since then that came to nothing."""
        self.details: tuple[str, ...] = ()
        self._phrasebook = Phrasebook("en")
        self._asked_for: str | None = None

    def language(self, settings: Settings) -> Language:
        return language_named(self.phrasebook(settings).language)

    def phrasebook(self, settings: Settings) -> Phrasebook:
        if settings.language and settings.language != self._phrasebook.language:
            self._phrasebook.load(PhrasesLoaded(settings.language, PhraseIndex(stock_phrases(settings.language).pages)))
        return self._phrasebook

    def forgive(self) -> None:
        """Something has come out right."""
        self.misses *= 0.85

    def ask_for_words(self, code: str) -> list[LoadWords]:
        if code == self._asked_for and not self.has_no_words:
            if self.vocabulary:
                self.vocabulary.decoder.doubt()
            return []
        self._asked_for, self.vocabulary, self.has_no_words = code, None, False
        self.for_programs.is_stale = self.for_the_voice.is_stale = True
        return [LoadWords(code)]

    def handle(self, event: writing.WritingEvent) -> None:
        match event:
            case writing.WordsLoaded(code, vocabulary) if code == self._asked_for:
                self.vocabulary, self.has_no_words = vocabulary, vocabulary is None
            case PhrasesLoaded():
                self._phrasebook.load(event)
            case writing.PrivateLoaded():
                self.is_private = True
            case writing.DetailsLoaded(details):
                self.details = details
            case writing.WordsForgotten(word) if word and self.vocabulary:
                self.vocabulary.predictor.forget_word(word)
            case writing.WordsForgotten(""):
                self._phrasebook.forget()
                for draft in filter(None, [self.for_programs.draft, self.for_the_voice.draft]):
                    draft.take_words()
                if self.vocabulary:
                    self.vocabulary.predictor.forget()
