"""Whole words: entering a glanced one, offering others, and learning from those that the user lets stand."""

from dataclasses import dataclass, replace
from functools import partial

from gazectl.actions.interaction import Outcome
from gazectl.actions.interactions.workspace import Workspace
from gazectl.actions.interactions.writing.glancing import Excursion, Path
from gazectl.actions.interactions.writing.notebook import LETTERS
from gazectl.actions.interactions.writing.pad import PadKey
from gazectl.actions.interactions.writing.typist import Typist
from gazectl.actions.output import Sound
from gazectl.common.geometry import Rect
from gazectl.vision.face import Face

CANDIDATES = 16
REFUSED_COST = 5.0
"""A word that the user has just passed over is less likely now, though they may have changed their mind."""
LEAST_FIT = -14.0
"""A worse word is only offered: the user was more likely looking around."""
CLOSE_FIT = 3.5
"""Another word that fits within this of the best is worth a tile more than a guess at the next word."""
LESSON_S, LESSON_MISS_KEYS = 0.25, 1.0
"""A look teaches the gaze if it lasted this long, and fell this near to where its letter was expected."""


@dataclass(slots=True, repr=False)
class _Glanced:
    path: Path
    faces: list[Face | None]
    """For each row of the path."""
    word: str | None
    """None if none was good enough to enter."""
    others: list[str]
    close: int
    """How many of the others nearly won."""
    stem: str | None = None


class Words:
    def __init__(self, workspace: Workspace, typist: Typist, screen: Rect) -> None:
        self._workspace, self._notebook, self._typist, self._screen = workspace, workspace.notebook, typist, screen
        self._glanced: _Glanced | None = None
        self._failed: list[Path] = []
        """Glances at the word now being written, which the user deleted."""
        self._refused: set[str] = set()
        """What those were taken for."""
        self._failed_at = 0
        self._taught: dict[str, int] = {}

    def enter(self, excursion: Excursion) -> Outcome:
        assert self._notebook.vocabulary
        outcome, draft, path = self.accept(), self._typist.draft, excursion.path
        found = self._notebook.vocabulary.decoder.candidates(path, draft.text, CANDIDATES)
        faces = [self._workspace.face_between(t, t) for t, _, _ in path]
        found = [replace(each, fit=each.fit - REFUSED_COST * (each.word in self._refused)) for each in found]
        found.sort(key=lambda each: -each.fit)
        if not (found and found[0].fit > LEAST_FIT and excursion.is_sure):
            self._glanced = _Glanced(path, faces, None, [each.word for each in found], len(found), draft.stem)
            return [*outcome, Sound("cancel")] if excursion.is_sure else outcome
        best, *others = found
        outcome += self._typist.send(draft.add_word(self._typist.cased(best.word)))
        close = sum(each.fit > best.fit - CLOSE_FIT for each in others)
        self._glanced = _Glanced(path, faces, best.word, [each.word for each in others], close, draft.stem)
        return outcome

    def accept(self) -> Outcome:
        """The user goes on, so the last glanced word was right if it still stands."""
        glanced, self._glanced, vocabulary = self._standing, None, self._notebook.vocabulary
        if not (glanced and glanced.word and vocabulary):
            self._learn_from_failures("".join(self._typist.draft.text[self._failed_at :].split()[:1]))
            return []
        self._learn_from_failures(glanced.word)
        looks = vocabulary.decoder.learn(glanced.path, glanced.word)
        good = [look for look in looks if look.seconds >= LESSON_S and look.miss_keys <= LESSON_MISS_KEYS]
        if not good or self._typist.is_secret:
            return []
        # One letter of a word, and the least taught: lessons are kept in the profile, where they must spell nothing.
        look = min(good, key=lambda each: (self._taught.get(each.letter, 0), -each.seconds))
        self._taught[look.letter] = self._taught.get(look.letter, 0) + 1
        place = self._screen.at(vocabulary.predictor.language.keys(LETTERS)[look.letter])
        return [*self._workspace.lesson(glanced.faces[look.sample], place)]

    def delete(self, seen: int) -> Outcome:
        """The user has seen that many other readings, and wants none."""
        glanced, draft, self._glanced = self._standing, self._typist.draft, None
        outcome = self._typist.send(draft.delete_word())
        if len(draft.text) != self._failed_at:
            self._failed, self._refused, self._failed_at = [], set(), len(draft.text)
        if glanced and glanced.word and self._notebook.vocabulary:
            self._notebook.vocabulary.decoder.doubt()
            self._failed.append(glanced.path)
            self._refused |= {glanced.word, *glanced.others[:seen]}
        return outcome

    def keys(self, count: int, mending: bool = False) -> list[PadKey]:
        """Other readings of the last glance, or completions, or guesses at the next word."""
        vocabulary, draft, glanced = self._notebook.vocabulary, self._typist.draft, self._standing
        if not vocabulary or self._typist.is_secret:
            return []
        others = glanced.others[: count if mending else min(count, glanced.close)] if glanced else []
        detail = "instead" if glanced and glanced.word else "did you mean?"
        keys = [PadKey(f"other:{word}", word, partial(self._swap, word), detail) for word in others]
        begun = draft.begun
        for word in vocabulary.predictor.suggest(draft.text.removesuffix(begun), begun, count - len(keys)):
            keys.append(PadKey(f"word:{word}", word, partial(self._take, word), "" if begun else "next"))
        return keys

    @property
    def _standing(self) -> _Glanced | None:
        glanced = self._glanced
        return glanced if glanced and glanced.stem == self._typist.draft.stem else None

    def _learn_from_failures(self, word: str) -> None:
        """They show best where the gaze lands badly, once it is known what they were for."""
        if word and self._notebook.vocabulary:
            for path in self._failed:
                self._notebook.vocabulary.decoder.learn(path, word)
            self._failed, self._refused = [], set()

    def _swap(self, word: str) -> Outcome:
        glanced, draft = self._standing, self._typist.draft
        assert glanced
        edit = draft.replace_word(word) if glanced.word else draft.add_word(word)
        glanced.others = [*(each for each in glanced.others if each != word), *filter(None, [glanced.word])]
        glanced.word, glanced.close, glanced.stem = word, 0, draft.stem
        return self._typist.send(edit)

    def _take(self, word: str) -> Outcome:
        outcome, draft, word = self.accept(), self._typist.draft, self._typist.cased(word)
        return [*outcome, *self._typist.send(draft.replace_word(word) if draft.begun else draft.add_word(word))]
