"""Simulated users who work by timing. They know only what is shown, react late and unevenly, and retry."""

from dataclasses import replace

from gazectl.actions.abilities import Abilities
from gazectl.actions.events import SwitchPressed
from gazectl.actions.output import Scroll
from gazectl.actions.scene import ShownPad, ShownScan
from gazectl.demo.script import far_look, knock_by_looks, shut, wait
from gazectl.demo.user import Habits
from tests.actions.pilot import Pilot
from tests.actions.writing.writer import Desk

REACTION_S, REACTION_SPREAD = 0.33, 0.3
"""The median, and the spread of its logarithm."""
LATE_S = (0.04, 0.07)
"""A moving line is seen coming: the mean and the deviation of the miss."""
TICK_S = 0.03

STILL = Habits(moves_head=False, winks=())
NO_BLINK = replace(STILL, longest_hold_s=0.2)
HABITS = {
    "blink": replace(STILL, eye_movement="none"),
    "up and down": replace(NO_BLINK, eye_movement="up_and_down"),
    "up and down, and a blink": replace(STILL, eye_movement="up_and_down"),
    "sideways": replace(NO_BLINK, eye_movement="sideways"),
    "switch": replace(NO_BLINK, eye_movement="none"),
    "switch, no camera": replace(NO_BLINK, eye_movement="none"),
}


def scanner_of(kind, pilot=None, abilities=None, **options):
    """With the abilities that a perfect wizard would find, unless others are given."""
    habits = HABITS[kind]
    abilities = abilities or Abilities(eye_movement=habits.eye_movement, can_hold_blink=habits.longest_hold_s > 1)
    if "no camera" in kind:
        abilities, options = Abilities(), {"camera": "none", **options}
    scanner = (pilot or Scanner)(abilities, habits=habits, has_gaze=False, **options)
    scanner.mapper.configure(replace(scanner.mapper.context, bare_recording=False))
    scanner.signal_by = "press" if "switch" in kind else "blink" if "blink" in kind else "look"
    if "no camera" in kind:
        scanner.see = lambda t: None
    return scanner.do(wait(1))


class Scanner(Pilot):
    signal_by = "blink"
    signals = 0

    @property
    def scan(self):
        return self.shown(ShownScan)

    @property
    def board(self):
        pad = self.shown(ShownPad)
        return pad.board if pad else self.shown.palette

    @property
    def axis(self):
        return self.mapper.context.abilities.only_axis

    # Single acts

    def press(self):
        self.take(self.mapper.handle(SwitchPressed()))
        return self.do(wait(0.1))

    def blink(self):
        return self.do(shut(self.mapper.context.abilities.hold_s + 0.3), wait(0.15))

    def signal(self):
        self.signals += 1
        if self.signal_by == "look":
            return self.do(*far_look(self.axis), wait(0.55 + self.mapper.context.abilities.slowness_s))
        return self.press() if self.signal_by == "press" else self.blink()

    def begin(self, has_begun):
        """Again if nothing came of it, as when a natural blink hides a far look."""
        return any(self.do(wait(0.8)).signal().until(has_begun, 1) for _ in range(3))

    def answer(self):
        """To something that has just lit up."""
        return self.do(wait(REACTION_S * self._random.lognormvariate(0, REACTION_SPREAD))).signal()

    def knocks(self, count):
        if self.signal_by == "press":
            for _ in range(5 if count == 3 else 1):
                self.press().do(wait(0.3))
        elif self.signal_by == "look":
            self.do(*knock_by_looks(self.axis) * count)
        else:
            self.do(*[wait(0.95), shut(self.mapper.context.abilities.hold_s + 0.3)] * 2 * count, wait(0.15))
        return self.do(wait(0.2))

    def when(self, is_lit, is_there):
        """Signals as it lights up. False if it went away first."""
        was_lit, end_t = False, self.t + 120
        while is_there() and self.t < end_t:
            if is_lit() and not was_lit:
                self.answer()
                return True
            was_lit = is_lit()
            self.do(wait(TICK_S))
        return False

    def take_tile(self, name):
        """Through its group, if it is in one. Whether the board changed; a late signal may have picked another."""

        def look():
            pad = self.shown(ShownPad)
            return self.board and (pad and pad.text, self.board.title, [tile.name for tile in self.board.tiles])

        def is_lit():
            return any(tile.lit and tile.name == name for tile in self.board.tiles)

        before = look()
        while before and look() == before and self.when(is_lit, lambda: look() == before):
            pass
        return look() != before

    # Errands

    def from_menu(self, name, done):
        for _ in range(10):
            if done():
                return self
            if self.board and self.board.title == "Menu":
                self.take_tile(name)
            else:
                self.reach_menu()
        raise AssertionError(f"could not pick {name}: {self.shown.scene}")

    def reach_menu(self):
        """From wherever a slip has led."""
        if self.shown.control == "paused":
            self.resume()
        elif self.shown.mode == "watch" and not len(self.mapper.stack):
            self.do(wait(8)).knocks(1)
        elif self.board and self.board.title != "Menu" and not self.shown(ShownPad):
            self.take_tile(self.board.tiles[-1].name)
        elif self.board and self.shown(ShownPad):
            self.close_pad()
        elif self.shown.mode == "read" and not len(self.mapper.stack):
            self.scan or self.begin(lambda: self.scan)
            self.when(lambda: self.scan.tiles[-1].lit, lambda: self.scan)
        elif self.until(lambda: not len(self.mapper.stack), 150):
            self.begin(lambda: self.board)

    def close_pad(self):
        for _ in range(12):
            names = [tile.name for tile in self.board.tiles] if self.shown(ShownPad) else []
            if not names:
                break
            self.take_tile(next(each for each in ("close", "end_now", "end", "return", "more") if each in names))
        return self

    def click(self, target):
        """Whether it came to a click, not whether that hit."""
        before = len(self.clicks)
        for _ in range(4):
            self.from_menu("left_click", lambda: self.shown.words.startswith(("Click", "Stop the line")))
            self.find(target)
            if self.until(lambda: len(self.clicks) > before, 0.3):
                return True
        return False

    def find(self, target):
        def is_mine(rects):
            return any(target.contains(rect.centre) for rect in rects)

        def is_lit():
            scan = self.scan
            return is_mine(scan.lit) if is_mine(scan.waiting) or not scan.tiles else True

        while self.until(lambda: self.scan or "Finding" not in self.shown.words, 3) and (scan := self.scan):
            if scan.lines:
                self._stop_line(target.centre[len(scan.lines) - 1])
            elif scan.waiting:
                self.when(is_lit, lambda: self.scan and self.scan.waiting)
            elif is_mine(scan.lit) or (self.shown.mark and target.contains(self.shown.mark)):
                self.when(lambda: self.scan.tiles[0].lit, lambda: self.scan)
            else:
                self.until(lambda: not self.scan)  # It is not theirs, so they let it pass.

    def _stop_line(self, goal):
        stage, late_s = (len(self.scan.lines), self.shown.words), self._random.gauss(*LATE_S)
        last = None
        while self.scan and (len(self.scan.lines), self.shown.words) == stage:
            at = self.scan.lines[-1].at((0, 0))[stage[0] - 1]
            if last and at > last[1]:
                speed = (at - last[1]) / (self.t - last[0])
                if last[1] <= max(goal + speed * late_s, last[1] if at - goal < speed * 0.15 else 0) <= at + 1:
                    self.signal()
                    return
            last = self.t, at
            self.do(wait(TICK_S))

    def turn_page(self):
        before = len(self.of(Scroll))
        self.from_menu("read", lambda: self.shown.mode == "read" and not self.board)
        if not (self.scan and self.when(lambda: self.scan.tiles[0].lit, lambda: self.scan)):
            self.begin(lambda: self.scan)
        return sum(each.dy for each in self.of(Scroll)[before:])

    def write(self, phrase):
        """Into a text field, taking a suggested word when there is one. What the field then holds."""
        desk = self.desk
        for _ in range(20 * len(phrase)):
            self.from_menu("keyboard", lambda: self.shown(ShownPad) and self.board.title != "Talk")
            text, names = desk.field.lower(), [tile.name for tile in self.board.tiles]
            if text.strip() == phrase:
                break
            rest = phrase[len(text) :] if phrase.startswith(text) else ""
            word = (text.rpartition(" ")[2] + rest).split()[0] if rest.strip() and rest[0] != " " else None
            listed = next((tile.detail.lower().split() for tile in self.board.tiles if tile.name == "mend"), [])
            wanted = [
                *(name for name in names if name.lower() == f"word:{word}"),
                *(["mend"] if word in listed and len(rest.split()[0]) > 1 else []),
                *(name for name in names if rest and name == f"character:{rest[0]}"),
                *(name for name in names if rest and name.startswith("group:") and rest[0] in name[6:]),
                *(["space"] if rest[:1] == " " else [] if rest else ["backspace"]),
                "return",
                "page:letters",
            ]
            name = next((name for name in wanted if name in names), None)
            self.take_tile(name) if name else self.do(wait(1))
        return desk.field.strip()

    def say_yes(self):
        for _ in range(5):
            self.from_menu("talk", lambda: self.board and self.board.title == "Talk").take_tile("yes")
            if self.desk.said[-1:] == ["Yes"]:
                break
        return self.desk.said

    def pause(self):
        return self.from_menu("pause", lambda: self.shown.control == "paused")

    def resume(self):
        for _ in range(4):
            if self.shown.control != "paused" and self.shown.alertness != "drowsy":
                break
            self.do(wait(1)).knocks(1)
            self.follow_dots()
            while self.scan and self.when(lambda: self.scan.tiles[0].lit, lambda: self.scan):
                pass
            if self.shown.control == "paused":
                self.do(wait(8))
        return self

    @property
    def desk(self):
        if "_desk" not in vars(self):
            self._desk = Desk(self)
        return self._desk
