"""Whole words: entering a glanced one, offering others, and learning from those that the user lets stand."""

from dataclasses import dataclass, field
from functools import partial

from gazectl.actions.interaction import Outcome
from gazectl.actions.interactions.boards.board import Tile
from gazectl.actions.interactions.situation import Situation
from gazectl.actions.interactions.writing.glancing import Path
from gazectl.actions.interactions.writing.memory import LETTERS, WritingMemory
from gazectl.actions.interactions.writing.typist import Typist
from gazectl.actions.messages.action import Lesson
from gazectl.actions.messages.output import Sound
from gazectl.common.geometry import Rect
from gazectl.common.i18n import _
from gazectl.text.draft import Draft
from gazectl.text.glances.attempts import Attempts
from gazectl.vision.face import Face

CANDIDATES = 400
"""Those far down the list may come up once the word's first letters are spelled."""
LEAST_FIT = -14.0
"""A worse word is only offered: the user was more likely looking around."""
LETTER_S = 0.25, 0.9
"""So is one whose pace lies outside these. The usual is 0.36."""
FORGIVING = 0.85
CLOSE_FIT = 3.5
"""Another word that fits within this of the best is worth a tile more than a guess at the next word."""
LESSON_S, LESSON_MISS_KEYS = 0.25, 1.0
"""A look teaches the gaze if it lasted this long, and fell this near to where its letter was expected."""
LESSONS_AT_ONCE = 8
"""Lessons are stored in order, so they are given this many letters at a time and by the alphabet, and spell nothing."""


@dataclass(slots=True, repr=False)
class _Glanced:
    path: Path
    faces: list[Face | None]
    """For each row of the path."""
    fits: dict[str, float]
    word: str | None = None
    """None if none was sure enough to enter."""
    others: list[str] = field(default_factory=list)
    close: int = 0
    """How many of the others nearly won."""
    stem: str | None = None
    draft: Draft | None = None


class Words:
    def __init__(self, situation: Situation, memory: WritingMemory, typist: Typist, screen: Rect) -> None:
        self._situation, self._memory, self._typist, self._screen = situation, memory, typist, screen
        self._glanced: _Glanced | None = None
        self._failed = Attempts()
        self._failed_after = ""
        """The text before the word that those were for."""
        self._lessons: dict[str, list[Lesson]] = {}
        """By letter, until there are enough."""
        self.misses = 0.0
        """Glances that came to nothing, of which each word that stands forgives a share."""

    @property
    def has_failed_before(self) -> bool:
        """The word just entered is a second try, or a later one."""
        glanced = self._standing
        return bool(glanced and glanced.word and self._failed.paths)

    @property
    def may_suggest(self) -> bool:
        """The beginning of a password must not show in the words that would complete it."""
        return not self._typist.is_secret and self._typist.field.kind not in ("terminal", "number")

    def enter(self, path: Path, is_sure: bool) -> Outcome:
        """Unless it `is_sure` that this was no rereading, the word is only offered."""
        assert self._memory.vocabulary
        outcome, draft = self.accept(), self._typist.draft
        found = self._memory.vocabulary.decoder.candidates(path, draft.text, CANDIDATES)
        fits = {each.word: each.fit for each in found}
        self._glanced = glanced = _Glanced(path, [self._situation.face_before(t, 0.0) for t, _, _ in path], fits)
        ranked = self._failed.reweighed(fits)
        glanced.others, best = list(ranked), max(ranked.values(), default=LEAST_FIT)
        glanced.close = sum(fit > best - CLOSE_FIT for fit in ranked.values())
        if is_sure and best > LEAST_FIT and self._is_in_time(path, glanced.others[0]):
            glanced.word, glanced.close = glanced.others.pop(0), glanced.close - 1
            outcome += self._typist.send(draft.add_word(self._typist.cased(glanced.word)))
        elif is_sure:
            outcome.append(Sound("cancel"))
            self.misses += 1
        glanced.stem, glanced.draft = draft.stem, draft
        return outcome

    def accept(self) -> Outcome:
        """The user goes on, so the last glanced word was right if it still stands."""
        glanced, self._glanced, vocabulary = self._standing, None, self._memory.vocabulary
        self._learn_from_failures()
        if not (glanced and glanced.word and vocabulary):
            return []
        self.misses *= FORGIVING
        looks = vocabulary.decoder.learn(glanced.path, glanced.word)
        good = [look for look in looks if look.seconds >= LESSON_S and look.miss_keys <= LESSON_MISS_KEYS]
        if not good or self._typist.is_secret:
            return []
        look = min(good, key=lambda each: (each.letter in self._lessons, -each.seconds))
        place = self._screen.at(vocabulary.predictor.language.keys(LETTERS)[look.letter])
        self._lessons[look.letter] = self._situation.lesson(glanced.faces[look.sample], place)
        if len(self._lessons) < LESSONS_AT_ONCE:
            return []
        lessons, self._lessons = self._lessons, {}
        return [lesson for letter in sorted(lessons) for lesson in lessons[letter]]

    def delete(self, seen: int) -> Outcome:
        """The user has seen that many other readings, and wants none."""
        glanced, draft, self._glanced = self._standing, self._typist.draft, None
        outcome = self._typist.send(draft.delete_word())
        self._typist.next_key = Tile("delete_again", _("Delete word"), partial(self.delete, 0), _("again"))
        if draft.text != self._failed_after:
            self._failed, self._failed_after = Attempts(), draft.text
        if glanced and glanced.word and self._memory.vocabulary:
            self._memory.vocabulary.decoder.doubt()
            self.misses += not self._failed.paths  # A word that fails again may be in no list.
            self._failed.add(glanced.path, glanced.fits, [glanced.word, *glanced.others[:seen]])
        return outcome

    def keys(self, count: int, mending: bool = False) -> list[Tile]:
        """Other readings of the last glance, or completions, or guesses at the next word."""
        vocabulary, draft, glanced = self._memory.vocabulary, self._typist.draft, self._standing
        if not vocabulary or not (glanced or self.may_suggest):
            return []
        others = glanced.others[: count if mending else min(count, glanced.close)] if glanced else []
        detail = _("instead") if glanced and glanced.word else _("did you mean?")
        keys = [Tile(f"other:{word}", word, partial(self._swap, word), detail) for word in others]
        keys = (keys + self._sentence_keys() if mending else self._sentence_keys() + keys)[:count]
        begun, room = draft.begun, count - len(keys)
        before = draft.text.removesuffix(begun)
        words = self._failed.beginning(begun)[:room] if begun and before == self._failed_after else []
        words += vocabulary.predictor.suggest(before, begun, room - len(words), without=words)
        return keys + [Tile(f"word:{word}", word, partial(self._take, word), "" if begun else "next") for word in words]

    def _is_in_time(self, path: Path, word: str) -> bool:
        """Noise can make a short word in a moment, and a search for a tile can make any in a long while."""
        quickest, slowest = LETTER_S
        seconds, steps = path[-1][0] - path[0][0], len(word) + 1.5
        return quickest * min(steps, 3.5) < seconds < self._situation.allow(slowest * steps)

    def _sentence_keys(self) -> list[Tile]:
        """The usual saved phrase that begins with this sentence's words."""
        typist, draft = self._typist, self._typist.draft
        if typist.field.kind != "text" or draft.begun or draft.excerpt.after:
            return []
        whole = self._memory.phrasebook(self._situation.context.settings).sentences_from(draft.sentence)[:1]
        return [Tile(f"sentence:{each}", each, partial(self._take_sentence, each)) for each in whole]

    def _take_sentence(self, sentence: str) -> Outcome:
        return [*self.accept(), *self._typist.send(self._typist.draft.replace_sentence(sentence))]

    @property
    def _standing(self) -> _Glanced | None:
        glanced, draft = self._glanced, self._typist.draft
        return glanced if glanced and glanced.draft is draft and glanced.stem == draft.stem else None

    def _learn_from_failures(self) -> None:
        """They show best where the gaze lands badly, once it is known what they were for."""
        text, vocabulary = self._typist.draft.text, self._memory.vocabulary
        if text == self._failed_after or self._typist.draft.begun:
            return
        if vocabulary and text.startswith(self._failed_after):
            word = text.removeprefix(self._failed_after).strip().partition(" ")[0]
            for path in self._failed.paths_for(word):
                vocabulary.decoder.learn(path, word)
        self._failed = Attempts()

    def _swap(self, word: str) -> Outcome:
        if not (glanced := self._standing):  # The program has changed the text meanwhile.
            return [Sound("cancel")]
        draft, cased = self._typist.draft, self._typist.cased(word)
        edit = draft.replace_word(cased) if glanced.word else draft.add_word(cased)
        glanced.others = [*filter(None, [glanced.word]), *(each for each in glanced.others if each != word)]
        glanced.word, glanced.close, glanced.stem = word, 0, draft.stem
        return self._typist.send(edit)

    def _take(self, word: str) -> Outcome:
        outcome, draft, word = self.accept(), self._typist.draft, self._typist.cased(word)
        return [*outcome, *self._typist.send(draft.replace_word(word) if draft.begun else draft.add_word(word))]
