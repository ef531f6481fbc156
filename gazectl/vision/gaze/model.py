"""Where on the screen the eyes look: ridge regression on this user's exactly registered eyes."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from gazectl.common.geometry import Pair
from gazectl.vision.face import Array
from gazectl.vision.gaze.windows import slips
from gazectl.vision.maths.ridge import Ridge

SCREENS_PER_DEG = np.array([0.022, 0.012])
"""How far the gaze goes with a turn of the head while the eyes look alike. The samples correct it."""
POSE_WEIGHT = 0.025
PENALTY, SLIP_PX, STRETCH = 0.005, 1.5, 0.1
"""The fit is taught to ignore a slip and a stretch of the window of about this size."""
FEWEST_TARGETS = 4
LOOKING_ABOVE = 0.35
"""The least openness at which an eye's gaze counts: a look at the screen's bottom can hide half of it."""
EYE_SETS = ((0,), (1,), (0, 1))
"""Left, right and both: a fit for each, so that the gaze goes on when one eye is hidden."""


@dataclass(frozen=True, slots=True, eq=False)
class GazeFeatures:
    windows: dict[int, Array]
    """Of the eyes that are seen and open: 0 the left, 1 the right."""
    turn_deg: Pair


@dataclass(frozen=True, eq=False)
class GazeModel:
    fits: tuple[Ridge | None, Ridge | None, Ridge | None]

    @classmethod
    def fit(cls, glances: Sequence[GazeFeatures], targets: Array) -> "tuple[GazeModel | None, Array]":
        """The model, and each glance's gaze as predicted without its own target."""
        held_out, turns = np.full((len(glances), 2), np.nan), np.array([each.turn_deg for each in glances])
        fits: list[Ridge | None] = []
        for eyes in EYE_SETS:
            used = [index for index, each in enumerate(glances) if set(eyes) <= each.windows.keys()]
            # An eye that was seldom seen would give a poor fit, and drag a good one down.
            if len(used) < len(glances) / 2 or len(np.unique(targets[used], axis=0)) < FEWEST_TARGETS:
                fits.append(None)
                continue
            windows = np.array([[glances[index].windows[eye] for eye in eyes] for index in used])
            ridge, held_out[used] = _fit(windows, turns[used], targets[used])
            fits.append(ridge)
        return cls((fits[0], fits[1], fits[2])) if any(fits) else None, held_out

    def gaze(self, features: GazeFeatures) -> Pair | None:
        for eyes, ridge in zip(EYE_SETS[::-1], self.fits[::-1], strict=True):
            if ridge and set(eyes) <= features.windows.keys():
                row = np.concatenate([*(features.windows[eye] for eye in eyes), features.turn_deg], dtype=np.float32)
                x, y = ridge.predict(row).tolist()
                return x, y
        return None


def _fit(windows: Array, turns: Array, targets: Array) -> tuple[Ridge, Array]:
    """In dual form, which is small, and which gives the errors without each target at little cost."""
    count, dots = len(targets), np.unique(targets, axis=0, return_inverse=True)[1].ravel()
    features = np.column_stack([windows.reshape(count, -1), POSE_WEIGHT * turns])
    centre, wanted = features.mean(0), targets - turns * SCREENS_PER_DEG
    repeats = count / (dots.max() + 1)
    nuisances = np.sqrt(repeats) * _nuisances(windows.mean(0))
    rows = np.vstack([features - centre, np.pad(nuisances, ((0, 0), (0, 2)))])
    # A loosely held constant for the real rows alone is the intercept.
    constant = np.r_[np.full(count, 10.0), np.zeros(len(nuisances))]
    solver = np.linalg.inv(rows @ rows.T + np.outer(constant, constant) + PENALTY * repeats * np.eye(len(rows)))
    duals = solver[:, :count] @ wanted
    held_out = targets.astype(float)
    for members in (np.flatnonzero(dots == dot_) for dot_ in range(dots.max() + 1)):
        held_out[members] -= np.linalg.solve(solver[np.ix_(members, members)], duals[members])
    weights = duals.T @ rows
    bias = 10 * constant @ duals - weights @ centre
    weights[:, -2:] = POSE_WEIGHT * weights[:, -2:] + np.diag(SCREENS_PER_DEG)
    return Ridge(np.ascontiguousarray(weights, np.float32), bias), held_out


def _nuisances(mean_windows: Array) -> Array:
    """How the features change when one eye's window is misplaced."""
    rows = np.zeros((len(mean_windows), 6, *mean_windows.shape))
    for eye, window in enumerate(mean_windows):
        rows[eye, :, eye] = slips(window, SLIP_PX, STRETCH)
    return rows.reshape(-1, mean_windows.size)
