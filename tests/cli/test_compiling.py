"""With an empty cache, a command either compiles nothing or says that it is waiting."""

import os

import pytest

from gazectl.common.compiling import WORDS
from tests.daemon.running import GAZECTL, gazectl, save_profile
from tests.rigs.session import wait_for


@pytest.fixture
def cold(tmp_path):
    save_profile()
    return {"NUMBA_CACHE_DIR": str(tmp_path / "cache")}


def test_commands_that_track_nothing_compile_nothing(cold, tmp_path, camera):
    for command in (["use", "default"], ["show"], ["export", "default", tmp_path / "out"]):
        assert gazectl("profile", *command, env=os.environ | cold, check=True).stderr == ""
    assert "ok     profile: default" in gazectl("doctor", env=os.environ | cold | camera.env).stdout
    assert not list(tmp_path.rglob("*.nbc"))


def test_a_first_start_says_that_it_is_preparing_in_its_terminal_and_on_the_screen(cold, x11):
    process = x11.start(*GAZECTL, "run", "--source", "drawn", env=cold)
    wait_for(lambda: WORDS in x11.log(), x11.log)
    wait_for(lambda: x11.screenshot()[340:460, 400:880].max() > 200, "its words on the black desktop")
    gazectl("quit", check=True)
    assert process.wait(60) == 0
