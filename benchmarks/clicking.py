"""Simulated: how often, and how fast, the unflattering user clicks the control that they want.

    python -m benchmarks.clicking [--trials N]

The controls are those that gazectl finds on real pages in Chromium at 1920×1080, each checked against the page.
The gaze errs as in real sittings. The time runs from wanting the control to the click, and counts every retry;
after three tries without a click the user gives up. It exits non-zero if a row misses its aim.
"""

import argparse
import random
import sys
from statistics import mean, median

from benchmarks.real_data import DATA, require_data
from benchmarks.recorded.errors import real_fields
from gazectl.actions.messages.queries import FindControls
from gazectl.common.geometry import Rect
from gazectl.common.screens import Screens
from gazectl.simulation.pilot import RoughPilot
from gazectl.simulation.script import look
from tests.rigs.driver import Driver
from tests.rigs.programs.browser import REAL_PAGES, Browser
from tests.rigs.session import wait_for
from tests.rigs.x11 import X11

SCREEN = Screens().bounds
TRIES = 3
AIMS = {("tree", 0.04): (0.95, 0.01, 3.5), ("tree", 0.08): (0.90, 0.02, 5.0), ("16 px", 0.04): (0.95, 0.01, 6.0)}
"""The least share right, the most wrong, and the longest median in seconds."""


def real_pages():
    """Each page's controls that a click does reach."""
    with X11(size=(1920, 1080), tray=False, accessible=True) as x11:
        driver = Driver(x11)
        driver("vars(finder).update(SKIPPED_S=(0,))")
        x11.wait_for_accessibility()
        browser = Browser(x11, REAL_PAGES[0])
        for page in REAL_PAGES:
            browser.open(page)

            def found():
                controls = driver.ask(FindControls(SCREEN)).controls
                return len(controls) > 10 and all(browser.ids_at(each.point for each in controls)) and controls

            yield wait_for(found, f"the controls of {page}")


def attempt(pilot, target, chance):
    """("right", "wrong" or "none", seconds, tries)."""
    pilot.take(pilot.mapper.release())
    pilot.do(look(chance.random(), chance.random(), 0.4))
    start_t, pilot.clicks = pilot.t, []
    pilot.actions.clear()
    for tries in range(1, TRIES + 1):
        if pilot.react().select(target, linger=False, tries=1):
            return (
                "right" if pilot.clicks and target.contains(pilot.clicks[0][1]) else "wrong",
                pilot.t - start_t,
                tries,
            )
    return "none", pilot.t - start_t, TRIES


def attempts(pages, error, dwells, trials):
    """Each real sitting's errors in turn. Without pages, there is no tree and the targets are 16 px squares."""
    chance, fields = random.Random(0), real_fields(DATA)
    for sitting in range(trials // 10):
        pilot = RoughPilot(error, fields[sitting % len(fields)], dwells=dwells, seed=sitting, sleepiness=False)
        pilot.among(pages[sitting % len(pages)] if pages else ())
        for _ in range(10):
            place = chance.randrange(8, 1912), chance.randrange(8, 1072)
            yield attempt(
                pilot, chance.choice(pilot.desktop.controls).rect if pages else Rect.around(place, 16, 16), chance
            )


def report(pages, trials):
    """The rows that miss their aim."""
    print(
        "| Target | Error | Trigger | Right | Wrong | At the first try | Median | 90th percentile |\n"
        + "| --- " * 8
        + "|"
    )
    for (kind, error), (least_right, most_wrong, longest_s) in AIMS.items():
        for dwells in (False, True):
            ends, seconds, tries = zip(*attempts(pages if kind == "tree" else None, error, dwells, trials), strict=True)
            right, wrong = (ends.count(end) / len(ends) for end in ("right", "wrong"))
            first = mean(end == "right" and n == 1 for end, n in zip(ends, tries, strict=True))
            times = f"{median(seconds):.1f} s | {sorted(seconds)[int(0.9 * len(seconds))]:.1f} s"
            shares = f"{right:.1%} | {wrong:.1%} | {first:.0%}"
            row = f"| {kind} | {error:.0%} | {'dwell' if dwells else 'blink'} | {shares} | {times} |"
            print(row, flush=True)
            if right < least_right or wrong > most_wrong or median(seconds) > longest_s:
                yield row


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--trials", type=int, default=570)
    trials = parser.parse_args().trials
    require_data()
    pages = list(real_pages())
    print(f"Simulated. {len(pages)} pages with {sum(map(len, pages))} controls; {trials} targets a row\n")
    sys.exit("\n".join(f"Misses its aim: {row}" for row in report(pages, trials)) or None)


if __name__ == "__main__":
    main()
