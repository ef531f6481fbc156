"""All that 0.2.0 stored must open, whole, in every later release. The fixture is never made again."""

import json
import shutil
import tomllib
from pathlib import Path

import pytest

import gazectl
from gazectl.actions.config.abilities import Abilities
from gazectl.actions.messages.queries import Listed, ListPrograms
from gazectl.daemon import paths
from gazectl.daemon.problems import Problems
from gazectl.daemon.worker.profile.favourite_programs import FavouritePrograms
from gazectl.daemon.worker.profile.preferences import open_store
from gazectl.demo.portrait import draw
from gazectl.demo.pose import Looks, Pose
from gazectl.settings import SettingsFile
from gazectl.text.phrases.store import PhraseStore
from gazectl.text.store import WritingStore
from tests.daemon.test_formats import assert_opens_whole

HOME = Path(__file__).with_name("fixtures") / "home-0.2.0.zip"
"""Written by 0.2.0's own code. The drawn user followed twelve dots, and then eight more on a screen that had moved."""
GAZES_THEN = {(0.3, 0.7): (0.444, 0.608), (0.7, 0.3): (0.849, 0.212)}


@pytest.fixture(autouse=True)
def stored(home):
    shutil.unpack_archive(HOME, home)


def test_the_profile_and_its_lessons_give_the_gaze_that_they_gave():
    store = open_store()
    profile = store.load(store.in_use())
    assert profile.abilities == Abilities(
        shut_openness=0.1,
        blink_s=0.4,
        closing_s=0.15,
        blinks_per_min=14.0,
        winks=("left", "right"),
        head_range_deg=(9.0, 6.0),
        reaction_s=0.5,
        gaze_error=0.035,
        far_looks=(-1.1, 1.3),
    )
    assert (len(profile.eye_model.samples), len(profile.eye_model.lessons.looks)) == (13, 8)
    for place, gaze in GAZES_THEN.items():
        face = gazectl.Tracker(profile).track(draw(Pose(place), Looks(noise=0)), 0)
        assert face.gaze == pytest.approx(gaze, abs=0.03)


def test_every_setting_and_every_action_keeps_its_meaning():
    written = tomllib.loads(paths.settings_file().read_text("utf-8"))
    settings = SettingsFile(paths.settings_file()).load("Zoë")
    assert settings.tiles == written["tiles"] and len(settings.tiles) == 61
    for key, value in {**written, **written["profiles"]["Zoë"]}.items():
        if key != "format" and not isinstance(value, dict):
            assert getattr(settings, key) == (tuple(value) if isinstance(value, list) else value), key
    assert (settings.auto_off.dim, settings.bindings) == (30, written["bindings"])


def test_the_words_and_phrases_are_all_there():
    folder = paths.writing_dir()
    words, phrases = (json.loads((folder / f"{name}-de.json").read_bytes()) for name in ("words", "phrases"))
    WritingStore(folder).tidy()
    assert WritingStore(folder).words("de").counts == words["counts"]
    pages = PhraseStore(folder, "de").pages()
    assert [(title, [each.speech for each in page]) for title, page in pages.items()] == list(phrases["pages"].items())


def test_the_favourite_programs_keep_their_order():
    listed = FavouritePrograms(Problems()).marked(Listed(ListPrograms(), ()))
    assert listed.favourites == ("firefox-esr.desktop", "mpv.desktop", "thunar.desktop")


def test_a_trace_keeps_every_field(home):
    assert_opens_whole(home / "trace.jsonl")
