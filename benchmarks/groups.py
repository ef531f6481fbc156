"""Lid, iris and closure results by glasses and skin tone.

    python -m benchmarks.groups [--sheets FOLDER]

The data has no such labels, so the groups are model-labelled, by two plain measures. `--sheets` shows who is in each.
"""

import argparse
import math
from collections import defaultdict
from pathlib import Path

import cv2
import numpy as np

import gazectl
from benchmarks.real_data import DATA, errors_pct, labelled, table
from gazectl.vision.locate import crop
from gazectl.vision.maths.detail import cut_detail
from gazectl.vision.maths.geometry import cut, similarity

BRIDGE_CONTRAST = 0.055
"""Glasses put a level edge across the top of the nose, which is otherwise smooth from top to bottom."""
TONES = {"lighter skin": 41, "middle skin": 10, "darker skin": -math.inf}
"""The least individual typology angle of each, in degrees. Lighting moves it as much as skin does."""


def crop_of(frame, face):
    return cut(
        frame,
        similarity(crop.ORIGIN, face.centre_px, face.span_px / crop.SPAN, math.radians(face.head.roll_deg)),
        crop.SIZE,
    )


def groups_of(picture):
    bridge = cut_detail(picture, np.eye(3), crop.SIZE, 1.0, 5.0)[30:56, 82:94].mean(1)
    groups = ["all", "glasses" if np.abs(np.diff(bridge)).max() > BRIDGE_CONTRAST else "no glasses"]
    lightness, red, yellow = np.median(cv2.cvtColor(crop.cheeks(picture) / np.float32(255), cv2.COLOR_BGR2Lab), (0, 1))
    if math.hypot(red, yellow) > 5:
        angle = math.degrees(math.atan2(lightness - 50, max(yellow, 1)))
        groups.append(next(name for name, least in TONES.items() if angle > least))
    return groups


def tracked(frames):
    tracker = gazectl.Tracker()
    for frame in frames:
        tracker.reset()
        face = tracker.track(frame, 0)
        yield face, crop_of(frame, face) if face else None


def is_shut(face):
    return np.mean([eye.openness for eye in face.eyes]) < 0.5 if face and face.eyes else None


def points(face, of):
    return [of(eye) if eye else None for eye in ((face.left, face.right) if face else (None, None))]


def main(sheets):
    columns, members = defaultdict(lambda: defaultdict(list)), defaultdict(list)

    def note(column, pictures, values):
        for picture, value in zip(pictures, values, strict=True):
            for group in ["all"] if picture is None else groups_of(picture):
                columns[column][group].append(value)
                members[group] += [] if picture is None else [picture]

    frames, truths = zip(*labelled("lids"), strict=True)
    faces, pictures = zip(*tracked(frames), strict=True)
    note("Lid error, %", pictures, errors_pct(truths, [points(face, lambda eye: eye.contour) for face in faces]))
    is_open = [
        all(np.linalg.norm(eye[5] - eye[15]) > 0.2 * np.linalg.norm(eye[0] - eye[10]) for eye in both)
        for both in truths
    ]
    opened = np.flatnonzero(is_open)
    note("Open called open, %", [pictures[i] for i in opened], [is_shut(faces[i]) is np.False_ for i in opened])
    faces, pictures = zip(
        *tracked(cv2.imread(str(path)) for path in sorted((DATA / "closed").glob("*.jpg"))), strict=True
    )
    note("Shut called shut, %", pictures, [bool(is_shut(face)) for face in faces])
    frames, truths = zip(*labelled("iris"), strict=True)
    faces, pictures = zip(*tracked(frames), strict=True)
    irises = [points(face, lambda eye: eye.iris[None]) for face in faces]
    note("Iris within 2.5%, %", pictures, errors_pct(truths, irises, lambda a, b: np.linalg.norm(a - b)).max(1) <= 2.5)

    def cell(values):
        if not values:
            return ""
        return (
            f"{np.median(values):.2f}" if np.ndim(values) > 1 else f"{100 * np.mean(values):.1f}"
        ) + f" ({len(values)})"

    lines = [
        [group, *(cell(column[group]) for column in columns.values())]
        for group in ("all", "no glasses", "glasses", *TONES)
    ]
    table("By group, with the number of faces", ["Group", *columns], lines)
    for group, pictures in members.items() if sheets else ():
        chosen = np.array(pictures)[np.linspace(0, len(pictures) - 1, 60).astype(int)]
        cv2.imwrite(str(sheets / f"{group}.png"), np.vstack([np.hstack(row) for row in np.split(chosen, 6)]))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--sheets", type=Path)
    main(parser.parse_args().sheets)
