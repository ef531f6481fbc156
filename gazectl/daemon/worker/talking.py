"""Speaks, and loads and saves the phrases, all of it off the engine's thread."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from gazectl.actions.config.settings import Settings
from gazectl.actions.messages.writing import PhrasesLoaded, SavePhrase, SaveUses, Speak, SpeakCue, TalkingAction
from gazectl.common.i18n import _
from gazectl.daemon import paths
from gazectl.daemon.language import language_of
from gazectl.daemon.problems import Problems
from gazectl.daemon.voice import voice_for
from gazectl.desktop.speech.microphone import VoiceMicrophone
from gazectl.desktop.speech.speech import Speaker
from gazectl.text.phrases.pages import with_own
from gazectl.text.phrases.stock import stock_phrases
from gazectl.text.phrases.store import PhraseStore
from gazectl.text.phrases.usual import PhraseIndex

CUE_VOLUME, CUE_RATE = 0.4, 1.25
"""Against the user's own voice, so that nobody takes a cue for something said."""

InTurn = Callable[[str, Callable[[], None]], None]
"""Runs work on the thread for files. The words say what was attempted."""


def loaded_phrases(store: PhraseStore) -> PhrasesLoaded:
    return PhrasesLoaded(store.language, PhraseIndex(store.pages()), store.uses(), store.pictures)


class TalkingService:
    def __init__(self, problems: Problems, tell: Callable[[PhrasesLoaded], None], in_turn: InTurn) -> None:
        self._tell, self._in_turn = tell, in_turn
        self._microphone = VoiceMicrophone()
        self._microphone.offer()
        self._speaker = Speaker(problems.mishap, self._microphone)
        self._cues = Speaker(problems.mishap, stays_ready=True)
        self._settings: Settings | None = None

    @property
    def store(self) -> PhraseStore:
        """Of the language in use."""
        return PhraseStore(paths.writing_dir(), language_of(self._settings or Settings()))

    def follow(self, settings: Settings) -> None:
        was, self._settings = self._settings and self.store.language, settings
        if was != (language := self.store.language):
            self._tell(PhrasesLoaded(language, PhraseIndex(stock_phrases(language).pages)))
            self.load_phrases()

    def perform(self, action: TalkingAction) -> None:
        voice = voice_for(self._settings or Settings())
        match action:
            case Speak(text):
                self._cues.stop()
                self._speaker.say(text, voice) if text else self._speaker.stop()
            case SpeakCue(text) if not self._speaker.is_speaking:
                self._cues.say(text, replace(voice, command=(), rate=CUE_RATE, volume=CUE_VOLUME))
            case SavePhrase(language, sentence):
                store = replace(self.store, language=language)
                self._in_turn(_("save the phrase"), partial(self._save_phrase, store, sentence))
            case SaveUses(language, uses):
                self._in_turn(
                    _("count the usual phrases"), partial(replace(self.store, language=language).save_uses, uses)
                )

    def load_phrases(self) -> None:
        store = self.store
        self._in_turn(_("read the phrases"), lambda: self._tell(loaded_phrases(store)))

    def close(self) -> None:
        for each in (self._speaker, self._cues, self._microphone):
            each.close()

    def _save_phrase(self, store: PhraseStore, sentence: str) -> None:
        store.change(lambda pages: with_own(pages, sentence))
