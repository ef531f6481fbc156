"""The keyboard: whole words by glances where the gaze allows, and spelling for everything else."""

from collections import Counter
from dataclasses import replace

from gazectl.actions.gestures.sample import GazeSample, Trigger
from gazectl.actions.gestures.selector import Candidate
from gazectl.actions.interaction import Done, Outcome, Push, UserActed
from gazectl.actions.interactions.boards.board import Board, BoardPage, Tile
from gazectl.actions.interactions.boards.layout import PLAIN, ring
from gazectl.actions.interactions.situation import Situation
from gazectl.actions.interactions.writing import spelling
from gazectl.actions.interactions.writing.first_boards import FirstBoards
from gazectl.actions.interactions.writing.fitting import fit_keys
from gazectl.actions.interactions.writing.glancing import Glancing
from gazectl.actions.interactions.writing.memory import CORNER, LETTERS, OTHER_CORNER, TEXT, WritingMemory
from gazectl.actions.interactions.writing.text_chooser import BACK, TextChooser
from gazectl.actions.interactions.writing.typist import Typist
from gazectl.actions.interactions.writing.words import Words
from gazectl.actions.messages.events import Event
from gazectl.actions.messages.queries import FieldRead
from gazectl.actions.messages.scene import Scene, ShownLetters, ShownPad
from gazectl.common.geometry import Pair, Rect
from gazectl.common.i18n import _

PAUSE_S, REST_S = 1.5, 6.0
"""With nothing done. After the first, a key takes a plainer look. After the second, the keys are put away."""
VOICE_LEFT_S = 60.0
"""Then Talk returns, before the gate would uncover the screen and close that too."""
PAUSED_ODDS = 10.0
"""That the eyes are still on the text, once they have paused there."""
TAKEN_BACK_PRIOR = 0.25
"""For a key that was picked here and taken back. A gaze errs alike at the same place, so its neighbour was meant."""
MOST_MISSES, FITTED_S = 1.7, 600.0
"""Two misses within a few words bring the dot that fits the keys to the gaze, but no oftener than this."""
PICTURE = 0.28, 0.1
"""How much of the monitor is shown round the caret."""


class Keyboard(TextChooser):
    endures = frozenset({"unseen"})

    def __init__(self, situation: Situation, memory: WritingMemory, for_the_voice: bool = False) -> None:
        """`for_the_voice`: it writes what is to be said, and types into no program."""
        super().__init__(situation, memory)
        self._typist = Typist(memory, situation.context.settings, for_the_voice)
        self._words = Words(situation, memory, self._typist, self._screen)
        self._boards = FirstBoards(situation, memory, self._typist, self._words)
        self._glancing = Glancing(situation, self._screen, (CORNER, OTHER_CORNER) if for_the_voice else (CORNER,))
        self._letters = tuple((key, self._screen.at(place)) for key, place in self._language.keys(LETTERS).items())
        self._idle_s = self._paused_s = 0.0
        """Since something was done, and on the text since this board came."""
        self._is_wary = False
        self._picked_at: Pair | None = None
        self._last_pick = "", ""
        self._went_on_at: str | None = None
        self._taken_back = Counter[tuple[str, str]]()
        """By the text and the key's name."""

    @property
    def is_secret(self) -> bool:
        return self._typist.is_secret

    def start(self) -> Outcome:
        return [
            *self._memory.ask_for_words(self._language.code),
            *self._typist.begin(),
            *super().start(),
            *self._ask(0),
        ]

    def handle(self, event: Event) -> Outcome:
        typist, outcome = self._typist, Outcome()
        was, draft = self._whereabouts, typist.draft
        if isinstance(event, FieldRead) and (field := typist.focus.take(event)):
            outcome = typist.bind(field)
        if was != self._whereabouts:
            self._boards.fit_field()
            self._glancing.wait()
            self._go_home()
        elif self._is_home and (typist.draft is not draft or not isinstance(event, FieldRead)):
            self._renew_home()
        return outcome

    def cancel(self) -> None:
        self._glancing.wait()

    def update(self, sample: GazeSample, trigger: Trigger | None) -> Outcome:
        outcome = self._follow(sample, trigger)
        self._note_rest(sample)
        outcome += self._fit_if_due()
        is_left = self._typist.for_the_voice and self._idle_s > VOICE_LEFT_S
        return [*outcome, *self._ask(sample.dt), *[Done()] * is_left]

    def scene(self) -> Scene:
        [pad] = super().scene()
        assert isinstance(pad, ShownPad)
        if pad.is_loud:
            return (pad,)
        typist, shown, shows_screen = self._typist, self._typist.shown, self._boards.shows_screen and self._is_home
        title = " · ".join(
            filter(None, [pad.board.title, _("Private") * typist.is_secret, *spelling.held_words(typist)])
        )
        return (
            replace(
                pad,
                board=replace(pad.board, title=title, hint=self._hint()),
                text=shown.before,
                selected=shown.selected,
                after=shown.after,
                has_caret=not shows_screen,
                letters=ShownLetters(self._letters, self._glancing.is_live) if self._shows_letters else None,
                picture=None if shows_screen or self._memory.is_private else typist.field.picture,
                covers=not (shows_screen or typist.for_the_voice),
            ),
        )

    def _fit_if_due(self) -> Outcome:
        memory, t = self._memory, self._situation.t
        is_lost = self._words.misses + self._glancing.misses >= MOST_MISSES
        if not (is_lost and self._shows_letters and memory.vocabulary and t > memory.fitted_t + FITTED_S):
            return []
        memory.fitted_t, self._words.misses, self._glancing.misses = t, 0.0, 0
        self._glancing.wait()
        return [Push(fit_keys(self._situation, memory.vocabulary))]

    def _ask(self, dt: float) -> Outcome:
        view = Rect.around(self._situation.pointer, PICTURE[0] * self._screen.width, PICTURE[1] * self._screen.height)
        return [] if self._typist.for_the_voice else [*self._typist.focus.questions(dt, view)]

    def _follow(self, sample: GazeSample, trigger: Trigger | None) -> Outcome:
        vocabulary, glancing, screen = self._memory.vocabulary, self._glancing, self._screen
        if not (sample.gaze and sample.raw_gaze and vocabulary):
            glancing.skip(sample.dt)
            return super().update(sample, trigger)
        if self._situation.looks_beside(sample):
            glancing.look_away(sample.t)
            return super().update(sample, trigger)
        gaze = screen.at(vocabulary.decoder.meant(screen.fractions(sample.gaze)))
        raw = screen.fractions(self._situation.context.screens.bounds.at(sample.raw_gaze))
        # A look just past the edge is at the key there, and has missed it.
        if screen.distance(gaze) < 2 * self._situation.sigma_px:
            sample, gaze = replace(sample, bearing=None), screen.nearest(gaze)
        if self._shows_letters:
            if glance := glancing.update(sample.t, sample.dt, raw, vocabulary.decoder):
                is_sure = len(glance.looks) > (self._idle_s > self._situation.allow(REST_S / 2))
                outcome = self._words.enter(glance.path, is_sure)
                self._idle_s *= not is_sure
                self._go_home()
                return [UserActed(), *outcome] if is_sure else outcome
            if glancing.is_above:
                gaze = gaze[0], screen.at(TEXT.centre)[1]
            elif glancing.glance and (glancing.is_in_a_word or screen.fractions(gaze)[1] < CORNER.y - 0.2):
                gaze = screen.at(LETTERS.centre)  # A word picks no tile on its way.
        return super().update(replace(sample, gaze=gaze), trigger)

    def _note_rest(self, sample: GazeSample) -> None:
        """Given minutes, a rough gaze strays onto any key nearby."""
        if self._situation.scans or self._board.loud or not (sample.gaze or sample.look):
            return
        glance = self._glancing.glance if self._shows_letters else None
        self._idle_s += sample.dt * (not glance)
        if glance or any(map(self._picker.is_lit, self._offered)):
            return
        self._paused_s += sample.dt
        is_due = self._idle_s > self._situation.allow(REST_S) and self._paused_s > PAUSE_S
        if self._is_home and is_due and self._boards.rest():
            self._go_home()
        elif self._is_paused != self._is_wary:
            self._listen()

    @property
    def _is_paused(self) -> bool:
        """Not for someone who has asked to go on and has written nothing yet: a key may be hard to reach."""
        is_back = self._went_on_at == self._typist.draft.text
        return not is_back and self._idle_s > self._situation.allow(PAUSE_S) and self._paused_s > PAUSE_S / 2

    @property
    def _whereabouts(self) -> object:
        field = self._typist.field
        return field.handle, field.kind, field.is_control, bool(self._typist.focus.elsewhere)

    @property
    def _shows_letters(self) -> bool:
        return self._is_home and self._board.middle == TEXT

    def _pick(self, tile: Tile) -> Outcome:
        if tile.name in (BACK, "backspace", "delete_word"):
            self._taken_back[self._last_pick] += 1
        elif tile.name != "mend" or not self._last_pick[1].startswith("word:"):
            self._last_pick = self._typist.draft.text, tile.name
        self._picked_at, was_among_letters = self._places[tile.name].centre, self._shows_letters
        self._idle_s *= tile.is_harmless
        self._went_on_at = self._typist.draft.text if tile.name == "go_on" else self._went_on_at
        outcome = super()._pick(tile)
        if not (was_among_letters and self._shows_letters) or self._glancing.glance:
            self._glancing.wait()
        return outcome

    def _leave(self) -> Outcome:
        if not self._is_home:
            self._glancing.wait()
        return super()._leave()

    def _renew_home(self) -> None:
        """Only if it has changed, or a field that never stands still would let no dwell end."""
        if [tile.name for tile in self._home().tiles] != [tile.name for tile in self._board.tiles]:
            self._go_home()

    def _show(self, page: BoardPage) -> None:
        self._paused_s = 0.0
        super()._show(page)

    def _listen(self) -> None:
        text, self._is_wary = self._typist.draft.text, self._is_paused
        for name, tile in self._offered.items():
            if times := self._taken_back[text, name] * (name not in (BACK, "backspace", "delete_word")):
                self._offered[name] = replace(tile, prior=TAKEN_BACK_PRIOR ** min(times, 2))
        super()._listen()

    def _resting_place(self) -> Candidate:
        return replace(super()._resting_place(), prior=PAUSED_ODDS if self._is_paused else 1.0)

    def _room(self) -> int:
        return len(ring(5)) - 1 if self._boards.is_roomy else len(PLAIN)

    def _laid_out(self, board: Board) -> dict[str, Rect]:
        """A dwell must leave a key before it counts there, so the key under the eyes becomes the way back."""
        names = [tile.name for tile in board.tiles]
        places = [self._screen.part(place) for place in board.places or ring(3 if len(names) <= len(ring()) else 5)]
        if not (board.places or self._situation.scans) and (eyes := self._picked_at):
            names.remove(BACK)
            names.insert(next((at for at, place in enumerate(places) if place.contains(eyes)), len(names)), BACK)
        return dict(zip(names, places, strict=False))

    def _hint(self) -> str:
        if not self._shows_letters:
            return self._about or ("" if self._is_home or self._picker.scanning else _("Rest here to return"))
        if not self._memory.vocabulary:
            return _("Loading the words…")
        if not self._glancing.is_live:
            return _("Look here first")
        return "" if self._typist.draft.text else _("Glance over a word's letters, then look here")

    def _home(self) -> Board:
        return self._boards.first()
