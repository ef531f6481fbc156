"""Working by one timed signal: the menu, controls in groups, and the line."""

from collections.abc import Iterable
from typing import Self

from gazectl.actions.messages.scene import ShownScan
from gazectl.common.geometry import Rect
from gazectl.simulation.senses import Condition
from gazectl.simulation.talking import TalkingSkill

LATE_S = (0.04, 0.07)
"""A moving line is seen coming: the mean and the deviation of the miss."""
AFTER_A_KNOCK_S = 8.0
"""Knocks that came sooner would be a call for attention."""
WAYS_OUT = ("close", "end_now", "end", "return", "more", "go_on")


class ScanningSkill(TalkingSkill):
    @property
    def scan(self) -> ShownScan | None:
        return self.shown.scan

    def begin(self, has_begun: Condition, steps: bool = True) -> bool:
        """Again if nothing came of it, as when a natural blink hides a far look."""
        if steps and self.habits.steps_by == "second switch":
            self.gestures += 1
            return self.react().press(steps=True).until(has_begun, 1)
        return any(self.wait(0.8).signal().until(has_begun, 1) for _ in range(3))

    def take_from_scan(self, index: int) -> bool:
        """One of the few tiles of a scan over the desktop."""
        return self.when(lambda: (scan := self.scan) and scan.tiles and scan.tiles[index].lit, lambda: self.scan)

    def from_menu(self, name: str, done: Condition) -> Self:
        for _ in range(10):
            if done():
                return self
            if self._is_in_menu():
                self.try_to_pick(name)
                self.until(done, 1.5)
            else:
                self._make_for_menu()
        raise AssertionError(f"could not pick {name}: {self.shown.scene}")

    def close_pad(self) -> Self:
        for _ in range(12):
            if self.wake_talk().shown.pad:
                self.try_to_pick(next(name for name in WAYS_OUT if name in self.tiles))
        return self

    def scan_to(self, target: Rect) -> None:
        """One try at a click, from wherever they are."""
        self.from_menu("left_click", lambda: (scan := self.scan) and (scan.waiting or scan.lines))

        def is_mine(rects: Iterable[Rect]) -> bool:
            return any(target.contains(rect.centre) or rect.contains(target.centre) for rect in rects)

        def is_lit() -> object:
            """Where theirs is not among the controls, anything leads on towards the line."""
            scan = self.scan
            if scan and (is_mine(scan.waiting) or not scan.tiles):
                return is_mine(scan.lit)
            return True

        while scan := self.scan:
            if scan.lines:
                self.stop_line(target.centre[len(scan.lines) - 1])
            elif scan.waiting:
                self.when(is_lit, lambda: (now := self.scan) and now.waiting)
            elif is_mine(scan.lit) or ((mark := self.shown.mark) and target.contains(mark)):
                self.take_from_scan(0)
            else:
                self.until(lambda: not self.scan)  # It is not theirs, so they let it pass.

    def stop_line(self, goal: float) -> None:
        def stage() -> object:
            return (scan := self.scan) and (len(scan.lines), self.shown.words)

        first, late_s, last = stage(), self._chance.gauss(*LATE_S), None
        while (scan := self.scan) and stage() == first:
            at = scan.lines[-1].at((0, 0))[len(scan.lines) - 1]
            if last and at > last[1]:
                speed = (at - last[1]) / (self.t - last[0])
                if last[1] <= max(goal + speed * late_s, last[1] if at - goal < speed * 0.15 else 0) <= at + 1:
                    self.signal()
                    return
            last = self.t, at
            self.wait(self.frame_s / 2)

    def scan_a_page_down(self) -> Self:
        self.from_menu("read", lambda: self.shown.mode == "read" and not self.shown.board)
        if not (self.scan and self.take_from_scan(0)):
            self.begin(lambda: self.scan, steps=False)
        return self

    def resume(self) -> Self:
        for _ in range(4):
            if self.shown.control != "paused" and self.shown.alertness != "drowsy":
                break
            self.wait(1).knock().follow_dots()
            while self.scan and self.take_from_scan(0):
                pass
            if self.shown.control == "paused":
                self.wait(AFTER_A_KNOCK_S)
        return self

    def _is_in_menu(self) -> bool:
        return self.tiles.keys() >= {"left_click", "pause", "pace"}

    def _make_for_menu(self) -> None:
        """From wherever a slip has led."""
        shown = self.shown
        if shown.control == "paused":
            self.resume()
        elif shown.pad or self.listens:
            self.close_pad()
        elif shown.board:
            self.try_to_pick(shown.board.tiles[-1].name)
        elif shown.mode == "watch":
            self.wait(AFTER_A_KNOCK_S).knock()
        elif shown.mode == "read":
            if self.scan or self.begin(lambda: self.scan):
                self.take_from_scan(-1)
        elif self.until(lambda: not (self.scan or self.shown.dot), 150):
            self.begin(lambda: self.shown.board)
