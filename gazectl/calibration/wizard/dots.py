"""Showing a dot and knowing when the eyes have settled on it, before anything is known of their gaze."""

from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Generic, TypeVar

import numpy as np

from gazectl.actions.gestures.sample import HEAD_DEG_PER_LOOK
from gazectl.calibration.wizard.sitting import AbandonedError, Script, Sitting
from gazectl.common.geometry import Pair
from gazectl.common.i18n import N_, _
from gazectl.vision.face import Array, Face

T = TypeVar("T")

FOLLOW = N_("Follow the dot")
NOT_FOLLOWED = N_("Your eyes did not follow the dot.")
LANDING_S = 0.2
"""After the reaction time: the jump itself, and the small one that corrects it."""
STEADY_S = 0.4
STEADY_FRAMES = 3
PATIENCE_S = 2.2
LATE_S = 0.8
"""How long eyes that seem not to have moved are waited for. Training finds out whether they had."""
MOST_INTERRUPTIONS = 3
AFTER_BLINK_S = 0.15
DIPPED_BELOW = 0.8
"""Of the same fixation's widest opening: the start of a blink, or one that does not meet."""
CALM_WOBBLE = 0.05
"""In screen widths: the least that is allowed within a fixation."""
TELLING_JUMP = 0.15
"""In screen widths. A shorter jump may be lost in the noise."""
LEAST_FOLLOWED, IGNORED_BELOW = 0.3, 0.15
"""The eyes' movement as a share of the dot's: in one jump, and over the recent dots."""
RECENT_DOTS, MOST_MISSED = 8, 4


def heading(face: Face | None) -> Array | None:
    """Where eyes and head together point, in the units of `Face.look`."""
    if not face or not face.look:
        return None
    return np.asarray(np.add(face.look, np.divide((face.head.yaw_deg, face.head.pitch_deg), HEAD_DEG_PER_LOOK)))


@dataclass(frozen=True, slots=True, eq=False)
class Following:
    """How one person's eyes follow a dot along one axis of the screen. It holds even when they lie on their side."""

    origin: Array
    across: Array
    wobble: float
    reaction_s: float
    axis: int = 0
    """1 for someone who followed it only up and down."""

    def along(self, face: Face | None) -> float | None:
        """Roughly where they look on that axis, as a fraction of the primary screen."""
        towards = heading(face)
        return None if towards is None else float((towards - self.origin) @ self.across)


@dataclass(frozen=True, slots=True)
class _DotSample(Generic[T]):
    t: float
    x: float
    openness: float
    value: T


@dataclass(slots=True)
class DotGuide:
    sitting: Sitting
    following: Following
    _recent: deque[Pair | None] = field(default_factory=lambda: deque(maxlen=RECENT_DOTS))
    """Each dot's place on the axis, and that of the eyes on it; None if they never settled."""

    def fixate(self, dot: Pair, read: Callable[[], T | None], needs_face: bool = True) -> Script[list[T]]:
        """What `read` gave in each frame of one steady look at the dot; nothing if there was none in time."""
        dot_x = self.sitting.screens.primary.rect.fractions(dot)[self.following.axis]
        for _attempt in range(MOST_INTERRUPTIONS):
            if (run := (yield from self._steady_look(dot, dot_x, read, needs_face))) is not None:
                break
        self._recent.append((dot_x, float(np.median([glance.x for glance in run]))) if run else None)
        if run and not self.are_ignored:
            self.sitting.user_acted()
        return [glance.value for glance in run or ()]

    @property
    def are_ignored(self) -> bool:
        """Judged over several dots, since on real eyes a single short jump may not show."""
        seen = [pair for pair in self._recent if pair]
        if len(self._recent) - len(seen) >= MOST_MISSED:
            return True
        if len(self._recent) < RECENT_DOTS:
            return False
        dot_xs, xs = np.transpose(seen)
        return bool(np.ptp(dot_xs) > 2 * TELLING_JUMP and abs(np.polyfit(dot_xs, xs, 1)[0]) < IGNORED_BELOW)

    def insist(self) -> None:
        if self.are_ignored:
            raise AbandonedError(_(NOT_FOLLOWED))

    def start_afresh(self) -> None:
        self._recent.clear()

    def _steady_look(
        self, dot: Pair, dot_x: float, read: Callable[[], T | None], needs_face: bool
    ) -> Script[list[_DotSample[T]] | None]:
        """None if the user rested or left meanwhile."""
        sitting = self.sitting
        due_t = ready_t = sitting.t + self.following.reaction_s + LANDING_S
        run: list[_DotSample[T]] = []
        while sitting.t - due_t < PATIENCE_S + self.following.reaction_s:
            held_s = run[-1].t - run[0].t if run else 0.0
            if held_s >= STEADY_S and len(run) >= STEADY_FRAMES:
                return run
            page = sitting.page(_(FOLLOW), dot=dot, progress=min(1.0, held_s / STEADY_S))
            if (yield from sitting.show(page, needs_face=needs_face)):
                return None
            x, openness, value = self.following.along(sitting.face), sitting.note_lids(), read()
            if x is None or openness is None or any(openness < DIPPED_BELOW * glance.openness for glance in run):
                ready_t, run = max(ready_t, sitting.t + AFTER_BLINK_S), []
            elif (
                value is not None and sitting.t >= ready_t and (self._has_left(dot_x, x) or sitting.t > due_t + LATE_S)
            ):
                run.append(_DotSample(sitting.t, x, openness, value))
                while self._is_unsteady(run[0], run[-1]):
                    del run[0]
        return []

    def _has_left(self, dot_x: float, x: float) -> bool:
        last = self._recent[-1] if self._recent else None
        return not last or abs(dot_x - last[0]) < TELLING_JUMP or (x - last[1]) / (dot_x - last[0]) > LEAST_FOLLOWED

    def _is_unsteady(self, first: _DotSample[T], last: _DotSample[T]) -> bool:
        moved = abs(last.x - first.x) > max(CALM_WOBBLE, 5 * self.following.wobble)
        return moved or first.openness < DIPPED_BELOW * last.openness
