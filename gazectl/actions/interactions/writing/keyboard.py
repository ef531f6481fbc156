"""The keyboard: whole words by glances where the gaze allows, and spelling for everything else."""

from dataclasses import replace

from gazectl.actions.events import Event
from gazectl.actions.gestures.sample import GazeSample, Trigger
from gazectl.actions.interaction import Outcome, UserActed
from gazectl.actions.interactions.workspace import Workspace
from gazectl.actions.interactions.writing import spelling
from gazectl.actions.interactions.writing.glancing import TEXT, Glancing, Landings
from gazectl.actions.interactions.writing.keyboard_pads import KeyboardPads
from gazectl.actions.interactions.writing.landings import CellFinder
from gazectl.actions.interactions.writing.notebook import LETTERS
from gazectl.actions.interactions.writing.pad import BACK, Pad, PadKey
from gazectl.actions.interactions.writing.pad_interaction import PadInteraction
from gazectl.actions.interactions.writing.resting import Rest, resting_pad
from gazectl.actions.interactions.writing.slips import Slips
from gazectl.actions.interactions.writing.typist import Typist
from gazectl.actions.interactions.writing.words import Words
from gazectl.actions.queries import FindFocus, FocusFound
from gazectl.actions.scene import Scene, ShownLetters, ShownPad
from gazectl.actions.writing import WordsLoaded

FOCUS_AFTER_S = (0.5, 1.5, 4.0)
"""It asks this long after each act, since a program takes time to move on, and may do so by itself."""


class Keyboard(PadInteraction):
    endures = frozenset({"unseen"})

    def __init__(self, workspace: Workspace, for_the_voice: bool = False) -> None:
        """`for_the_voice`: it writes what is to be said, and types into no program."""
        super().__init__(workspace)
        self._typist = Typist(self._notebook, self._language, for_the_voice)
        self._words = Words(workspace, self._typist, self._screen)
        self._open_s = self._since_act_s = 0.0
        spread = workspace.sigma_px / self._screen.width, workspace.sigma_px / self._screen.height
        self._pads = KeyboardPads(workspace, self._typist, self._words, spread)
        self._glancing, self._slips = Glancing(spread, workspace.context.abilities.slowness_s), Slips()
        self._rest = Rest()
        self._cells: CellFinder | None = None
        self._keys = self._language.keys(LETTERS)
        self._letters = tuple((letter, self._screen.at(place)) for letter, place in self._keys.items())

    def start(self) -> Outcome:
        outcome = [*self._notebook.ask_for_words(self._language.code), *self._typist.begin(), *super().start()]
        return outcome if self._typist.for_the_voice else [*outcome, FindFocus()]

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
            self._rest.note_written()
        self._rest_if_due(sample)
        asks = not self._typist.for_the_voice and any(was_s < after_s <= self._since_act_s for after_s in FOCUS_AFTER_S)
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
        if not (sample.gaze and sample.raw_gaze):
            return super().update(sample, trigger)
        glancing, vocabulary, gaze = self._glancing, self._notebook.vocabulary, self._screen.fractions(sample.gaze)
        if not self._shows_letters:
            is_near = self._screen.distance(sample.gaze) < 2 * self._workspace.sigma_px
            is_wary = self._rest.may_have_begun(self._is_home)
            meant = self._cells.meant(sample.gaze, is_wary) if self._cells and is_near else sample.gaze
            return super().update(replace(sample, gaze=meant), trigger)
        if not (vocabulary and glancing.knows_text):
            if self._open_s > self._workspace.context.settle_s and not glancing.knows_text:
                glancing.find_text(sample.dt, gaze)
            return super().update(sample, trigger)
        raw = self._screen.fractions(self._workspace.context.screens.bounds.at(sample.raw_gaze))
        top_row, was = self._landings()[: len(self._language.rows[0])], glancing.state
        if excursion := glancing.update(sample.t, sample.dt, raw, gaze, top_row):
            outcome = self._words.enter(excursion)
            self._turn_home()
            return [UserActed(), *outcome] if excursion.is_sure else outcome
        if glancing.state != was and glancing.state == "resting":
            self._turn_home()
        above = glancing.in_band(gaze, top_row) if glancing.state == "resting" else None
        return super().update(replace(sample, gaze=self._screen.at(above or LETTERS.centre)), trigger)

    def _rest_if_due(self, sample: GazeSample) -> None:
        workspace, rest = self._workspace, self._rest
        if workspace.scans or self._pad.loud or not (sample.gaze or sample.look):
            return
        is_aiming = any(map(self._selector.is_lit, self._places))
        is_glancing = self._shows_letters and self._glancing.state == "glancing"
        on_text = not (is_aiming or is_glancing)
        if on_text or self._is_home:
            rest.wait(sample.dt, on_text)
        if on_text and self._is_home and rest.is_due(workspace.context.abilities.slowness_s):
            rest.is_on = True
            self._go_home()

    @property
    def _shows_letters(self) -> bool:
        return self._is_home and self._pad.middle == TEXT

    def _text(self) -> str:
        return self._typist.shown_text

    def _pick(self, key: PadKey) -> Outcome:
        self._slips.note(self._typist.draft.text, self._pad, key.name)
        outcome = super()._pick(key)
        if key != BACK and (self._is_home or key.stays):
            self._rest.note_pick()
        return outcome

    def _turn_to(self, pad: Pad) -> None:
        super()._turn_to(pad)
        self._rest.note_new_pad()
        self._cells = None
        if self._notebook.vocabulary and not pad.places:
            self._cells = CellFinder(pad.columns, [*self._glancing.text_landing, *self._landings()], self._screen)

    def _arranged(self, pad: Pad) -> Pad:
        is_steady = self._workspace.scans or self._typist.is_secret
        return pad if is_steady else pad.turned(self._slips.turns(self._typist.draft.text, pad))

    def _hint(self) -> str:
        if self._pad.is_turned:
            return "The keys have moved, in case yours was out of reach"
        if not self._shows_letters:
            return "" if self._is_home or self._selector.scanning or self._pad.loud else "Rest here to return"
        if not self._notebook.vocabulary:
            return "Loading the words…"
        if self._glancing.state == "waiting":
            return "Look here first"
        return "" if self._text() else "Glance over a word's letters, then look here"

    def _landings(self) -> Landings:
        assert self._notebook.vocabulary
        landings = self._notebook.vocabulary.decoder.expected.tolist()
        return list(zip(self._keys.values(), landings, strict=True))

    def _go_home(self) -> None:
        """From another pad, which may have left the eyes among the letters."""
        if not (self._glancing.state == "resting" and self._shows_letters):
            self._glancing.wait()
        self._turn_home()

    def _turn_home(self) -> None:
        super()._go_home()

    def _home(self) -> Pad:
        return resting_pad(self._rest.go_on) if self._rest.is_on else self._pads.first()
