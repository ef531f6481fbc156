"""The keyboard's boards for the text that is already in the field: its words, moving about, and the clipboard."""

from functools import partial
from typing import Literal

from gazectl.actions.interaction import Outcome
from gazectl.actions.interactions.boards.board import Board, BoardPage, Tile, board_tile
from gazectl.actions.interactions.boards.layout import ring
from gazectl.actions.interactions.writing.memory import WritingMemory
from gazectl.actions.interactions.writing.spelling import done_key, shortcut_key
from gazectl.actions.interactions.writing.typist import Typist
from gazectl.actions.messages.output import ShortcutName, Sound
from gazectl.actions.messages.writing import ForgetWords
from gazectl.common.i18n import _
from gazectl.text.draft import Edit
from gazectl.text.sentences import word_spans

CLIPBOARD: tuple[ShortcutName, ...] = "copy", "paste", "cut", "select_all"


class Editing:
    def __init__(self, typist: Typist, memory: WritingMemory, is_roomy: bool) -> None:
        self._typist, self._memory, self._columns = typist, memory, 5 if is_roomy else 3

    def edit_key(self) -> Tile:
        return board_tile("edit", _("Edit"), self._words_board if self._can_select else self._tools_board, "pencil")

    def undo_key(self, name: Literal["undo", "redo"] = "undo") -> Tile:
        return Tile(name, name.capitalize(), partial(self._undo, name), icon=f"{name}-2")

    @property
    def _can_select(self) -> bool:
        """Only where the result can be seen. In a terminal, Ctrl+C and Ctrl+Z stop the program."""
        field = self._typist.field
        return bool(field.excerpt) and field.kind != "terminal" and not self._typist.is_secret

    def _words_board(self, end: int | None = None) -> Board:
        """The words up to the caret, in the order of reading. `end` is the number of the first that is left out."""
        excerpt, columns = self._typist.draft.excerpt, self._columns
        whole, room = excerpt.before + excerpt.selected + excerpt.after, 2 * columns - 2
        spans = word_spans(whole)
        end = sum(start <= len(excerpt.before) for start, _ in spans) if end is None else end
        end = min(max(end, room), len(spans))
        keys = [
            Tile(f"text:{start}", whole[start:stop], partial(self._select, start, stop))
            for start, stop in spans[max(0, end - room) : end]
        ]
        keys += [Tile(f"none{at}", "", list) for at in range(room - len(keys))]
        earlier, later = (
            Tile(name, label * is_there, BoardPage(partial(self._words_board, end + step)), icon=icon)
            for name, label, is_there, step, icon in (
                ("earlier", _("Earlier words"), end > room, -room, "chevrons-left"),
                ("later", _("Later words"), end < len(spans), room, "chevrons-right"),
            )
        )
        bottom = *keys[columns:], board_tile("tools", _("Move, copy"), self._tools_board, "scissors"), done_key()
        tiles = *keys[:columns], later, *reversed(bottom), earlier
        return Board(_("Select a word"), tiles, _("Then write over it, or delete it"), places=ring(columns))

    def _tools_board(self) -> Board:
        typist, word = self._typist, self._learned_word()
        case = Tile("case", _("Capitals"), lambda: typist.send(typist.draft.change_case()), _("word, Word, WORD"))
        keys = [case, self.undo_key("redo")]
        if self._can_select:
            keys.insert(0, board_tile("move", _("Move and select"), self._move_board, "move"))
            keys += [shortcut_key(typist, name) for name in CLIPBOARD]
        elif not typist.for_the_voice:
            keys.append(shortcut_key(typist, "terminal_paste" if typist.field.kind == "terminal" else "paste"))
        if word:
            keys.append(Tile("forget_word", word, lambda: [ForgetWords(word), Sound("click")], _("Forget this word")))
        return Board(_("Edit"), tuple(keys))

    def _move_board(self, selects: bool = False) -> Board:
        """Each key lies where it leads."""
        words = {"sentence": _("Sentence"), "word": _("Word")}
        sentence, word = (
            [
                Tile(f"{unit}:{side}", label, partial(self._move, unit, side == "right", selects), stays=True)
                for side, label in (("left", f"← {words[unit]}"), ("right", f"{words[unit]} →"))
            ]
            for unit in ("sentence", "word")
        )
        up, down = (
            Tile(f"line:{key}", label, partial(self._typist.press, *["shift"] * selects, key), stays=True)
            for key, label in (("up", _("↑ Line")), ("down", _("↓ Line")))
        )
        label = _("Stop selecting") if selects else _("Select as I move")
        switch = Tile("selecting", label, BoardPage(partial(self._move_board, not selects)), icon="highlighter")
        tiles = sentence[0], up, sentence[1], word[1], done_key(), down, switch, word[0]
        return Board(_("Selecting") if selects else _("Moving"), tiles, places=ring())

    def _select(self, start: int, end: int) -> Outcome:
        return [*self._typist.learn(), *self._typist.send(self._typist.draft.select(start, end))]

    def _move(self, unit: Literal["word", "sentence"], forward: bool, selects: bool) -> Outcome:
        """At the end of what can be read, such as a paragraph's, an arrow goes on to the next."""
        typist = self._typist
        learned, edit = typist.learn(), typist.draft.move(unit, forward, selects)
        arrow = *["shift"] * selects, "right" if forward else "left"
        return [*learned, *(typist.press(*arrow) if edit == Edit() else typist.send(edit))]

    def _undo(self, name: Literal["undo", "redo"]) -> Outcome:
        """The keyboard's own steps first, which are single words, and then the program's."""
        draft = self._typist.draft
        edit = draft.undo() if name == "undo" else draft.redo()
        return self._typist.shortcut(name) if edit is None and self._can_select else self._typist.send(edit)

    def _learned_word(self) -> str:
        """The one that is selected or before the caret, if it has been learned."""
        excerpt, vocabulary = self._typist.draft.excerpt, self._memory.vocabulary
        word = excerpt.selected or "".join(excerpt.before.split()[-1:]).strip(".,?!")
        known = vocabulary.predictor.learned.counts if vocabulary and not self._typist.is_secret else {}
        return word if any(each.lower() == word.lower() for each in known) else ""
