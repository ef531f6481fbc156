"""Simulated: a link and a phrase by another tracker, by the mouth and by two switches.

    python -m benchmarks.other_ways [--trials N] [--seed N] [PART ...]

The parts are tracker, looking, mouth, switches and words. A link is one of those on real documentation pages, or for
the switches one of 60, and its time runs from wanting it to the click, retries included. The gaze errs as in real
sittings, scaled, with a webcam's jitter even at 1%. By default each of 19 sittings meets each of 7 pages once, since a
smaller sample's median wanders by a tenth of a second. It exits non-zero if an aim is missed.
"""

import argparse
import json
import random
import sys
from statistics import mean, median

from benchmarks.parts import add_parts
from benchmarks.real_data import DATA, require_data
from benchmarks.recorded import laid_in
from benchmarks.recorded.errors import real_fields
from benchmarks.writing import field_of, sitting
from gazectl.common.geometry import Rect
from gazectl.simulation.desktop import CONTROLS, LINKS, controls_at
from gazectl.simulation.habits import Habits
from gazectl.simulation.pilot import RoughPilot, scanner_of
from gazectl.simulation.script import look

A_SITTING, SLOWER_SHARE = 10, 14
"""Scans and phrases get one trial in so many."""
LINK_S, WORDS_A_MINUTE, MOUTH_SAVES_S, TWO_SWITCHES_S = 3.0, 16, 0.7, 8.0


def timed_click(user, target):
    start_t, user.clicks = user.t, []
    is_right = user.click(target) and target.contains(user.clicks[0][1])
    user.actions.clear()
    return is_right, user.t - start_t


def pages_of_links():
    return [[Rect(*each) for each in page] for page in json.loads((DATA / "pages.json").read_text("utf-8"))]


def links(run, error, **options):
    pages, fields = pages_of_links(), real_fields(DATA)
    for seed in range(run.seed, run.seed + run.trials // A_SITTING):
        rects, chance = pages[seed % len(pages)], random.Random(seed)
        user = RoughPilot(error, fields[seed % len(fields)], seed=seed, sleepiness=False, **options)
        user.among(controls_at(rects)).wait(2)
        for _ in range(A_SITTING):
            user.take(user.mapper.resume())
            user.do(*(look(chance.uniform(0.1, 0.9), chance.uniform(0.1, 0.9), 0.4) for _ in range(3)))
            yield timed_click(user, chance.choice(rects))


def scanned_links(trials, kind):
    user, chance = scanner_of(kind).among(CONTROLS), random.Random(0)
    for _ in range(trials):
        user.take(user.mapper.release())
        yield timed_click(user.wait(3), chance.choice(LINKS))


def median_s(way, results):
    right, seconds = zip(*results, strict=True)
    print(f"{way}: {mean(right):.0%} right, a median of {median(seconds):.2f} s", flush=True)
    return median(seconds)


def tracker(run):
    return median_s("A link by dwell at 1%", links(run, 0.01, dwells=True)) <= LINK_S


def looking(run):
    """Real watching, browsing and searching, over a page of links, by someone who dwells at 1%."""
    pages, fields, offers, clicks, minutes = pages_of_links(), real_fields(DATA), 0, 0, 0.0
    for seed, gazes in enumerate(laid_in.lookers(DATA)):
        user = RoughPilot(0.01, fields[seed % len(fields)], dwells=True, seed=seed, sleepiness=False)
        user.among(controls_at(pages[seed % len(pages)]))
        for frame, gaze in enumerate(gazes):
            was_asked, t = user.shown.offer, frame / laid_in.FPS
            user.watch(t, user.webcam.see(laid_in.face_at(gaze), t))
            offers += bool(user.shown.offer and not was_asked)
        clicks, minutes = clicks + len(user.clicks), minutes + user.t / 60
    print(f"{minutes:.0f} minutes of real looking at 1%: {offers} offers, {clicks} clicks")
    return not clicks


def mouth(run):
    options = {"habits": Habits(expressions=("mouth_open",)), "bindings": {"mouth_open": "left_click"}}
    by_blink = median_s("A link by blink at 4%", links(run, 0.04))
    return by_blink - median_s("A link by the mouth at 4%", links(run, 0.04, **options)) >= MOUTH_SAVES_S


def switches(run):
    for kind in ("switch, no camera", "a held switch, no camera", "two switches, no camera"):
        seconds = median_s(f"One of 60 links by {kind}", scanned_links(run.trials // SLOWER_SHARE, kind))
    return seconds <= TWO_SWITCHES_S


def words(run):
    phrases = (DATA / "words" / "phrases.txt").read_text("utf-8").splitlines()[: run.trials // SLOWER_SHARE]
    starts = range(0, len(phrases), A_SITTING)
    counts = [sitting("glances", 0.01, field_of(n), n, phrases[at : at + A_SITTING]) for n, at in enumerate(starts)]
    speed = sum(each["characters"] for each in counts) / 5 / (sum(each["seconds"] for each in counts) / 60)
    print(f"Writing by glances at 1%: {speed:.1f} words a minute, in {len(phrases)} phrases")
    return speed >= WORDS_A_MINUTE


def main():
    parts = {part.__name__: part for part in (tracker, looking, mouth, switches, words)}
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--trials", type=int, default=1330)
    parser.add_argument("--seed", type=int, default=0, help="of the first sitting of links")
    add_parts(parser, parts)
    options = parser.parse_args()
    require_data()
    missed = [name for name in options.parts if not parts[name](options)]
    sys.exit(f"Missed its aim: {', '.join(missed)}" if missed else None)


if __name__ == "__main__":
    main()
