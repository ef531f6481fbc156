"""The four ways to move the pointer. Each takes where it is, and returns where it should be."""

import math

from gazectl.actions.config.context import Context
from gazectl.actions.config.settings import Pointing
from gazectl.actions.gestures.sample import GazeSample, Trail
from gazectl.actions.gestures.timer import LOOK_S, Timer
from gazectl.actions.interactions.situation import Situation
from gazectl.common.geometry import Pair, clamp, direction_of, towards

USUAL_HEAD_RANGE_DEG = 10.0
JOYSTICK_DEAD_ZONE = 0.5
"""In half screens from the middle."""
CREEP_PX_S = 22.0
"""Slow enough to stop within a small target, given the time it takes to react."""


class GazePointer:
    """It moves only when the gaze does, so it leaves the pointer where a real mouse put it."""

    def __init__(self, situation: Situation, after_mouse: bool) -> None:
        self._leeway_px = 2 * situation.sigma_px if after_mouse else 0.0
        self._first: Pair | None = None

    def update(self, sample: GazeSample, at: Pair) -> Pair:
        self._first = self._first or sample.gaze
        if not (sample.gaze and self._first) or math.dist(sample.gaze, self._first) < self._leeway_px:
            return at
        self._leeway_px = 0.0
        return sample.gaze


class _Head:
    """The head's turning from frame to frame, without its tremor."""

    SLACK_DEG = 0.12
    MOVING_DEG_S = 1.5

    def __init__(self) -> None:
        self._smooth: Pair | None = None
        self._held: Pair = (0.0, 0.0)
        self._trail: Trail[Pair] = Trail(1.0)
        self._t = -math.inf
        self.speed_deg_s = 0.0

    def turn(self, sample: GazeSample) -> Pair:
        if sample.head is None:
            return 0.0, 0.0
        if self._smooth is None or sample.t - self._t > 0.6:
            self._smooth = self._held = sample.head
            self._trail = Trail(1.0)
        self._t = sample.t
        # As in the one-euro filter: the further the head has gone, the less is smoothed.
        lag_s = 0.2 / (1 + (math.dist(sample.head, self._smooth) / 0.6) ** 2)
        self._smooth = towards(self._smooth, sample.head, sample.dt / (sample.dt + lag_s))
        self._trail.add(sample.t, self._smooth)
        self.speed_deg_s = math.dist(self._smooth, self._trail.between(sample.t - 0.2)[0]) / 0.2
        gap = math.dist(self._smooth, self._held)
        last = self._held
        if gap > self.SLACK_DEG:
            self._held = towards(last, self._smooth, 1 - self.SLACK_DEG / gap)
        return self._held[0] - last[0], self._held[1] - last[1]


def _head_range_deg(context: Context, axis: int) -> float:
    return clamp(context.abilities.head_range_deg[axis] or USUAL_HEAD_RANGE_DEG, 3.0, 15.0)


class HeadPointer:
    """Like a mouse: quick turns go far, slow ones are fine, and pushing against an edge recentres the head."""

    FINE, EVEN = 0.18, 0.6
    """The slowest gain, and the one that the pointer keeps in the long run, as shares of the quickest."""

    def __init__(self, situation: Situation, after_mouse: bool) -> None:
        self._situation, self._head, self._owed_px = situation, _Head(), [0.0, 0.0]

    def update(self, sample: GazeSample, at: Pair) -> Pair:
        across, down = self._head.turn(sample)
        return at[0] + self._step_px(0, across), at[1] + self._step_px(1, down)

    def _step_px(self, axis: int, turn_deg: float) -> float:
        """A head cannot be lifted like a mouse, so what slow turns lose is made up before the neck runs out."""
        context = self._situation.context
        size_px = (context.screens.bounds.width, context.screens.bounds.height)[axis]
        full_px = turn_deg * context.settings.pointer_speed * size_px / _head_range_deg(context, axis)
        quick_deg_s = 1.5 * min(_head_range_deg(context, 0), _head_range_deg(context, 1))
        owed = clamp(4 * self._owed_px[axis] / size_px, -1.0, 1.0) * math.copysign(1, turn_deg)
        step_px = full_px * clamp(self._head.speed_deg_s / quick_deg_s, self.FINE, 1.0) * (1 + 0.6 * owed)
        self._owed_px[axis] += self.EVEN * full_px - step_px
        return step_px


class HybridPointer:
    """The gaze jumps to the neighbourhood, and the head finishes."""

    def __init__(self, situation: Situation, after_mouse: bool) -> None:
        self._situation, self._head, self._after_mouse = situation, _Head(), after_mouse
        self._landing: Pair | None = None
        self._jump_t = self._steered_t = -math.inf
        self._arriving = False

    def update(self, sample: GazeSample, at: Pair) -> Pair:
        t, gaze, context, sigma_px = sample.t, sample.gaze, self._situation.context, self._situation.sigma_px
        across, down = self._head.turn(sample)
        moving = self._head.speed_deg_s > _Head.MOVING_DEG_S
        if gaze and self._landing is None and self._after_mouse:
            self._landing = gaze
        reach_px = 3 * sigma_px * (2 if t - self._steered_t < 1.0 else 1)
        if gaze and (self._landing is None or min(math.dist(gaze, at), math.dist(gaze, self._landing)) > reach_px):
            self._landing, self._jump_t, self._arriving = gaze, t, True
        if self._arriving:
            # The head goes along with a large look, and that is not steering.
            self._arriving = t - self._jump_t < (0.8 if moving else 0.2)
            self._landing = gaze or self._landing
            return gaze or at
        if moving:
            self._steered_t = t
        range_px = 3.9 * sigma_px * context.settings.pointer_speed
        dx, dy = across * range_px / _head_range_deg(context, 0), down * range_px / _head_range_deg(context, 1)
        return at[0] + dx, at[1] + dy


class Steering:
    """Moves along one axis while the eyes push that way: at a creep first, then ever faster."""

    def __init__(self, situation: Situation, fastest_px_s: float) -> None:
        self._situation, self._fastest_px_s, self._pushing = situation, fastest_px_s, Timer()

    def update(self, sample: GazeSample, at: Pair, push: Pair | None) -> Pair:
        """`push` is 1 long at the rim of the dead zone."""
        if push is None:
            return at
        context, direction = self._situation.context, direction_of(push) if max(map(abs, push)) > 1 else (0, 0)
        self._pushing.update(sample.dt, direction)
        if self._pushing.seconds < LOOK_S:  # It only checks where the pointer is.
            return at
        speed = min(self._fastest_px_s, CREEP_PX_S * 6 ** clamp(self._pushing.seconds - 1.0, 0.0, 3.0))
        step = speed * context.settings.pointer_speed * context.screens.at(at).scale * sample.dt
        return at[0] + direction[0] * step, at[1] + direction[1] * step


class JoystickPointer:
    def __init__(self, situation: Situation, after_mouse: bool) -> None:
        self._steering = Steering(situation, fastest_px_s=450.0)

    def update(self, sample: GazeSample, at: Pair) -> Pair:
        look = sample.look
        return self._steering.update(sample, at, look and (look[0] / JOYSTICK_DEAD_ZONE, look[1] / JOYSTICK_DEAD_ZONE))


Pointer = GazePointer | HybridPointer | HeadPointer | JoystickPointer
POINTERS: dict[Pointing, type[Pointer]] = {"hybrid": HybridPointer, "head": HeadPointer, "joystick": JoystickPointer}
