"""Writing by glances and by spelling, with slips, and reading every suggestion."""

from abc import abstractmethod
from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import pairwise
from typing import Self

from gazectl.actions.messages.scene import ShownLetters, ShownPad
from gazectl.common.geometry import Pair, Rect, towards
from gazectl.common.i18n import _
from gazectl.simulation.picking import PickingSkill
from gazectl.simulation.senses import TICK_S, Condition
from gazectl.text.letters import fold

AIM = (0.012, 0.02)
"""The eyes' own miss of a letter, in screen fractions."""
TRIES = 3
"""Glances over one word, before it is spelled."""


@dataclass
class _Phrase:
    """What they mean to write, against what stands there."""

    goal: list[str]
    tries: list[int]
    text: str = ""

    @property
    def written(self) -> list[str]:
        return self.text.split()

    @property
    def right(self) -> int:
        """How many words are."""
        pairs = list(zip(self.written, self.goal, strict=False))
        return next((at for at, (one, other) in enumerate(pairs) if one != other), len(pairs))

    @property
    def at(self) -> int:
        return min(self.right, len(self.goal) - 1)

    @property
    def rest(self) -> str | None:
        """The characters still to come. None after a mistake."""
        whole = f"{' '.join(self.goal)} "
        return whole[len(self.text) :] if whole.startswith(self.text) else None

    @property
    def spells(self) -> bool:
        return self.tries[self.at] >= TRIES or (self.rest is not None and self.text[-1:].strip() != "")

    def among(self, offered: list[str]) -> str | None:
        """The suggestion that helps."""
        is_next = self.right == len(self.written)
        if is_next and self.text[-1:].isalpha():
            return None
        if self.rest is not None:
            kinds = ["word", "other"] if is_next else ["word"]
        else:
            kinds = ["other"] if self.right == len(self.written) - 1 else []
        return next((name for name in offered if name.lower() in [f"{k}:{self.goal[self.at]}" for k in kinds]), None)


class WritingSkill(PickingSkill):
    glances = first_right = _out_of_reach = 0

    _typed_at = -1

    @abstractmethod
    def reach_keyboard(self) -> None: ...

    @cached_property
    def spent_s(self) -> dict[str, float]:
        """On each part of a first glance over a word, and on all further ones."""
        return defaultdict(float)

    @property
    def pad(self) -> ShownPad | None:
        return self.shown.pad

    @property
    def letters(self) -> ShownLetters | None:
        return pad.letters if (pad := self.pad) else None

    def await_keyboard(self) -> Self:
        """Until its words are loaded, and any dot that it begins with has been followed."""
        self.until(lambda: self.shown.dot or ((pad := self.pad) and pad.board.hint != _("Loading the words…")), 60)
        return self.follow_dots().rest(0.6) if self.shown.dot or self.rest(0.6).shown.dot else self

    def glance(self, word: str, is_first: bool = True) -> Self:
        """Over its letters and up again, after waiting for the letters to light up."""
        if "go_on" in self.tiles:
            self.try_to_pick("go_on")
        if (letters := self.letters) and not letters.is_live:
            self.react()._look_up(lambda: not (now := self.letters) or now.is_live)
            self.react()
        if not ((pad := self.pad) and pad.letters):
            return self
        before, keys = self._appearance(), dict(pad.letters.places)
        folded = fold(word, "".join(keys))
        looks = self._looks_over(folded, keys, pad.screen)
        pace_s = (self.habits.word_s + self.habits.letter_s * len(folded)) / sum(weight for _, weight in looks)
        times = [self.t]
        for place, weight in looks:
            self.look_at(place, weight * pace_s)
        times.append(self.t)
        self._look_up(lambda: self._appearance() != before)
        times += [self.t, self.react().wait(self.habits.read_s).t]
        for part, (start_t, end_t) in zip(("letters", "looking up", "reading"), pairwise(times), strict=True):
            self.spent_s[part if is_first else "further glances"] += end_t - start_t
        self.glances += 1
        return self

    def spell(self, characters: str) -> Self:
        """On whichever page is open."""
        for character in characters:
            self.follow("space" if character == " " else f"character:{character}")
        return self

    def write(self, words: str, by_glances: bool = True, patience_s: float = 300) -> Self:
        """Until the keyboard shows them before the caret, whatever goes wrong."""
        goal, end_t = words.lower().split(), self.t + patience_s
        phrase = _Phrase(goal, [0 if by_glances else TRIES] * len(goal))
        while self.t < end_t:
            if self.shown.dot:
                self.follow_dots()
            if not (pad := self.pad) or "yes" in self.tiles:
                self.reach_keyboard()
                continue
            phrase.text = pad.text.lower()
            if phrase.written == goal:
                break
            self._go_on(phrase)
            if self._typed_at == self.picks:  # A terminal takes a moment to echo.
                self.until(lambda: not (now := self.pad) or now.text.lower() != phrase.text, 0.8)
        return self

    def follow(self, *route: str) -> Self:
        """These picks from the keyboard's first board, and from there again if one goes astray.

        A character is looked for in its group, if it has no key of its own.
        """
        for _try in range(2 * TRIES):
            for name in route:
                if name != "go_on":
                    self._come_back()
                if name.startswith("character:") and name not in self.tiles and (group := self._group_of(name[-1])):
                    self.pick_tile(group)
                if not self.until(partial(self._shows, name), 1.0):
                    break
                self.pick_tile(name)
            else:
                return self
            if not self.try_to_pick("return"):
                self.rest(4)
        raise AssertionError(f"could not pick {route}, and came to {list(self.tiles)}")

    def reread(self) -> Self:
        """Once along the text, and then a rest on it."""
        if pad := self.pad:
            rest, chance = pad.board.rest, self._chance
            text = Rect.around(rest.centre, min(0.75 * rest.width, 1.9 * rest.height), 0.5 * rest.height)
            line = chance.random()
            for x in (0.05, 0.3, 0.5, 0.7, 0.95):
                self.look_at(text.at((x, line)), chance.uniform(0.2, 0.5))
            self.look_at(text.at((chance.random(), 0.5)), chance.uniform(0.5, 8))
        return self

    def _come_back(self) -> None:
        """To the keys, from the dots or a rest."""
        if self.shown.dot:
            self.follow_dots()
        if "go_on" in self.tiles:
            self.try_to_pick("go_on")

    def _looks_over(self, letters: str, keys: dict[str, Pair], screen: Rect) -> list[tuple[Pair, float]]:
        """Each with its share of the time."""
        chance, habits, looks, last = self._chance, self.habits, [], self.eyes
        for at, letter in enumerate(letters):
            x, y = keys[letter]
            place = x + chance.gauss(0, AIM[0]) * screen.width, y + chance.gauss(0, AIM[1]) * screen.height
            if at and (letter == letters[at - 1] or self._happens(habits.passes_over)):
                continue
            if self._happens(habits.strays):
                looks.append((chance.choice(list(keys.values())), 0.6))
            if self._happens(habits.falls_short):
                looks.append((towards(last, place, chance.uniform(0.6, 0.9)), 0.4))
            looks.append((last := place, chance.lognormvariate(0, 0.3)))
        return looks

    def _look_up(self, is_done: Condition) -> None:
        """And higher, if nothing comes of it."""
        if pad := self.pad:
            x, y = pad.board.rest.centre
            any(self.look_at((x, y - up * pad.screen.height), TICK_S).until(is_done, 1.2) for up in (0, 0.1, 0.2))

    def _type(self, name: str) -> None:
        self.try_to_pick(name)
        self._typed_at = self.picks

    def _shows(self, name: str) -> bool:
        return name in self.tiles

    def _group_of(self, character: str) -> str | None:
        return next((name for name in self.tiles if name.startswith("group:") and character in name[6:]), None)

    def _listed(self) -> list[str]:
        """The further suggestions that one tile names."""
        return tile.detail.lower().split() if (tile := self.tiles.get("mend")) else []

    def _go_on(self, phrase: _Phrase) -> None:
        tiles = self.tiles
        offered = [name for name in tiles if name.partition(":")[0] in ("word", "other")]
        if "go_on" in tiles:
            self.try_to_pick("go_on")
        elif self.letters:
            self._among_letters(phrase, offered)
        elif "delete_word" in tiles:
            self._while_mending(phrase, offered)
        elif "space" in tiles and self._group_of("a"):
            self._while_spelling(phrase, offered)
        elif phrase.rest and (name := f"character:{phrase.rest[0]}") in tiles:
            self._type(name)
        elif "shift" in tiles and "page:glances" not in tiles and not all(each >= TRIES for each in phrase.tries):
            phrase.tries[:] = [TRIES] * len(phrase.tries)  # The keyboard offers only spelling.
        elif (page := "page:letters" if phrase.spells or "page:glances" not in tiles else "page:glances") in tiles:
            self.try_to_pick(page)
        elif way_out := next((name for name in ("return", "more") if name in tiles), None):
            self.try_to_pick(way_out)
        else:
            self.rest(1)

    def _choose(self, offered: list[str], wanted: str | None, otherwise: str) -> bool:
        if (board := self.shown.board) and not board.scanning:
            self.read(offered, wanted)
        return self.try_to_pick(wanted or otherwise, is_known=bool(wanted))

    def _among_letters(self, phrase: _Phrase, offered: list[str]) -> None:
        at, wanted = phrase.at, phrase.among(offered)
        word = phrase.goal[at]
        if self._out_of_reach >= 2:  # Spelling has a Backspace.
            phrase.tries[at] = TRIES
            self._out_of_reach -= self.try_to_pick("more")
        elif phrase.rest is None and "delete_again" in self.tiles:
            self.try_to_pick("delete_again")
        elif phrase.rest is None or (phrase.tries[at] and wanted):
            self._choose(offered, wanted, "mend")
            self._out_of_reach = 0 if wanted or "delete_word" in self.tiles else self._out_of_reach + 1
        elif phrase.tries[at] >= TRIES:
            self.try_to_pick("more")
        else:
            phrase.tries[at] += 1
            written = pad.text.lower().split()[at:] if (pad := self.glance(word, phrase.tries[at] == 1).pad) else []
            self.first_right += written == [word]
            if len(written) == 1 and distance(written[0], word) == 1 and self._happens(self.habits.overlooks):
                phrase.goal[at] = written[0]

    def _while_mending(self, phrase: _Phrase, offered: list[str]) -> None:
        gives_up = "spell_it" in self.tiles and phrase.right == len(phrase.written) - 1 < len(phrase.goal)
        otherwise = "return" if phrase.rest is not None else "spell_it" if gives_up else "delete_word"
        if self._choose(offered, phrase.among(offered), otherwise) and "space" in self.tiles:
            phrase.tries[phrase.at] += TRIES

    def _while_spelling(self, phrase: _Phrase, offered: list[str]) -> None:
        if not (rest := phrase.rest):
            is_whole_word = phrase.text.endswith(" ") and not " ".join(phrase.goal).startswith(phrase.text[:-3])
            self.try_to_pick("mend") if is_whole_word and "mend" in self.tiles else self._type("backspace")
        elif not phrase.spells and not ((board := self.shown.board) and board.scanning):
            self.try_to_pick("more")
        elif rest[0] == " ":
            self._type("space")
        else:
            is_listed = phrase.goal[phrase.at] in self._listed() and len(rest.split()[0]) > 1
            key = "mend" if is_listed else self._group_of(rest[0]) or "more"
            self._choose([*offered, "mend"], phrase.among(offered), key)


def distance(one: str, other: str) -> int:
    """Levenshtein's."""
    row = list(range(len(other) + 1))
    for at, first in enumerate(one, 1):
        above, row = row, [at]
        for column, second in enumerate(other):
            row.append(min(row[-1] + 1, above[column + 1] + 1, above[column] + (first != second)))
    return row[-1]
