"""Held blinks, or presses, that follow one another closely. Enough of them call for help, so only the first may act."""

import math

from gazectl.actions.config.abilities import Abilities
from gazectl.actions.config.triggers import is_pattern
from gazectl.actions.gestures.sample import GazeSample
from gazectl.actions.gestures.timer import LOOK_S
from gazectl.common.geometry import Pair, Rect

CALLS_AT = {"held_blink": 6, "press": 5}
GAP_S = 2.2
"""From the end of one signal to the start of the next: two seconds, and the time that lids take to move."""
EYES_LEFT, POINTER_LEFT = 0.12, 0.02
"""Of the diagonal: more than a webcam's gaze or a head wanders in one look, and less than from one tile to the next."""
PLAIN_FROM = 4
"""So many that chose nothing are a call under way, wherever the eyes go."""


class SignalRun:
    def __init__(self) -> None:
        self._signal, self._count, self._idle = "", 0, 0
        self._triggers = 0
        """Of its signals, those that were plain enough to act."""
        self._until_t = self._t = -math.inf
        self._home: tuple[Pair | None, Pair | None] = None, None
        self._away_s = 0.0

    @property
    def left_s(self) -> float:
        """A signal that begins within this time goes on with the run."""
        return max(0.0, self._until_t - self._t) if self._count else 0.0

    @property
    def to_call(self) -> int:
        """How many more would call."""
        return CALLS_AT[self._signal] - self._count

    @property
    def progress(self) -> float:
        """Towards the call, once that is plain."""
        return self._count / CALLS_AT[self._signal] if self._idle >= PLAIN_FROM and self.left_s else 0.0

    def repeats(self, signal: str) -> bool:
        """Whether the one just given follows another of its run that could have acted."""
        if is_pattern(signal):
            return self._signal == "held_blink" and self._count > signal.count("long")
        return signal == self._signal and self._count > 1 and self._triggers > 1

    def note(self, signal: str, start_t: float, end_t: float, abilities: Abilities, is_trigger: bool = True) -> bool:
        """Whether this one calls."""
        goes_on = self._count > 0 and signal == self._signal and start_t <= self._until_t
        self._signal, self._count, self._idle = signal, self._count * goes_on + 1, self._idle * goes_on + 1
        self._t, self._away_s, self._triggers = end_t, 0.0, self._triggers * goes_on + is_trigger
        self.prolong(end_t, abilities)
        return self._count == CALLS_AT[signal]

    def prolong(self, end_t: float, abilities: Abilities) -> None:
        """The last signal has lasted until then."""
        self._until_t = end_t + abilities.allow(GAP_S)

    def note_choice(self) -> None:
        self._idle = 0

    def tick(self, t: float) -> None:
        self._t = t

    def follow(self, sample: GazeSample, pointer: Pair | None, screen: Rect, scans: bool) -> None:
        """Whoever has moved on to something else is working, and not calling. `pointer` is one that they steer."""
        places = sample.gaze or sample.rough_place(screen), pointer
        if not places[0]:
            return
        if scans or not self.left_s:  # Eyes that follow a scan have not moved on.
            self._home = places
        pairs = zip(places, self._home, (EYES_LEFT, POINTER_LEFT), strict=True)
        is_away = any(now and home and math.dist(now, home) > share * screen.diagonal for now, home, share in pairs)
        self._away_s = (self._away_s + sample.dt) * is_away
        if self._away_s >= LOOK_S and self._idle < PLAIN_FROM:
            self.end()

    def end(self) -> None:
        self._count = 0
