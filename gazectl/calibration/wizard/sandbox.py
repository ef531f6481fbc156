"""The make-believe desktop of the practice. It stands in for the daemon around a real mapper."""

from collections import Counter
from dataclasses import replace

import numpy as np

from gazectl.actions.config.context import Context
from gazectl.actions.interactions.writing.memory import vocabulary_of
from gazectl.actions.mapper import Mapper
from gazectl.actions.messages.action import Action, Report
from gazectl.actions.messages.events import Event
from gazectl.actions.messages.output import Click, Keys, Move, Scroll, Sound, TypeText
from gazectl.actions.messages.queries import (
    CheckControl,
    Control,
    ControlChecked,
    ControlsFound,
    Field,
    FieldRead,
    FindControls,
    FindFocus,
    FocusFound,
    MeasureShift,
    ReadField,
    ShiftMeasured,
)
from gazectl.actions.messages.writing import LoadWords, WordsLoaded
from gazectl.calibration.wizard.page import Sandbox
from gazectl.text.fields import Excerpt
from gazectl.text.languages import Language, language_named
from gazectl.text.learned import LearnedWords
from gazectl.text.letters import fold
from gazectl.text.lists.lexicon import Lexicon
from gazectl.text.phrases.pages import every_phrase
from gazectl.text.phrases.stock import stock_phrases


def practice_words(language: Language) -> Lexicon:
    """Those of the phrases, which are there at once. The whole list would have to be built first."""
    lines = [language.yes, language.no, *(each.label for each in every_phrase(stock_phrases(language.code).pages))]
    counts = Counter(word for line in lines for each in line.lower().split() if (word := each.strip(".,?!")).isalpha())
    words = sorted(counts, key=fold)
    shares = np.array([counts[word] for word in words], np.float32) / counts.total()
    no_pairs = np.zeros(len(words) + 2, np.int32), np.zeros(0, np.int32), np.zeros(0, np.float32)
    return Lexicon(words, shares, np.zeros(len(words), bool), *no_pairs)


class PracticeDesktop:
    def __init__(self, context: Context) -> None:
        self.mapper = Mapper(context)
        self.box = Sandbox()
        self.typed = ""
        self.was_called = False
        self._pointer = context.screens.primary.rect.centre

    def take(self, actions: list[Action]) -> list[Sound]:
        """Only the sounds reach the real desktop."""
        for action in actions:
            if answer := self._answer(action):
                actions += self.mapper.handle(answer)
            self._perform(action)
        self.box = replace(self.box, scene=self.mapper.scene)
        return [action for action in actions if isinstance(action, Sound)]

    def _answer(self, action: Action) -> Event | None:
        button = self.box.button
        match action:
            case FindControls():
                return ControlsFound(action, (Control(button, button.centre),) if button else ())
            case CheckControl():
                return ControlChecked(action, is_there=True)
            case MeasureShift():
                return ShiftMeasured(action)
            case FindFocus():
                return FocusFound(None if button else "text")
            case ReadField():
                return FieldRead(action, Field(kind="text", excerpt=Excerpt(self.typed)))
            case LoadWords(code):
                return WordsLoaded(code, vocabulary_of(code, practice_words(language_named(code)), LearnedWords()))
        return None

    def _perform(self, action: Action) -> None:
        box = self.box
        match action:
            case Move(x, y):
                self._pointer = x, y
            case Click() if box.button and box.button.contains(self._pointer):
                self.box = replace(box, pressed=True)
            case Scroll(_, dy) if box.scrolled is not None:
                self.box = replace(box, scrolled=max(0.0, box.scrolled + dy))
            case TypeText(text):
                self.typed += text
            case Keys(("backspace",)):
                self.typed = self.typed[:-1]
            case Report(_, "attention"):
                self.was_called = True
