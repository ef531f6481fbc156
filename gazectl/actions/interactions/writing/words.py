"""Whole words: entering a glanced one, offering others, and learning from those that the user lets stand."""

from dataclasses import dataclass
from functools import partial

from gazectl.actions.interaction import Outcome
from gazectl.actions.interactions.boards.board import Tile
from gazectl.actions.interactions.situation import Situation
from gazectl.actions.interactions.writing.glancing import Path
from gazectl.actions.interactions.writing.layouts import LETTERS
from gazectl.actions.interactions.writing.memory import WritingMemory
from gazectl.actions.interactions.writing.typist import Typist
from gazectl.actions.messages.action import Lesson
from gazectl.actions.messages.output import Sound
from gazectl.common.i18n import _
from gazectl.text.details import fitting
from gazectl.text.draft import Draft
from gazectl.text.glances.attempts import Attempts
from gazectl.vision.face import Face

CANDIDATES, MEND_WORDS = 400, 4
"""Those far down the list may come up once the word's first letters are spelled."""
LEAST_FIT, CLOSE_FIT = -14.0, 3.5
"""A worse word is only offered. Another within the second of the best is worth more than a guess at the next."""
LETTER_S = 0.25, 0.9
"""A word whose pace lies outside these is only offered too. The usual is 0.36."""
LESSONS_AT_ONCE = 8
"""Lessons are stored in order, so they are given this many letters at a time and by the alphabet, and spell nothing."""


@dataclass(slots=True, repr=False)
class _Glanced:
    path: Path
    faces: list[Face | None]
    """For each row of the path."""
    fits: dict[str, float]
    others: list[str]
    close: int
    """How many of the others nearly won."""
    word: str | None = None
    """None if none was sure enough to enter."""
    after: tuple[Draft, str | None] | None = None
    """The draft and its stem, which are the same for as long as it is the last word."""


class Writer(Typist):
    def __init__(self, situation: Situation, memory: WritingMemory, for_the_voice: bool) -> None:
        super().__init__(situation, memory, for_the_voice)
        self._screen, self._failed = situation.faced_screen.rect, Attempts()
        self._glanced: _Glanced | None = None
        self._lessons: dict[str, list[Lesson]] = {}
        """By letter, until there are enough."""

    @property
    def has_failed_before(self) -> bool:
        """The word just entered is a second try, or a later one."""
        return bool((glanced := self._standing) and glanced.word and self._failed.paths)

    @property
    def may_suggest(self) -> bool:
        """The beginning of a password must not show in the words that would complete it."""
        return not self.is_secret and self.field.kind not in ("terminal", "number")

    @property
    def learned_word(self) -> str:
        """The one that is selected or before the caret, if it has been learned."""
        excerpt, vocabulary = self.draft.excerpt, self.memory.vocabulary
        word = excerpt.selected or "".join(excerpt.before.split()[-1:]).strip(".,?!")
        known = vocabulary.predictor.learned.counts if vocabulary and not self.is_secret else {}
        return word if word.lower() in map(str.lower, known) else ""

    def enter(self, path: Path, is_sure: bool) -> Outcome:
        """Unless it `is_sure` that this was no rereading, the word is only offered."""
        assert self.memory.vocabulary
        outcome, draft = self.accept(), self.draft
        fits = {each.word: each.fit for each in self.memory.vocabulary.decoder.candidates(path, draft.text, CANDIDATES)}
        ranked, faces = self._failed.reweighed(fits), [self.situation.face_before(row[0], 0.0) for row in path]
        best = max(ranked.values(), default=LEAST_FIT)
        glanced = _Glanced(path, faces, fits, list(ranked), sum(fit > best - CLOSE_FIT for fit in ranked.values()))
        if is_sure and best > LEAST_FIT and self._is_in_time(path, glanced.others[0]):
            glanced.word, glanced.close = glanced.others.pop(0), glanced.close - 1
            outcome += self.add_word(glanced.word)
        elif is_sure:
            outcome.append(Sound("cancel"))
            self.memory.misses += 1
        self._glanced, glanced.after = glanced, (draft, draft.stem)
        return outcome

    def accept(self) -> Outcome:
        """The user goes on, so the last glanced word was right if it still stands."""
        glanced, self._glanced, vocabulary = self._standing, None, self.memory.vocabulary
        if vocabulary and not self.draft.begun:
            self._failed.settle(self.draft.text, vocabulary.decoder.learn)
        if not (glanced and glanced.word and vocabulary):
            return []
        self.memory.forgive()
        if not (looks := vocabulary.decoder.learn(glanced.path, glanced.word)) or self.is_secret:
            return []
        look = min(looks, key=lambda each: each.letter in self._lessons)
        place = self._screen.at(self.language.keys(LETTERS)[look.letter])
        self._lessons[look.letter] = self.situation.lesson(glanced.faces[look.sample], place)
        due = sorted(self._lessons) if len(self._lessons) >= LESSONS_AT_ONCE else []
        return [lesson for letter in due for lesson in self._lessons.pop(letter)]

    def delete_word(self) -> Outcome:
        glanced, self._glanced = self._standing, None
        outcome = self.send(self.draft.delete_word())
        self.next_key = Tile("delete_again", _("Delete word"), self.delete_word, _("again"))
        self._failed = self._failed if self._failed.after == self.draft.text else Attempts(self.draft.text)
        if glanced and glanced.word and self.memory.vocabulary:
            self.memory.vocabulary.decoder.doubt()
            self.memory.misses += not self._failed.paths  # A word that fails again may be in no list.
            self._failed.add(glanced.path, glanced.fits, [glanced.word, *glanced.others[:MEND_WORDS]])
        return outcome

    def spell_instead(self) -> Outcome:
        outcome, self.next_key = self.delete_word(), None
        return outcome + self.turn_to("letters", len(self.draft.text) + 1)

    def offers(self, count: int, mending: bool = False) -> list[Tile]:
        """Saved details that fit, the key that may come next, and words."""
        excerpt = self.draft.excerpt
        begun = excerpt.before.rpartition(" ")[2]
        is_empty = self.field.is_one_line and not excerpt.before + excerpt.after
        wants_details = (is_empty or len(begun) > 1) and not (self.is_secret or self.field.kind == "terminal")
        details = map(self.detail_tile, fitting(self.memory.details, self.field.kind, begun) if wants_details else ())
        return [*details, *filter(None, [self.next_key]), *self._words(count, mending)][:count]

    def _words(self, count: int, mending: bool) -> list[Tile]:
        """Other readings of the last glance, the usual saved phrase that begins so, and completions or next words."""
        vocabulary, draft, glanced, begun = self.memory.vocabulary, self.draft, self._standing, self.draft.begun
        if not vocabulary or not (glanced or self.may_suggest):
            return []
        others = glanced.others[: count if mending else min(count, glanced.close)] if glanced else []
        detail = _("instead") if glanced and glanced.word else _("did you mean?")
        keys = [Tile(f"other:{word}", word, partial(self._swap, word), detail) for word in others]
        is_at_end = self.field.kind == "text" and not (begun or draft.excerpt.after)
        for whole in self.phrasebook.sentences_from(draft.sentence)[:1] if is_at_end else ():
            keys.insert(len(keys) * mending, Tile(f"sentence:{whole}", whole, partial(self._take, whole, True)))
        before, room = draft.text.removesuffix(begun), max(0, count - len(keys))
        words = self._failed.beginning(begun)[:room] if begun and before == self._failed.after else []
        words += vocabulary.predictor.suggest(before, begun, room - len(words), without=words)
        return keys + [Tile(f"word:{word}", word, partial(self._take, word), _("next") * (not begun)) for word in words]

    def _is_in_time(self, path: Path, word: str) -> bool:
        """Noise can make a short word in a moment, and a search for a tile can make any in a long while."""
        (quickest, slowest), seconds, steps = LETTER_S, path[-1][0] - path[0][0], len(word) + 1.5
        return quickest * min(steps, 3.5) < seconds < self.situation.allow(slowest * steps)

    @property
    def _standing(self) -> _Glanced | None:
        return self._glanced if self._glanced and self._glanced.after == (self.draft, self.draft.stem) else None

    def _swap(self, word: str) -> Outcome:
        if not (glanced := self._standing):  # The program has changed the text meanwhile.
            return [Sound("cancel")]
        outcome = self.add_word(word, replaces=bool(glanced.word))
        glanced.others = [*filter(None, [glanced.word]), *(each for each in glanced.others if each != word)]
        glanced.word, glanced.close, glanced.after = word, 0, (self.draft, self.draft.stem)
        return outcome

    def _take(self, words: str, is_sentence: bool = False) -> Outcome:
        outcome, draft = self.accept(), self.draft
        if is_sentence:
            return outcome + self.send(draft.replace_sentence(words))
        return outcome + self.add_word(words, bool(draft.begun))
