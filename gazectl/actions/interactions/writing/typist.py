"""Turns what the user picks into text and keys for one field, and decides what may be shown and learned."""

from functools import partial
from typing import Any, Literal

from gazectl.actions.interaction import Done, Outcome
from gazectl.actions.interactions.boards.board import Tile
from gazectl.actions.interactions.situation import Situation
from gazectl.actions.interactions.writing.memory import WritingMemory
from gazectl.actions.messages.output import FieldHandle, Keys, Shortcut, ShortcutName, Sound, TypeText
from gazectl.actions.messages.queries import Field
from gazectl.actions.messages.writing import SavePrivate, SaveWords
from gazectl.common.i18n import N_, _
from gazectl.text.draft import Draft, Edit
from gazectl.text.fields import Excerpt, style_of
from gazectl.text.letters import capitalised

MENDABLE_WORDS = 2
"""The last few words are learned only when the field is left, since they may yet be put right."""
CHORD_KEYS = {"ctrl": N_("Ctrl"), "alt": N_("Alt"), "cmd": N_("Cmd or Win")}
MODIFIERS = {**CHORD_KEYS, "shift": N_("Shift"), "caps": N_("Caps Lock")}
WAY_BY_KIND: dict[str | None, str] = {"number": "digits", "email": "letters", "terminal": "letters"}


class Typist:
    def __init__(self, situation: Situation, memory: WritingMemory, for_the_voice: bool) -> None:
        self.situation, self.memory, self.for_the_voice = situation, memory, for_the_voice
        self.phrasebook = memory.phrasebook(situation.context.settings)
        self.language = memory.language(situation.context.settings)
        self.focus = memory.for_the_voice if for_the_voice else memory.for_programs
        self.held: set[str] = set()
        """Modifiers that wait for the next key, and `caps`, which stays."""
        self.next_key: Tile | None = None
        """The likeliest key to come next, which is mostly the last one again."""
        self.fit_field()

    @property
    def field(self) -> Field:
        return Field(kind="text") if self.for_the_voice else self.focus.field or Field()

    @property
    def draft(self) -> Draft:
        draft = self.focus.draft = self.focus.draft or Draft(self.language)
        kind, settings = "password" if self.is_secret else self.field.kind, self.situation.context.settings
        draft.style = style_of(kind, settings.automatic_capitals, settings.automatic_spaces)
        return draft

    @property
    def is_secret(self) -> bool:
        return not self.for_the_voice and (self.memory.is_private or self.field.kind == "password")

    @property
    def shown(self) -> Excerpt:
        """A terminal's text is shown only once it has been echoed, which a password never is."""
        excerpt = self.draft.excerpt
        if self.is_secret:
            return Excerpt("•" * len(excerpt.before), "•" * len(excerpt.selected), "•" * len(excerpt.after))
        if self.field.kind == "terminal" and (echoed := self.field.excerpt):
            return Excerpt(echoed.before.rpartition("\n")[2], "", echoed.after.partition("\n")[0].rstrip())
        return excerpt

    def as_typed(self, character: str) -> str:
        wants_capital = (self.draft.wants_capital or "caps" in self.held) != ("shift" in self.held)
        return character.upper() if wants_capital and len(character.upper()) == 1 else character

    @property
    def has_chord(self) -> bool:
        return not self.held.isdisjoint(CHORD_KEYS)

    @property
    def can_select(self) -> bool:
        """Only where the result can be seen. In a terminal, Ctrl+C and Ctrl+Z stop the program."""
        return bool(self.field.excerpt) and self.field.kind != "terminal" and not self.is_secret

    # The way of writing

    @property
    def can_glance(self) -> bool:
        return self.situation.good_gaze and not (self.memory.has_no_words or self.is_secret)

    @property
    def way(self) -> str:
        if self._spells_from and len(self.draft.text) > self._spells_from and not self.draft.begun:
            self.turn_to("glances")
        needs_letters = self._way in ("glances", "keys") and self.has_chord
        return "letters" if needs_letters or (self._way == "glances" and not self.can_glance) else self._way

    def turn_to(self, way: str, spells_from: int = 0) -> Outcome:
        """`spells_from` is where a single word begins, after which the letters return."""
        self._way, self._spells_from = way, spells_from
        return self.set_aside(None)

    def fit_field(self) -> Outcome:
        return self.turn_to("keys" if self.field.is_control else WAY_BY_KIND.get(self.field.kind, "glances"))

    def set_aside(self, aside: Literal["resting", "screen"] | None) -> Outcome:
        self.aside = aside
        return []

    # The field

    def begin(self) -> Outcome:
        """Where the text cannot be read it goes on with its own, unless the caret may have moved since."""
        self.focus.open()
        if not (self.focus.is_stale or self.field.excerpt):
            return []
        outcome = self.start_afresh(opens=self.for_the_voice)
        self.focus.field, self.focus.is_stale = None, False
        return outcome

    def bind(self, field: Field) -> Outcome:
        # Some password fields show what they are only once they hold something.
        outcome = [] if field.kind == "password" and field.handle == self.field.handle else self.learn()
        self.focus.field, self.focus.elsewhere = field, None
        self.focus.draft = Draft(self.language, excerpt=field.excerpt or Excerpt(opens=False))
        return outcome

    def start_afresh(self, opens: bool = True) -> Outcome:
        outcome = self.learn()
        self.focus.draft = Draft(self.language, excerpt=Excerpt(opens=opens))
        return outcome

    def close(self) -> Outcome:
        trimmed = self._keys_for(self.draft.trim()) if self.field.is_one_line and not self.focus.elsewhere else []
        return [*trimmed, *self.learn(), Done(), Sound("cancel")]

    def switch_private(self) -> Outcome:
        outcome, self.memory.is_private = self.start_afresh(opens=False), not self.memory.is_private
        return [*outcome, SavePrivate(self.memory.is_private), Sound("step")]

    # Text

    def toggle(self, modifier: str) -> Outcome:
        self.held ^= {modifier}
        return []

    def add_word(self, word: str, replaces: bool = False) -> Outcome:
        """With the capitals that the field, Shift or Caps Lock ask for, which uses Shift up."""
        held, self.held = self.held, self.held - {"shift"}
        word = word.lower() if self.field.kind in ("address", "email", "terminal") else word
        word = word.upper() if "caps" in held else capitalised(word) if "shift" in held else word
        return self.send(self.draft.replace_word(word) if replaces else self.draft.add_word(word))

    def character(self, character: str) -> Outcome:
        if self.has_chord:
            return self.press("space" if character == " " else character)
        character, self.held = self.as_typed(character), self.held - {"shift"}
        return self.send(self.draft.add_character(character))

    def sign(self, sign: str) -> Outcome:
        return self.press(sign) if self.has_chord else self.send(self.draft.add_sign(sign))

    def backspace(self) -> Outcome:
        return self.press("backspace") if self.has_chord else self.send(self.draft.backspace())

    def detail_tile(self, detail: str) -> Tile:
        return Tile(f"detail:{detail}", detail, partial(self._detail, detail))

    def _detail(self, detail: str) -> Outcome:
        learned, edit = self.learn(), self.draft.add_detail(detail)
        self.draft.take_words()  # Its words are not for learning.
        outcome = [*learned, *self.send(edit)]
        self.next_key = Tile("tab", _("Next field"), partial(self.press, "tab")) if self.field.is_one_line else None
        return outcome

    def select(self, start: int, end: int) -> Outcome:
        return [*self.learn(), *self.send(self.draft.select(start, end))]

    def move(self, unit: Any, side: str, selects: bool) -> Outcome:
        """At the end of what can be read, such as a paragraph's, an arrow goes on to the next."""
        learned, edit = self.learn(), Edit() if unit == "line" else self.draft.move(unit, side == "right", selects)
        return [*learned, *(self.press(*["shift"] * selects, side) if edit == Edit() else self.send(edit))]

    def send(self, edit: Edit | None) -> Outcome:
        if not edit or edit == Edit():
            return [Sound("cancel")]
        self.focus.note_input(is_edit=True, may_move=edit.text.isdigit())  # As in a code with a box for each digit.
        self.next_key = None
        return [*self._keys_for(edit), *self.learn(but=MENDABLE_WORDS), Sound("click")]

    # Keys, after which only the program knows the text

    def press(self, *keys: str) -> Outcome:
        chord = (*(name for name in (*CHORD_KEYS, "shift") if name in self.held), *keys)
        self.held &= {"caps"}
        leaves = keys[-1] in ("enter", "tab")
        trimmed = self._keys_for(self.draft.trim()) if leaves else []
        outcome = [*trimmed, *self._act(Keys(chord, self._bound), opens=leaves)]
        name = "+".join(map(str.capitalize, chord))
        self.next_key = None if self.is_secret else Tile("again", name, partial(self.press, *chord), _("again"))
        submits = chord == ("enter",) and (self.field.is_one_line or self.field.is_control)
        return [*outcome, Done()] if submits else outcome

    def shortcut(self, name: ShortcutName) -> Outcome:
        """Undo and Redo take the keyboard's own steps first, which are single words, and then the program's."""
        if name in ("undo", "redo") and ((edit := getattr(self.draft, name)()) or not self.can_select):
            return self.send(edit)
        return self._act(Shortcut(name, self._bound), opens=False)

    def learn(self, but: int = 0) -> Outcome:
        """Only from prose: at a terminal's prompt, or where a program tells nothing, any word may be a password."""
        vocabulary, words = self.memory.vocabulary, self.draft.take_words(but)
        if self.field.kind != "text" or self.is_secret or not (vocabulary and words):
            return []
        for word, before in words:
            vocabulary.predictor.learn(word, before)
        return [SaveWords(self.language.code, vocabulary.predictor.learned)]

    @property
    def _bound(self) -> FieldHandle | None:
        return self.focus.field.handle if self.focus.field else None

    def _act(self, action: Keys | Shortcut, opens: bool) -> Outcome:
        self.focus.note_input(is_edit=False, may_move=True)
        return [action, *(self.learn() if self.field.excerpt else self.start_afresh(opens)), Sound("click")]

    def _keys_for(self, edit: Edit) -> Outcome:
        keys = [("backspace",)] * edit.backspaces + [("left",)] * edit.lefts + [("right",)] * edit.rights
        presses: Outcome = [Keys(each, self._bound) for each in keys + [("shift", "right")] * edit.selects]
        return [] if self.for_the_voice else presses + [TypeText(edit.text, self._bound)] * bool(edit.text)
