"""An open board, and those that it leads to."""

import math
from collections import Counter
from dataclasses import replace
from functools import partial

from gazectl.actions.gestures.sample import GazeSample, Trigger
from gazectl.actions.gestures.selector import Candidate
from gazectl.actions.interaction import Do, Done, Interaction, Outcome, UserActed
from gazectl.actions.interactions.boards.board import BACK, UNLIKELY, Board, BoardPage, Maker, Refusal, Tile
from gazectl.actions.interactions.boards.layout import PLAIN, places_of, rest_of, room_of
from gazectl.actions.interactions.boards.paging import board_of
from gazectl.actions.interactions.boards.pickers import CLOSE, Picker, picker_for, resting_place
from gazectl.actions.interactions.situation import Situation
from gazectl.actions.messages.events import Event
from gazectl.actions.messages.output import Sound
from gazectl.actions.messages.scene import Scene, ShownBoard
from gazectl.common.geometry import Rect
from gazectl.common.i18n import _

DOUBTED_DWELLS = 3.0
"""For the tile whose board the user has just left unused. It was likely a miss, and they need time to aim beside it."""


class Chooser(Interaction):
    covers = while_drowsy = takes_repeats = True
    takes = "picks"
    _picker: Picker
    _places: dict[str, Rect]
    _offered: dict[str, Tile]
    _about: str

    def __init__(self, situation: Situation, first: Maker) -> None:
        self._situation, self._screen, self._first = situation, situation.faced_screen.rect, BoardPage(first)
        if situation.context.has_gaze:
            self.on_knock = "touch_up"  # The gaze may be too far out to pick that tile, or the way out.
        self._readable_t = -math.inf
        self._opened_by = self._doubted = ""
        self._misses: Counter[str] = Counter()
        """Tiles whose board was left unused. A gaze errs alike at one place, so a neighbour was meant."""

    def start(self) -> Outcome:
        self._show(self._first)
        return [Sound("open"), *self._queries()]

    def update(self, sample: GazeSample, trigger: Trigger | None) -> Outcome:
        situation = self._situation
        if self._settings != situation.context.settings:
            self._show(self._page)
        if trigger and trigger.aim_t < self._readable_t:
            trigger = None
        name = self._picker.update(sample, trigger)
        self._left_s -= sample.dt * (not sample.between_signals)
        if name == CLOSE and self._board.lasts_s and not trigger:  # It is there to be read, and times out by itself.
            name = None
            self._listen()
        if name == CLOSE or (self._left_s < 0 and not any(map(self._picker.progress, self._offered))):
            return self._leave()
        if name is None and trigger and trigger.repeats and not self._picker.scanning:
            self._about = _("To pick it again, look away first")
            return [Sound("cancel")]
        if name is None:
            return []
        end_t = trigger.aim_t if trigger else sample.t
        if not trigger:  # A blink that begins before the user can see what the dwell did is meant for the same tile.
            self._readable_t = sample.t + situation.context.abilities.reaction_s
        # Lessons are stored in order, so could spell words. And whoever opens a board may have missed its neighbour.
        teaches = not (self._picker.scanning or self.confidential or isinstance(self._offered[name].pick, BoardPage))
        lesson = situation.lesson(situation.face_before(end_t), self._places[name].centre)
        return [UserActed(), *(lesson if teaches else []), *self._pick(self._offered[name])]

    def handle(self, event: Event) -> Outcome:
        if (listing := self._board.awaits) and getattr(event, "query", None) == listing.query:
            self._show(replace(self._page, maker=partial(listing.board, event)))
            self._readable_t = self._situation.t
        return []

    def scene(self) -> Scene:
        how = _("Pick while a tile is lit") if self._picker.scanning else _("Rest here to close")
        return (self._shown(f"{self._about}\n{how}".strip()),)

    def _shown(self, hint: str) -> ShownBoard:
        rest = rest_of(self._board, self._screen)
        return ShownBoard(self._board.title, self._picker.shown(), rest, hint, self._picker.scanning)

    def _pick(self, tile: Tile) -> Outcome:
        self._doubted = self._opened_by if tile.name == BACK else ""
        self._opened_by = tile.name if tile.is_harmless and tile.name != BACK else ""
        if self._doubted:
            self._misses[self._doubted] += 1
        elif not (tile.is_harmless or tile.name == BACK):
            self._misses.clear()
        result = tile.pick() if callable(tile.pick) else tile.pick
        match result:
            case Refusal(reason):
                self._about = reason
                self._listen()
                return [Sound("cancel")]
            case BoardPage() | Board():
                self._show(result if isinstance(result, BoardPage) else BoardPage(lambda: result, self._first))
                return [*(self._board.opens_with or [Sound("step")]), *self._queries()]
        outcome: Outcome = [result] if isinstance(result, Do) else result or [Sound("step")]
        if not tile.stays:
            return self._acted(outcome)
        self._listen()
        return outcome

    def _acted(self, outcome: Outcome) -> Outcome:
        return [Done(), *outcome]

    def _leave(self) -> Outcome:
        """The user wants none of these tiles."""
        return [Done(), Sound("cancel")]

    def _queries(self) -> Outcome:
        return [self._board.awaits.query] if self._board.awaits else []

    def _show(self, page: BoardPage) -> None:
        self._page, self._board = page, board_of(page, self._room())
        self._settings, self._about = self._situation.context.settings, self._board.about
        self._left_s = self._board.lasts_s or math.inf
        tiles, self._places = {tile.name: tile for tile in self._board.tiles}, self._laid_out(self._board)
        self._offered = {name: tiles[name] for name in self._places if tiles[name].label}
        self._listen()

    def _listen(self) -> None:
        tiles = [(self._weighed(tile), self._places[name]) for name, tile in self._offered.items()]
        self._picker = picker_for(self._situation, tiles, self._resting_place())
        self.is_timed = self._picker.scanning

    def _weighed(self, tile: Tile) -> Tile:
        if not (misses := self._misses[tile.name]):
            return tile
        dwells = DOUBTED_DWELLS if tile.name == self._doubted else tile.dwells
        return replace(tile, dwells=dwells, prior=UNLIKELY ** min(misses, 2))

    @property
    def _keeps_missing(self) -> bool:
        """The same miss twice shows a gaze that is worse than it claims, and may not reach a narrow tile at all."""
        return max(self._misses.values(), default=0) > 1

    def _room(self) -> int:
        return len(PLAIN) if self._keeps_missing else room_of(self._situation)

    def _laid_out(self, board: Board) -> dict[str, Rect]:
        """In the order of scanning."""
        return places_of(board, self._screen)

    def _resting_place(self) -> Candidate:
        return resting_place(self._situation, rest_of(self._board, self._screen), self._about)
