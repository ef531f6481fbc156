"""A simulated user at the keyboard. They know only what is shown, take time to react and read, and make slips."""

import math
import random

from gazectl.actions.interactions.writing.notebook import vocabulary_of
from gazectl.actions.output import Keys, TypeText
from gazectl.actions.queries import FindFocus, FocusFound
from gazectl.actions.scene import ShownPad, shape_of
from gazectl.actions.writing import LoadWords, Speak, WordsLoaded
from gazectl.demo.script import shut, wait
from gazectl.text.learned import LearnedWords
from gazectl.text.letters import fold
from gazectl.text.lists.building import lexicon_of

REACTION_S = READ_S = 0.3
WORD_S, LETTER_S = 0.8, 0.36
"""The pace of real glances."""
FALLS_SHORT, STRAYS, PASSES_OVER = 0.3, 0.1, 0.03
"""For each letter."""
AIM = (0.012, 0.02)
"""The eyes' own miss of a letter, in screen fractions."""
OVERLOOKS = 0.2
"""Of the words that are wrong by one letter, those that are left so."""
TRIES = 3
"""Glances over one word, before it is spelled."""
TICK_S = 0.1


class Desk:
    """Stands in for the daemon and for a program's text field, around a pilot."""

    def __init__(self, pilot, takes="text"):
        self.pilot, self.takes, self.field, self.said = pilot, takes, "", []
        self._seen = None
        self._take, pilot.take = pilot.take, self.take
        self.screen = pilot.mapper.context.screens.primary.rect

    def take(self, actions):
        self._take(actions)
        self._seen = None
        for action in actions:
            match action:
                case TypeText(text):
                    self.field += text
                case Keys(("backspace",)):
                    self.field = self.field[:-1]
                case Keys(keys):
                    self.field += f"<{'+'.join(keys)}>"
                case Speak(text):
                    self.said.append(text)
                case FindFocus():
                    self.take(self.pilot.mapper.handle(FocusFound(self.takes)))
                case LoadWords(code):
                    self.vocabulary = vocabulary_of(code, lexicon_of(code), LearnedWords())
                    self.take(self.pilot.mapper.handle(WordsLoaded(code, self.vocabulary)))

    @property
    def t(self):
        return self.pilot.t

    @property
    def pad(self):
        if self._seen is None:
            self._seen = self.pilot.mapper.scene
        return shape_of(self._seen, ShownPad)

    def look(self, place, seconds):
        self.pilot.look_at(place, seconds)

    def wait(self, seconds):
        self.pilot.do(wait(seconds))

    def blink(self):
        self.pilot.do(shut(self.pilot.mapper.context.abilities.hold_s + 0.2), wait(0.2))

    def move_to_empty_field(self):
        self.take(self.pilot.mapper.release() + self.pilot.mapper.do("enter"))
        self.field = ""
        return self

    def open(self, command="keyboard"):
        self.take(self.pilot.mapper.do(command))
        return self


class Writer:
    def __init__(self, desk, seed=0, slips=True):
        self.desk, self._chance, self._slips = desk, random.Random(seed), slips
        self.glances = self.first_right = self._out_of_reach = self.picks = 0

    @property
    def tiles(self):
        pad = self.desk.pad
        return {tile.name: tile for tile in pad.board.tiles} if pad else {}

    # Single acts

    def rest(self, seconds):
        self.desk.look(self.desk.pad.board.rest.centre, seconds)

    def rest_and_reread(self, seconds, spells=False):
        """Whether anything was typed meanwhile."""
        desk, chance, end_t, has_typed = self.desk, self._chance, self.desk.t + seconds, False
        while desk.t < end_t:
            if not desk.pad:  # It gives the screen back after a while.
                desk.open()
            if spells and desk.pad.letters:
                self.try_to_pick("more")
                self.try_to_pick("page:letters")
                continue
            written = desk.field
            rest = desk.pad.board.rest
            text = rest.around(rest.centre, min(0.75 * rest.width, 1.9 * rest.height), 0.5 * rest.height)
            line = chance.random()
            for x in (0.05, 0.3, 0.5, 0.7, 0.95):
                desk.look(text.at((x, line)), chance.uniform(0.2, 0.5))
            desk.look(text.at((chance.random(), 0.5)), chance.uniform(0.5, 8))
            has_typed |= desk.field != written
        return has_typed

    def pick(self, *names):
        for name in names:
            for _ in range(4):
                self._stop_resting()
                if name in self.tiles and self.try_to_pick(name):
                    break
            else:
                raise AssertionError(f"could not pick {name} among {list(self.tiles)}")
        return self

    def try_to_pick(self, name):
        """Whether anything came of it. That may have been another tile."""
        if name not in self.tiles:  # While they were reading, something else was picked.
            return False
        desk, before, tile = self.desk, self._appearance(), self.tiles[name]
        self.picks += 1
        has_moved = "moved" in desk.pad.board.hint
        desk.wait(REACTION_S + has_moved * READ_S * len(self.tiles) / 4)
        if desk.pad and desk.pad.board.scanning:
            return self._scan_to(name, before)
        aim, end_t, seen_t = tile.rect.centre, desk.t + 6, desk.t
        desk.look(aim, TICK_S)
        while self._appearance() == before and desk.t < end_t:
            lit = next((each for each in self.tiles.values() if each.lit), None)
            if lit and lit.name == name and lit.progress:
                seen_t = desk.t
            elif desk.t - seen_t > REACTION_S + 0.25:
                if lit and lit.name == name:  # It came up under the eyes, so they must leave it first.
                    self.rest(0.4)
                else:
                    seen_at = (lit.rect if lit else desk.pad.board.rest).centre
                    gap = max(1, math.dist(seen_at, tile.rect.centre))
                    step = 0.08 * desk.screen.width / gap
                    aim = tuple(
                        at + (to - off) * step for at, to, off in zip(aim, tile.rect.centre, seen_at, strict=True)
                    )
                    if not lit and desk.pad.letters:
                        aim = aim[0], aim[1] - 0.05 * desk.screen.height
                    aim = desk.screen.around(
                        desk.screen.centre, desk.screen.width * 1.1, desk.screen.height * 1.5
                    ).nearest(aim)
                seen_t = desk.t
                desk.look(aim, TICK_S)
            desk.wait(TICK_S)
        return self._appearance() != before

    def glance(self, word):
        """Over its letters and up again, after waiting for the letters to light up."""
        desk, chance = self.desk, self._chance
        self._stop_resting()
        if desk.pad and desk.pad.letters and not desk.pad.letters.is_live:
            desk.wait(REACTION_S)
            self._look_up(lambda: not (desk.pad and desk.pad.letters) or desk.pad.letters.is_live)
            desk.wait(REACTION_S)
        if not (desk.pad and desk.pad.letters):
            return self
        before, keys = self._appearance(), dict(desk.pad.letters.places)
        letters = fold(word, "".join(keys))
        looks, last = [], desk.pad.board.rest.centre
        for at, letter in enumerate(letters):
            x, y = keys[letter]
            place = x + chance.gauss(0, AIM[0]) * desk.screen.width, y + chance.gauss(0, AIM[1]) * desk.screen.height
            if at and (letter == letters[at - 1] or self._happens(PASSES_OVER)):
                continue
            if self._happens(STRAYS):
                looks.append((chance.choice(list(keys.values())), 0.6))
            if self._happens(FALLS_SHORT):
                share = chance.uniform(0.6, 0.9)
                looks.append(
                    (tuple(start + share * (end - start) for start, end in zip(last, place, strict=True)), 0.4)
                )
            looks.append((last := place, chance.lognormvariate(0, 0.3)))
        pace_s = (WORD_S + LETTER_S * len(letters)) / sum(weight for _, weight in looks)
        for place, weight in looks:
            desk.look(place, weight * pace_s)
        self._look_up(lambda: self._appearance() != before)
        desk.wait(REACTION_S + READ_S)
        self.glances += 1
        return self

    def spell(self, characters):
        """On whichever page is open."""
        for character in characters:
            self._stop_resting()
            group = next((name for name in self.tiles if name.startswith("group:") and character in name[6:]), None)
            self.pick(*((group, f"character:{character}") if group else ("space",)))
        return self

    # A whole phrase, whatever goes wrong

    def write(self, phrase, by_glances=True, patience_s=300):
        goal, end_t = phrase.lower().split(), self.desk.t + patience_s
        tries = [0 if by_glances else TRIES] * len(goal)
        while self.desk.t < end_t:
            if not self.desk.pad:
                self.desk.wait(5)  # The trip to the palette.
                self.desk.open()
            text = self.desk.pad.text.lower()
            if text.split() == goal:
                break
            self._go_on(text, goal, tries)

    def _go_on(self, text, goal, tries):
        tiles, written = self.tiles, text.split()
        same = next((at for at, pair in enumerate(zip(written, goal, strict=False)) if pair[0] != pair[1]), None)
        at = min(len(written), len(goal)) if same is None else same
        on_course = f"{' '.join(goal)} ".startswith(text)
        word = goal[min(at, len(goal) - 1)]
        spells = tries[min(at, len(goal) - 1)] >= TRIES or (on_course and text[-1:].isalpha())
        kinds = ("word",) if on_course else ("other",) if at == len(written) - 1 else ()
        kinds += ("other",) * (on_course and at == len(written))
        offered = [name for name in tiles if name.partition(":")[0] in ("word", "other")]
        wanted = next((name for name in offered if name.lower() in (f"{kind}:{word}" for kind in kinds)), None)
        wanted = None if text[-1:].isalpha() and at == len(written) else wanted

        if "go_on" in tiles:
            self._stop_resting()
        elif self.desk.pad.letters:
            self._among_letters(word, at, goal, tries, on_course, offered, wanted)
        elif "delete_word" in tiles:
            self._read(offered, wanted)
            gives_up = "spell_it" in tiles and at == len(written) - 1 < len(goal)
            if self.try_to_pick(wanted or ("return" if on_course else "spell_it" if gives_up else "delete_word")):
                tries[min(at, len(goal) - 1)] += TRIES * ("space" in self.tiles)
        elif "space" in tiles:
            self._while_spelling(
                text, goal, word if at > len(written) - 1 or on_course else None, spells, offered, wanted
            )
        elif on_course and (name := f"character:{' '.join(goal)[len(text) :][:1]}") in tiles:
            self.desk.wait(READ_S)
            self.try_to_pick(name)
        elif (page := "page:letters" if spells or "backspace" in tiles else "page:glances") in tiles:
            self.try_to_pick(page)
        elif "return" in tiles:
            self.try_to_pick("return")
        else:
            self.rest(1)

    def _among_letters(self, word, at, goal, tries, on_course, offered, wanted):
        hinted = self.tiles["mend"].detail.lower().split()
        if not on_course or (tries[at] and (wanted or word in hinted)):
            self._read(offered, wanted)
            if self._out_of_reach >= 2:  # Spelling has a Backspace.
                tries[min(at, len(goal) - 1)] = TRIES
                self._out_of_reach -= self.try_to_pick("more")
            else:
                self.try_to_pick(wanted or "mend")
                is_open = wanted or "delete_word" in self.tiles
                self._out_of_reach = 0 if is_open else self._out_of_reach + 1
        elif tries[at] >= TRIES:
            self.try_to_pick("more")
        else:
            tries[at] += 1
            written = self.glance(word).desk.pad.text.lower().split()[at:] if self.desk.pad else []
            self.first_right += written == [word]
            if len(written) == 1 and distance(written[0], word) == 1 and self._happens(OVERLOOKS):
                goal[at] = written[0]

    def _while_spelling(self, text, goal, word, spells, offered, wanted):
        rest, listed = " ".join(goal)[len(text) :], self.tiles["mend"].detail.lower().split()
        if not " ".join(goal).startswith(text):
            is_whole_word = text.endswith(" ") and not " ".join(goal).startswith(text[:-3])
            self.try_to_pick("mend" if is_whole_word else "backspace")
        elif not spells:
            self.try_to_pick("more")
        elif rest[0] == " ":
            self.try_to_pick("space")
        else:
            self._read([*offered, "mend"], wanted)
            is_listed = word in listed and len(rest.split()[0]) > 1
            group = next((name for name in self.tiles if name.startswith("group:") and rest[0] in name[6:]), None)
            self.try_to_pick(wanted or ("mend" if is_listed else group))

    def _stop_resting(self):
        if "go_on" in self.tiles:
            self.try_to_pick("go_on")

    def _read(self, names, wanted):
        """One after another, until the wanted one."""
        if not self._slips:  # With the short dwell of the live tests, reading the last and then reacting would pick it.
            return
        for name in names:
            if name in self.tiles:
                words = len(self.tiles[name].detail.split()) if name == "mend" else 1
                self.desk.look(self.tiles[name].rect.centre, READ_S * max(1, words))
            if name == wanted:
                return

    def _look_up(self, is_done):
        """And higher, if nothing comes of it."""
        desk = self.desk
        x, y = desk.pad.board.rest.centre if desk.pad else desk.screen.centre
        for higher in (0, 0.1, 0.2):
            end_t = desk.t + 1.2
            desk.look((x, y - higher * desk.screen.height), TICK_S)
            while not is_done() and desk.t < end_t:
                desk.wait(TICK_S)
            if is_done():
                return

    def _scan_to(self, name, before):
        desk, end_t = self.desk, self.desk.t + 40
        while self._appearance() == before and desk.t < end_t:
            if self.tiles[name].lit:
                desk.wait(REACTION_S * self._chance.lognormvariate(0, 0.5))
                desk.blink()
            desk.wait(TICK_S)
        return self._appearance() != before

    def _happens(self, chance):
        return self._slips and self._chance.random() < chance

    def _appearance(self):
        pad = self.desk.pad
        return pad and (pad.text, pad.board.title, [(tile.name, tile.label) for tile in pad.board.tiles])


def distance(one, other):
    """Levenshtein's."""
    row = list(range(len(other) + 1))
    for at, first in enumerate(one, 1):
        above, row = row, [at]
        for column, second in enumerate(other):
            row.append(min(row[-1] + 1, above[column + 1] + 1, above[column] + (first != second)))
    return row[-1]
