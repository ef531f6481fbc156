"""The real recordings and their labels, which lie beside the checkout; docs/performance.md says what they are."""

import argparse
import csv
import sys
from pathlib import Path

import cv2
import numpy as np

from benchmarks.parts import add_parts
from gazectl.desktop.camera.video import VideoFile
from gazectl.vision.eye.shape.outline import distance_between

DATA = Path(__file__).resolve().parents[2] / "shared" / "data"
PEOPLE = DATA / "people"
DESK_CLIPS = ("desk-1.avi", "desk-2.avi", "desk-3.avi")
FORGIVEN_SHIFT_PX = 1.5
"""Labellers' pixel conventions differ by a constant."""
UNSEEN_PCT = 100.0


def require_data():
    if not DATA.is_dir():
        sys.exit(f"This benchmark needs the real recordings in {DATA}.")


def rows(name):
    require_data()
    with (DATA / name).open(newline="") as file:
        return list(csv.DictReader(file))


def picture(*parts):
    return cv2.imread(str(DATA.joinpath(*parts)))


def labelled(folder):
    """Each picture, and its true points: the left eye's, then the right's."""
    for row in rows(f"{folder}/labels.csv"):
        yield picture(folder, row.pop("file")), np.array(list(row.values()), float).reshape(2, -1, 2)


def clip(name, folder=DATA):
    with VideoFile(folder / "video" / name) as video:
        yield from ((frame.image, frame.t) for frame in video)


def span_of(truth):
    return np.linalg.norm(truth[0].mean(0) - truth[1].mean(0))


def errors_pct(truths, found, error=distance_between):
    """(faces, 2) errors in % of the eye distance. `found` holds each face's two arrays of points, or Nones."""
    cases = [
        (true, span_of(both), got)
        for both, pair in zip(truths, found, strict=True)
        for true, got in zip(both, pair, strict=True)
    ]
    shifts = [got.mean(0) - true.mean(0) for true, _, got in cases if got is not None]
    shift = np.clip(np.median(shifts, 0), -FORGIVEN_SHIFT_PX, FORGIVEN_SHIFT_PX)
    errors = [UNSEEN_PCT if got is None else 100 * error(got - shift, true) / span for true, span, got in cases]
    return np.reshape(errors, (-1, 2))


def table(title, head, lines):
    print(f"\n{title}\n")
    for line in head, ["---"] * len(head), *lines:
        print(
            "|", " | ".join(f"{cell:.2f}" if isinstance(cell, float) else str(cell) for cell in line), "|", flush=True
        )


def run_parts(description, *parts):
    """Runs the parts named on the command line, or all."""
    named = {part.__name__: part for part in parts}
    parser = argparse.ArgumentParser(description=description, formatter_class=argparse.RawTextHelpFormatter)
    add_parts(parser, named)
    cv2.setNumThreads(1)
    for name in parser.parse_args().parts:
        named[name]()
