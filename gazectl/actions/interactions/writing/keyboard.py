"""The keyboard: whole words by glances where the gaze allows, and spelling for everything else."""

from dataclasses import replace

from gazectl.actions.gestures.accuracy import LEAST_ERROR
from gazectl.actions.gestures.sample import GazeSample, Trigger
from gazectl.actions.interaction import Done, Outcome, Push, UserActed
from gazectl.actions.interactions.boards.board import BACK, Board, Tile
from gazectl.actions.interactions.situation import IN_THE_ROOM, Situation
from gazectl.actions.interactions.touch_up import FINE_ERROR
from gazectl.actions.interactions.writing.boards import KeyBoards
from gazectl.actions.interactions.writing.glancing import FAINT, Glancing, fit_keys
from gazectl.actions.interactions.writing.layouts import LETTERS, ON_TEXT, TEXT, in_rows
from gazectl.actions.interactions.writing.memory import WritingMemory
from gazectl.actions.interactions.writing.text_chooser import TextChooser
from gazectl.actions.interactions.writing.typist import MODIFIERS
from gazectl.actions.interactions.writing.words import Writer
from gazectl.actions.messages.events import Event
from gazectl.actions.messages.queries import FieldRead
from gazectl.actions.messages.scene import Scene, ShownLetters, ShownPad
from gazectl.common.geometry import Pair, Rect, clamp
from gazectl.common.i18n import _

REST_S, VOICE_LEFT_S = 6.0, 60.0
"""With nothing done, the keys are put away. Later Talk returns, before the gate would close that too."""
MOST_MISSES, FITTED_S, CHECKED_S = 1.7, 600.0, 3600.0
"""Two misses within a few words bring the dot that fits the keys, at most so often. Its first two come so often."""
PICTURE = 0.28, 0.1
"""How much of the monitor is shown round the caret."""


class Keyboard(TextChooser):
    endures = frozenset({"unseen"})
    _middle = TEXT

    def __init__(self, situation: Situation, memory: WritingMemory, for_the_voice: bool = False) -> None:
        """`for_the_voice`: it writes what is to be said, and types into no program."""
        super().__init__(situation, memory)
        self._writer = Writer(situation, memory, for_the_voice)
        self._boards, self._glancing = KeyBoards(self._writer), Glancing(situation, memory)
        self._letters = tuple((key, self._screen.at(place)) for key, place in self._language.keys(LETTERS).items())
        self._idle_s = self._on_text_s = 0.0
        self._undoers: tuple[str, ...] = ()
        """The keys that would take the last pick back."""
        self._opening: list[tuple[Pair, Pair]] = []
        """The look that opened a board, and its key. It teaches only if that board is used."""
        self._gaze: Pair | None = None
        """Steadied, in fractions of the monitor."""

    @property
    def is_secret(self) -> bool:
        return self._writer.is_secret

    def start(self) -> Outcome:
        words = self._memory.ask_for_words(self._language.code)
        return [*words, *self._writer.begin(), *self._writer.fit_field(), *super().start(), *self._ask(0)]

    def handle(self, event: Event) -> Outcome:
        writer, was, draft = self._writer, self._whereabouts, self._writer.draft
        outcome = writer.bind(field) if isinstance(event, FieldRead) and (field := writer.focus.take(event)) else []
        if was != self._whereabouts:
            self._writer.fit_field()
            self._glancing.wait()
            self._go_home()
        elif self._is_home and (writer.draft is not draft or not isinstance(event, FieldRead)) and self._is_outdated:
            self._go_home()
        return outcome

    def resume(self, result: object) -> Outcome:
        self._writer.focus.ask_again()  # The last answer may have gone to the dots.
        return [*super().resume(result), *self._ask(0)]

    def cancel(self) -> None:
        self._glancing.wait()

    def update(self, sample: GazeSample, trigger: Trigger | None) -> Outcome:
        outcome = self._follow(sample, trigger)
        self._note_rest(sample)
        is_left = self._writer.for_the_voice and self._idle_s > VOICE_LEFT_S
        return [*(outcome or self._fit_if_due()), *self._ask(sample.dt), *[Done()] * is_left]

    def scene(self) -> Scene:
        if self._board.loud:
            return super().scene()
        writer, text, board = self._writer, self._writer.shown, self._shown(self._hint())
        held = (_(label) for name, label in MODIFIERS.items() if name in writer.held)
        shows_screen = self._is_home and bool(self._writer.aside == "screen" or writer.focus.elsewhere)
        pad = ShownPad(
            replace(board, title=" · ".join(filter(None, [board.title, _("Private") * writer.is_secret, *held]))),
            self._screen,
            text.before,
            selected=text.selected,
            after=text.after,
            has_caret=not shows_screen,
            letters=ShownLetters(self._letters, self._glancing.is_live) if self._shows_letters else None,
            picture=None if shows_screen or self._memory.is_private else writer.field.picture,
            covers=not (shows_screen or writer.for_the_voice),
        )
        return (pad,)

    def _fit_if_due(self) -> Outcome:
        """A rough gaze may land anywhere, so no key goes to a program before it is known where the text does."""
        memory, t, error = self._memory, self._situation.t, self._situation.accuracy.error
        is_lost = memory.misses >= MOST_MISSES and t > memory.fitted_t + FITTED_S and error > 2 * LEAST_ERROR
        is_unknown = t > memory.checked_t + CHECKED_S and error > FINE_ERROR and not self._writer.for_the_voice
        if not (self._gaze and self._is_home and (is_lost or is_unknown)):
            return []
        memory.checked_t = t
        self._glancing.wait()
        return [Push(fit_keys(self._situation, memory, if_needed=not is_lost))]

    def _ask(self, dt: float) -> Outcome:
        view = Rect.around(self._situation.pointer, PICTURE[0] * self._screen.width, PICTURE[1] * self._screen.height)
        return [] if self._writer.for_the_voice else [*self._writer.focus.queries(dt, view)]

    def _follow(self, sample: GazeSample, trigger: Trigger | None) -> Outcome:
        """It puts the gaze right before a tile is picked by it."""
        situation, vocabulary, glancing, screen = self._situation, self._memory.vocabulary, self._glancing, self._screen
        if not (sample.gaze and sample.raw_gaze and vocabulary and situation.good_gaze):
            return super().update(sample, trigger)
        decoder, self._gaze = vocabulary.decoder, screen.fractions(sample.gaze)
        decoder.expect((situation.sigma_px / screen.width, situation.sigma_px / screen.height))
        tiles = [*map(self._centre_of, self._offered)]
        gaze = screen.at(decoder.meant(self._gaze, [*tiles, *ON_TEXT]))
        # A look just past the edge is at the key there, and has missed it.
        if situation.looks_beside(sample) or min(map(screen.distance, (gaze, sample.gaze))) > 2 * situation.sigma_px:
            return super().update(sample, trigger)
        if self._shows_letters:
            raw = screen.fractions(situation.context.screens.bounds.at(sample.raw_gaze))
            if glance := glancing.update(sample.t, sample.dt, raw, decoder):
                # The longer the user has stayed on the text, the likelier they are rereading it.
                is_sure = glance.letters > clamp(4 * self._idle_s / situation.allow(REST_S), 0.75, 1.5)
                self._idle_s *= not is_sure
                outcome = self._writer.enter(glance.path, is_sure)
                self._go_home()
                return [*[UserActed()] * is_sure, *outcome]
            if not glancing.aim:
                return super().update(replace(sample, gaze=IN_THE_ROOM), trigger)
            gaze = screen.at(glancing.aim)
        elif not self._board.middle and decoder.is_resting(self._gaze, ON_TEXT, tiles):
            gaze = screen.at(TEXT.centre)
        return super().update(replace(sample, gaze=screen.nearest(gaze), bearing=None), trigger)

    def _note_rest(self, sample: GazeSample) -> None:
        """Given minutes, a rough gaze strays onto any key nearby."""
        if self._situation.scans or self._board.loud or not sample.look:
            return
        is_glancing = self._shows_letters and self._glancing.is_live and self._glancing.glance.letters > FAINT
        self._idle_s += sample.dt * (not is_glancing)
        # Eyes that stay up by the text are not reading a board, which they may have opened by a slip.
        reads_board = not self._is_home and not (self._gaze and self._gaze[1] < LETTERS.y)
        is_working = is_glancing or any(map(self._picker.is_lit, self._offered)) or reads_board
        self._on_text_s = max(0.0, self._on_text_s + (-sample.dt if is_working else sample.dt))
        is_aside = self._writer.aside or self._writer.focus.elsewhere
        has_rested = self._idle_s > self._situation.allow(REST_S) and self._on_text_s > REST_S / 4
        if has_rested and not (is_aside or is_working):
            self._writer.aside = "resting"
            self._go_home()

    @property
    def _is_outdated(self) -> bool:
        """If it were shown anew without need, a field that never stands still would let no dwell end."""
        return [tile.name for tile in self._home().tiles] != [tile.name for tile in self._board.tiles]

    @property
    def _whereabouts(self) -> object:
        field = self._writer.field
        return field.handle, field.kind, field.is_control, bool(self._writer.focus.elsewhere)

    @property
    def _shows_letters(self) -> bool:
        return self._is_home and "mend" in self._offered and not self._board.title

    def _centre_of(self, name: str) -> Pair:
        return self._screen.fractions(self._places[name].centre)

    def _pick(self, tile: Tile) -> Outcome:
        if self._gaze and (vocabulary := self._memory.vocabulary) and not (self._picker.scanning or tile.prior < 1):
            looks, self._opening = [*self._opening * (tile.name not in self._undoers)], []
            (self._opening if tile.is_harmless else looks).append((self._gaze, self._centre_of(tile.name)))
            for gaze, key in looks:
                vocabulary.decoder.learn_look(gaze, [key])
        if tile.name in (*self._undoers, "undo"):
            self._memory.misses += 0.5 if tile.name in ("backspace", "undo") else 0.9
        elif "backspace" in self._undoers:
            self._memory.forgive()
        ways_back = BACK, f"page:{self._writer.way}"
        self._undoers = ways_back if tile.is_harmless else ("backspace",) * (len(tile.label) == 1)
        self._idle_s, self._on_text_s = self._idle_s * tile.is_harmless, 0.0
        stays_live = self._shows_letters and not self._glancing.glance.letters
        outcome = super()._pick(tile)
        if not (stays_live and self._shows_letters):
            self._glancing.wait()
        return outcome

    def _room(self) -> int:
        return self._boards.room

    def _laid_out(self, board: Board) -> dict[str, Rect]:
        """A list's way back lies in the centre."""
        middle, bottom = (3, 3) if len(board.tiles) <= 8 else (3, 5) if len(board.tiles) <= 10 else (5, 5)
        places = in_rows(2, middle, bottom)
        centre = places.pop(2 + middle // 2)
        return super()._laid_out(replace(board, places=board.places or (*places[: len(board.tiles) - 1], centre)))

    def _hint(self) -> str:
        if not self._shows_letters:
            return self._about or ("" if self._is_home or self._picker.scanning else _("Rest here to return"))
        if not self._memory.vocabulary:
            return _("Loading the words…")
        if not self._glancing.is_live:
            return _("Look here first")
        return "" if self._writer.draft.text else _("Glance over a word's letters, then look here")

    def _home(self) -> Board:
        return self._boards.first()
