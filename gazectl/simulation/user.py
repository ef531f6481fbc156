"""The simulated user's errands. They know only what is shown, take time to react and to read, and try again."""

from typing import Self

from gazectl.actions.config.context import Context
from gazectl.common.geometry import Rect
from gazectl.simulation.programs import ProgramSkill
from gazectl.simulation.routes import next_tile
from gazectl.simulation.scanning import ScanningSkill
from gazectl.simulation.script import knock_by_looks, look
from gazectl.simulation.senses import TICK_S, Condition
from gazectl.simulation.writing import WritingSkill

TRIES = 4
LONGEST_ROUTE = 12


class User(ProgramSkill, ScanningSkill, WritingSkill):
    @property
    def context(self) -> Context:
        """What they know of their own set-up, which decides where a tile lives."""
        return Context(abilities=self.abilities, screens=self.screens, has_gaze=True)

    @property
    def scans(self) -> bool:
        shown = self.shown
        return shown.pointing == "scan" or (self.habits.has_switch and shown.sight != "face")

    def click(self, target: Rect, done: Condition | None = None, tries: int = TRIES) -> bool:
        """Whether `done` came about, or without that, whether it came to a click."""
        before = self.acts
        for _ in range(tries):
            if self.scans:
                self.scan_to(target)
            elif not self.react().select(target, linger=False, tries=1):
                continue
            if self.until(done or (lambda: self.acts != before), 1.5 if done else 0.3):
                return True
        return False

    def open_palette(self) -> Self:
        """Past the left edge where that is the way, and else by the knock."""
        for attempt in range(TRIES):
            if self.shown.palette:
                return self
            if self.pad or self.listens:  # A wrong pick has led there.
                self.close_pad()
            self.gestures += 1
            if attempt == 0 and self.shown.mode == "point" and self.shown.pointing == "gaze":
                self.react().do(look(-0.35, 0.5, TICK_S))
            else:
                self.do(look(0.5, 0.5, 0.6 if attempt else 0.3), *knock_by_looks()[:-1], look(0.5, 0.5, TICK_S))
            if self.until(lambda: self.shown.palette, 2.0):
                return self
        raise AssertionError(f"the palette does not open: {self.shown.scene}")

    def pick(self, *names: str) -> Self:
        """One after another, on the keyboard or Talk if that is open, and else wherever in the palette each lives."""
        if not (names or self.pad):
            self.open_palette().rest(TICK_S)
        for name in names:
            if self.pad:
                self.pick_tile(name)
            else:
                self._find_in_palette(name)
        return self

    def turn_page(self) -> bool:
        """By a look below the screen."""
        self.gestures += 1
        turned = self.do(look(0.5, 1.3, TICK_S)).until(lambda: any(self.shown.scrolling), 2.0)
        self.react()
        return turned

    def hold_key(self, name: str, seconds: float) -> Self:
        """It opens the keys round the rim, and closes them afterwards."""
        return self.pick("hold_keys").hold_on_rim(name, seconds).wait(0.5).hold_on_rim("close", 0)

    def reach_keyboard(self) -> None:
        if self.scans:
            self.from_menu("keyboard", lambda: self.pad and "yes" not in self.tiles)
        else:
            self.close_pad().pick("keyboard")

    def _find_in_palette(self, name: str) -> None:
        for _ in range(LONGEST_ROUTE):
            self.open_palette().until(lambda: len(self.tiles) > 1 or name in self.tiles, 4)  # A list takes a moment.
            if board := self.shown.palette:
                tile, is_it = next_tile(board, name, self.context)
                self.pick_tile(tile.name)
                if is_it:
                    return
        raise AssertionError(f"could not find {name}")
