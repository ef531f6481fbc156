"""The open eyes before a closure: where the lids stood, and how steady the look was."""

import math
from collections import deque
from itertools import takewhile
from statistics import median

from gazectl.actions.gestures.usual import EVERY_S, Usual
from gazectl.common.geometry import Pair
from gazectl.common.values import Value
from gazectl.vision.face import Face, Side

KEPT_S, STEADY_S = 1.5, 0.3
STILL, WIDEST = 0.06, 1.1
"""Lids that stand still stay within the first, and above the second they are not as usual."""
STEADY_LOOK = 0.5
"""How far the pupils may roam during a steady look, in half screens."""
NOD_DEG, STEADY_PLACE = 6.0, 0.5
"""How far the head may nod and travel, in eye spans. A nod, or twice that turn away, can make open eyes look shut."""


class SeenLids(Value):
    t: float
    level: float
    face: Face
    levels: dict[Side, float]


class RunUp:
    def __init__(self, since_t: float = math.inf) -> None:
        self.frames: deque[SeenLids] = deque()
        self.since_t = since_t
        """When the eyes came into sight, or last ended more than a blink."""
        self.usual = Usual(KEPT_S, 2 / 3, 1.0)  # A high one, so that it does not follow lids that sink.

    def add(self, seen: SeenLids) -> None:
        self.since_t = min(self.since_t, seen.t)
        self.usual.note(seen.t, min(seen.level, WIDEST))
        self.frames.append(seen)
        while seen.t - self.frames[0].t > KEPT_S:
            self.frames.popleft()

    def last_rest(self) -> Pair:
        """Where the lids last stood still, and how long they took to get there: a look down is quick, sleep is not."""
        values, usual = list(self.usual.values), self.usual.level
        still = sorted(values[-4:-1]) or [usual]
        if still[-1] - still[0] > STILL or (level := median(still)) > usual - 2 * STILL:
            return usual, 0.0
        lowered = takewhile(lambda value: value < usual - STILL, reversed(values[:-4]))
        return level, EVERY_S * sum(value > level + STILL / 2 for value in lowered)

    def look_until(self, t: float) -> tuple[bool, bool, bool]:
        """Whether the head was steady, whether the eyes roamed, and whether the pictures differed as live ones do."""
        faces = [seen.face for seen in self.frames if t - STEADY_S <= seen.t <= t]
        steady = bool(faces) and t - self.since_t >= STEADY_S and not has_moved(faces[0], faces[-1])
        across = [face.look[0] for face in faces if face.look] or [0]
        return steady, max(across) - min(across) > STEADY_LOOK, sum(face.is_repeat for face in faces) < len(faces) / 2


def has_moved(before: Face, now: Face) -> bool:
    return (
        abs(now.head.pitch_deg - before.head.pitch_deg) > NOD_DEG
        or abs(now.head.yaw_deg) - abs(before.head.yaw_deg) > 2 * NOD_DEG
        or math.dist(before.centre_px, now.centre_px) > STEADY_PLACE * before.span_px
    )
