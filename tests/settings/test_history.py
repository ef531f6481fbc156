import pytest
from click.testing import CliRunner

from gazectl.cli import cli
from gazectl.daemon import paths
from gazectl.settings import SettingsFile
from gazectl.settings.history import KEPT

WHOLE = 'pointing = "head"\n[tiles]\nNurse = { run = ["ring"] }\n'
CUT = WHOLE[: WHOLE.index("[tiles]")]


@pytest.fixture
def settings():
    return SettingsFile(paths.settings_file())


def work_with(settings, text):
    settings.path.write_text(text)
    settings.load()
    settings.remember()


def run(*arguments):
    return CliRunner().invoke(cli, ["settings", *arguments], catch_exceptions=False)


def test_a_file_cut_at_a_lines_end_is_noticed_and_can_be_put_back(settings):
    work_with(settings, WHOLE)
    assert settings.lost_end() is None
    settings.path.write_text(CUT)
    settings.load()
    assert "gazectl settings restore" in settings.lost_end()
    settings.remember()
    assert "tiles.Nurse" in run("list").stdout
    for text in (WHOLE, CUT, WHOLE):
        run("restore")
        assert settings.path.read_text() == text
        work_with(settings, text)


@pytest.mark.parametrize("damaged", ["", "\0" * 50, "pointing = "])
def test_a_damaged_file_is_put_back_too(settings, damaged):
    work_with(settings, WHOLE)
    settings.path.write_text(damaged)
    assert run("restore").exit_code == 0
    assert "Nurse" in settings.load().tiles


def test_many_small_changes_do_not_push_out_the_version_that_had_more(settings):
    work_with(settings, WHOLE)
    for tenths in range(5, 40):
        work_with(settings, f"{CUT}dwell_s = {tenths / 10}")
    versions = [version.read_text() for version in settings.earlier()]
    assert len(versions) == KEPT and versions[0].endswith("3.8") and versions[-1] == WHOLE


def test_a_version_that_is_not_there_is_refused(settings):
    work_with(settings, WHOLE)
    done = run("restore", "3")
    assert done.exit_code == 1 and "no earlier version 3" in done.output
    assert settings.path.read_text() == WHOLE
