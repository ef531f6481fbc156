"""The learning gaze on real recordings: for each person, and after very many lessons.

python -m benchmarks.learning [people] [lifetime]
"""

import itertools
import tempfile
import time
from pathlib import Path

import numpy as np

import gazectl
from benchmarks.real_data import picture, rows, run_parts, table
from gazectl.calibration.profiles.store import ProfileStore
from gazectl.vision.gaze.spread import NINE_IN_TEN_SIGMAS

TOUCH_UP = (0.5, 0.5), (0.1, 0.1), (0.9, 0.1), (0.9, 0.9), (0.1, 0.9)
FIRST_SCORED_SITTING = 3


def histories():
    """Each person's sittings, each a list of (picture, target, screen size)."""

    def dot(row):
        size = np.array([row["width"], row["height"]], float)
        return picture("gaze", row["file"]), tuple(np.array([row["x"], row["y"]], float) / size), size

    for person, own in itertools.groupby(rows("gaze/labels.csv"), lambda row: row["sitting"].split("-")[0]):
        if person != "dense":
            yield person, [list(map(dot, dots)) for _, dots in itertools.groupby(own, lambda row: row["sitting"])]


def calibrated(dots):
    return gazectl.calibrate((frame, target) for frame, target, _ in dots)


def still(tracker, frame):
    tracker.reset()
    return tracker.track(frame, 0)


def touch_up(dots):
    """The five nearest a touch-up's, and the rest."""
    rest = list(dots)
    return [rest.pop(np.argmin([np.hypot(*np.subtract(dot[1], place)) for dot in rest])) for place in TOUCH_UP], rest


def taught(profile, dots, sure):
    tracker = gazectl.Tracker(profile)
    for frame, target, _ in dots:
        tracker.learn(still(tracker, frame), target, sure)
    return tracker


def error_pct(face, target, size):
    """Of the diagonal."""
    return min(100 * np.linalg.norm(np.subtract(face.gaze or np.inf, target) * size) / np.linalg.norm(size), 100)


def errors_pct(tracker, dots):
    return [error_pct(still(tracker, frame), target, size) for frame, target, size in dots]


def people():
    """In each later sitting five dots are taught; the others are scored, and then taught as clicks."""
    lines = []
    for person, (first, *later) in histories():
        profile, errors, inside = calibrated(first), [], []
        for number, (five, rest) in enumerate(map(touch_up, later), 1):
            tracker = taught(profile, five, sure=True)
            for face, target, size in [(still(tracker, frame), target, size) for frame, target, size in rest]:
                if number >= FIRST_SCORED_SITTING:
                    errors.append(error_pct(face, target, size))
                    sigmas = np.subtract(face.gaze or np.inf, target) / (face.gaze_spread or 1)
                    inside.append(np.linalg.norm(sigmas) <= NINE_IN_TEN_SIGMAS)
                tracker.learn(face, target)
            profile = tracker.profile
        lines.append([person, *np.percentile(errors, (50, 90)), 100 * np.mean(inside)])
    table("Later sittings", ["Person", "Median, %", "90th percentile, %", "Inside the nine-in-ten ellipse, %"], lines)


def lifetime():
    """One person's looks again and again, with the aim of a click."""
    _, (first, *later) = next(histories())
    tracker, chance, lines, spent_ms = gazectl.Tracker(calibrated(first)), np.random.default_rng(0), [], []
    tracker.warm_up()
    looks = [(still(tracker, frame), target) for frame, target, _ in itertools.chain(*later)]
    for count in 1000, 100_000:
        while len(spent_ms) < count:
            face, target = looks[chance.integers(len(looks))]
            start = time.process_time()
            tracker.learn(face, tuple(chance.normal(target, 0.01)))
            spent_ms.append(1000 * (time.process_time() - start))
        frame = first[0][0]
        still(tracker, frame)
        start = time.process_time()
        for number in range(300):
            tracker.track(frame, number / 30)
        frame_ms = (time.process_time() - start) / 0.3
        with tempfile.TemporaryDirectory() as folder:
            ProfileStore(Path(folder)).save("long", tracker.profile)
            lessons_mb = (Path(folder) / "long.lessons").stat().st_size / 1e6
        lines.append([count, frame_ms, *np.percentile(spent_ms, (50, 99.9, 100)), lessons_mb])
    head = ["Lessons", "ms a frame", "ms a lesson, median", "99.9th percentile", "Longest", "Lessons on disk, MB"]
    table("In processor time", head, lines)


if __name__ == "__main__":
    run_parts(__doc__, people, lifetime)
