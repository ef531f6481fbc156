"""What all interactions share. They read it afresh each time, so a new setting applies without cancelling them."""

import itertools
import math

from gazectl.actions.commands import Mode
from gazectl.actions.context import Context
from gazectl.actions.gestures.drift import Drift
from gazectl.actions.gestures.sample import GazeSample, Trail
from gazectl.actions.interactions.cursor import Cursor
from gazectl.common.geometry import Pair, median_of
from gazectl.common.screens import Screen

NEW_MODE_S = 5.0


class Workspace:
    def __init__(self, context: Context) -> None:
        self.context = context
        self.t = 0.0
        self.hold = 0.0
        """How far a held blink has come, 0 to 1."""
        self.may_dwell = True
        """A dwell on the desktop may act."""
        self.cursor = Cursor(context.screens.primary.rect.centre)
        self.drift = Drift()
        self.picture_numbers = itertools.count(1)
        self.visited: Screen | None = None
        """The monitor that "next screen" last showed."""
        self.dots_screen: Screen | None = None
        """Where the next dots come, after some that were not followed."""
        self._mode: Mode = "point"
        self._mode_t = -math.inf
        self._gazes: Trail[Pair] = Trail(30.0)

    @property
    def mode(self) -> Mode:
        scrolling_only = self.context.settings.want == "scrolling"
        return "read" if scrolling_only and self._mode != "watch" else self._mode

    @property
    def mode_is_new(self) -> bool:
        return self.t - self._mode_t < NEW_MODE_S

    def set_mode(self, mode: Mode) -> None:
        if self.context.settings.want != "scrolling":
            self._mode, self._mode_t = mode, self.t
        elif mode in ("read", "watch"):
            self._mode, self._mode_t = "watch" if mode == "watch" else "point", self.t

    def note_gaze(self, sample: GazeSample) -> None:
        """The user is looking at the desktop, and not at something of gazectl's."""
        if sample.gaze and self.context.screens.bounds.contains(sample.gaze):
            self._gazes.add(sample.t, sample.gaze)

    @property
    def usual_place(self) -> Pair:
        """Where the user has been working, before the looks that made a gesture."""
        gazes = self._gazes.between(self.t - 10, self.t - 1) or self._gazes.between(-math.inf)
        return self.context.screens.nearest(median_of(gazes)) if gazes and self.context.good_gaze else self.cursor.at

    @property
    def faced_screen(self) -> Screen:
        return self.context.screens.at(self.usual_place)
