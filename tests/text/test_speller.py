import csv
import itertools

import numpy as np
import pytest

from gazectl.text.glances.decoder import GlanceDecoder
from gazectl.text.speller import Speller
from tests.text.glancing import keys_of, path_over

KEYS = keys_of()


@pytest.mark.parametrize(
    ("code", "words"),
    [
        ("en", "hello water don't I London tomorrow uncomfortable"),
        ("de", "Straße möchte Schmerzen heiß dass"),
        ("fr", "j'ai fenêtre aujourd'hui sœur"),
        ("es", "mañana médico gracias"),
    ],
)
def test_words_come_as_they_are_written(predictor_for, code, words):
    keys = keys_of(code)
    decoder = GlanceDecoder(keys, predictor_for(code))
    assert [decoder.candidates(path_over(word, keys), "1 ")[0].word for word in words.split()] == words.split()


@pytest.mark.parametrize("fps", [8, 15, 60])
def test_any_frame_rate_a_stray_glance_and_a_blink(fps):
    path = path_over("winxdow", KEYS, fps=fps)
    path[len(path) // 5, 1:] = np.nan
    assert Speller(KEYS).words(path)[0] == "window"


def test_the_word_before_decides_between_alike_paths():
    speller, path = Speller(KEYS), path_over("to", KEYS)
    assert (speller.words(path, "I want ")[0], speller.words(path, "far ")[0]) == ("to", "too")


def test_it_learns_where_the_gaze_lands():
    def right(words):
        return sum(speller.words(path_over(word, KEYS, shift))[0] == word for word in words.split())

    speller, shift, tried = Speller(KEYS), (0.11, -0.13), "we can sit in bed as it is hot"
    before = right(tried)
    for word in ("something", "please", "tomorrow", "question", "because", "family", "number", "walking"):
        speller.learn(path_over(word, KEYS, shift), word)
    assert before <= 5
    assert right(tried) >= 8


def test_it_learns_a_new_word():
    speller, path = Speller(KEYS), path_over("Zawadi", KEYS)
    assert "Zawadi" not in speller.words(path)
    speller.learn(path, "Zawadi")
    assert speller.words(path_over("Zawadi", KEYS, seed=1))[0] == "Zawadi"


def test_little_or_wild_input_does_no_harm():
    speller = Speller(KEYS)
    assert speller.words([]) == speller.words([(0, np.nan, 0.5)]) == []
    assert speller.words([(0, *KEYS["a"])])[0] == "a"
    wander = np.c_[np.arange(3000) / 30, np.repeat(np.random.default_rng(0).uniform(-1, 2, (500, 2)), 6, axis=0)]
    for path in (wander, [(0, 9, 9), (0, 9, 9)], []):
        speller.words(path)
        speller.learn(path, "42")
    speller.learn(wander, "hello")
    assert speller.words(path_over("tomorrow", KEYS))[0] == "tomorrow"


def test_keys_in_one_row():
    keys = {letter: (at / 26, 0.5) for at, letter in enumerate("abcdefghijklmnopqrstuvwxyz")}
    path = [(row / 30, *keys["water"[row // 9]]) for row in range(45)]
    assert Speller(keys).words(path)[0] == "water"


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: Speller(KEYS, "xx"), "en, de, fr, es"),
        (lambda: Speller({}), "single letters"),
        (lambda: Speller({"a": (0, 0), "shift": (1, 1)}), "single letters"),
        (lambda: Speller({"a": (0, 0), "b": (0, 0)}), "not all the same"),
        (lambda: Speller(KEYS).words([(0.5, 0.5)]), r"\(t, x, y\)"),
        (lambda: Speller(KEYS).words(np.zeros((10**5, 3))), "at most 3000"),
        (lambda: Speller(KEYS).words([(1, 0, 0), (0, 0, 0)]), "backwards"),
    ],
)
def test_bad_input_is_named(call, cause):
    with pytest.raises(ValueError, match=cause):
        call()


def test_real_glances(data):
    def rows(name):
        return list(csv.DictReader((data / "words" / name).read_text().splitlines()))

    speller, right = Speller({row["key"]: (float(row["x"]), float(row["y"])) for row in rows("keys.csv")}), []
    for (_, word, before), group in itertools.groupby(rows("paths.csv"), lambda row: tuple(row.values())[:3]):
        path = [[float(row[name]) for name in "txy"] for row in group]
        right.append(speller.words(path, before)[0].lower() == word)
        speller.learn(path, word)
    assert np.mean(right) >= 0.9
