"""The theses' experiments, repeated on real pictures.

python -m benchmarks.methods [shapes] [stress] [iris] [detection]
"""

import itertools
import math
import time
from dataclasses import dataclass
from functools import cache

import cv2
import numpy as np

from benchmarks.real_data import errors_pct, labelled, picture, rows, run_parts, table
from gazectl.vision.eye import circle, patch
from gazectl.vision.eye.general import general, general_shape
from gazectl.vision.eye.patch import Patch
from gazectl.vision.eye.shape import NETWORK, THESIS_METHODS
from gazectl.vision.eye.shape.outline import sane
from gazectl.vision.face import SIDES
from gazectl.vision.locate import band, search
from gazectl.vision.locate.eigeneyes import Eigeneyes, KnownView
from gazectl.vision.locate.skin import Skin
from gazectl.vision.maths.geometry import apply, inverse, length_of, similarity
from gazectl.vision.networks import eye as eye_network
from gazectl.vision.networks.labels import label_eye
from gazectl.vision.training.samples import Labeller

MEAN = "mean shape"
NAMES = [MEAN, *THESIS_METHODS, NETWORK]
STRESS_EVERY = 5
FOUND_WITHIN_SPANS = 0.1


@dataclass(frozen=True)
class Stress:
    """What is done to the picture, and how wrong the placement that the method is given."""

    brightness: int = 0
    roll_deg: float = 0
    scale: float = 1
    off_centre: float = 0
    """In eye widths."""


STRESSES = {
    "none": Stress(),
    **{f"+{level}": Stress(brightness=level) for level in (30, 70, 100, 120)},
    **{f"roll {angle:+}°": Stress(roll_deg=angle) for angle in (-45, -10, 10, 45)},
    **{f"×{scale}": Stress(scale=scale) for scale in (0.8, 1.2)},
    **{f"off {share:.0%}": Stress(off_centre=share) for share in (0.05, 0.15)},
}


@cache
def faces(folder):
    """Each picture, its truth, and its eyes' corners as the networks place them."""
    found = []
    for frame, truth in labelled(folder):
        mesh = search.all_faces(frame)[0]
        labels = [label_eye(frame, corners, side)[0] for corners, side in zip(mesh.corners, SIDES, strict=True)]
        found.append((frame, truth, [patch.corners_of(label) for label in labels]))
    return found


def fitted(name, frame, warp, side):
    """The contour in the frame, and the iterations that it took."""
    if name == NETWORK:
        corners = apply(warp, np.add(patch.CENTRE, [(-patch.EYE_WIDTH / 2, 0), (patch.EYE_WIDTH / 2, 0)]))
        return eye_network.fit(frame, corners, side)[0], 1
    if name == MEAN:
        return apply(warp, general_shape("asm-standard").shapes.mean), 0
    fit = general_shape(name).fit(Patch(frame, warp))
    return apply(warp, sane(fit.contour)), fit.iterations


def measured(name, cases, stress=STRESSES["none"]):
    """Errors, processor milliseconds and iterations for each eye."""
    random, fits, spent = np.random.default_rng(0), [], []
    for frame, _, corners in cases:
        frame = cv2.add(frame, (stress.brightness,) * 3 + (0,))
        for pair, side in zip(corners, SIDES, strict=True):
            way = random.uniform(0, math.tau)
            centre = np.add(
                patch.CENTRE, stress.off_centre * patch.EYE_WIDTH * np.array([math.cos(way), math.sin(way)])
            )
            wrong = similarity(patch.CENTRE, centre, 1 / stress.scale, math.radians(stress.roll_deg))
            start = time.process_time()
            fits.append(fitted(name, frame, patch.placed(pair, side) @ wrong, side))
            spent.append(1e3 * (time.process_time() - start))
    contours, iterations = zip(*fits, strict=True)
    return (
        errors_pct([truth for _, truth, _ in cases], zip(contours[::2], contours[1::2], strict=True)),
        spent,
        iterations,
    )


def shapes():
    lines = []
    for name in NAMES:
        errors, spent, iterations = measured(name, faces("lids"))
        lines.append(
            [
                name,
                np.median(errors),
                np.percentile(errors, 90),
                np.median(spent),
                np.percentile(spent, 99),
                f"{np.mean(iterations):.0f}",
            ]
        )
    head = ["Method", "Median error", "90th percentile", "ms an eye", "ms, 99th percentile", "Iterations"]
    table("Lid error, in % of the eye distance", head, lines)


def stress():
    cases = faces("lids")[::STRESS_EVERY]
    lines = [
        [name, *(f"{np.median(measured(name, cases, each)[0]):.1f}" for each in STRESSES.values())] for name in NAMES
    ]
    table("Median lid error under stress", ["Method", *STRESSES], lines)


def iris():
    found = {"circle voting": [], "appearance network": [], "with learned steps": [], NETWORK: []}
    for frame, _, corners in faces("iris"):
        for pair, side in zip(corners, SIDES, strict=True):
            warp = patch.placed(pair, side)
            eye = Patch(frame, warp)
            rough = np.array([general().appearance.judge(eye.detail).iris])
            voted = circle.voted(eye, general_shape("asm").fit(eye).contour)
            network = apply(inverse(warp), eye_network.fit(frame, pair, side)[1])
            for points, centre in zip(
                found.values(), (voted, rough, general().iris.refine(eye.detail, rough), network), strict=True
            ):
                points.append(None if centre is None else apply(warp, centre.reshape(1, 2)))
    truths, lines = [truth for _, truth, _ in faces("iris")], []
    for name, points in found.items():
        worse = errors_pct(truths, zip(points[::2], points[1::2], strict=True), lambda a, b: np.linalg.norm(a - b)).max(
            1
        )
        lines.append([name, *(f"{100 * np.mean(worse <= limit):.1f}" for limit in (2.5, 5))])
    table("Frames whose worse iris is near its label, %", ["Way", "Within 2.5%", "Within 5%"], lines)


def channel(conversion, index):
    return lambda frame: cv2.merge([(frame if conversion is None else cv2.cvtColor(frame, conversion))[..., index]] * 3)


CHANNELS = {
    "grey": lambda frame: frame,
    "Z of XYZ": channel(cv2.COLOR_BGR2XYZ, 2),
    "red": channel(None, 2),
    "blue": channel(None, 0),
    "hue": channel(cv2.COLOR_BGR2HSV_FULL, 0),
    "saturation": channel(cv2.COLOR_BGR2HSV, 1),
}


@cache
def sittings():
    """Pairs of one person's sittings, each a list of (frame, sample), with the skin of the first."""
    found = []
    for name, group in itertools.groupby(rows("gaze/labels.csv"), lambda row: row["sitting"]):
        frames, labeller = [picture("gaze", row["file"]) for row in group][:16], Labeller()
        found.append((name.split("-")[0], [(frame, sample) for frame in frames if (sample := labeller.label(frame))]))
    pairs = [(first, second) for (one, first), (other, second) in itertools.pairwise(found) if one == other]
    return [(first, second, Skin.of([sample.picture for _, sample in first])) for first, second in pairs]


def detected_pct(images=9, vectors=5, colour="grey"):
    """The database is from one sitting and the search in the next, in CAMSHIFT's window, given size and roll."""
    hits, converted = [], CHANNELS[colour]
    for first, second, skin in sittings():
        chosen = [first[index] for index in np.linspace(0, len(first) - 1, images).astype(int)]
        views = [KnownView.of(converted(frame), sample.corners, (0, 0)) for frame, sample in chosen]
        eigeneyes = Eigeneyes.of(views, vectors)
        for frame, sample in second[::4]:
            face, whole = sample.face, (0, 0, *frame.shape[1::-1])
            warp, _ = eigeneyes.find(
                converted(frame), skin.window(frame, None) or whole, face.span_px, math.radians(face.head.roll_deg)
            )
            hits.append(
                length_of(apply(warp, np.array(band.ORIGIN)) - face.centre_px) < FOUND_WITHIN_SPANS * face.span_px
            )
    return f"{100 * np.mean(hits):.0f}"


def detection():
    for name, values in ("images", (1, 3, 6, 9, 16)), ("vectors", (1, 2, 3, 5, 8)), ("colour", CHANNELS):
        line = ["Both eyes found, %", *(detected_pct(**{name: value}) for value in values)]
        table(f"Eigeneye detection by {name}", [name.capitalize(), *values], [line])


if __name__ == "__main__":
    run_parts(__doc__, shapes, stress, iris, detection)
