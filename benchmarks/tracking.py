"""The tracker on real video: how seldom it needs the networks, how it copes, and how its cost grows.

python -m benchmarks.tracking [share] [alone] [covers] [sizes] [training] [look]
"""

import itertools
import time
from dataclasses import replace
from unittest import mock

import cv2
import numpy as np

import gazectl
from benchmarks.real_data import DESK_CLIPS, clip, picture, rows, run_parts, table
from gazectl.calibration.profiles.stored_eyes import encode_eyes
from gazectl.demo.portrait import draw, truth
from gazectl.demo.pose import Looks, Pose
from gazectl.vision.eye.patch import aperture_of
from gazectl.vision.face import SIDES
from gazectl.vision.locate import search
from gazectl.vision.model import EyeModel
from gazectl.vision.networks import eye as eye_network
from gazectl.vision.networks.runtime import Network
from gazectl.vision.tracker import FaceTracker
from gazectl.vision.training.samples import Labeller

CALIBRATION_S = 10
NEAR_SPANS = 0.05


def model_of(name, choose_method=True):
    labeller, first = Labeller(), itertools.takewhile(lambda pair: pair[1] < CALIBRATION_S, clip(name))
    samples = [labeller.label(frame) for frame, _ in itertools.islice(first, 0, None, 3)]
    return EyeModel.fit([sample for sample in samples if sample], choose_method)


def after_calibration(name):
    return ((frame, t) for frame, t in clip(name) if t >= CALIBRATION_S)


def share():
    lines = []
    for name in DESK_CLIPS:
        tracker, used = FaceTracker(model_of(name)), []
        with mock.patch.object(Network, "run", autospec=True, side_effect=Network.run) as run:
            for frame, t in after_calibration(name):
                tracker.track(frame, t)
                used.append(run.call_count)
                run.reset_mock()
        lines.append([name, tracker.method, 100 * np.mean(np.array(used) > 0), max(used[1:])])
    table("With a profile", ["Clip", "Method chosen", "Frames with a network, %", "Most in one, once found"], lines)


def network_irises(name):
    """For each frame with open eyes: both irises and the eye distance, by the networks alone."""
    mesh = None
    for frame, _ in after_calibration(name):
        mesh = (mesh and search.refit(frame, mesh.view)) or search.all_faces(frame)[0]
        eyes = [eye_network.fit(frame, corners, side) for corners, side in zip(mesh.corners, SIDES, strict=True)]
        yield np.mean([aperture_of(eye[0]) for eye in eyes]), np.array([eye[1] for eye in eyes]), mesh.span_px


def alone():
    lines = []
    for name in DESK_CLIPS:
        model, labels = model_of(name, choose_method=False), list(network_irises(name))
        least_aperture, line = 0.75 * np.median([aperture for aperture, _, _ in labels]), [name]
        for method in "asm", "snake":
            tracker, near = FaceTracker(model, method, networks=False), []
            with mock.patch.object(Network, "run", side_effect=AssertionError("a network ran")):
                for (frame, t), (aperture, irises, span_px) in zip(after_calibration(name), labels, strict=True):
                    found = [eye.iris for eye in face.eyes] if (face := tracker.track(frame, t)) else []
                    if aperture > least_aperture:
                        near.append(
                            len(found) == 2 and np.linalg.norm(found - irises, axis=1).max() <= NEAR_SPANS * span_px
                        )
            line.append(100 * np.mean(near))
        lines.append(line)
    table(
        "Networks off: open-eyed frames with both irises within 5% of the networks', %", ["Clip", "asm", "snake"], lines
    )


def covered(frame, face, kind, share):
    """With a cover that has come this share of the way down over the eyes. Its skin is the face's own."""
    (x, y), span = np.round(face.centre_px).astype(int), round(face.span_px)
    left, right = (x, x + span) if kind == "one eye" else (x - span, x + span)
    cheek = frame[y + span // 2 : y + span * 3 // 4, x + span // 3 : x + span * 2 // 3]
    cover = cv2.resize(cheek, (right - left, span), interpolation=cv2.INTER_CUBIC)
    if kind == "fingers":
        cover = (cover * (1 - 0.5 * np.cos(np.arange(span) * 3.5 * np.pi / span) ** 8)[:, None, None]).astype(np.uint8)
    if kind == "lights out":
        return cv2.convertScaleAbs(frame, alpha=1 - 0.95 * share)
    frame, top = frame.copy(), max(y - span // 2 - round((1 - share) * span), 0)
    frame[top : top + span, left:right] = cover
    return frame


def covers():
    lines = []
    for kind in "both eyes", "fingers", "one eye", "lights out":
        shut, regained = [], []
        for name in *DESK_CLIPS, "talking.mp4":
            tracker, face = FaceTracker(), None
            for frame, t in itertools.takewhile(lambda pair: pair[1] < 30, clip(name)):
                # Every five seconds it comes down in a fifth of a second, stays for one, and lifts.
                depth = np.interp(t % 5, (3, 3.2, 4.2, 4.4), (0, 1, 1, 0))
                now = tracker.track(covered(frame, face, kind, depth) if depth and face else frame, t)
                face = face if depth else now or face
                if depth == 1:
                    shut.append(bool(now and now.left and now.left.openness < 0.5))
                if t % 5 > 4.7:
                    regained.append(bool(now) and len(now.eyes) == 2)
        lines.append([kind, 100 * np.mean(shut), 100 * np.mean(regained)])
    table("Covers pasted over real clips, % of frames", ["Cover", "Called shut", "Both eyes seen 0.3 s after"], lines)


def processor_ms(tracker, frames):
    tracker.warm_up()
    tracker.track(frames[0], 0)
    start = time.process_time()
    faces = [tracker.track(frame, index / 30) for index, frame in enumerate(frames)]
    return 1e3 * (time.process_time() - start) / len(frames), faces


def sizes():
    frames, lines = [frame for frame, _ in itertools.islice(clip(DESK_CLIPS[0]), 300)], []
    for size in (640, 480), (1920, 1080):
        scale = size[1] / 480
        warp = np.array([[scale, 0, size[0] / 2 - 320 * scale], [0, scale, 0]])
        spent_ms, _ = processor_ms(FaceTracker(), [cv2.warpAffine(frame, warp, size) for frame in frames])
        looks = Looks(size_px=size, noise=4, span=0.1)
        _, faces = processor_ms(FaceTracker(), [draw(Pose(), looks, seed) for seed in range(120)])
        irises = np.array([face.left.iris for face in faces[20:]]) / truth(Pose(), looks).span_px
        lines.append([f"{size[0]}×{size[1]}", spent_ms, f"{100 * np.linalg.norm(irises.std(0)):.3f}"])
    head = ["Frame", "ms a frame (desk-1, enlarged)", "Iris jitter, % of the eye distance (simulated)"]
    table("Picture size", head, lines)


def training():
    labeller, frames = Labeller(), [frame for frame, _ in itertools.islice(clip(DESK_CLIPS[0]), 600)]
    # The targets are made up: only the time is measured.
    samples = [labeller.label(frame, (index % 6 / 5, index % 5 / 4)) for index, frame in enumerate(frames[:300])]
    EyeModel.fit(samples[:30], choose_method=True)
    lines = []
    for count in 30, 300:
        start = time.process_time()
        model = EyeModel.fit([replace(sample) for sample in samples[:count]], choose_method=True)
        lines.append(
            [
                count,
                time.process_time() - start,
                processor_ms(FaceTracker(model, "asm"), frames)[0],
                len(encode_eyes(model)) / 1e6,
            ]
        )
    table("Calibration size", ["Samples", "Training, s", "ms a frame, with gaze", "MB"], lines)


def look():
    """Each sitting's own pictures, without their targets, give its usual look."""
    right = {}
    for name, group in itertools.groupby(rows("gaze/labels.csv"), lambda row: row["sitting"]):
        dots = [
            (
                picture("gaze", row["file"]),
                float(row["x"]) / float(row["width"]),
                float(row["y"]) / float(row["height"]),
            )
            for row in group
        ]
        tracker = gazectl.Tracker(gazectl.calibrate((frame, None) for frame, _, _ in dots))
        for frame, *target in dots:
            tracker.reset()
            face = tracker.track(frame, 0)
            for axis, place in enumerate(target):
                if abs(place - 0.5) > 0.4:
                    told = bool(face and face.look) and (face.look[axis] > 0) == (place > 0.5)
                    for who in name.split("-")[0], "all":
                        right.setdefault(who, ([], []))[axis].append(told)
    lines = [
        [who, *(f"{100 * np.mean(told):.1f}" for told in axes), len(axes[0])] for who, axes in sorted(right.items())
    ]
    table(
        "The scrolling signal at the outer dots, % right", ["Person", "Left from right", "Up from down", "Dots"], lines
    )


if __name__ == "__main__":
    run_parts(__doc__, share, alone, covers, sizes, training, look)
