"""Simulated: how fast a user who makes slips writes the standard phrases, every correction counted.

    python -m benchmarks.writing [--phrases N] [--error 0.04|0.08] [PART ...]

The parts are glances, spelling, scanning, resting and keystrokes.

Each sitting has the errors of a real one, scaled to a median of 4% or 8% of the diagonal. The gaze model learns nothing
meanwhile. The user picks by dwell, or when scanning by held blinks. It exits non-zero if a target is missed.
There are 250 phrases, and any more go round again in further sittings. At 8% a few sittings take most of the mending,
so one round says little there, and the glances go round four times.
"""

import argparse
import sys
from collections import Counter
from itertools import cycle, islice
from statistics import median

from benchmarks.parts import add_parts
from benchmarks.real_data import DATA, require_data
from benchmarks.recorded.errors import real_fields
from gazectl.simulation.field import SimulatedField
from gazectl.simulation.pilot import RoughPilot
from gazectl.simulation.script import look
from gazectl.simulation.writing import distance
from gazectl.text.languages import language_named
from gazectl.text.lists.building import lexicon_of
from gazectl.text.predictor import Predictor

LEAST_WORDS_A_MINUTE = {0.04: 14, 0.08: 9}
ROUNDS = {0.04: 1, 0.08: 4}
MOST_WRONG, LEAST_SAVED = 0.01, 0.48
SUGGESTIONS = 5
PHRASES_A_SITTING = 10
SLOWER_WAYS_SHARE = 0.12
"""Of the phrases, for spelling and scanning."""


def field_of(seed):
    """The first few already take in all three people."""
    fields = real_fields(DATA)
    return fields[7 * seed % len(fields)]


def sitting(way, error, field, seed, phrases):
    pilot = RoughPilot(error, field, dwells=way != "scanning", seed=seed, has_gaze=way != "scanning", fps=20)
    user, counts = pilot.do(look(0.5, 0.5, 2)), Counter()
    for phrase in phrases:
        user.take(user.mapper.release())
        user.desktop.field = SimulatedField("text", number=counts["characters"])
        user.open()
        start_t = user.t
        user.write(phrase, by_glances=way == "glances")
        wrong = distance(user.field.strip().lower(), phrase.lower())
        counts.update(seconds=user.t - start_t, characters=len(phrase), wrong=wrong, words=len(phrase.split()))
    counts.update(glances=user.glances, first_right=user.first_right, **user.spent_s)
    return counts


def writes(way, error, phrases):
    sittings = []
    for seed, start in enumerate(range(0, len(phrases), PHRASES_A_SITTING)):
        some = phrases[start : start + PHRASES_A_SITTING]
        sittings.append(sitting(way, error, field_of(seed), seed, some))
    total = sum(sittings, Counter())
    speed, *each = (counts["characters"] / 5 / (counts["seconds"] / 60) for counts in (total, *sittings))
    wrong = total["wrong"] / total["characters"]
    first = f", {total['first_right'] / total['glances']:.0%} of glances right at once" if total["glances"] else ""
    gaze = "no gaze" if way == "scanning" else f"{error:.0%} error"
    print(
        f"{way}, {gaze}: {speed:.1f} words a minute "
        f"(sittings {min(each):.1f} to {max(each):.1f}, median {median(each):.1f}), "
        f"{wrong:.2%} of characters left wrong{first}; {len(phrases)} phrases",
        flush=True,
    )
    if way == "glances":
        parts = {part: total[part] / total["words"] for part in ("letters", "looking up", "reading", "further glances")}
        parts["tiles and the rest"] = total["seconds"] / total["words"] - sum(parts.values())
        print("  seconds a word:", ", ".join(f"{part} {seconds:.2f}" for part, seconds in parts.items()))
    return way != "glances" or (speed >= LEAST_WORDS_A_MINUTE[error] and wrong < MOST_WRONG)


def rests(way, error, sittings):
    """Ten minutes of resting and rereading in each sitting, by a user who picks by dwell."""
    typed = []
    for seed in range(sittings):
        user = RoughPilot(error, field_of(seed), dwells=True, seed=seed, fps=10).do(look(0.5, 0.5, 2))
        user.desktop.field.kind = "text"
        user.open().write("open the window")
        typed.append(user.rest_and_reread(600, spells=way == "spelling"))
    print(
        f"resting at the keys for {way}, {error:.0%} error: {sum(typed)} of {len(typed)} sittings typed something",
        flush=True,
    )
    return not any(typed)


def saves_keystrokes(phrases):
    """Picking a suggestion costs one, and brings its space. Nothing is learned meanwhile."""
    predictor, used, plain = Predictor(language_named("en"), lexicon_of("en")), 0, 0
    for words in (phrase.lower().split() for phrase in phrases):
        for at, word in enumerate(words):
            before = "".join(f"{each} " for each in words[:at])
            offers = (map(str.lower, predictor.suggest(before, word[:n], SUGGESTIONS)) for n in range(len(word)))
            used += 1 + next((typed for typed, offer in enumerate(offers) if word in offer), len(word))
            plain += len(word) + 1
    print(f"keystrokes saved by {SUGGESTIONS} suggestions: {1 - used / plain:.1%}")
    return 1 - used / plain >= LEAST_SAVED


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--phrases", type=int, default=250)
    parser.add_argument("--error", type=float, action="append", choices=LEAST_WORDS_A_MINUTE)
    add_parts(parser, ["glances", "spelling", "scanning", "resting", "keystrokes"])
    arguments = parser.parse_args()
    require_data()
    standard = (DATA / "words" / "phrases.txt").read_text("utf-8").splitlines()
    phrases = list(islice(cycle(standard), arguments.phrases))
    few, met = phrases[: max(1, round(SLOWER_WAYS_SHARE * len(phrases)))], []
    sittings = max(1, len(phrases) // PHRASES_A_SITTING)
    errors = arguments.error or list(LEAST_WORDS_A_MINUTE)
    print("Simulated.")
    for part in arguments.parts:
        if part == "keystrokes":
            met.append(saves_keystrokes(phrases))
        elif part == "resting":
            met += [rests(way, error, sittings) for way in ("glances", "spelling") for error in errors]
        else:
            tried = [0.04] if part == "scanning" else errors
            met += [writes(part, error, phrases * ROUNDS[error] if part == "glances" else few) for error in tried]
    sys.exit(not all(met))


if __name__ == "__main__":
    main()
