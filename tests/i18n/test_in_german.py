"""gazectl in German: the user does their jobs, and programs get what they always got."""

import json
import logging
import os
import subprocess
import sys

import pytest

from gazectl.actions.messages.output import Keys, Media
from gazectl.actions.messages.queries import Control, ProgramFound
from gazectl.common.geometry import Rect
from gazectl.common.i18n import _, use_language
from gazectl.daemon import paths
from gazectl.daemon.control import Request
from gazectl.daemon.logs import start_logging
from gazectl.daemon.problems import Problems
from gazectl.daemon.worker.engine import requests
from gazectl.settings.program_boards import with_tiles
from gazectl.simulation.habits import NO_SLIPS
from gazectl.simulation.pilot import Pilot, scanner_of
from gazectl.simulation.script import look, wait
from tests.daemon.bench import Bench
from tests.daemon.running import GAZECTL, save_profile, write_settings

LINK = Rect(900, 500, 120, 30)


@pytest.fixture(autouse=True)
def german():
    use_language("de")


def test_the_user_clicks_drags_plays_writes_and_talks():
    user = Pilot(habits=NO_SLIPS, fps=15, language="de").among([Control(LINK, LINK.centre)]).wait(1)
    user.select(LINK)
    assert LINK.contains(user.clicks[-1][1])
    user.pick("drag")
    assert user.shown.armed == "Ziehen: den Anfang wählen"
    user.select(LINK)
    user.select(Rect(300, 300, 200, 200))
    assert user.until(lambda: len(user.presses) == 2)
    assert Media("play_pause") in user.pick("play_pause").actions

    user.desktop.field.kind = "text"
    user.pick("keyboard").write("ich möchte wasser")
    assert user.field.strip() == "Ich möchte Wasser"
    user.pick("more")
    assert user.tiles["close"].label == "Tastatur schließen"
    user.pick("close").pick("talk").pick("yes")
    assert user.said == ["Ja"]


def test_someone_who_scans_clicks():
    user = scanner_of("switch, no camera").among([Control(LINK, LINK.centre)])
    user.from_menu("left_click", lambda: user.shown.armed).scan_to(LINK)
    user.wait(1)
    assert LINK.contains(user.clicks[-1][1])


def test_a_users_own_tile_keeps_its_label_though_that_has_a_translation():
    user = Pilot(fps=15, tiles={"Close": Keys(("ctrl", "w"))}).wait(1).pick("own")
    assert [tile.label for tile in user.shown.palette.tiles] == ["Close", "Vorige Tafel"]


@pytest.mark.parametrize("label", ["Reload", "Neu laden"])
def test_a_carers_tile_replaces_a_shipped_one_by_either_name(tmp_path, label):
    (tmp_path / "mine.toml").write_text(f'programs = ["firefox"]\n[tiles]\n"{label}" = {{ keys = "f5" }}')
    tiles = {tile.label: tile.command for tile in with_tiles(ProgramFound("firefox"), tmp_path).tiles}
    assert tiles[label] == Keys(("f5",)) and Keys(("ctrl", "r")) not in tiles.values() and "Neuer Tab" in tiles


def test_a_new_language_shows_at_once_and_the_user_stays_in_control():
    save_profile()
    bench = Bench().do(wait(1))
    bench.engine.resume()
    assert bench.do(look(0.5, 0.5), look(-0.4, 0.5, 1.5)).shown.tiles["keyboard"].label == "Keyboard"
    bench.engine.change_settings({"language": "de"})
    bench.do(look(0.5, 0.5, 5), look(-0.4, 0.5, 1.5))
    assert bench.shown.tiles["keyboard"].label == "Tastatur"
    assert bench.status.control == "active" and not bench.engine.view().on_trial
    assert bench.status.headline == "Modus Zeigen"
    assert requests.answer(bench.engine, Request("status")).status["state"] == "Point mode"


def test_the_log_is_english():
    start_logging(paths.log_file())
    problems = Problems()
    with problems.surviving(_("save the profile")):
        raise ValueError(_("{path} is empty: copy or record it again", path="a.avi"))
    logging.shutdown()
    assert problems.current() == ("Das ging nicht (das Profil speichern): a.avi ist leer: neu kopieren oder aufnehmen",)
    assert "Could not save the profile: a.avi is empty: copy or record it again" in paths.log_file().read_text()


def gazectl(*arguments, system="en", given=""):
    variables = os.environ | {
        "LANGUAGE": system,
        "LC_ALL": f"{system}_{system.upper()}.UTF-8",
        "PYTHONIOENCODING": "utf-8",
    }
    done = subprocess.run([*GAZECTL, *arguments], env=variables, input=given, capture_output=True, encoding="utf-8")
    return done.stdout + done.stderr


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere the environment does not set the system's language")
def test_commands_speak_the_systems_language():
    assert "gazectl läuft nicht" in gazectl("status", system="de")


def test_commands_speak_the_language_that_is_set():
    write_settings('language = "es"')
    assert "Decir qué hace el gazectl en marcha" in gazectl("status", "--help", system="de")


def test_a_dry_run_gives_the_same_events_and_shows_german():
    def printed():
        frames = (json.dumps({"t": n / 10, "face": None}) for n in range(30))
        trace = "\n".join(['{"gazectl_trace": 1}', *frames])
        return list(
            map(json.loads, gazectl("run", "--dry-run", "--showing", "--source", "-", given=trace).splitlines())
        )

    english = printed()
    write_settings('language = "de"')
    german = printed()
    assert [each["event"] for each in german] == [each["event"] for each in english]
    assert [each[-1]["showing"][-1]["title"] for each in (english, german)] == [
        "Eyes not in sight",
        "Augen nicht zu sehen",
    ]
