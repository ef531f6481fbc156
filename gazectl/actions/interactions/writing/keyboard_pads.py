"""What is on each of the keyboard's pads, and which comes first."""

from dataclasses import replace
from functools import partial
from typing import Literal

from gazectl.actions.interaction import Done, Outcome
from gazectl.actions.interactions.workspace import Workspace
from gazectl.actions.interactions.writing import spelling
from gazectl.actions.interactions.writing.glancing import BAND, TEXT
from gazectl.actions.interactions.writing.pad import RING_KEYS, Pad, PadKey, paged_pad, ring
from gazectl.actions.interactions.writing.saying import say
from gazectl.actions.interactions.writing.typist import Typist
from gazectl.actions.interactions.writing.words import Words
from gazectl.actions.output import Sound
from gazectl.actions.writing import ForgetWords
from gazectl.common.geometry import Pair, Rect, clamp

KEY_SIGMAS = 6.0
"""A spelling key is at least this many standard deviations of the gaze wide, where three columns allow."""
TILE_SIGMAS = 3.6
"""The same for a tile beside the text, which can only be missed sideways."""
HINTED_WORDS = 2
"""Named on the key that leads to them. Reading more would take as long as a dwell."""
MEND_WORDS = 4
SIGNS = ",?!:-"

Page = Literal["glances", "letters", "signs"]


class KeyboardPads:
    def __init__(self, workspace: Workspace, typist: Typist, words: Words, spread: Pair) -> None:
        """The sizes follow the spread as it is now, and stay so: no key may move under the eyes."""
        self._workspace, self._notebook, self._typist, self._words = workspace, workspace.notebook, typist, words
        self._wanted_page: Page = "glances"
        self._spells_from: int | None = None
        """Where a single word began that is being spelled, after which the letters return."""
        self._columns = int(clamp(1 / (KEY_SIGMAS * spread[0]), 3, 3 if workspace.scans else 4))
        self._tiles_a_side = int(clamp(TEXT.x / (TILE_SIGMAS * spread[0]), 1, 3))

    @property
    def _can_glance(self) -> bool:
        workspace = self._workspace
        return workspace.good_gaze and not (workspace.scans or self._notebook.has_no_words or self._typist.is_secret)

    @property
    def _page(self) -> Page:
        spells = not self._can_glance or self._typist.has_chord
        return "letters" if self._wanted_page == "glances" and spells else self._wanted_page

    def first(self) -> Pad:
        text = self._typist.draft.text
        if self._spells_from is not None and len(text) > self._spells_from and text.endswith(" "):
            self._wanted_page, self._spells_from = "glances", None
        if self._page == "glances":
            return self._glance_pad()
        typist, more = self._typist, PadKey("more", "More…", self._more_pad, icon="more")
        groups = spelling.letter_groups(self._typist.language) if self._page == "letters" else spelling.SIGN_GROUPS
        keys = [spelling.group_key(typist, group, self._group_pad) for group in groups]
        backspace = PadKey("backspace", "Backspace", typist.backspace, icon="backspace")
        if self._page == "signs":
            return Pad("Digits and signs", (*keys, backspace, self._page_key("letters", "Letters")))
        shown = len(ring(self._columns)) - RING_KEYS
        words = self._words.keys(shown + HINTED_WORDS, mending=True)
        mend = PadKey("mend", "Words…", partial(self._mend_pad, shown), "  ".join(key.label for key in words[shown:]))
        if typist.is_secret:
            mend = self._page_key("signs", "1 2 3")
        space = PadKey("space", "Space", partial(typist.character, " "), icon="space")
        # Those that type lie far from the text, and every key keeps its place however many words there are.
        if not shown:
            return Pad("Spelling", (*keys, space, mend, backspace, more))
        first, second, *_ = *words[:shown], PadKey("none0", "", list), PadKey("none1", "", list)
        return Pad("Spelling", (*keys, first, space, mend, more, backspace, second), self._columns)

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
        return paged_pad("Mend", [*words, *keys])

    def _more_pad(self) -> Pad:
        typist, glances = self._typist, self._page == "glances"
        first = (
            [
                self._sign_key("."),
                PadKey("signs", "  ".join(SIGNS), self._signs_pad),
                self._page_key("letters", "Spell"),
            ]
            if glances
            else [spelling.modifier_key(typist, "shift"), self._accents_key(), self._page_key("glances", "Whole words")]
        )
        if not glances and not self._can_glance:
            first[2] = PadKey("signs", "  ".join(f".{SIGNS}"), self._signs_pad)
        close = PadKey("close", "Close keyboard", lambda: [*typist.learn(), Done(), Sound("cancel")], icon="close")
        speak = PadKey("speak", "Speak", self._speak, icon="talk")
        keys = PadKey("keys", "Enter, Tab, arrows…", partial(spelling.keys_pad, typist), icon="keyboard")
        clear = PadKey("clear", "Start again", typist.start_afresh, icon="undo")
        privacy = PadKey("privacy", "Privacy…", self._privacy_pad, icon="private")
        return Pad(
            "More",
            (
                *first,
                clear if self._typist.for_the_voice else keys,
                speak,
                self._page_key("signs", "1 2 3"),
                privacy,
                close,
            ),
            opens_with=[*self._words.accept(), Sound("step")],
        )

    def _signs_pad(self) -> Pad:
        return paged_pad("Signs", [*map(self._sign_key, f"{SIGNS}."), self._accents_key()])

    def _privacy_pad(self) -> Pad:
        is_on = self._notebook.is_private
        switch = partial(self._typist.set_private, not is_on)
        private = PadKey("private", f"Turn Private {'off' if is_on else 'on'}", switch, "Nothing is shown or learned")
        sure = PadKey("forget_all", "Yes, forget them all", lambda: [ForgetWords(), Sound("click")])
        forget = PadKey("forget", "Forget my words…", lambda: paged_pad("Forget all learned words?", [sure]))
        return paged_pad("Privacy", [forget] if self._typist.for_the_voice else [private, forget])

    def _group_pad(self, group: str) -> Pad:
        vocabulary, draft = self._notebook.vocabulary, self._typist.draft
        if vocabulary and self._workspace.scans and self._page == "letters" and not self._typist.is_secret:
            group = vocabulary.predictor.likeliest_first(group, draft.text.removesuffix(draft.begun), draft.begun)
        return paged_pad("Which one?", [spelling.character_key(self._typist, character) for character in group])

    def _accents_key(self) -> PadKey:
        label = " ".join(self._typist.language.accents[:4]) + "…"
        return PadKey("accents", label, partial(spelling.accents_pad, self._typist, self._typist.language))

    def _sign_key(self, sign: str) -> PadKey:
        typist = self._typist

        def add() -> Outcome:
            return typist.character(sign) if typist.is_secret else typist.send(typist.draft.add_sign(sign))

        return PadKey(f"sign:{sign}", sign, add)

    def _page_key(self, page: Page, label: str) -> PadKey:
        def turn() -> Outcome:
            self._wanted_page, self._spells_from = page, None
            return []

        return PadKey(f"page:{page}", label, turn, icon={"glances": "keyboard", "letters": "spell"}.get(page, ""))

    def _spell_it(self) -> Outcome:
        outcome = self._words.delete(MEND_WORDS)
        self._wanted_page, self._spells_from = "letters", len(self._typist.draft.text)
        return outcome

    def _speak(self) -> Outcome | Pad:
        draft = self._typist.draft
        text = draft.text.strip() if self._typist.for_the_voice else draft.sentence
        if self._typist.is_secret or not text:
            return [Sound("cancel")]
        pad = say(self._workspace, text)
        return (
            replace(pad, opens_with=pad.opens_with + self._typist.start_afresh()) if self._typist.for_the_voice else pad
        )
