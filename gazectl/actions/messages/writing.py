"""What writing and talking ask of the daemon, and what it answers. None of these shows its words in a log."""

from dataclasses import field
from pathlib import Path

from gazectl.common.values import Value
from gazectl.text.glances.decoder import GlanceDecoder
from gazectl.text.learned import LearnedWords
from gazectl.text.phrases.usual import PhraseIndex, Uses
from gazectl.text.predictor import Predictor


class Speak(Value, private=True):
    """It cuts short whatever is being said. With no text, that is all that it does."""

    text: str = ""


class SpeakCue(Value, private=True):
    """For the user's own ears. It never cuts short what they are saying, and reaches no call."""

    text: str


class LoadWords(Value):
    language: str


class SaveWords(Value, private=True):
    language: str
    learned: LearnedWords


class ForgetWords(Value, private=True):
    """This word or, without one, all that were learned in every language."""

    word: str = ""


class SavePrivate(Value):
    on: bool


class SavePhrase(Value, private=True):
    """Among the user's own."""

    language: str
    sentence: str


class SaveUses(Value, private=True):
    language: str
    uses: Uses


class Vocabulary(Value, private=True):
    predictor: Predictor
    decoder: GlanceDecoder


class WordsLoaded(Value):
    language: str
    vocabulary: Vocabulary | None
    """None if they could not be had."""


class WordsForgotten(Value, private=True):
    word: str = ""


class DetailsLoaded(Value, private=True):
    details: tuple[str, ...]


class PrivateLoaded(Value):
    """Private was on when gazectl last ended."""


class PhrasesLoaded(Value, private=True):
    language: str
    """The one in use, which is the system's unless the settings name another."""
    index: PhraseIndex
    uses: Uses = field(default_factory=dict)
    pictures: Path = Path()


TalkingAction = Speak | SpeakCue | SavePhrase | SaveUses
WritingAction = TalkingAction | LoadWords | SaveWords | ForgetWords | SavePrivate
WritingEvent = WordsLoaded | WordsForgotten | DetailsLoaded | PrivateLoaded | PhrasesLoaded
