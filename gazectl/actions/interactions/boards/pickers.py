"""The two ways to pick a tile: by looking, with a trigger or a dwell, and by scanning."""

import math
from abc import ABC, abstractmethod
from collections.abc import Sequence

from gazectl.actions.gestures.sample import GazeSample, Trail, Trigger
from gazectl.actions.gestures.selector import Candidate, Selector
from gazectl.actions.interactions.boards.board import Tile
from gazectl.actions.interactions.scanning.scan import Scan
from gazectl.actions.interactions.situation import Situation
from gazectl.actions.messages.scene import ShownTile
from gazectl.common.geometry import Rect, clamp

CLOSE = ""
"""Picked instead of a name when the user wants none, or has stopped answering."""
PATIENCE_S, REST_S = 12.0, 3.0
OPENING, SPEAKING, GRAVE = 0.8, 1.2, 2.0
"""What a mistake costs, in dwells, where that is less or more than one."""
BLINKERS_DWELL = 1.5
"""Someone who picks by blinks is given longer to read a tile before a dwell takes it."""
GLANCE_WORDS, LONGEST_READING = 4, 4.0
"""So many words are read well within a dwell. A tile with more takes longer, up to so many dwells."""
PlacedTiles = Sequence[tuple[Tile, Rect]]


class Picker(ABC):
    """It is made anew after each pick."""

    scanning = False

    def __init__(self, situation: Situation, tiles: PlacedTiles) -> None:
        self._situation, self._tiles = situation, tiles
        self._harmless = {tile.name for tile, _ in tiles if tile.is_harmless}

    @abstractmethod
    def update(self, sample: GazeSample, trigger: Trigger | None) -> str | None:
        """The name that is picked now, or CLOSE."""

    @abstractmethod
    def is_lit(self, name: str) -> bool: ...

    def progress(self, name: str) -> float:
        return self._situation.hold * self.is_lit(name)

    def shown(self) -> tuple[ShownTile, ...]:
        return tuple(tile.shown(rect, self.is_lit(tile.name), self.progress(tile.name)) for tile, rect in self._tiles)


def picker_for(situation: Situation, tiles: PlacedTiles, rest: Candidate) -> Picker:
    return ScanPicker(situation, tiles) if situation.scans else LookPicker(situation, tiles, rest)


def resting_place(situation: Situation, rect: Rect, words: str = "", closes: bool = True) -> Candidate:
    """Resting there, for long enough to read its words, closes the board."""
    return Candidate(rect, situation.allow(REST_S) * _reading(words) if closes else math.inf)


class LookPicker(Picker):
    def __init__(self, situation: Situation, tiles: PlacedTiles, rest: Candidate) -> None:
        super().__init__(situation, tiles)
        context, self._start_t = situation.context, situation.t
        dwell_s, slower = context.settings.dwell_s, 1 if "dwell" in context.bindings else BLINKERS_DWELL
        targets = {
            tile.name: Candidate(rect, situation.allow(dwell_s * (tile.dwells or slower * _cost(tile))), tile.prior)
            for tile, rect in tiles
        }
        self._selector = Selector({**targets, CLOSE: rest}, situation.look_sigma_px, spends_first=True)
        self._screen = context.screens.at(rest.rect.centre)
        self._leads: Trail[str | None] = Trail()
        self._left_s = situation.allow(PATIENCE_S) if rest.needs_s < math.inf else math.inf

    def update(self, sample: GazeSample, trigger: Trigger | None) -> str | None:
        if trigger and trigger.aim_t >= self._start_t:  # An earlier one was meant for the tile that a dwell has taken.
            name = self._leads.at(trigger.aim_t) or CLOSE
            return None if trigger.repeats and name not in self._harmless else name
        place = self._situation.looked_at(sample, self._screen)
        chosen = self._selector.update(0.0 if sample.between_signals else sample.dt, place)
        if place:
            self._leads.add(sample.t, self._selector.lead)
            self._left_s -= sample.dt
        return CLOSE if self._left_s < 0 else chosen

    def is_lit(self, name: str) -> bool:
        return name == self._selector.lead

    def progress(self, name: str) -> float:
        return max(self._selector.progress(name), super().progress(name))


class ScanPicker(Picker):
    """The tiles light up in turn, and a trigger takes the lit one."""

    scanning = True

    def __init__(self, situation: Situation, tiles: PlacedTiles) -> None:
        super().__init__(situation, tiles)
        self._scan = Scan(situation, [tile.name for tile, _ in tiles], harmless=self._harmless)

    def update(self, sample: GazeSample, trigger: Trigger | None) -> str | None:
        picked = self._scan.update(sample, trigger)
        return CLOSE if self._scan.is_over else picked

    def is_lit(self, name: str) -> bool:
        return name in self._scan.lit


def _cost(tile: Tile) -> float:
    cost = OPENING if tile.is_harmless else GRAVE if tile.is_grave else SPEAKING if tile.speaks else 1.0
    return cost * _reading(" ".join(word for word in f"{tile.label} {tile.detail}".split() if len(word) > 1))


def _reading(words: str) -> float:
    return clamp(len(words.split()) / GLANCE_WORDS, 1.0, LONGEST_READING)
