"""The user's phrases, how often each is said, and what was said last."""

from collections import deque
from pathlib import Path

from gazectl.actions.interaction import Outcome
from gazectl.actions.messages.output import Sound
from gazectl.actions.messages.writing import PhrasesLoaded, SavePhrase, SaveUses, Speak
from gazectl.text.phrases.pages import Phrase, every_phrase
from gazectl.text.phrases.stock import StockPhrases, stock_phrases
from gazectl.text.phrases.usual import PhraseIndex, Uses, with_use

RECENT_SENTENCES = 7


class Phrasebook:
    def __init__(self, language: str) -> None:
        """The stock phrases, until the user's own are loaded."""
        self.language = language
        self.index = PhraseIndex(stock_phrases(language).pages)
        self.recent: deque[str] = deque(maxlen=RECENT_SENTENCES)
        """The newest first. It is never stored."""
        self._pictures = Path()
        self._uses: Uses = {}
        self._uses_before: Uses = {}

    @property
    def stock(self) -> StockPhrases:
        return stock_phrases(self.language)

    def load(self, loaded: PhrasesLoaded) -> None:
        self.language, self.index, self._pictures = loaded.language, loaded.index, loaded.pictures
        self._uses = self._uses_before = loaded.uses

    def forget(self) -> None:
        self.recent.clear()
        self._uses = self._uses_before = {}

    def picture_of(self, phrase: Phrase) -> str:
        return phrase.picture and str(self._pictures / phrase.picture)

    def usual(self) -> list[Phrase]:
        return self.index.usual(self._uses)

    def sentences_from(self, begun: str) -> list[str]:
        """The saved sentences that go on from these whole words, the usual ones first.

        One word is too little to go on for a stock phrase that the user has never said.
        """
        sentences = self.index.sentences_from(begun, self._uses)
        stock = () if " " in begun.strip() else {each.speech for each in every_phrase(self.stock.pages)}
        return [each for each in sentences if each in self._uses or each not in stock]

    def say(self, text: str, is_private: bool) -> Outcome:
        """Only a saved phrase is counted, so nothing that was written reaches the disk."""
        self._uses_before = self._uses
        if text in self.recent:
            self.recent.remove(text)
        self.recent.appendleft(text)
        if is_private or text not in self.index:
            return [Speak(text)]
        self._uses = with_use(self._uses, text)
        return [Speak(text), SaveUses(self.language, self._uses)]

    def take_back(self) -> list[SaveUses]:
        """What was said last does not count as usual."""
        was, self._uses = self._uses, self._uses_before
        return [] if was is self._uses else [SaveUses(self.language, self._uses)]

    def save(self, sentence: str) -> Outcome:
        self.index = self.index.with_own(sentence)
        return [SavePhrase(self.language, sentence), Sound("click")]
