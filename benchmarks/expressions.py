"""An opened mouth and raised brows in real clips: how many deliberate ones are caught, and how often all else passes.

    python -m benchmarks.expressions

The spans are model-labelled, from frames a third of a second apart. Nobody in the clips meant to click, nobody was
measured by the wizard, and nobody eats. The thresholds were chosen on these clips.
The frames are those that the daemon takes while its user only looks about.
"""

import time
from collections import Counter

from benchmarks.real_data import DATA, require_data
from gazectl.actions.config.abilities import Abilities
from gazectl.actions.gestures.expressions import ExpressionDetector
from gazectl.desktop.camera.video import VideoFile
from gazectl.vision.face import EXPRESSIONS
from gazectl.vision.tracker import FaceTracker

FPS = 15
DELIBERATE = {
    ("mouth_open", "grimace-1"): [(2.1, 3.2), (3.8, 5.2)],
    ("mouth_open", "moving"): [(11.1, 12.3), (13.2, 14.9)],
    ("mouth_open", "winks"): [(9.8, 12.0)],
    ("brows_raised", "moving"): [(2.6, 3.6), (4.1, 5.2), (5.9, 7.0), (8.8, 9.9), (32.3, 33.6), (50.5, 51.3)],
    ("brows_raised", "winks"): [(9.3, 12.0)],
}
TALKING = ("speech", "talk", "food", "expression-d13")
LAUGHING = ("emotions",)
LEFT_OUT = ("held", "expression-d18")
"""Copies of other clips."""


def triggers(path, costs_s):
    tracker, last_t = FaceTracker(), -1.0
    tracker.reads_expressions = True
    detectors, found = [ExpressionDetector(name, Abilities()) for name in EXPRESSIONS], []
    for frame in VideoFile(path):
        if frame.t - last_t > 0.9 / FPS:
            start_s, last_t = time.process_time(), frame.t
            face = tracker.track(frame.image, frame.t)
            costs_s.append(time.process_time() - start_s)
            found += [(made.name, frame.t) for each in detectors if (made := each.update(frame.t, face))]
    return found, last_t


def main():
    require_data()
    caught, false, seconds, costs_s = Counter(), Counter(), Counter(), []
    clips = sorted(path for path in DATA.glob("**/video/*") if path.suffix in (".mp4", ".avi"))
    for path in (each for each in clips if not any(word in each.stem for word in LEFT_OUT)):
        kind = "talking" if path.stem.startswith(TALKING) else "laughing" if path.stem.startswith(LAUGHING) else "other"
        found, length_s = triggers(path, costs_s)
        seconds[kind] += length_s
        for name, t in found:
            if any(start <= t <= end for start, end in DELIBERATE.get((name, path.stem), ())):
                caught[name] += 1
            else:
                false[name, kind] += 1
    print(
        "| Trigger | Caught | " + " | ".join(f"In {each / 60:.1f} min {kind}" for kind, each in seconds.items()) + " |"
    )
    print("| --- " * (2 + len(seconds)) + "|")
    for name in EXPRESSIONS:
        made = sum(len(spans) for (each, _), spans in DELIBERATE.items() if each == name)
        print(f"| {name} | {caught[name]} of {made} | " + " | ".join(str(false[name, kind]) for kind in seconds) + " |")
    print(f"\nA tracked frame takes a median of {1000 * sorted(costs_s)[len(costs_s) // 2]:.1f} ms with them")


if __name__ == "__main__":
    main()
