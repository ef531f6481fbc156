"""Blinks and clicks in real recordings, also when they are slowed, dimmed, turned, mirrored, blurred or broken up.

    python -m benchmarks.closures [CONDITION ...]

Each clip goes through the tracker and the mapper with default settings and no profile. The held blinks are real blinks
stretched by splicing. It exits non-zero if any click is false, or under 90% of the held blinks click.
Blur and stalls hide some held blinks outright, so there only false clicks count.
`lids` is one person's real closures of five kinds.
"""

import argparse
import random
import sys
from collections import Counter

import cv2
import numpy as np

from benchmarks.parts import add_parts
from benchmarks.real_data import DATA, clip, rows
from benchmarks.recorded.traces import lid_trace
from gazectl.actions.config.context import Context
from gazectl.actions.mapper import Mapper
from gazectl.actions.messages.action import Report
from gazectl.daemon.sources.trace import TrackedFrame
from gazectl.daemon.worker.engine.frame_rate import FrameRate
from gazectl.desktop.camera.frame_picker import RATE_SLACK
from gazectl.vision.tracker import FaceTracker

BLINK_SLACK_S = 0.25
CLICK_WINDOW_S = (-0.1, 0.7)
"""Around the reopening."""
BURST_S = 0.4
"""A reopening within a burst of lost frames is seen only after it, and may click this much later."""
LEAST_CAUGHT = 0.9
UNMEANT = ("scroll", "pause", "drowsy", "asleep", "knock")


def dimmed(image):
    """A quarter of the light, and a sensor's noise."""
    noise = np.empty(image.shape, np.int16)
    cv2.randn(noise.reshape(len(noise), -1), 0, 4)
    return cv2.addWeighted(image, 0.25, noise, 1, 0, dtype=cv2.CV_8U)


def each(change):
    return lambda frames: ((change(image), t) for image, t in frames)


def out_of_focus(frames):
    """For one second in every four."""
    return ((cv2.GaussianBlur(image, (0, 0), len(image) / 90) if t % 4 > 3 else image, t) for image, t in frames)


def in_bursts(frames):
    """Three frames in ten are lost, and all of them for 0.4 s in every five."""
    chance = random.Random(0).random
    return ((image, t) for image, t in frames if chance() > 0.3 and t % 5 < 5 - BURST_S)


def stalling(frames):
    """One picture is repeated for 0.8 s in every two."""
    for image, t in frames:
        if t % 2 < 1.2:
            shown = image
        yield shown.copy(), t


CONDITIONS = {
    "plain": (None, iter),
    "live": (None, iter),
    "15fps": (15, iter),
    "10fps": (10, iter),
    "dim": (15, each(dimmed)),
    "rotated": (None, each(lambda image: cv2.rotate(image, cv2.ROTATE_90_CLOCKWISE))),
    "mirrored": (None, each(lambda image: cv2.flip(image, 1))),
    "bursts": (15, in_bursts),
    "blur": (15, out_of_focus),
    "stalls": (15, stalling),
}
"""The frame rate, and what is done to the frames. `live` takes only those that the daemon would, from a camera."""
HIDING = ("blur", "stalls")
LID_KINDS = ("long-blinks", "very-long-blinks", "slow-blinks", "partial-blinks", "squints")


def slowed(frames, fps):
    last_slot = None
    return ((image, t) for image, t in frames if not fps or last_slot != (last_slot := int(t * fps)))


def in_clip(name, condition):
    (fps, spoil), tracker = CONDITIONS[condition], FaceTracker()
    cv2.setRNGSeed(0)

    def see(image, t):
        face = tracker.track(image, t)
        return TrackedFrame(t, face, "too_dark" if tracker.too_dark else "face" if face else "no_face")

    return reports(spoil(slowed(clip(name), fps)), see, is_live=condition == "live")


def reports(frames, see=lambda face, t: TrackedFrame(t, face), is_live=False):
    mapper, rate, found, due_t = Mapper(Context(bare_recording=True)), FrameRate(), [], 0.0
    for frame, t in frames:
        if t >= due_t:
            actions = (tracked := see(frame, t)).shown_to(mapper)
            found += [action for action in actions if isinstance(action, Report)]
            if is_live and (max_fps := rate.limit(tracked, mapper, actions)):
                due_t = t + RATE_SLACK / max_fps
    return found


def match(times, windows):
    """One to one: the windows that found no time, and the times that found no window."""
    times, missed = list(times), []
    for start, end in windows:
        if found := [t for t in times if start <= t <= end]:
            times.remove(found[0])
        else:
            missed.append(start)
    return missed, times


def mistakes(events, labels, blinks_labelled, late_s=0.0):
    """The times of each kind of mistake in one clip."""

    def times(*names):
        return [report.t for report in events if report.event in names]

    def spans(kind):
        return [(float(row["start"]), float(row["end"])) for row in labels if row["kind"] == kind]

    found = {"unmeant": times(*UNMEANT)}
    reopenings = [(end + CLICK_WINDOW_S[0], end + CLICK_WINDOW_S[1] + late_s) for _, end in spans("held")]
    found["missed clicks"], found["false clicks"] = match(times("click"), reopenings)
    if blinks_labelled:
        sure, unsure = ([(a - BLINK_SLACK_S, b + BLINK_SLACK_S) for a, b in spans(k)] for k in ("blink", "unsure"))
        found["missed blinks"], rest = match(times("blink"), sure)
        found["false blinks"] = match(rest, unsure)[1]
    return found


def lid_traces():
    print("\n| A minute of | Clicks at 30 fps | Live | At 15 fps | At 7.5 fps |\n" + "| --- " * 5 + "|")
    for kind in LID_KINDS:
        faces = [(face, t) for t, face in lid_trace(DATA / "traces" / f"lids-{kind}.csv")]
        ways = (1, False), (1, True), (2, False), (4, False)
        runs = (reports(faces[::every], is_live=is_live) for every, is_live in ways)
        clicks = (sum(report.event == "click" for report in run) for run in runs)
        print("| " + " | ".join(map(str, (kind, *clicks))) + " |")


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    add_parts(parser, [*CONDITIONS, "lids"])
    arguments = parser.parse_args()
    labels, failed = rows("video/events.csv"), False
    total = Counter(row["kind"] for row in labels)
    print("| Condition | Held blinks that click | False clicks | Other unmeant events | Blinks, F1 |")
    print("| --- " * 5 + "|")
    for condition in (name for name in arguments.parts if name != "lids"):
        count = Counter()
        for video in rows("video/clips.csv"):
            events = in_clip(video["file"], condition)
            own = [row for row in labels if row["file"] == video["file"]]
            found = mistakes(events, own, video["kind"] == "blinks", BURST_S * (condition == "bursts"))
            count.update({kind: len(at) for kind, at in found.items()})
        caught, blinks = total["held"] - count["missed clicks"], total["blink"] - count["missed blinks"]
        f1 = 2 * blinks / (blinks + total["blink"] + count["false blinks"])
        cells = (condition, f"{caught} of {total['held']}", count["false clicks"], count["unmeant"], f"{f1:.3f}")
        print("| " + " | ".join(map(str, cells)) + " |", flush=True)
        failed |= bool(count["false clicks"]) or (condition not in HIDING and caught < LEAST_CAUGHT * total["held"])
    if "lids" in arguments.parts:
        lid_traces()
    sys.exit(failed)


if __name__ == "__main__":
    main()
