"""The daemon's memory over a simulated day of clicking, learning, writing and resting. Linux only.

    python -m benchmarks.long_day [--hours N] [--fps N]

The drawn user's time passes as fast as the daemon can take it. It exits non-zero if the memory grows by 5%.
"""

import argparse
import itertools
import math
import random
import statistics
import sys
import time

from benchmarks.daemon import SCREEN, acted, bench, conclude, glances, pids_of, report, status_mb
from gazectl.actions.messages.scene import ShownPad
from gazectl.common.geometry import Rect
from gazectl.daemon import control, paths
from gazectl.daemon.worker.profile.preferences import open_store
from gazectl.simulation.script import come_back, knock_by_looks, leave, look, shut, wait
from gazectl.simulation.shown import Shown
from gazectl.text.letters import fold
from gazectl.text.phrases.pages import every_phrase
from gazectl.text.phrases.stock import stock_phrases
from gazectl.text.store import WritingStore
from tests.daemon.running import Daemon

BOUNDS = Rect(0, 0, *SCREEN)
MOST_LOOKS = 12


def clicking(engine, target):
    yield from (look(*BOUNDS.fractions(target.centre), 1.0), shut(0.95), wait(0.4))
    for _ in range(MOST_LOOKS):
        shown = Shown(engine.view().scene)
        if not ((shown.offer or shown.zoom) and (place := shown.next_look(target))):
            return
        yield from (wait(0.3), look(*BOUNDS.fractions(place), 0.8))


def writing(engine, sentence):
    engine._carry_out(engine._mapper.do("keyboard"))
    yield look(0.5, 0.12, 2.0)
    for word in sentence.split():
        if (pad := Shown(engine.view().scene)(ShownPad)) and pad.letters:
            keys = dict(pad.letters.places)
            yield from (look(*BOUNDS.fractions(keys[letter]), 0.45) for letter in fold(word) if letter in keys)
            yield look(0.5, 0.12, 1.2)
    yield from (shut(2.5), wait(1.5))


def day_of_work(engine):
    looks, dice = glances(), random.Random(0)
    phrases = [phrase.label for phrase in every_phrase(stock_phrases("en").pages)]
    while True:
        for _ in range(6):
            yield from itertools.islice(looks, 12)
            yield from clicking(
                engine, Rect.around(BOUNDS.at((dice.uniform(0.1, 0.9), dice.uniform(0.1, 0.9))), 40, 40)
            )
        yield from writing(engine, dice.choice(phrases))
        yield from (*knock_by_looks(), wait(12), shut(5), wait(2), leave(8), come_back(2))


def hurried(fps):
    """`gazectl run`, and its worker, with the drawn user inside it."""
    from gazectl import cli
    from gazectl.daemon.supervisor import process
    from gazectl.daemon.worker.engine.engine import Engine
    from gazectl.desktop.camera.frame import Frame
    from gazectl.simulation.camera import DrawnCamera

    def run(engine, run=Engine.run):
        picture, ticks = acted(day_of_work(engine)), itertools.count(time.monotonic(), 1 / fps)
        DrawnCamera.read = lambda self, timeout_s: Frame(picture(t := next(ticks)), t)
        run(engine)

    Engine.run = run
    process.own_command = lambda name: hurried_command(fps, name)
    cli.cli(sys.argv[1:])


def hurried_command(fps, *arguments):
    return [sys.executable, "-c", f"import benchmarks.long_day as b; b.hurried({fps})", *arguments]


def now_s():
    if control.ask("status")["control"] == "paused":
        control.ask("resume")
    return control.ask("trace", str(math.inf))["t"]


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--hours", type=int, default=8)
    parser.add_argument("--fps", type=float, default=7.5)
    options = parser.parse_args()
    with bench() as (x11, camera):
        camera.close()
        daemon = Daemon(x11, "--source", "drawn", program=hurried_command(options.fps))
        daemon.until(sight="face")
        pids, start_s, sizes_mb = pids_of(daemon), now_s(), []
        for end_h in range(1, options.hours + 1):
            samples_mb = []
            while now_s() - start_s < 3600 * end_h:
                # Private memory alone: the kernel takes back library pages at will, which would hide a leak.
                samples_mb.append(status_mb(pids, "RssAnon"))
                time.sleep(1)
            # The zoom's picture comes and goes, so one sample would say little.
            sizes_mb.append(statistics.median(samples_mb[-30:]))
            report(f"Private memory after {end_h} h at {options.fps:g} fps", sizes_mb[-1], "MB")
        assert pids_of(daemon) == pids, "the worker was restarted"
        lessons = len(open_store().load("default").eye_model.lessons.looks)
        words = sum(WritingStore(paths.writing_dir()).words("en").counts.values())
        print(f"{lessons} lessons are kept, and the learned words count {words:.0f} uses")
        assert lessons and words, "the day had no lessons, or no writing"
        report("Growth since the first hour", 100 * (sizes_mb[-1] / sizes_mb[0] - 1), "%", 5)
    conclude()


if __name__ == "__main__":
    main()
