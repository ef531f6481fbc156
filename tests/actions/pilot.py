"""The drawn user at a mapper, on simulated time. They know only what the overlay shows, and take time to react."""

import math
import random
from dataclasses import replace

from gazectl.actions.abilities import Abilities
from gazectl.actions.action import Choose, Report
from gazectl.actions.context import Context
from gazectl.actions.events import PictureShown
from gazectl.actions.mapper import Mapper
from gazectl.actions.output import Click, Move, Press, Release, Sound
from gazectl.actions.queries import (
    CheckControl,
    ControlChecked,
    ControlsFound,
    FindControls,
    Listed,
    ListPrograms,
    ListWindows,
)
from gazectl.actions.settings import Settings
from gazectl.common.geometry import Rect, clamp, direction_of, towards
from gazectl.common.screens import Screens
from gazectl.demo.script import knock_by_blinks, knock_by_looks, look, shut, turn, wait
from gazectl.demo.user import DrawnUser, Habits
from tests.actions.routes import next_tile
from tests.actions.shown import Shown

TICK_S = 0.05
FINDING_S, CHECKING_S, CAPTURING_S = 0.3, 0.05, 0.15
READING_S = 0.2
"""To follow a tie to its marker, or to see that none is right."""
HEAD_TREMOR_DEG = 0.1
"""Of the tracker's measurement, from frame to frame."""
MOTOR_ERROR = 0.15
"""A head movement misses by this share of its length."""
DWELL_ONLY = Abilities(can_hold_blink=False, gaze_error=0.03)


class Pilot:
    def __init__(
        self, abilities=None, screens=None, habits=None, *, seed=0, fps=30, has_gaze=True, can_capture=True, **settings
    ):
        abilities = abilities or Abilities(gaze_error=0.03)
        self.mapper = Mapper(
            Context(
                Settings(**settings),
                abilities,
                screens or Screens(),
                has_gaze,
                can_capture,
                bare_recording=not has_gaze,
            )
        )
        self.user = DrawnUser(habits=habits or Habits(), seed=seed)
        self.fps, self.t = fps, 0.0
        self.clock_s = 0.0
        """How far the mapper's clock has jumped."""
        self.actions, self.clicks, self.presses = [], [], []
        self.pointer = None
        self.controls = None
        """What the accessibility tree holds; see `among`."""
        self.windows, self.programs, self.favourites = (), (), ()
        self._looked_at = (-1, -1)
        self._answers, self._picture = [], None
        self._random = random.Random(seed)
        self._head = (0.0, 0.0)

    # What happens

    def see(self, t):
        """Stands in for the tracker."""
        face = self.user.face(t)
        if face is None or not self.user.habits.jitter:
            return face
        yaw, pitch = (self._random.gauss(deg, HEAD_TREMOR_DEG) for deg in (face.head.yaw_deg, face.head.pitch_deg))
        return replace(face, head=replace(face.head, yaw_deg=yaw, pitch_deg=pitch))

    def take(self, actions):
        """Stands in for the desktop."""
        for action in actions:
            self.actions.append(action)
            if isinstance(action, Move):
                self.pointer = (action.x, action.y)
            elif isinstance(action, Click):
                self.clicks.append((action, self.pointer))
            elif isinstance(action, Press | Release):
                self.presses.append((action, self.pointer))
            elif isinstance(action, FindControls) and self.controls is not None:
                near = tuple(
                    each for each in self.controls if each.rect.distance(action.area.centre) < action.area.width / 2
                )
                self._answers.append((self.t + FINDING_S, ControlsFound(action, near)))
            elif isinstance(action, ListWindows | ListPrograms):
                listed = (self.windows,) if action == ListWindows() else (self.programs, self.favourites)
                self._answers.append((self.t + CHECKING_S, Listed(action, *listed)))
            elif isinstance(action, CheckControl) and self.controls is not None:
                self._answers.append((self.t + CHECKING_S, ControlChecked(action, action.control in self.controls)))

    def among(self, controls):
        """On a desktop that takes time to name these controls, and to photograph the screen."""
        self.controls = list(controls)
        self.mapper.configure(replace(self.mapper.context, answers_queries=True, awaits_picture=True))
        return self

    def _answer(self):
        if (
            self.controls is not None
            and len(self.mapper.stack)
            and (zoom := self.shown.zoom)
            and zoom.picture != self._picture
        ):
            self._picture = zoom.picture
            self._answers.append((self.t + CAPTURING_S, PictureShown(zoom.picture, True)))
        due = [event for t, event in self._answers if t <= self.t]
        self._answers = [(t, event) for t, event in self._answers if t > self.t]
        for event in due:
            self.take(self.mapper.handle(event))

    def do(self, *steps, see=None, stop=None, **conditions):
        for t in self.user.times(*steps, fps=self.fps):
            self.watch(t, (see or self.see)(t), **conditions)
            if stop and stop():
                break
        return self

    def watch(self, t, face, **conditions):
        """One frame."""
        self.t = t
        self.take(self.mapper.step(t + self.clock_s, face, **conditions))
        self._answer()

    def until(self, condition, seconds=10.0):
        """Whether it came about in time."""
        end_t = self.t + seconds
        while not condition() and self.t < end_t:
            self.do(wait(0.5 / self.fps))
        return bool(condition())

    @property
    def shown(self):
        return Shown(self.mapper.scene, self.mapper)

    @property
    def blank(self):
        """The zoom's picture is still being taken."""
        return any(isinstance(event, PictureShown) for _, event in self._answers)

    def of(self, *kinds):
        return [action for action in self.actions if isinstance(action, kinds)]

    def events(self, *names):
        return [report.event for report in self.of(Report) if report.event in names]

    def sounds(self):
        return [sound.name for sound in self.of(Sound)]

    # What the user does

    @property
    def dwells(self):
        return not self.mapper.context.abilities.can_hold_blink

    def look_at(self, place, seconds=0.5):
        self._looked_at = place
        return self.do(look(*self.mapper.context.screens.bounds.fractions(place), seconds))

    def react(self):
        return self.do(wait(self.user.habits.reaction_s))

    def trigger(self, done):
        """Hold a blink, again if nothing came of it; or dwell."""
        if self.dwells:
            return self.until(done, 2.5)
        hold_s = self.mapper.context.abilities.hold_s + 0.2
        hold_s += self.user.habits.reaction_s - 0.25
        return any(done() or self.do(wait(0.4), shut(hold_s)).until(done, 0.25) for _ in range(3))

    def pick(self, *names):
        """Open the palette, and pick these tiles one after another, wherever each of them lives."""
        for _ in range(3):
            if not self.shown.palette:
                self.do(look(0.5, 0.5, 0.6), *knock_by_looks())
        for name in names:
            for _ in range(8):
                self.until(lambda: not any(isinstance(event, Listed) for _, event in self._answers))
                tile, is_it = next_tile(self.shown.palette, name, self.mapper.context)
                self.pick_tile(tile.name)
                if is_it:
                    break
            else:
                raise AssertionError(f"could not find {name}")
        return self

    def pick_tile(self, name):
        """One that is on the screen."""
        board, acts = self.shown.palette, len(self.of(Sound, Choose))
        tile = next(tile for tile in board.tiles if tile.name == name)

        def picked():
            acted = any(action != Sound("hold") for action in self.of(Sound, Choose)[acts:])
            return acted or not self.shown.palette or self.shown.palette.title != board.title

        if board.scanning:
            self.until(lambda: self.shown.lit_tile == name, 60)
            assert self.trigger(picked)
            return
        for again in range(4):
            if again or (self.dwells and tile.rect.contains(self._looked_at)):
                self.react().look_at(board.rest.centre, 0.4)  # A dwell must leave a place before it counts there again.
            self._light(tile, picked, outwards=again % 2 == 0)
            if picked() or (self.shown.lit_tile == name and self._take(picked)):
                return
        raise AssertionError(f"could not pick {name}")

    def _light(self, tile, picked, outwards):
        """Seeing another tile lit, they look further from it; seeing none, further out or further in."""
        place = tile.rect.centre
        for _ in range(4):
            self.look_at(place, 0.4)
            if picked() or self.shown.lit_tile == tile.name:
                return
            board = self.shown.palette
            wrong = next((each.rect for each in board.tiles if each.lit), None)
            share, wrong = 0.35 if wrong or outwards else -0.12, wrong or board.rest
            place = tuple(
                at + share * (to - off) for at, to, off in zip(place, tile.rect.centre, wrong.centre, strict=True)
            )

    def _take(self, picked):
        return self.until(picked, 6) if self.dwells else self.trigger(picked)

    def select(self, place, size=16, linger=True):
        """Carry out whatever is armed on a square target, or a Rect. Whether it came to an end, not whether it hit."""

        def progress():
            return len(self.clicks) + len(self.presses)

        before, anchor = progress(), self.shown.anchor

        def done():
            return progress() != before or (self.shown.anchor or anchor) != anchor

        def begun():
            return done() or self.shown.zoom or self.shown.nudge or self.shown.offer

        target, pointing = place if isinstance(place, Rect) else Rect.around(place, size, size), self.shown.pointing
        place = target.centre
        if self.shown.offer:  # A dwell has opened one unasked.
            self.look_at(place, 0.3).until(lambda: not self.shown.offer, 4)
        if pointing == "joystick":
            self._steer(target, lambda x, y: self.do(look(0.5 + 0.4 * x, 0.5 + 0.4 * y, TICK_S)), (0.5, 0.5))
        elif pointing != "gaze":
            self._turn_to(target, begun)
        else:
            self.look_at(place, TICK_S)
            for _ in range(5):
                if self.shown.mode != "type" or target.contains(self.shown.pointer):
                    break
                self.look_at(place, 0.3)
        if self.dwells and pointing == "gaze" and not self.until(lambda: self.shown.dwell or begun(), 0.6):
            self.do(look(0.5, 0.05 if place[1] > self.mapper.context.screens.bounds.centre[1] else 0.95, 0.4))
            self.look_at(place, 0.3)  # No ring began, since a dwell must leave a place before it counts there again.
        if self.trigger(begun) and not done():
            self.refine(target, done)
        if not self.shown.anchor:
            self.until(done, 2 * CHECKING_S)
        self.do(wait(linger * (1.2 if anchor else 0.4)))
        return done()

    def refine(self, target, done):
        """Through offers, the zoom and nudging, until it is done or they have closed."""
        seen = None
        while not done():
            shown = self.shown
            if shown.offer:
                self.answer_offer(target)
            elif shown.nudge:
                self._steer(target, self._look_at_arrow, None)
                self.trigger(lambda: not self.shown.nudge)
            elif not (zoom := shown.zoom):
                return
            elif self.blank:
                self.do(wait(TICK_S))
            elif zoom != seen:
                seen = zoom
                self.react().look_at(zoom.view.nearest(zoom.shown_at(target.centre)), TICK_S)
            elif not zoom.ready or self.dwells or self.mapper.context.confirms:
                self.do(wait(TICK_S))
            else:
                self.trigger(lambda zoom=zoom: self.shown.zoom != zoom)

    def answer_offer(self, target):
        """Look at the marker that is tied to the target, or else at the one that zooms; or let it close."""

        def markers():
            return self.shown.offer and [option.marker for option in self.shown.offer.options]

        def lit():
            return next((option.marker for option in self.shown.offer.options if option.lit), None)

        zoom, options, offered = self.shown.zoom, self.shown.offer.options, markers()
        wanted = self.shown.option_for(target)
        self.do(wait(self.user.habits.reaction_s + READING_S * (len(options) > 2)))
        place = wanted and wanted.marker.centre
        while markers() == offered:
            if not wanted:
                self.do(wait(TICK_S))
                continue
            self.look_at(place, TICK_S).until(lambda: markers() != offered or lit(), 0.5)
            self.until(lambda: markers() != offered or lit() != wanted.marker, 2)
            if markers() == offered:
                # Seeing the wrong marker lit, they look back, and then further from it; seeing none, further out.
                home, wrong = zoom.view.nearest(zoom.shown_at(target.centre)) if zoom else target.centre, lit()
                place = towards(wanted.marker.centre, wrong.centre if wrong else home, -0.3)
                self.react()
                if wrong:
                    self.look_at(home, 0.3)

    def follow_dots(self):
        seen = None
        while dot := self.shown.dot:
            if dot != seen:
                seen = dot
                self.react().look_at(dot.at, TICK_S)
            self.do(wait(TICK_S))
        return self.do(look(0.5, 0.5, 0.6))

    def knock(self):
        return self.do(*(knock_by_looks() if self.dwells else knock_by_blinks()))

    def _turn_to(self, target, done):
        """Corrections of the head, each scaled by how the last one turned out."""
        abilities = self.mapper.context.abilities
        hybrid = self.shown.pointing == "hybrid"
        px_per_deg = 25.0 if hybrid else 90.0
        if hybrid:
            self._head = (0.0, 0.0)
            self.look_at(target.centre, TICK_S).do(turn(0, 0, seconds=0.4)).react()
        for _ in range(14):
            start = self.shown.pointer
            if done() or Rect.around(target.centre, target.width * 0.75, target.height * 0.75).contains(start):
                return
            if not hybrid and self._recentre():
                continue
            head = self._head
            self._head = tuple(
                clamp(deg + (goal - at) / px_per_deg * self._random.gauss(1, MOTOR_ERROR), -2 * reach, 2 * reach)
                for deg, goal, at, reach in zip(head, target.centre, start, abilities.head_range_deg, strict=True)
            )
            self.do(turn(*self._head, seconds=0.4)).react()
            if (turned := math.dist(head, self._head)) > 0.3:
                px_per_deg = max(12.0, (px_per_deg + math.dist(start, self.shown.pointer) / turned) / 2)

    def _recentre(self):
        """When the neck runs out, sweep the pointer against the opposite edge."""
        head, reaches = self._head, self.mapper.context.abilities.head_range_deg
        self._head = tuple(
            -math.copysign(reach, deg) if abs(deg) >= 2 * reach else deg
            for deg, reach in zip(head, reaches, strict=True)
        )
        return self._head != head and self.do(turn(*self._head, seconds=0.4)).react()

    def _look_at_arrow(self, x, y):
        nudge = self.shown.nudge
        self.look_at((nudge.centre[0] + x * nudge.reach_px, nudge.centre[1] + y * nudge.reach_px), TICK_S)

    def _steer(self, target, push, rest):
        """Push along one axis, and let go early by as far as the pointer travels in a reaction time."""
        lead_s = self.user.habits.reaction_s + 0.1
        for _ in range(14):
            gap = [goal - at for goal, at in zip(target.centre, self.shown.pointer, strict=True)]
            if max(map(abs, gap)) < 0.4 * target.width or not (rest or self.shown.nudge):
                return
            x, y = direction_of(gap)
            axis, sign = (0, x) if x else (1, y)
            push(x, y)
            moved_t = self.t
            while self.t - moved_t < 1.0:
                last, last_t = self.shown.pointer[axis], self.t
                at = self.do(wait(TICK_S)).shown.pointer[axis]
                speed = abs(at - last) / (self.t - last_t)
                moved_t = self.t if speed else moved_t
                if speed and (target.centre[axis] - at) * sign < speed * lead_s:
                    break
            self.react()
            if rest:
                self.do(look(*rest, 0.3))
            elif self.shown.nudge:
                self.look_at(self.shown.nudge.centre, 0.3)
