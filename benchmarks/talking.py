"""Simulated: how long it takes to say things on Talk, and what it says unasked. Also, how fast boards are imported.

    python -m benchmarks.talking [--sittings N] [--error 0.04] [PART ...]

Each sitting has a real sitting's gaze errors, scaled to the median that is given. Every time runs from a look at the
other person, in the middle of the screen, until the right words are sent to the voice. Wrong picks are in it.
"""

import argparse
import csv
import io
import itertools
import json
import os
import random
import subprocess
import sys
import tempfile
import zipfile
from collections import Counter
from pathlib import Path
from statistics import mean, median

import numpy as np
from PIL import Image

from benchmarks.parts import add_parts
from benchmarks.real_data import DATA, require_data
from benchmarks.recorded.errors import real_fields
from gazectl.simulation.pilot import RoughPilot
from gazectl.simulation.script import look, shut
from gazectl.text.phrases.stock import stock_phrases

QUESTIONS = (
    *("when is she coming", "did you call him", "where is my phone", "how was the trip", "can we go home"),
    *("who won the game", "is it raining outside", "what did she say", "are the children well", "have you had lunch"),
)
PATIENCE_S = 90.0
WAYS = {"dwell": True, "blink": False}


def sittings(arguments, dwells, **options):
    for seed, field in enumerate(real_fields(DATA)[: arguments.sittings]):
        yield RoughPilot(arguments.error, field, dwells=dwells, seed=seed, **options).do(look(0.5, 0.5, 2)).open("talk")


def timed(user, words, attempt, counts):
    """The seconds until they are said. It is counted if anything else is said meanwhile."""
    user.do(look(0.5, 0.5, 2.5)).wake_talk()
    start_t, before = user.t, len(user.said)

    def said():
        return [each.lower().rstrip("?.") for each in user.said[before:]]

    wanted = words.lower().rstrip("?.")
    while wanted not in said() and user.t < start_t + PATIENCE_S:
        if not (user.pad or user.listens):
            user.open("talk")
        attempt()
        user.wait(user.frame_s)
    counts.update(tries=1, wrong=any(each != wanted for each in said()), failed=wanted not in said())
    return user.t - start_t


def report(what, seconds, counts, must_s=None):
    print(
        f"{what}: median {median(seconds):.1f} s, mean {mean(seconds):.1f} s, 90th percentile "
        f"{np.percentile(seconds, 90):.1f} s; of {counts['tries']}, {counts['wrong']} said something else too, "
        f"and {counts['failed']} were given up",
        flush=True,
    )
    return must_s is None or median(seconds) <= must_s


def answers(arguments):
    for way, dwells in WAYS.items():
        seconds, counts = [], Counter()
        for user, word in itertools.product(sittings(arguments, dwells), ("Yes", "No", "No", "Yes") * 2):
            seconds.append(timed(user, word, lambda u=user, w=word: u.pick_on_talk(w.lower()), counts))
        yield report(f"Yes or No, by {way}", seconds, counts, 2.0)


def phrases(arguments):
    """Any of the stock phrases, all equally often, and none of them usual yet."""
    every = [(title, each.label) for title, page in stock_phrases("en").pages.items() for each in page]
    for way, dwells in WAYS.items():
        seconds, counts, chance = [], Counter(), random.Random(0)
        for user in sittings(arguments, dwells):
            for title, label in chance.sample(every, 10):
                seconds.append(
                    timed(user, label, lambda u=user, t=title, x=label: u.pick_on_talk(f"say:{x}", t), counts)
                )
        yield report(f"A stored phrase, by {way}", seconds, counts, 5.0)


def questions(arguments):
    def ask(user, question):
        if "yes" in user.tiles or user.listens:
            user.pick_on_talk("write")
        elif "go_on" in user.tiles:
            user.try_to_pick("go_on")
        elif user.letters or "speak" not in user.tiles:
            user.write(question, patience_s=PATIENCE_S)
        if user.pad and user.pad.text.lower().split()[3:] and "yes" not in user.tiles:
            user.try_to_pick("speak" if "speak" in user.tiles else "more")

    for way, dwells in WAYS.items():
        seconds, counts = [], Counter()
        for at, user in enumerate(sittings(arguments, dwells)):
            for question in (QUESTIONS * 2)[at % len(QUESTIONS) :][:3]:
                seconds.append(timed(user, question, lambda u=user, q=question: ask(u, q), counts))
        yield report(f"A new four-word question, by {way}", seconds, counts, 20.0)


def real_looking(name):
    """For each person, the places that they looked at, 30 to the second."""
    with (DATA / "people" / "traces" / f"{name}.csv").open(newline="") as file:
        people = itertools.groupby(csv.DictReader(file), lambda row: row["person"])
        return [[(float(row["x"]), float(row["y"])) for row in rows if row["x"]] for _, rows in people]


def visit(user, places, chance, closes_every_s=None):
    """They watch, and about every 15 s turn to someone beside the screen, or to two people in turn."""
    for start in range(0, len(places), 30):
        user.do(*(look(*place, 1 / 30) for place in places[start : start + 30]))
        for _ in range(chance.choice((1, 1, 2, 3)) * (chance.random() < 1 / 15)):
            user.do(look(chance.choice((-0.4, 1.4)), chance.uniform(0.2, 0.8), chance.uniform(0.5, 6)))
        if closes_every_s and chance.random() < 1 / closes_every_s:
            user.do(shut(user.abilities.hold_s + 0.25))


def listening(arguments):
    def listen(what, name, dwells, closes_every_s=None):
        said = minutes = 0
        users = itertools.cycle(real_fields(DATA))
        for seed, places in enumerate(real_looking(name)):
            user = RoughPilot(arguments.error, next(users), dwells=dwells, seed=seed, levels_off=seed % 2 == 0)
            while not user.listens:
                user.do(look(0.5, 0.5, 2)).open("talk").try_to_pick("rest")
            start_t, before = user.t, len(user.said)
            visit(user, places, random.Random(seed), closes_every_s)
            said, minutes = said + len(user.said) - before, minutes + (user.t - start_t) / 60
        print(f"At rest, {what}: {said} utterances in {minutes:.0f} minutes", flush=True)
        return said == 0

    for way, dwells in WAYS.items():
        yield listen(f"watching a film, by {way}", "watch", dwells)
    yield listen("browsing, by dwell", "browse", True)
    listen("watching, with a stray closure just like a held blink every 20 s", "watch", False, 20)


def generated_set(path, boards, buttons, pictures):
    chance = np.random.default_rng(0)
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for number in range(pictures):
            png = io.BytesIO()
            Image.fromarray(chance.integers(0, 256, (60, 60, 4), np.uint8)).resize((300, 300), 0).save(png, "png")
            archive.writestr(f"images/{number}.png", png.getvalue())
        for board in range(boards):
            ids = range(board * buttons, (board + 1) * buttons)
            made = [{"id": at, "label": f"word {at}", "image_id": at % pictures} for at in ids]
            made[0]["load_board"] = {"path": f"{(board + 1) % boards}.obf"}
            images = [{"id": at % pictures, "path": f"images/{at % pictures}.png"} for at in ids]
            archive.writestr(f"{board}.obf", json.dumps({"name": f"Board {board}", "buttons": made, "images": images}))
        archive.writestr("manifest.json", json.dumps({"root": "0.obf"}))


def boards(arguments):
    """In processor time."""
    for size in ((1, 6, 2), (40, 24, 600), (400, 100, 4000)):
        with tempfile.TemporaryDirectory() as home:
            generated_set(file := Path(home, "set.obz"), *size)
            seconds = []
            for verb, name in (("import", file), ("export", Path(home, "out.obz"))):
                start_s = sum(os.times()[2:4])
                argv = [sys.executable, "-m", "gazectl", "phrases", verb, name]
                subprocess.run(argv, env=os.environ | {"GAZECTL_HOME": home}, check=True, stdout=subprocess.DEVNULL)
                seconds.append(f"{verb} {sum(os.times()[2:4]) - start_s:.1f} s")
            what = "{} boards of {} buttons, with {} pictures".format(*size)
            print(f"{what} ({file.stat().st_size / 1e6:.0f} MB): {', '.join(seconds)}", flush=True)
    return ()


PARTS = {part.__name__: part for part in (answers, phrases, questions, listening, boards)}


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--sittings", type=int, default=19)
    parser.add_argument("--error", type=float, default=0.04)
    add_parts(parser, PARTS)
    arguments = parser.parse_args()
    require_data()
    met = [is_met for part in arguments.parts for is_met in PARTS[part](arguments)]
    sys.exit(0 if all(met) else "A target was missed")


if __name__ == "__main__":
    main()
