"""What a camera sees of the drawn user, and the truth about it."""

import math
from dataclasses import replace
from functools import lru_cache

import cv2
import numpy as np

from gazectl.common.geometry import Pair
from gazectl.demo import head
from gazectl.demo.eyes import IRIS_RADIUS, REACH, EyeShape, turn_in_head
from gazectl.demo.pose import Looks, Pose
from gazectl.vision.face import SHUT_BELOW, SIDES, Array, Eye, Face, HeadPose, Side

_NECK_DEPTH = 1.4
"""Eye spans from the eyes back to the axis on which the head turns."""
_SWING = 0.4
"""How far a turn may carry the outline beyond its usual box."""
_GRID_PX = 8
"""The head's warp is smooth, so it is worked out only this often and interpolated."""
_NOISE_STARTS = 50_000
_VISITOR_SIZE = 1.25
_SCREEN_EDGE = turn_in_head(Pose(), (1, 1))


def draw(pose: Pose, looks: Looks, seed: int = 0) -> Array:
    """One BGR frame. `seed` picks the sensor's noise."""
    frame = _noiseless(pose, looks)
    if not looks.noise:
        return frame.copy()
    grain, start = _grain(frame.size, looks.noise), np.random.default_rng(seed).integers(_NOISE_STARTS)
    return cv2.addWeighted(frame, 1, grain[start : start + frame.size].reshape(frame.shape), 1, -128)


@lru_cache(maxsize=1)
def _noiseless(pose: Pose, looks: Looks) -> Array:
    frame = _room(looks, replace(pose, gaze=(0.5, 0.5), left=1, right=1, hand=False, visitor=None)).copy()
    if pose.present:
        _draw_eyes(frame, pose, looks)
        if pose.hand:
            _draw_hand(frame, pose, looks)
    if pose.visitor:
        visitor = visitor_of(looks)
        standing = Pose(shift=(pose.visitor[0] / _VISITOR_SIZE, pose.visitor[1] / _VISITOR_SIZE))
        _draw_head(frame, standing, visitor)
        _draw_eyes(frame, standing, visitor)
    return frame


def visitor_of(looks: Looks) -> Looks:
    """Somebody else in that room, who stands nearer."""
    span = looks.span * _VISITOR_SIZE
    return replace(looks, span=span, skin=(112, 146, 196), hair=(60, 110, 150), brows=0.24, patch=None)


@lru_cache(maxsize=1)
def truth(pose: Pose, looks: Looks) -> Face | None:
    """What a perfect tracker would report."""
    if not pose.present:
        return None
    to_frame = _to_frame(pose, looks)

    def eye(side: Side) -> Eye | None:
        if pose.hand or looks.patch == side:
            return None
        shape = EyeShape.of(side, pose)
        iris = _apply(to_frame, np.array((shape.iris[0] + shape.centre_x, shape.iris[1])))
        openness = pose.left if side == "left" else pose.right
        return Eye(_apply(to_frame, shape.contour()), iris, openness, IRIS_RADIUS * _span_px(looks))

    left, right = eye("left"), eye("right")
    seeing = any(eye and eye.openness >= SHUT_BELOW for eye in (left, right))
    across, down = turn_in_head(pose, pose.gaze)
    return Face(
        left,
        right,
        gaze=pose.gaze if seeing else None,
        look=(across / _SCREEN_EDGE[0], down / _SCREEN_EDGE[1]) if seeing else None,
        head=replace(pose.head, roll_deg=(pose.head.roll_deg + looks.rotation_deg + 180) % 360 - 180),
        centre_px=(float(to_frame[0, 2]), float(to_frame[1, 2])),
        span_px=float(np.hypot(*to_frame[:, 0])),
        mouth=head.MOUTH_OPENED * pose.mouth,
        brows=looks.brows + head.BROWS_RAISED * pose.brows,
    )


def _span_px(looks: Looks) -> float:
    return looks.span * looks.size_px[1]


def _turned(degrees: float) -> Array:
    cos, sin = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
    return np.array([[cos, -sin], [sin, cos]])


def _to_frame(pose: Pose, looks: Looks) -> Array:
    """The affine map from the plane of the eyes to pixels."""
    return _placed(pose.head, pose.shift, looks)


@lru_cache(maxsize=2)
def _placed(posed: HeadPose, shift: Pair, looks: Looks) -> Array:
    yaw, pitch = math.radians(posed.yaw_deg), math.radians(posed.pitch_deg)
    camera = _turned(looks.rotation_deg) * _span_px(looks)
    # The camera faces the person, so their right is the picture's left.
    place = (-shift[0] - _NECK_DEPTH * math.sin(yaw), shift[1] + _NECK_DEPTH * math.sin(pitch) - 0.35)
    linear = camera @ _turned(posed.roll_deg) @ np.diag([math.cos(yaw), math.cos(pitch)])
    return np.column_stack([linear, camera @ place + np.divide(looks.size_px, 2)])


def _apply(affine: Array, points: Array) -> Array:
    return np.asarray(points @ affine[:, :2].T + affine[:, 2])


def _box(to_frame: Array, low: Array, high: Array, looks: Looks) -> tuple[int, int, int, int] | None:
    """Left, top, right and bottom of the pixels that show this part of the face, if any do."""
    corners = _apply(to_frame, np.array([low, high, (low[0], high[1]), (high[0], low[1])]))
    left, top = np.maximum(corners.min(axis=0), 0).astype(int)
    right, bottom = np.minimum(corners.max(axis=0) + 1, looks.size_px).astype(int)
    return (left, top, right, bottom) if left < right and top < bottom else None


def _on_face(to_frame: Array, columns: Array, rows: Array) -> tuple[Array, Array]:
    back = cv2.invertAffineTransform(to_frame).astype(np.float32)
    columns, rows = columns.astype(np.float32)[None], rows.astype(np.float32)[:, None]
    x, y = (line[0] * columns + (line[1] * rows + line[2]) for line in back)
    return x, y


@lru_cache(maxsize=8)
def _painted(looks: Looks, mouth: float, brows: float) -> Array:
    return head.paint_head(looks, _span_px(looks), mouth, brows)


@lru_cache(maxsize=4)
def _wall(looks: Looks) -> Array:
    colour = np.clip(np.multiply(looks.wall, looks.light), 0, 255).round()
    return np.full((looks.size_px[1], looks.size_px[0], 3), colour, np.uint8)


@lru_cache(maxsize=2)
def _room(looks: Looks, pose: Pose) -> Array:
    """All but the eyes, which is the same from frame to frame while the head is still."""
    frame = _wall(looks).copy()
    if pose.present:
        _draw_head(frame, pose, looks)
    return frame


@lru_cache(maxsize=2)
def _grain(size: int, deviation: float) -> Array:
    """Noise about 128. Each frame reads it from another start, which is far quicker than drawing new numbers."""
    grain = np.random.default_rng(0).normal(128, deviation, size + _NOISE_STARTS)
    return np.asarray(np.clip(grain.round(), 0, 255), np.uint8)


def _draw_head(frame: Array, pose: Pose, looks: Looks) -> None:
    to_frame = _to_frame(pose, looks)
    if not (box := _box(to_frame, head.TOP_LEFT - _SWING, head.BOTTOM_RIGHT + _SWING, looks)):
        return
    left, top, right, bottom = box
    columns, rows = (
        np.arange(a, b + _GRID_PX, _GRID_PX) + (_GRID_PX - 1) / 2 for a, b in ((left, right), (top, bottom))
    )
    x, y = _on_face(to_frame, columns, rows)
    # What stands out from the plane of the eyes moves further as the head turns.
    across, down = (math.tan(math.radians(angle)) for angle in (pose.head.yaw_deg, pose.head.pitch_deg))
    depth = head.depth(x, y)
    for _ in range(2):  # The depth that counts is that of the place where a pixel came from.
        depth = (depth + head.depth(x + depth * across, y - depth * down)) / 2
    x, y = x + depth * across, y - depth * down
    coarse = ((np.dstack([x, y]) - head.TOP_LEFT) * _span_px(looks)).astype(np.float32)
    source = cv2.resize(coarse, None, fx=_GRID_PX, fy=_GRID_PX)[: bottom - top, : right - left]
    painted = _painted(
        looks, round(2 * pose.mouth) / 2, round(2 * pose.brows) / 2
    )  # In halves, since painting is slow.
    warped = cv2.remap(painted, source, None, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)  # type: ignore[call-overload]
    cv2.copyTo(cv2.cvtColor(warped, cv2.COLOR_BGRA2BGR), cv2.extractChannel(warped, 3), frame[top:bottom, left:right])


def _draw_eyes(frame: Array, pose: Pose, looks: Looks) -> None:
    to_frame = _to_frame(pose, looks)
    for side in SIDES:
        shape = EyeShape.of(side, pose)
        centre = np.array([shape.centre_x, 0])
        if side != looks.patch and (box := _box(to_frame, centre - REACH, centre + REACH, looks)):
            left, top, right, bottom = box
            x, y = _on_face(to_frame, np.arange(left, right), np.arange(top, bottom))
            frame[top:bottom, left:right] = shape.paint(frame[top:bottom, left:right], x, y, looks, _span_px(looks))


def _draw_hand(frame: Array, pose: Pose, looks: Looks) -> None:
    to_frame = _to_frame(pose, looks)
    width_px = round(0.27 * _span_px(looks))
    for finger, reach in enumerate((0.85, 1.05, 1.0, 0.8)):
        y = -0.36 + 0.25 * finger
        knuckle, tip = _apply(to_frame, np.array([(-1.6, y + 0.1), (reach, y)])).astype(int).tolist()
        for shade, thickness_px in ((0.7, width_px), (0.96, width_px * 4 // 5)):
            cv2.line(frame, knuckle, tip, [c * shade * looks.light for c in looks.skin], thickness_px, cv2.LINE_AA)
