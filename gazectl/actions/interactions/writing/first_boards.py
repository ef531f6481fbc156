"""The keyboard's first board, which depends on the field and the gaze, and the More board that changes it."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Literal

from gazectl.actions.interaction import Done, Outcome, Push
from gazectl.actions.interactions.boards.board import Board, BoardPage, Maker, Tile, board_tile
from gazectl.actions.interactions.boards.layout import PLAIN, ring, room_of
from gazectl.actions.interactions.situation import Situation
from gazectl.actions.interactions.writing import spelling
from gazectl.actions.interactions.writing.editing import Editing
from gazectl.actions.interactions.writing.fitting import fit_keys
from gazectl.actions.interactions.writing.memory import CORNER, OTHER_CORNER, TEXT, WritingMemory
from gazectl.actions.interactions.writing.saying import say
from gazectl.actions.interactions.writing.typist import Typist
from gazectl.actions.interactions.writing.words import Words
from gazectl.actions.messages.output import Sound
from gazectl.actions.messages.writing import ForgetWords, Speak
from gazectl.common.geometry import Rect, clamp
from gazectl.common.i18n import N_, _
from gazectl.text.details import fitting

TILE_SIGMAS = 3.6
"""A tile beside the text, which can only be missed sideways, is this many standard deviations of the gaze wide."""
MEND_WORDS = 4
UNLIKELY = 0.25
"""The prior of the tile beside the letters, and of the one that ends a rest. The eyes are far more often elsewhere."""
RESTING_TEXT, GO_ON = Rect(0.3, 0.0, 0.4, 0.24), Rect(0.0, 0.66, 1.0, 0.34)
"""As far apart as a rough gaze needs, and the tile so large that it cannot be missed."""
OVER_SCREEN = Rect(0.3, 0.0, 0.4, 0.1), Rect(0.78, 0.8, 0.22, 0.2), Rect(0.0, 0.8, 0.22, 0.2)
"""The text and two tiles, which leave most of the desktop in view."""

Way = Literal["glances", "letters", "digits", "signs", "keys"]
WAYS: dict[Way, tuple[str, str]] = {
    "glances": (N_("Whole words"), "keyboard"),
    "letters": (N_("Spell"), "spell-check"),
    "digits": ("1 2 3", ""),
    "signs": ("@ # % & = …", ""),
}
WAY_BY_KIND: dict[str | None, Way] = {"number": "digits", "email": "letters", "terminal": "letters"}


class FirstBoards:
    def __init__(self, situation: Situation, memory: WritingMemory, typist: Typist, words: Words) -> None:
        """The sizes follow the spread as it is now, and stay so: no key may move under the eyes."""
        self._situation, self._memory, self._typist, self._words = situation, memory, typist, words
        self.is_roomy = room_of(situation) > len(PLAIN)
        width_px = TEXT.x * situation.faced_screen.rect.width
        self._tiles_a_side = int(clamp(width_px / (TILE_SIGMAS * situation.sigma_px), 2, 3))
        self._editing = Editing(typist, memory, self.is_roomy)
        self._spells_from: int | None = None
        """Where a single word began that is being spelled, after which the letters return."""
        self.fit_field()

    def fit_field(self) -> None:
        field = self._typist.field
        self._wanted: Way = "keys" if field.is_control else WAY_BY_KIND.get(field.kind, "glances")
        self._aside: Literal["resting", "screen"] | None = None

    def rest(self) -> bool:
        """Puts the keys away, unless they are away already."""
        was_writing = not (self._aside or self._typist.focus.elsewhere)
        self._aside = "resting" if was_writing else self._aside
        return was_writing

    @property
    def shows_screen(self) -> bool:
        return self._aside == "screen" or bool(self._typist.focus.elsewhere)

    def first(self) -> Board:
        typist, go_on = self._typist, Tile("go_on", _("Go on writing"), partial(self._set_aside, None), icon="keyboard")
        if field := typist.focus.elsewhere:
            tiles = Tile("write_here", _("Write there"), self._write_there, icon="keyboard"), self._close_key()
            return Board(_("The focus has moved"), tiles, field.title, places=OVER_SCREEN[1:], middle=OVER_SCREEN[0])
        if self._aside == "screen":
            return Board("", (go_on, self._close_key()), places=OVER_SCREEN[1:], middle=OVER_SCREEN[0])
        if self._aside:
            return Board(_("Resting"), (replace(go_on, prior=UNLIKELY),), places=(GO_ON,), middle=RESTING_TEXT)
        text = typist.draft.text
        if self._spells_from is not None and len(text) > self._spells_from and not typist.draft.begun:
            self._wanted, self._spells_from = "glances", None
        makers: dict[Way, Maker] = {
            "glances": self._glance_board,
            "letters": self._spelling_board,
            "digits": self._digits_board,
            "signs": self._sign_groups_board,
            "keys": partial(spelling.keys_board, typist, self.is_roomy, self._more_key()),
        }
        return makers[self._way]()

    @property
    def _can_glance(self) -> bool:
        situation, vocabulary = self._situation, self._memory.vocabulary
        if vocabulary and vocabulary.decoder.is_muddled:
            return False
        return situation.good_gaze and not (situation.scans or self._memory.has_no_words or self._typist.is_secret)

    @property
    def _way(self) -> Way:
        if self._wanted in ("glances", "keys") and self._typist.has_chord:
            return "letters"
        if self._wanted == "glances" and not self._can_glance:
            return "letters"
        return "signs" if self._wanted == "digits" and not self.is_roomy else self._wanted

    # First boards

    def _glance_board(self) -> Board:
        """The tiles next to the text only open boards, so that a gaze which slips while rereading types nothing."""
        side = self._tiles_a_side
        width = TEXT.x / side
        places = [
            Rect(x, 0, width, TEXT.height) for at in reversed(range(side)) for x in (at * width, 1 - (at + 1) * width)
        ]
        mend = board_tile("mend", _("Mend"), self._mend_board, "eraser")
        corners = (self._speak_key(), self._wait_key()) if self._typist.for_the_voice else (self._screen_key(),)
        tiles = mend, self._more_key(), *self._offers(2 * side - 2)
        places = [*places[: len(tiles)], CORNER, OTHER_CORNER]
        return Board(
            "", (*tiles, *(replace(each, prior=UNLIKELY) for each in corners)), places=tuple(places), middle=TEXT
        )

    def _spelling_board(self) -> Board:
        """Those that type lie far from the text, and every key keeps its place however many words there are."""
        typist, shown = self._typist, 2 * self.is_roomy
        groups = [spelling.group_key(typist, group, self._group_board) for group in spelling.letter_groups(typist)]
        # Reading two words on the key that leads to them would take as long as a dwell.
        offers = self._offers(2 if shown or self._situation.scans else 1, mending=True)
        hint = "  ".join(key.label for key in offers[shown:])
        mend = Tile(
            "mend",
            _("Words…") if self._words.may_suggest else _("Mend…"),
            BoardPage(partial(self._mend_board, shown)),
            hint,
            dwells=1.3 if hint else None,
        )
        mend = self._way_key("digits") if typist.is_secret else mend
        space, backspace = spelling.space_key(typist), spelling.backspace_key(typist)
        if not shown:
            return Board(_("Spelling"), (*groups, space, mend, backspace, self._more_key()), places=ring())
        first, second = [*offers[:shown], Tile("none0", "", list), Tile("none1", "", list)][:2]
        return Board(_("Spelling"), (*groups, first, space, mend, self._more_key(), backspace, second), places=ring(4))

    def _digits_board(self) -> Board:
        keys = [spelling.character_key(self._typist, digit) for digit in "1234567890"]
        tiles = *keys[:5], self._more_key(), *keys[:4:-1], spelling.backspace_key(self._typist)
        return Board(_("Digits"), tiles, places=ring(5))

    def _sign_groups_board(self) -> Board:
        keys = [spelling.group_key(self._typist, group, self._group_board) for group in spelling.SIGN_GROUPS]
        return Board(
            _("Digits and signs"), (*keys, spelling.backspace_key(self._typist), self._more_key()), places=ring()
        )

    def _offers(self, count: int, mending: bool = False) -> list[Tile]:
        """Saved details that fit, the key that may come next, and words."""
        typist, excerpt = self._typist, self._typist.draft.excerpt
        begun = excerpt.before.rpartition(" ")[2]
        is_empty = typist.field.is_one_line and not excerpt.before + excerpt.after
        details = fitting(self._memory.details, typist.field.kind, begun) if is_empty or len(begun) > 1 else []
        keys = self._detail_keys([] if typist.is_secret or typist.field.kind == "terminal" else details)
        asks_for_time = typist.for_the_voice and not excerpt.before and self._way != "glances"
        keys += filter(None, [self._wait_key() if asks_for_time else typist.next_key])
        return [*keys, *self._words.keys(count, mending)][:count]

    # Boards that they lead to

    def _mend_board(self, skipped: int = 0) -> Board:
        delete = Tile("delete_word", _("Delete word"), partial(self._words.delete, MEND_WORDS), icon="delete")
        spell = Tile("spell_it", _("Spell it"), self._spell_it, _("Its first letters may do"))
        words = self._offers(skipped + MEND_WORDS, mending=True)[skipped:]
        words += [Tile(f"none{at}", "", list) for at in range(MEND_WORDS - len(words))]
        second = spell if self._words.has_failed_before else self._editing.undo_key()
        return Board(_("Mend"), (*words, delete, second, self._editing.edit_key()))

    def _more_board(self) -> Board:
        """Its first eight keys are all that a rough gaze gets, and the rest are then under Other."""
        typist, way = self._typist, self._way
        point, signs = spelling.sign_key(typist, "."), spelling.signs_key(typist)
        words = self._way_key("glances") if self._can_glance else signs
        first: tuple[Tile, ...] = {
            "glances": (point, signs, self._way_key("letters"), self._way_key("digits")),
            "letters": (spelling.modifier_key(typist, "shift"), signs, words, self._way_key("digits")),
            "digits": (spelling.character_key(typist, "."), self._way_key("signs"), words, self._way_key("letters")),
        }.get(way, (point, self._way_key("digits"), words, self._way_key("letters")))
        first = (*first[:2], *(spelling.accents_key(typist) if key is signs else key for key in first[2:]))
        if typist.for_the_voice:
            keys = [Tile("clear", _("Start again"), typist.start_afresh, icon="undo-2"), self._speak_key()]
            rest = [self._details_key(), self._wait_key()]
        else:
            keys = [board_tile("keys", _("Keys"), partial(spelling.keys_board, typist, self.is_roomy), "keyboard")]
            keys += [spelling.named_key(typist, "enter")]
            rest = [spelling.named_key(typist, "tab"), self._details_key(), self._screen_key(), self._speak_key()]
        others = [*(() if self.is_roomy else rest), spelling.space_key(typist), self._editing.edit_key()]
        other = board_tile("other", _("Other"), partial(self._other_board, others), "ellipsis")
        tiles = *first, *keys, *(rest if self.is_roomy else ()), other, self._close_key()
        places = ring(max(3, (len(tiles) - 1) // 2))
        return Board(_("More"), tiles, places=places, opens_with=[*self._words.accept(), Sound("step")])

    def _other_board(self, keys: Sequence[Tile]) -> Board:
        privacy = board_tile("privacy", _("Privacy"), self._privacy_board, "shield")
        if self._situation.good_gaze and (vocabulary := self._memory.vocabulary):
            fit = partial(fit_keys, self._situation, vocabulary)
            keys = *keys, Tile("fit", _("Fit the keys to my eyes"), lambda: [Push(fit())], icon="locate-fixed")
        return Board(_("Other"), (privacy, *keys))

    def _privacy_board(self) -> Board:
        is_on = self._memory.is_private
        switch = partial(self._typist.set_private, not is_on)
        label = _("Turn Private off") if is_on else _("Turn Private on")
        private = Tile("private", label, switch, _("Nothing is shown or learned"))
        sure = Tile("forget_all", _("Yes, forget them all"), lambda: [ForgetWords(), Sound("click")])
        forget = board_tile("forget", _("Forget my words"), lambda: Board(_("Forget all learned words?"), (sure,)))
        return Board(_("Privacy"), (forget,) if self._typist.for_the_voice else (private, forget))

    def _group_board(self, group: str) -> Board:
        vocabulary, draft = self._memory.vocabulary, self._typist.draft
        if vocabulary and self._situation.scans and self._way == "letters" and self._words.may_suggest:
            group = vocabulary.predictor.likeliest_first(group, draft.text.removesuffix(draft.begun), draft.begun)
        return Board(_("Which one?"), tuple(spelling.character_key(self._typist, character) for character in group))

    # Keys

    def _more_key(self) -> Tile:
        return board_tile("more", _("More"), self._more_board, "ellipsis")

    def _close_key(self) -> Tile:
        return Tile("close", _("Close keyboard"), self._typist.close, icon="x")

    def _screen_key(self) -> Tile:
        return Tile("screen", _("Screen"), partial(self._set_aside, "screen"), icon="monitor")

    def _speak_key(self) -> Tile:
        return Tile("speak", _("Speak"), self._speak, icon="speech", speaks=True, dwells=1.0)

    def _wait_key(self) -> Tile:
        words = self._memory.phrasebook(self._situation.context.settings).stock.wait
        return Tile("wait", _("Wait, please"), lambda: [Speak(words)], icon="hand", speaks=True)

    def _details_key(self) -> Tile:
        keys = tuple(self._detail_keys(self._memory.details))
        about = "" if keys else _("A carer can save some, under Words and details in the tray's menu")
        return board_tile("details", _("My details"), partial(Board, _("My details"), keys, about), "contact")

    def _detail_keys(self, details: Sequence[str]) -> list[Tile]:
        return [Tile(f"detail:{each}", each, partial(self._typist.detail, each)) for each in details]

    def _way_key(self, way: Way) -> Tile:
        def turn() -> Outcome:
            self._wanted, self._spells_from = way, None
            return []

        return Tile(f"page:{way}", _(WAYS[way][0]), turn, icon=WAYS[way][1])

    def _set_aside(self, aside: Literal["screen"] | None) -> Outcome:
        self._aside = aside
        return []

    def _write_there(self) -> Outcome:
        outcome = self._typist.bind(field) if (field := self._typist.focus.elsewhere) else []
        self.fit_field()
        return outcome

    def _spell_it(self) -> Outcome:
        outcome = self._words.delete(MEND_WORDS)
        self._wanted, self._spells_from, self._typist.next_key = "letters", len(self._typist.draft.text) + 1, None
        return outcome

    def _speak(self) -> Outcome | Board:
        typist = self._typist
        text = typist.draft.text.strip() if typist.for_the_voice else typist.draft.sentence
        if typist.is_secret or typist.field.kind == "terminal" or not text:
            return [Sound("cancel")]
        return (
            [*typist.start_afresh(), Done(text)] if typist.for_the_voice else say(self._situation, self._memory, text)
        )
