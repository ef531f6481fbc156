"""The unflattering user in front of the real daemon, in real time. They know only what the overlay shows."""

import math
import time
from dataclasses import replace

from gazectl.common.geometry import towards
from gazectl.demo.script import knock_by_looks, look, shut
from tests.actions.rough import error_at
from tests.actions.routes import next_tile
from tests.actions.shown import Shown
from tests.daemon.running import scene_from

REACTION_S, STEADY_S, HOLD_S = 0.3, 0.45, 1.0
READING_S = 0.3
"""To find a tile that one knows, or the marker of a control."""
KNOCK_LOOK_S = 0.45
LONGEST_DWELL_S = 5.0
"""On a tile with a long line to read."""
TRIES = 4
FRAME_S = 1 / 30


class LiveUser:
    def __init__(self, daemon, field, dwells):
        """Their eyes miss by `field`, so that the real tracker's gaze does."""
        self.daemon, self._field, self._dwells = daemon, field, dwells
        self._last_pick = (-1, -1)
        self._seen, self._seen_t = None, -math.inf
        self.gestures = 0
        """Held blinks, dwells, and looks at a marker or past an edge."""

    @property
    def _status(self):
        """The daemon answers once a frame. Asking twice in a row would add a wait that no one at the screen has."""
        if time.monotonic() - self._seen_t > FRAME_S / 2:
            self._seen, self._seen_t = self.daemon.status, time.monotonic()
        return self._seen

    @property
    def shown(self):
        return Shown(scene_from(self._status["showing"]))

    def look_at(self, place):
        self.look(*self.daemon.fractions(place))

    def look(self, x, y, seconds=0.0):
        dx, dy = error_at(self._field, (x, y)).tolist()
        self.daemon.user.do(look(x + dx, y + dy, 0.001))
        time.sleep(seconds)

    def until(self, condition, seconds):
        end_t = time.monotonic() + seconds
        while not (result := condition()) and time.monotonic() < end_t:
            time.sleep(0.02)
        return result

    def rest(self, seconds):
        """In the middle, until any board has closed and that long has passed, without staring."""
        self.look(0.5, 0.5)
        self.until(lambda: not self.shown.palette, 6)
        for glance in range(round(seconds / 0.5)):
            self.look(0.4 + 0.2 * (glance % 2), 0.45, 0.5)

    def trigger(self, done, dwell_s=2.5, steady_s=STEADY_S):
        self.gestures += 1
        if not self._dwells:
            time.sleep(steady_s)
            self.daemon.user.do(shut(HOLD_S))
        return self.until(done, dwell_s if self._dwells else HOLD_S + 0.5)

    def click(self, target, done):
        for _ in range(TRIES):
            time.sleep(REACTION_S)
            self.look_at(target.centre)
            if self.trigger(lambda: (shown := self.shown).offer or shown.zoom):
                self._refine(target)
                if self.until(done, 1.5):
                    return
            self.look(0.5, 0.5, 0.3)
        raise AssertionError(f"could not click {target}")

    def _refine(self, target):
        last, looked_t = None, 0.0
        while (shown := self.shown).offer or shown.zoom:
            place, option = shown.next_look(target), shown.offer and shown.option_for(target)
            if place and place != last:
                time.sleep(REACTION_S + READING_S * bool(shown.offer and len(shown.offer.options) > 2) * 0.6)
                self.look_at(last := place)
                self.gestures, looked_t = self.gestures + bool(shown.offer), time.monotonic()
            elif option and not option.lit and time.monotonic() - looked_t > 0.6:
                wrong = next((each.marker.centre for each in shown.offer.options if each.lit), target.centre)
                self.look_at(towards(place, wrong, -0.3))
                looked_t = time.monotonic()
            time.sleep(0.02)

    def turn_page(self):
        self.gestures += 1
        self.look(0.5, 1.3)
        turned = self.until(lambda: any(self.shown.scrolling), 2.0)
        time.sleep(REACTION_S)
        return turned

    def open_palette(self):
        for attempt in range(TRIES):
            if self.shown.palette:
                return
            self.gestures += 1
            time.sleep(REACTION_S)
            if attempt < 2 and self._status["mode"] == "point":
                self.look(-0.35, 0.5)
            else:
                self.daemon.user.do(*(replace(step, seconds=KNOCK_LOOK_S) for step in knock_by_looks()))
            self.until(lambda: self.shown.palette, 2.5)
        raise AssertionError("the palette does not open")

    def pick(self, *names):
        """From the board that is open, or else from the palette."""
        for name in names:
            for _ in range(3 * TRIES):
                self.open_palette()
                board = self.until(lambda: (seen := self.shown.palette) and "Looking" not in seen.hint and seen, 4)
                tile, is_it = next_tile(board, name)
                if self._take(board, tile) and is_it:
                    break
            else:
                raise AssertionError(f"could not pick {name}")

    def _take(self, board, tile):
        """A tile that leaves its board open shows that it was picked by a new look, or by its progress falling back."""
        progress = [0.0]

        def now():
            seen = self.shown.palette
            return (
                seen
                and seen.title == board.title
                and next((each for each in seen.tiles if each.name == tile.name), None)
            )

        def picked():
            progress.append(shown.progress if (shown := now()) else 0.0)
            is_new = not shown or (shown.label, shown.detail, shown.icon) != (tile.label, tile.detail, tile.icon)
            return is_new or progress[-1] < max(progress) - 0.6

        time.sleep(REACTION_S)
        if tile.rect.contains(self._last_pick):  # It came up under the eyes, and a dwell must leave it first.
            self.look_at(board.rest.centre)
        time.sleep(READING_S)
        place = self._last_pick = tile.rect.centre
        for _ in range(TRIES):
            self.look_at(place)
            if self.until(lambda: not (shown := now()) or shown.lit, 0.6):
                return bool(now()) and self.trigger(picked, LONGEST_DWELL_S, steady_s=REACTION_S)
            wrong = next((each.rect for each in self.shown.palette.tiles if each.lit), board.rest)
            place = towards(place, wrong.centre, -0.3)
        return False
