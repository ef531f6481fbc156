"""The keyboard: whole words by glances where the gaze allows, and spelling for everything else."""

from dataclasses import replace
from functools import partial
from typing import Literal

from gazectl.actions.events import Event
from gazectl.actions.gestures.sample import GazeSample, Trigger
from gazectl.actions.interaction import Done, Outcome, UserActed
from gazectl.actions.interactions.workspace import Workspace
from gazectl.actions.interactions.writing import spelling
from gazectl.actions.interactions.writing.glancing import BAND, TEXT, Glancing, TopRow
from gazectl.actions.interactions.writing.notebook import LETTERS
from gazectl.actions.interactions.writing.pad import RING_KEYS, Pad, PadKey, paged_pad, ring
from gazectl.actions.interactions.writing.pad_interaction import PadInteraction
from gazectl.actions.interactions.writing.typist import Typist
from gazectl.actions.interactions.writing.words import Words
from gazectl.actions.output import Sound
from gazectl.actions.queries import FindFocus, FocusFound
from gazectl.actions.scene import Scene, ShownLetters, ShownPad
from gazectl.actions.writing import ForgetWords, WordsLoaded
from gazectl.common.geometry import Rect, clamp

KEY_SIGMAS = 6.0
"""A spelling key is at least this many standard deviations of the gaze wide, where three columns allow."""
TILE_SIGMAS = 3.6
"""The same for a tile beside the text, which can only be missed sideways."""
HINTED_WORDS = 2
"""Named on the key that leads to them. Reading more would take as long as a dwell."""
MEND_WORDS = 4
FOCUS_AFTER_S = (0.5, 1.5, 4.0)
"""It asks this long after each act, since a program takes time to move on, and may do so by itself."""
SIGNS = ",?!:-"

Page = Literal["glances", "letters", "signs"]


class Keyboard(PadInteraction):
    endures = frozenset({"unseen"})

    def __init__(self, workspace: Workspace, for_the_voice: bool = False) -> None:
        """`for_the_voice`: it writes what is to be said, and types into no program."""
        super().__init__(workspace)
        self._for_the_voice = for_the_voice
        self._typist = Typist(self._notebook, self._language, for_the_voice)
        self._words = Words(workspace, self._typist, self._screen)
        self._wanted_page: Page = "glances"
        self._spells_from: int | None = None
        """Where a single word began that is being spelled, after which the letters return."""
        self._open_s = self._since_act_s = 0.0
        # Fixed while it is open, so that no key moves under the eyes.
        spread = workspace.sigma_px / self._screen.width, workspace.sigma_px / self._screen.height
        self._columns = int(clamp(1 / (KEY_SIGMAS * spread[0]), 3, 3 if workspace.scans else 4))
        self._tiles_a_side = int(clamp(TEXT.x / (TILE_SIGMAS * spread[0]), 1, 3))
        self._glancing = Glancing(spread)
        self._keys = self._language.keys(LETTERS)
        self._letters = tuple((letter, self._screen.at(place)) for letter, place in self._keys.items())

    def start(self) -> Outcome:
        outcome = [*self._notebook.ask_for_words(self._language.code), *self._typist.begin(), *super().start()]
        return outcome if self._for_the_voice else [*outcome, FindFocus()]

    def handle(self, event: Event) -> Outcome:
        before = self._typist.is_secret
        outcome = self._typist.found_focus(event.takes) if isinstance(event, FocusFound) else []
        if before != self._typist.is_secret or (isinstance(event, WordsLoaded) and self._is_home):
            self._go_home()
        return outcome

    def cancel(self) -> None:
        self._glancing.wait()

    def update(self, sample: GazeSample, trigger: Trigger | None) -> Outcome:
        text = self._typist.draft.text
        outcome, was_s = self._follow(sample, trigger), self._since_act_s
        self._open_s += sample.dt
        self._since_act_s += sample.dt
        if UserActed() in outcome:
            self._since_act_s = 0.0
        if self._typist.draft.text != text:
            self._glancing.note_change()
        asks = not self._for_the_voice and any(was_s < after_s <= self._since_act_s for after_s in FOCUS_AFTER_S)
        return [*outcome, FindFocus()] if asks else outcome

    def scene(self) -> Scene:
        [pad] = super().scene()
        assert isinstance(pad, ShownPad)
        private = ["Private"] if self._typist.is_secret else []
        title = " · ".join(filter(None, [pad.board.title, *private, *spelling.held_words(self._typist)]))
        pad = replace(pad, board=replace(pad.board, title=title, hint=self._hint()), has_caret=not pad.is_loud)
        if not self._shows_letters:
            return (pad,)
        is_live = self._glancing.state != "waiting"
        return (replace(pad, letters=ShownLetters(self._letters, is_live)),)

    def _follow(self, sample: GazeSample, trigger: Trigger | None) -> Outcome:
        if not self._shows_letters or not (sample.gaze and sample.raw_gaze):
            return super().update(sample, trigger)
        glancing, vocabulary, gaze = self._glancing, self._notebook.vocabulary, self._screen.fractions(sample.gaze)
        if not (vocabulary and glancing.knows_text):
            if self._open_s > self._workspace.context.settle_s and not glancing.knows_text:
                glancing.find_text(sample.dt, gaze)
            return super().update(sample, trigger)
        raw = self._screen.fractions(self._workspace.context.screens.bounds.at(sample.raw_gaze))
        top_row, was = self._top_row(), glancing.state
        if excursion := glancing.update(sample.t, sample.dt, raw, gaze, top_row):
            outcome = self._words.enter(excursion)
            self._turn_home()
            return [UserActed(), *outcome] if excursion.is_sure else outcome
        if glancing.state != was and glancing.state == "resting":
            self._turn_home()
        above = glancing.in_band(gaze, top_row) if glancing.state == "resting" else None
        return super().update(replace(sample, gaze=self._screen.at(above or LETTERS.centre)), trigger)

    @property
    def _page(self) -> Page:
        workspace, typist = self._workspace, self._typist
        can_glance = workspace.good_gaze and not self._notebook.has_no_words
        spells = not can_glance or typist.is_secret or typist.has_chord
        return "letters" if self._wanted_page == "glances" and spells else self._wanted_page

    @property
    def _shows_letters(self) -> bool:
        return self._is_home and self._pad.middle == TEXT

    def _text(self) -> str:
        return self._typist.shown_text

    def _hint(self) -> str:
        if not self._shows_letters:
            return "" if self._is_home or self._selector.scanning or self._pad.loud else "Rest here to return"
        if not self._notebook.vocabulary:
            return "Loading the words…"
        if self._glancing.state == "waiting":
            return "Look here first"
        return "" if self._text() else "Glance over a word's letters, then look here"

    def _top_row(self) -> TopRow:
        assert self._notebook.vocabulary
        landings = self._notebook.vocabulary.decoder.expected[: len(self._language.rows[0])].tolist()
        return list(zip(self._keys.values(), landings, strict=False))

    def _go_home(self) -> None:
        """From another pad, which may have left the eyes among the letters."""
        if not (self._glancing.state == "resting" and self._shows_letters):
            self._glancing.wait()
        self._turn_home()

    def _turn_home(self) -> None:
        super()._go_home()

    # The pads

    def _home(self) -> Pad:
        text = self._typist.draft.text
        if self._spells_from is not None and len(text) > self._spells_from and text.endswith(" "):
            self._wanted_page, self._spells_from = "glances", None
        if self._page == "glances":
            return self._glance_pad()
        typist, more = self._typist, PadKey("more", "More…", self._more_pad, icon="more")
        groups = spelling.letter_groups(self._language) if self._page == "letters" else spelling.SIGN_GROUPS
        keys = [spelling.group_key(typist, group, self._group_pad) for group in groups]
        backspace = PadKey("backspace", "Backspace", typist.backspace, icon="backspace")
        if self._page == "signs":
            return Pad("", (*keys, backspace, self._page_key("letters", "Letters")))
        shown = len(ring(self._columns)) - RING_KEYS
        words = self._words.keys(shown + HINTED_WORDS, mending=True)
        mend = PadKey("mend", "Words…", partial(self._mend_pad, shown), "  ".join(key.label for key in words[shown:]))
        if typist.is_secret:
            mend = self._page_key("signs", "1 2 3")
        space = PadKey("space", "Space", partial(typist.character, " "), icon="space")
        # Those that type lie far from the text, and every key keeps its place however many words there are.
        if not shown:
            return Pad("", (*keys, space, mend, backspace, more))
        first, second, *_ = *words[:shown], PadKey("none0", "", list), PadKey("none1", "", list)
        return Pad("", (*keys, first, space, mend, more, backspace, second), self._columns)

    def _glance_pad(self) -> Pad:
        """The tiles next to the text only open pads, so that a gaze which slips while rereading types nothing."""
        side = self._tiles_a_side
        width = TEXT.x / side if side > 1 else 0.8 * TEXT.x
        places = [
            Rect(x, 0, width, BAND.height) for at in reversed(range(side)) for x in (at * width, 1 - (at + 1) * width)
        ]
        words = self._words.keys(2 * side - 2)
        others = [key.label for key in self._words.keys(HINTED_WORDS, mending=True) if key.name.startswith("other")]
        mend = PadKey("mend", "Mend…", self._mend_pad, "  ".join(others) if side == 1 else "", "mend")
        keys = (mend, PadKey("more", "More…", self._more_pad, icon="more"), *words)
        return Pad("", keys, places=tuple(places), middle=TEXT)

    def _mend_pad(self, skipped: int = 0) -> Pad:
        typist = self._typist
        keys = [
            PadKey("delete_word", "Delete word", partial(self._words.delete, MEND_WORDS), icon="backspace"),
            PadKey("undo", "Undo", lambda: typist.send(typist.draft.undo()), icon="undo"),
            PadKey("case", "Capitals", lambda: typist.send(typist.draft.change_case()), "word, Word, WORD"),
        ]
        if self._words.has_failed_before:
            keys[-1] = PadKey("spell_it", "Spell it", self._spell_it, "Its first letters may do")
        words = self._words.keys(skipped + MEND_WORDS, mending=True)[skipped:]
        return paged_pad("", [*words, *keys])

    def _more_pad(self) -> Pad:
        typist, glances = self._typist, self._page == "glances"
        self._pending += [*self._words.accept(), Sound("step")]
        first = (
            [
                self._sign_key("."),
                PadKey("signs", "  ".join(SIGNS), self._signs_pad),
                self._page_key("letters", "Spell"),
            ]
            if glances
            else [spelling.modifier_key(typist, "shift"), self._accents_key(), self._page_key("glances", "Whole words")]
        )
        if not glances and (typist.is_secret or not self._workspace.good_gaze):
            first[2] = PadKey("signs", "  ".join(f".{SIGNS}"), self._signs_pad)
        close = PadKey("close", "Close keyboard", lambda: [*typist.learn(), Done(), Sound("cancel")], icon="close")
        speak = PadKey("speak", "Speak", self._speak, icon="talk")
        keys = PadKey("keys", "Enter, Tab, arrows…", partial(spelling.keys_pad, typist), icon="keyboard")
        clear = PadKey("clear", "Start again", typist.start_afresh, icon="undo")
        privacy = PadKey("privacy", "Privacy…", self._privacy_pad, icon="private")
        return Pad(
            "",
            (*first, clear if self._for_the_voice else keys, speak, self._page_key("signs", "1 2 3"), privacy, close),
        )

    def _signs_pad(self) -> Pad:
        return paged_pad("", [*map(self._sign_key, f"{SIGNS}."), self._accents_key()])

    def _privacy_pad(self) -> Pad:
        is_on = self._notebook.is_private
        switch = partial(self._typist.set_private, not is_on)
        private = PadKey("private", f"Turn Private {'off' if is_on else 'on'}", switch, "Nothing is shown or learned")
        sure = PadKey("forget_all", "Yes, forget them all", lambda: [ForgetWords(), Sound("click")])
        forget = PadKey("forget", "Forget my words…", lambda: paged_pad("Forget all learned words?", [sure]))
        return paged_pad("Privacy", [forget] if self._for_the_voice else [private, forget])

    def _group_pad(self, group: str) -> Pad:
        vocabulary, draft = self._notebook.vocabulary, self._typist.draft
        if vocabulary and self._selector.scanning and self._page == "letters" and not self._typist.is_secret:
            group = vocabulary.predictor.likeliest_first(group, draft.text.removesuffix(draft.begun), draft.begun)
        return paged_pad("", [spelling.character_key(self._typist, character) for character in group])

    def _accents_key(self) -> PadKey:
        label = " ".join(self._language.accents[:4]) + "…"
        return PadKey("accents", label, partial(spelling.accents_pad, self._typist, self._language))

    def _sign_key(self, sign: str) -> PadKey:
        typist = self._typist

        def add() -> Outcome:
            return typist.character(sign) if typist.is_secret else typist.send(typist.draft.add_sign(sign))

        return PadKey(f"sign:{sign}", sign, add)

    def _page_key(self, page: Page, label: str) -> PadKey:
        def turn() -> Outcome:
            self._wanted_page, self._spells_from = page, None
            return []

        return PadKey(f"page:{page}", label, turn)

    def _spell_it(self) -> Outcome:
        outcome = self._words.delete(MEND_WORDS)
        self._wanted_page, self._spells_from = "letters", len(self._typist.draft.text)
        return outcome

    def _speak(self) -> Outcome | Pad:
        draft = self._typist.draft
        text = draft.text.strip() if self._for_the_voice else draft.sentence
        if self._typist.is_secret or not text:
            return [Sound("cancel")]
        self._pending += self._typist.start_afresh() if self._for_the_voice else []
        return self._say(text)
