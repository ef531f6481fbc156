"""How things stand, as every interaction may read it and none may change it.

They read it afresh each time, so a new setting applies without cancelling them.
"""

import math
from dataclasses import replace
from typing import Final

from gazectl.actions.config.commands import Mode
from gazectl.actions.config.context import Context
from gazectl.actions.config.triggers import picks
from gazectl.actions.gestures.accuracy import Accuracy
from gazectl.actions.gestures.sample import GazeSample, Trail, Trigger
from gazectl.actions.gestures.timer import LOOK_S
from gazectl.actions.interactions.cursor import Cursor
from gazectl.actions.messages.action import Lesson
from gazectl.actions.safety.gate import Gate
from gazectl.common.geometry import Pair, Rect, clamp, median_of
from gazectl.common.screens import Screen
from gazectl.vision.face import Face

NOTICE_S = 5.0
"""How long a passing notice or mark shows."""
PUPILS_ERROR = 0.05
"""The spread of a place that is told from the bare pupils, as a share of the diagonal."""
BESIDE, LEVELLED_OFF = 0.9, 0.03
"""In half screens. Pupils this far out, which put the bearing so much beyond the gaze, are on something in the room."""
IN_THE_ROOM = (1e6, 1e6)
MOST_UNREACHED = 0.15
"""Of a monitor, on each side. The dots lie there, so no tracker has been measured to be further out."""


class ModeSwitch:
    def __init__(self, gate: Gate) -> None:
        self._gate = gate
        self._mode: Mode = "point"
        self.changed_t = -math.inf

    @property
    def mode(self) -> Mode:
        return "read" if self._gate.context.settings.want == "scrolling" and self._mode != "watch" else self._mode

    def set(self, mode: Mode) -> None:
        if self._gate.context.settings.want != "scrolling":
            self._mode, self.changed_t = mode, self._gate.clock.now
        elif mode in ("read", "watch"):
            self._mode, self.changed_t = "watch" if mode == "watch" else "point", self._gate.clock.now


class RecentLooks:
    def __init__(self) -> None:
        self.faces: Trail[Face] = Trail(12.0)
        self.on_desktop: Trail[Pair] = Trail(30.0)
        self.last: Pair | None = None
        self.reach: Rect | None = None

    def note(self, sample: GazeSample, context: Context, is_covered: bool) -> None:
        if sample.face and sample.gaze:
            self.last = sample.gaze
            self.faces.add(sample.t, sample.face)
            self.reach = self.reach if is_covered else sample.face.reach  # No key may move under the eyes.
            if not is_covered and context.screens.bounds.contains(sample.gaze):
                self.on_desktop.add(sample.t, sample.gaze)


class Situation:
    def __init__(self, gate: Gate, accuracy: Accuracy, looks: RecentLooks, modes: ModeSwitch, cursor: Cursor) -> None:
        self._gate, self._looks, self._modes, self._cursor = gate, looks, modes, cursor
        self.accuracy: Final = accuracy
        self.run: Final = gate.run
        self.switch: Final = gate.switch

    @property
    def context(self) -> Context:
        return self._gate.context

    @property
    def t(self) -> float:
        return self._gate.clock.now

    def allow(self, seconds: float) -> float:
        """For this user, who may be slow."""
        return self.context.abilities.allow(seconds)

    @property
    def mode(self) -> Mode:
        return self._modes.mode

    @property
    def mode_is_new(self) -> bool:
        return self.t - self._modes.changed_t < NOTICE_S

    # Signals

    @property
    def hold(self) -> float:
        """How far a held blink has come, 0 to 1."""
        return self._gate.hold

    @property
    def last_trigger(self) -> Trigger:
        return self._gate.last_trigger

    @property
    def may_dwell(self) -> bool:
        """A dwell on the desktop may act."""
        return self._gate.phase == "active" and not self.run.left_s

    @property
    def by_switch(self) -> bool:
        """A switch stands in for the eyes."""
        return self._gate.by_switch

    @property
    def steps_scans(self) -> bool:
        """The user moves a scan on, and not the clock."""
        settings = self.context.settings
        return bool(settings.step_key or (settings.hold_to_step and settings.switch_key) or self.switch.has_stepped)

    @property
    def mid_knock(self) -> bool:
        """The eyes are on the second of a knock's three looks."""
        return self._gate.knock.progress > 0.5

    @property
    def knocked_t(self) -> float:
        return self._gate.knock.ended_t

    @property
    def scans(self) -> bool:
        """Scanning needs a trigger that can be timed. With dwell alone, the bare pupils choose among the tiles."""
        timed = (name for name in self.context.bindings if picks(name) and name not in ("dwell", "press"))
        return self.scans_screen or (not self.good_gaze and (self._has_switch or any(timed)))

    @property
    def scans_screen(self) -> bool:
        """Places on the desktop are found by scanning too: by choice, or since nothing else can point."""
        context = self.context
        cannot_point = self.by_switch or (self._has_switch and context.pointing == "gaze" and not context.has_gaze)
        return (context.pointing == "scan" or cannot_point) and not context.bare_recording

    @property
    def _has_switch(self) -> bool:
        return self._gate.switch.was_pressed or bool(self.context.settings.switch_key)

    # Where the user looks

    @property
    def sigma_px(self) -> float:
        """The standard deviation of today's gaze error, along one axis."""
        return self.accuracy.sigma_px

    @property
    def good_gaze(self) -> bool:
        return self.accuracy.good and not self.scans_screen

    @property
    def look_sigma_px(self) -> float:
        """The same for `looked_at`."""
        return self.sigma_px if self.good_gaze else PUPILS_ERROR * self.context.screens.primary.rect.diagonal

    def looked_at(self, sample: GazeSample, screen: Screen) -> Pair | None:
        """By the gaze or, where that is poor, by the bare pupils. It may lie beside the monitors."""
        if not self.good_gaze:
            look = sample.look
            return look and screen.rect.nearest(screen.rect.at((0.5 + look[0] / 2, 0.5 + look[1] / 2)))
        return IN_THE_ROOM if self.looks_beside(sample) else sample.gaze

    def looks_beside(self, sample: GazeSample) -> bool:
        """The gaze has levelled off at an edge, and the pupils have gone on."""
        if not (sample.face and sample.gaze and sample.bearing and sample.look):
            return False
        if any(more and abs(look) > BESIDE for more, look in zip(sample.face.beyond or (), sample.look, strict=False)):
            return True
        axes = zip(sample.bearing, sample.look, self.context.screens.bounds.fractions(sample.gaze), strict=True)
        # The bare pupils must agree, or a bearing whose scale was learned badly would put tiles out of reach.
        return any(
            abs(look) > BESIDE and abs(bearing) > abs(2 * gaze - 1) + LEVELLED_OFF for bearing, look, gaze in axes
        )

    @property
    def pointer(self) -> Pair:
        return self._cursor.at

    @property
    def eyes(self) -> Pair | None:
        """Where on a screen the user last looked. Without a good gaze it is known only for the joystick."""
        screens = self.context.screens
        if self.good_gaze:
            return self._looks.last and screens.nearest(self._looks.last)
        return screens.at(self.pointer).rect.centre if self.context.pointing == "joystick" else None

    @property
    def usual_place(self) -> Pair:
        """Where the user has been working, before the looks that made a gesture."""
        gazes = self._looks.on_desktop.between(self.t - 10, self.t - 1) or self._looks.on_desktop.between(-math.inf)
        return self.context.screens.nearest(median_of(gazes)) if gazes and self.good_gaze else self.pointer

    @property
    def last_read(self) -> Pair:
        """The last place in sight before the look that made a gesture, however long that has lasted."""
        spans = (self._looks.on_desktop.between(self.t - back - 1.6, self.t - back - 0.6) for back in range(6))
        return median_of(gazes) if (gazes := next(filter(None, spans), None)) else self.usual_place

    @property
    def faced_monitor(self) -> Screen:
        """The whole of it."""
        return self.context.screens.at(self.usual_place)

    @property
    def faced_screen(self) -> Screen:
        """As much of it as is in reach."""
        return self.screen_in_reach(self.usual_place)

    def screen_in_reach(self, place: Pair) -> Screen:
        """The monitor there, less any rim on which the tracker cannot see a look. What is to be picked lies on it."""
        screens, screen = self.context.screens, self.context.screens.at(place)
        if not (reach := self._looks.reach):
            return screen
        first, last = (screen.rect.fractions(screens.bounds.at(reach.at(corner))) for corner in ((0, 0), (1, 1)))
        x, y, right, below = (clamp(round(gap, 2), 0, MOST_UNREACHED) for gap in (*first, 1 - last[0], 1 - last[1]))
        return replace(screen, rect=screen.rect.part(Rect(x, y, 1 - x - right, 1 - y - below)))

    def face_before(self, t: float, within_s: float = 1.25 * LOOK_S) -> Face | None:
        """From the middle of the look that ended then, in the last few seconds."""
        faces = self._looks.faces.between(t - within_s, t)
        return faces[len(faces) // 2] if faces else None

    def lesson(self, face: Face | None, place: Pair, sure: bool = False) -> list[Lesson]:
        return [Lesson(face, self.context.screens.bounds.fractions(place), sure)] if face else []
