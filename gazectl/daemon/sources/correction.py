"""What lessons teach about another tracker: how far its gaze is out, and how widely it scatters."""

import contextlib
import math
from collections import deque
from dataclasses import replace
from pathlib import Path
from typing import Literal

import msgspec
import numpy as np

from gazectl.actions.gestures.accuracy import MEDIAN_SIGMAS
from gazectl.common.files import write_whole
from gazectl.common.geometry import Pair, Rect
from gazectl.vision.face import Face

MOST_LESSONS, MEASURED_FROM = 40, 4
STIFFNESS = (0.01, 0.1, 0.1)
"""In lessons, for the offset and the two slopes: a tracker is more often shifted than stretched."""
LEAST_ERROR = 0.005
"""Of the diagonal. Eyes do not hold a target more exactly."""
CORNERS = (0, 0), (1, 0), (0, 1), (1, 1)


class _Stored(msgspec.Struct):
    format: Literal[1]
    tracker: tuple[str, ...]
    lessons: list[tuple[Pair, Pair]]


class GazeCorrection:
    def __init__(self, path: Path, tracker: tuple[str, ...]) -> None:
        """What the file holds about another `tracker` is left unused."""
        self._path, self._tracker = path, tracker
        self._lessons: deque[tuple[Pair, Pair]] = deque(maxlen=MOST_LESSONS)
        self._is_in_dots = False
        with contextlib.suppress(OSError, msgspec.DecodeError):  # Five dots bring it back.
            stored = msgspec.json.decode(path.read_bytes(), type=_Stored)
            self._lessons.extend(stored.lessons if stored.tracker == tracker else ())
        self._fit()

    def applied(self, face: Face, bounds: Rect) -> Face:
        """The tracker's own gaze goes along as the face's features."""
        if not face.gaze:
            return face
        spread, reach = face.gaze_spread, face.reach
        if reach:
            xs, ys = map(sorted, zip(*(self._corrected(reach.at(corner)) for corner in CORNERS), strict=True))
            reach = Rect(xs[1], ys[1], xs[2] - xs[1], ys[2] - ys[1])
        if len(self._misses) >= MEASURED_FROM:
            lengths = np.hypot(*(self._misses * (bounds.width, bounds.height)).T)
            error_px = max(LEAST_ERROR * bounds.diagonal, float(np.median(lengths)))
            spread = error_px / MEDIAN_SIGMAS / bounds.width, error_px / MEDIAN_SIGMAS / bounds.height
        self._is_in_dots = False
        return replace(face, gaze=self._corrected(face.gaze), gaze_spread=spread, features=face.gaze, reach=reach)

    def learn(self, face: Face, target: Pair, sure: bool) -> None:
        """The dots of a touch-up come together, and replace all that went before: the tracker may have been moved."""
        if isinstance(face.features, tuple) and math.isfinite(sum(face.features)):
            if sure and not self._is_in_dots:
                self._lessons.clear()
            self._is_in_dots = sure
            self._lessons.append(((face.features[0], face.features[1]), target))
            self._fit()

    def save(self) -> None:
        write_whole(self._path, msgspec.json.encode(_Stored(1, self._tracker, list(self._lessons))))

    def _corrected(self, gaze: Pair) -> Pair:
        dx, dy = ((1.0, gaze[0] - 0.5, gaze[1] - 0.5) @ self._weights).tolist()
        return gaze[0] + dx, gaze[1] + dy

    def _fit(self) -> None:
        """Lessons that disagree with the rest count for little, since a click may have been a miss."""
        gazes, targets = np.array(self._lessons).reshape(-1, 2, 2).transpose(1, 0, 2)
        places, errors, trust = np.c_[np.ones(len(gazes)), gazes - 0.5], targets - gazes, np.ones(len(gazes))
        for _ in range(4):
            solver = np.linalg.solve((places.T * trust) @ places + np.diag(STIFFNESS), places.T * trust)
            self._weights = solver @ errors
            # As each would have been missed without its own lesson.
            self._misses = (errors - places @ self._weights) / (1 - np.einsum("ij,ji->i", places, solver))[:, None]
            lengths = np.hypot(*self._misses.T)
            trust = 1 / (1 + (lengths / (3 * max(LEAST_ERROR, np.median(lengths)))) ** 2) if len(gazes) else trust
