"""How many of the camera's frames are worth tracking just now."""

import math
from collections.abc import Sequence

from gazectl.actions.mapper import Mapper
from gazectl.actions.messages.action import Action
from gazectl.actions.messages.output import Move, Scroll
from gazectl.daemon.sources.trace import TrackedFrame
from gazectl.vision.face import Face

CALM_FPS = 11.0
"""While the user only looks about: every third frame of 30. Once the lids stir, all of them count again."""
FAST_FRAME_S = 0.045
"""Of a camera that is slower, as many are indoors, every frame is taken."""
CALM_AFTER_S = 0.05
MOVED_SPANS, TURNED_DEG = 0.04, 2.0
"""From where the head last stood still. A moving head is tracked better in small steps."""
IDLE_FPS, HEEDED_S = 3.2, 1.6
"""Two frames within a held blink. Lowered lids or a far look get the calm rate for so long, and a knock every frame."""
ALONE_FPS, ALONE_AFTER_S = 1.5, 3.0
"""Searching a whole frame costs far more than following a face."""


class FrameRate:
    def __init__(self) -> None:
        self._face_t: float | None = None
        self._quiet_t = self._busy_t = self._last_t = self._fast_t = -math.inf
        self._still: Face | None = None

    def limit(self, tracked: TrackedFrame, mapper: Mapper, actions: Sequence[Action]) -> float | None:
        """After the mapper has answered this frame with these actions. None is every frame."""
        t, face = tracked.t, tracked.face
        self._fast_t, self._last_t = t if t - self._last_t < FAST_FRAME_S else self._fast_t, t
        if face or self._face_t is None:
            self._face_t = t
        if t - self._face_t > ALONE_AFTER_S:
            return ALONE_FPS
        if mapper.idle:
            self._quiet_t = self._quiet_t if _may_be_knocking(mapper) else t
            return CALM_FPS if 0 < t - self._quiet_t < HEEDED_S else IDLE_FPS
        flowing = Scroll if mapper.context.pointing == "gaze" else Scroll | Move
        is_past_edge = face and face.gaze and not all(0 <= share <= 1 for share in face.gaze)
        is_flowing = any(isinstance(action, flowing) for action in actions)
        if self._has_moved(face) or is_past_edge or is_flowing or not mapper.calm:
            self._busy_t = t
        return CALM_FPS if t - self._busy_t > CALM_AFTER_S and self._fast_t >= self._busy_t else None

    def _has_moved(self, face: Face | None) -> bool:
        if face and (still := self._still):
            turn_deg = math.hypot(face.head.yaw_deg - still.head.yaw_deg, face.head.pitch_deg - still.head.pitch_deg)
            if turn_deg < TURNED_DEG and math.dist(face.centre_px, still.centre_px) < MOVED_SPANS * face.span_px:
                return False
        self._still = face
        return True


def _may_be_knocking(mapper: Mapper) -> bool:
    lids, context = mapper.lids, mapper.context
    if not (lids.face and lids.face.eyes):
        return False
    look = lids.face.look or (0.0, 0.0)
    is_far = any(look[axis] <= context.abilities.far_looks[0] for axis in context.knock_axes)
    return is_far or all(eye.openness < lids.shut_below for eye in lids.face.eyes)
