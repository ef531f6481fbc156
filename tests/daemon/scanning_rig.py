"""Someone who scans, in front of the real daemon. Start that `with_peephole` if they are to write or talk."""

import time

import msgspec

from gazectl.actions.scene import ShownPad, ShownScan
from tests.actions.shown import Shown
from tests.daemon.running import scene_from
from tests.rigs.session import wait_for

PATIENCE_S = 120


class LiveScanner:
    def __init__(self, daemon, signal):
        """`signal` gives one, and returns when that is done."""
        self._daemon, self.signal = daemon, signal
        self.look()

    def look(self):
        self.status = self._daemon.status
        self.shown = Shown(scene_from([each for each in self.status["showing"] if each["shape"] != "ShownPad"]))
        self.pad = next(iter(msgspec.convert(self.status.get("peephole", []), list[ShownPad])), None)
        self.board, self.scan = self.pad.board if self.pad else self.shown.palette, self.shown(ShownScan)
        return self

    @property
    def names(self):
        return [tile.name for tile in self.board.tiles] if self.board else []

    def answer(self, is_lit, is_there):
        """Each time that it lights up, for as long as it is there."""
        was_lit, end_t = True, time.monotonic() + PATIENCE_S
        while is_there(self.look()):
            assert time.monotonic() < end_t, self.status
            if is_lit(self) and not was_lit:
                self.signal()
            was_lit = is_lit(self)
            time.sleep(0.05)
        return self

    def pick(self, name):
        before = wait_for(lambda: name in self.look().names and self._appearance, lambda: f"{name} in {self.names}")
        return self.answer(
            lambda _: any(tile.lit and tile.name == name for tile in self.board.tiles),
            lambda _: self._appearance == before,
        )

    def open_menu(self):
        for _ in range(5):
            time.sleep(1.5)
            if self.look().board:
                return self
            self.signal()
        raise AssertionError(f"no menu: {self.status}")

    def click(self, point):
        """On the control there."""

        def is_lit(_):
            return any(rect.contains(point) for rect in self.scan.lit) and all(tile.lit for tile in self.scan.tiles)

        self.open_menu().pick("left_click")
        wait_for(lambda: self.look().scan and self.scan.waiting, lambda: f"controls in {self.status}")
        return self.answer(is_lit, lambda _: self.scan)

    def spell(self, characters):
        for character in characters:
            wait_for(lambda: "space" in self.look().names)
            if group := next((name for name in self.names if name.startswith("group:") and character in name[6:]), ""):
                self.pick(group)
            self.pick(f"character:{character}" if group else "space")
        return self

    @property
    def _appearance(self):
        return self.pad and self.pad.text, self.board and self.board.title, self.names
