"""Clicks that nobody meant: stray closures in real watching, browsing and reading, and simulated dozes and films.

    python -m benchmarks.unmeant [--closures N] [--dozes N]

Each closure is just like a held blink, and after it the person looks on as they really did, with a real sitting's
errors scaled to 4%. "Alone" gives each to a fresh mapper; "in a row" lets gazectl notice that offers are being ignored.
It exits non-zero if more than one in a hundred in a row clicks, or anything in a doze or a film.
"""

import argparse
import random
import sys

from benchmarks.real_data import DATA, require_data
from benchmarks.recorded import laid_in
from benchmarks.recorded.errors import real_fields
from gazectl.actions.config.abilities import Abilities
from gazectl.actions.messages.queries import Control
from gazectl.common.geometry import Rect
from gazectl.simulation.habits import Habits
from gazectl.simulation.pilot import DWELL_ONLY, Pilot, RoughPilot
from gazectl.simulation.script import doze, film, look, shut, wait
from gazectl.simulation.webcam import Webcam

NECK = Abilities(gaze_error=0.04, head_range_deg=(10, 8))
LINKS = [Control(Rect(x, y, 90, 18), (x + 45, y + 9)) for x in range(20, 1900, 170) for y in range(20, 1060, 90)]
WAYS = {"gaze": (), "gaze, among links": LINKS, "hybrid": (), "head": ()}
WATCHERS = 16


def strays(way, people, count, in_a_row):
    """The share that click."""
    chance, fields, clicks = random.Random(0), real_fields(DATA), 0
    for number in range(count):
        if number % (30 if in_a_row else 1) == 0:
            pilot = RoughPilot(
                0.04, chance.choice(fields), seed=number, abilities=NECK, pointing=way.split(",")[0], sleepiness=False
            )
            pilot.among(WAYS[way]).wait(0.6)
        looks = chance.choice(people)
        looks, before = looks[chance.randrange(len(looks) - 300) :][:300], len(pilot.clicks)
        pilot.do(look(*looks[0], 0.8), shut(0.95))
        for frame, gaze in enumerate(looks):
            pilot.do(look(*gaze, 0.5 / laid_in.FPS))
            if frame > laid_in.FPS / 2 and not pilot.mapper.stack:
                break
        clicks += len(pilot.wait(1.5).clicks) > before
    return clicks / count


def in_plain_reading(abilities):
    """How often anything opens or scrolls in Point mode, with each sitting's errors as they were measured."""
    count = 0
    for seed, field in enumerate(real_fields(DATA)):
        pilot, webcam, was_busy = Pilot(abilities), Webcam(None, field, seed), False
        for frame, gaze in enumerate(laid_in.reading(DATA)):
            pilot.watch(t := frame / laid_in.FPS, webcam.see(laid_in.face_at(gaze), t))
            count, was_busy = count + (bool(pilot.mapper.stack) and not was_busy), bool(pilot.mapper.stack)
    return count


def in_dozes(way, count):
    clicks = 0
    for seed in range(count):
        pilot = RoughPilot(seed=seed, abilities=NECK, fps=10, pointing=way.split(",")[0]).among(WAYS[way])
        pilot.body.do(wait(20))
        pilot.do(
            look(0.3 + seed % 5 / 10, 0.5),
            doze((30, 60, 120)[seed % 3]),
            stop=lambda p=pilot: p.shown.alertness != "awake",
        )
        clicks += len(pilot.do(wait(5)).clicks)
    return clicks


def in_films(minutes, after_clicks):
    """(offers, clicks) for someone who dwells, in Point mode. `after_clicks` makes each stare the first after one."""
    offers = clicks = 0
    for seed in range(minutes // 10):
        pilot = Pilot(DWELL_ONLY, habits=Habits(gaze_error=0.03, jitter=0.005), fps=12, seed=seed).among(LINKS[::5])
        steps = film(random.Random(seed))
        while pilot.t < 600:
            for t in pilot.body.times(next(steps), fps=pilot.fps):
                was_busy = bool(pilot.mapper.stack)
                pilot.watch(t, pilot.see(t))
                offers += bool(pilot.mapper.stack) and not was_busy
                if after_clicks:
                    pilot.mapper._aimer.intent.note_answered()
        clicks += len(pilot.clicks)
    return offers, clicks


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--closures", type=int, default=300)
    parser.add_argument("--dozes", type=int, default=30)
    options, failed = parser.parse_args(), False
    require_data()
    lookers = list(laid_in.lookers(DATA))
    activities = {"Watching": lookers[:WATCHERS], "Browsing": lookers[WATCHERS:], "Reading": [laid_in.reading(DATA)]}
    print(f"Clicks from {options.closures} closures, alone and in a row; and in {options.dozes} simulated dozes\n")
    print(f"| Pointing | {' | '.join(activities)} | Dozes |\n" + "| --- " * 5 + "|")
    for way in WAYS:
        shares = [
            [strays(way, people, options.closures, row) for row in (False, True)] for people in activities.values()
        ]
        dozing = in_dozes(way, options.dozes)
        print(f"| {way} | {' | '.join(f'{alone:.1%}, {row:.1%}' for alone, row in shares)} | {dozing} |", flush=True)
        failed |= dozing or any(row > 0.01 for _, row in shares)
    by_blinks, by_dwell = in_plain_reading(None), in_plain_reading(DWELL_ONLY)
    print(f"\nOffers, palettes and scrolls in plain reading: {by_blinks}, and {by_dwell} for someone who dwells")
    for after_clicks, name in (False, "as they come"), (True, "each taken for the first after a click"):
        offers, clicks = in_films(200, after_clicks)
        print(f"Stares in 200 minutes of film, {name}: {offers} offers, {clicks} clicks")
        failed |= clicks
    sys.exit("Too many clicks that nobody meant" if failed else None)


if __name__ == "__main__":
    main()
