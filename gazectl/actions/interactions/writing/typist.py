"""Turns what the user picks into text and keys for one field, and decides what may be shown and learned."""

from functools import partial

from gazectl.actions.config.settings import Settings
from gazectl.actions.interaction import Done, Outcome
from gazectl.actions.interactions.boards.board import Tile
from gazectl.actions.interactions.writing.focus import FocusFollower
from gazectl.actions.interactions.writing.memory import WritingMemory
from gazectl.actions.messages.output import FieldHandle, Keys, Shortcut, ShortcutName, Sound, TypeText
from gazectl.actions.messages.queries import Field
from gazectl.actions.messages.writing import SavePrivate, SaveWords
from gazectl.common.i18n import _
from gazectl.text.draft import Draft, Edit
from gazectl.text.fields import Excerpt, style_of
from gazectl.text.letters import capitalised

MENDABLE_WORDS = 2
"""The last few words are learned only when the field is left, since they may yet be put right."""
CHORD_KEYS = ("ctrl", "alt", "cmd")
VOICE = Field(kind="text")


class Typist:
    def __init__(self, memory: WritingMemory, settings: Settings, for_the_voice: bool) -> None:
        self._memory, self._settings, self.for_the_voice = memory, settings, for_the_voice
        self.language = memory.language(settings)
        self._written = memory.for_the_voice if for_the_voice else memory.for_programs
        self.focus = FocusFollower(self._written)
        self.held: set[str] = set()
        """Modifiers that wait for the next key, and `caps`, which stays."""
        self.next_key: Tile | None = None
        """The likeliest key to come next, which is mostly the last one again."""

    @property
    def field(self) -> Field:
        return VOICE if self.for_the_voice else self._written.field or Field()

    @property
    def draft(self) -> Draft:
        draft = self._written.draft = self._written.draft or Draft(self.language)
        kind = "password" if self.is_secret else self.field.kind
        draft.style = style_of(kind, self._settings.automatic_capitals, self._settings.automatic_spaces)
        return draft

    @property
    def is_secret(self) -> bool:
        return not self.for_the_voice and (self._memory.is_private or self.field.kind == "password")

    @property
    def shown(self) -> Excerpt:
        """A terminal's text is shown only once it has been echoed, which a password never is."""
        excerpt = self.draft.excerpt
        if self.is_secret:
            return Excerpt("•" * len(excerpt.before), "•" * len(excerpt.selected), "•" * len(excerpt.after))
        if self.field.kind == "terminal" and (echoed := self.field.excerpt):
            return Excerpt(echoed.before.rpartition("\n")[2], "", echoed.after.partition("\n")[0].rstrip())
        return excerpt

    @property
    def wants_capital(self) -> bool:
        return (self.draft.wants_capital or "caps" in self.held) != ("shift" in self.held)

    @property
    def has_chord(self) -> bool:
        return not self.held.isdisjoint(CHORD_KEYS)

    # The field

    def begin(self) -> Outcome:
        """Where the text cannot be read it goes on with its own, unless the caret may have moved since."""
        if not (self._written.is_stale or self.field.excerpt):
            return []
        outcome = self.start_afresh(opens=self.for_the_voice)
        self._written.field, self._written.is_stale = None, False
        return outcome

    def bind(self, field: Field) -> Outcome:
        # Some password fields show what they are only once they hold something.
        outcome = [] if field.kind == "password" and field.handle == self.field.handle else self.learn()
        self._written.field, self.focus.elsewhere = field, None
        self._written.draft = Draft(self.language, excerpt=field.excerpt or Excerpt(opens=False))
        return outcome

    def start_afresh(self, opens: bool = True) -> Outcome:
        outcome = self.learn()
        self._written.draft = Draft(self.language, excerpt=Excerpt(opens=opens))
        return outcome

    def close(self) -> Outcome:
        trimmed = self._keys_for(self.draft.trim()) if self.field.is_one_line and not self.focus.elsewhere else []
        return [*trimmed, *self.learn(), Done(), Sound("cancel")]

    def set_private(self, on: bool) -> Outcome:
        outcome = self.start_afresh(opens=False)
        self._memory.is_private = on
        return [*outcome, SavePrivate(on), Sound("step")]

    # Text

    def toggle(self, modifier: str) -> Outcome:
        self.held ^= {modifier}
        return [Sound("step")]

    def cased(self, word: str) -> str:
        """With the capitals that the field, Shift or Caps Lock ask for, which uses Shift up."""
        held, self.held = self.held, self.held - {"shift"}
        word = word.lower() if self.field.kind in ("address", "email", "terminal") else word
        return word.upper() if "caps" in held else capitalised(word) if "shift" in held else word

    def character(self, character: str) -> Outcome:
        if self.has_chord:
            return self.press("space" if character == " " else character)
        if self.wants_capital and len(character.upper()) == 1:
            character = character.upper()
        self.held.discard("shift")
        return self.send(self.draft.add_character(character))

    def sign(self, sign: str) -> Outcome:
        return self.press(sign) if self.has_chord else self.send(self.draft.add_sign(sign))

    def backspace(self) -> Outcome:
        return self.press("backspace") if self.has_chord else self.send(self.draft.backspace())

    def detail(self, detail: str) -> Outcome:
        learned, edit = self.learn(), self.draft.add_detail(detail)
        self.draft.take_words()  # Its words are not for learning.
        outcome = [*learned, *self.send(edit)]
        self.next_key = Tile("tab", _("Next field"), partial(self.press, "tab")) if self.field.is_one_line else None
        return outcome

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
        outcome = [*trimmed, *self._act(Keys(chord, self._handle), opens=leaves)]
        name = "+".join(map(str.capitalize, chord))
        self.next_key = None if self.is_secret else Tile("again", name, partial(self.press, *chord), "again")
        submits = chord == ("enter",) and (self.field.is_one_line or self.field.is_control)
        return [*outcome, Done()] if submits else outcome

    def shortcut(self, name: ShortcutName) -> Outcome:
        return self._act(Shortcut(name, self._handle), opens=False)

    def learn(self, but: int = 0) -> Outcome:
        """Only from prose: at a terminal's prompt, or where a program tells nothing, any word may be a password."""
        vocabulary, words = self._memory.vocabulary, self.draft.take_words(but)
        if self.field.kind != "text" or self.is_secret or not (vocabulary and words):
            return []
        for word, before in words:
            vocabulary.predictor.learn(word, before)
        return [SaveWords(self.language.code, vocabulary.predictor.learned)]

    @property
    def _handle(self) -> FieldHandle | None:
        return self._written.field.handle if self._written.field else None

    def _act(self, action: Keys | Shortcut, opens: bool) -> Outcome:
        self.focus.note_input(is_edit=False, may_move=True)
        return [action, *(self.learn() if self.field.excerpt else self.start_afresh(opens)), Sound("click")]

    def _keys_for(self, edit: Edit) -> Outcome:
        keys = [("backspace",)] * edit.backspaces + [("left",)] * edit.lefts + [("right",)] * edit.rights
        presses: Outcome = [Keys(each, self._handle) for each in keys + [("shift", "right")] * edit.selects]
        return [] if self.for_the_voice else presses + [TypeText(edit.text, self._handle)] * bool(edit.text)
