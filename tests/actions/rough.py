"""The simulated user who does not flatter: a webcam's errors lie between their eyes and the mapper."""

import csv
import itertools
import math
import random
from dataclasses import replace

import numpy as np

from gazectl.actions.abilities import Abilities
from gazectl.actions.gestures.accuracy import MEDIAN_SIGMAS
from gazectl.demo.user import Habits
from tests.actions.pilot import Pilot

FIXATION_SHARE = 0.4
"""Of the median error, drawn anew for each look. The rest is a smooth field that stays for the sitting."""
JITTER = (0.012, 0.024)
"""In each frame, in screen fractions."""
FIELD_REACH = 0.02
SIZE = np.array([16, 9]) / math.hypot(16, 9)


def real_fields(data):
    """The errors of real sittings, as rows of x, y, dx, dy."""
    with (data / "words" / "errors.csv").open(newline="") as file:
        sittings = itertools.groupby(csv.DictReader(file), lambda row: row["sitting"])
        return [np.array([[row[key] for key in ("x", "y", "dx", "dy")] for row in rows], float) for _, rows in sittings]


def made_up_field(seed):
    places = np.array(list(itertools.product(np.linspace(0.03, 0.97, 4), repeat=2)))
    return np.c_[places, np.random.default_rng(seed).normal(0, 0.03, places.shape) / SIZE]


def error_at(field, gaze):
    distances = ((field[:, :2] - gaze) ** 2).sum(1)
    weights = np.exp((distances.min() - distances) / FIELD_REACH)
    return weights @ field[:, 2:] / weights.sum()


def median_of_field(field):
    grid = itertools.product(np.linspace(0.05, 0.95, 9), repeat=2)
    return float(np.median([np.linalg.norm(error_at(field, place) * SIZE) for place in grid]))


def scaled(field, median):
    return np.c_[field[:, :2], field[:, 2:] * median / median_of_field(field)]


class Errors:
    """What the tracker gets wrong in one sitting. `error` is the median miss, as a share of the diagonal; None
    leaves the field as it was measured.
    """

    def __init__(self, error, field=None, seed=0):
        self._chance = chance = random.Random(seed)
        error = error or median_of_field(field) / math.sqrt(1 - FIXATION_SHARE**2)
        self.habits = Habits(reaction_s=0.3, gaze_error=FIXATION_SHARE * error)
        self._field = scaled(made_up_field(seed) if field is None else field, error * math.sqrt(1 - FIXATION_SHARE**2))
        self._spread = tuple((error * chance.uniform(0.5, 1.5) / MEDIAN_SIGMAS / SIZE).tolist())
        self._look = [(chance.uniform(0.75, 1.3), chance.gauss(0, 0.15)) for _ in "xy"]

    def __call__(self, face):
        if not (face and face.gaze and face.look):
            return face
        errors = (error_at(self._field, face.gaze) + [self._chance.gauss(0, sd) for sd in JITTER]).tolist()
        look = (
            gain * (at + error) + zero for at, error, (gain, zero) in zip(face.look, errors, self._look, strict=True)
        )
        gaze = (face.gaze[0] + errors[0], face.gaze[1] + errors[1])
        return replace(face, gaze=gaze, look=tuple(look), gaze_spread=self._spread)


class RoughPilot(Pilot):
    def __init__(self, error=0.04, field=None, *, dwells=False, seed=0, abilities=None, **options):
        self.errors = Errors(error, field, seed)
        abilities = replace(abilities or Abilities(can_hold_blink=not dwells), gaze_error=0.03)
        super().__init__(abilities, habits=self.errors.habits, seed=seed, **options)

    def see(self, t):
        return self.errors(super().see(t))
