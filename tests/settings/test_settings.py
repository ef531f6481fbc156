import re
from dataclasses import replace

import pytest

from gazectl.actions.config.context import Context
from gazectl.actions.config.settings import AutoOff, Settings
from gazectl.actions.messages.output import Keys, RunProgram
from gazectl.settings import SettingsError, SettingsFile
from gazectl.settings.template import template

TEXT = """\
# Mine
pointing = "head"
dwell_s = 2

[bindings]
left_wink = "right_click"
right_wink = { keys = "ctrl+s" }

[tiles]
"Télé" = { run = ["tv", "on; off"] }

[auto_off]
pause_media = "never"
dim = 60

[profiles."Bett 床"]
dwell_s = 3
bindings.left_wink = "copy"
"""
READ = Settings(
    pointing="head",
    dwell_s=2,
    bindings={"left_wink": "right_click", "right_wink": Keys(("ctrl", "s"))},
    tiles={"Télé": RunProgram(("tv", "on; off"))},
    auto_off=AutoOff(pause_media=None, dim=60),
)


@pytest.fixture
def saved(tmp_path):
    def save(content):
        (tmp_path / "settings.toml").write_bytes(content if isinstance(content, bytes) else content.encode())
        return SettingsFile(tmp_path / "settings.toml")

    return save


def test_a_missing_file_gives_the_defaults_and_is_not_written(tmp_path):
    assert SettingsFile(tmp_path / "settings.toml").load() == Settings()
    assert not list(tmp_path.iterdir())


def test_the_template_shows_every_setting_at_its_default(saved):
    text = re.sub(r"^# (\w+ = )", r"\1", template(), flags=re.MULTILINE)
    assert saved(text).load() == Settings(bindings=Context().bindings)
    assert all(
        re.search(rf"^\[?{name}\b", text, re.MULTILINE)
        for name in (*Settings.__dataclass_fields__, *AutoOff.__dataclass_fields__)
    )


@pytest.mark.parametrize(
    "text",
    [
        TEXT,
        "\ufeff" + TEXT.replace("\n", "\r\n"),
        TEXT.replace('"head"', '" Head"').replace("right_click", "Right-Click").replace("ctrl+s", "Ctrl + S"),
        TEXT.replace("pointing", "Pointing").replace("[bindings]", "[Bindings]").replace("never", "NEVER"),
        TEXT.replace("dwell_s = 2", 'dwell_s = "2"'),
    ],
    ids=["clean", "notepad", "values", "keys", "quoted number"],
)
def test_it_reads_the_same_however_it_was_saved(saved, text):
    assert saved(text).load() == READ


def test_a_profile_lies_over_the_shared_settings(saved):
    assert saved(TEXT).load("Bett 床") == replace(READ, dwell_s=3, bindings={**READ.bindings, "left_wink": "copy"})


@pytest.mark.parametrize(
    ("chord", "keys"), [("A", "A"), ("+", "+"), ("ctrl++", "ctrl +"), ("Win+Page Up", "cmd page_up")]
)
def test_chords(saved, chord, keys):
    assert saved(f'tiles.a = {{ keys = "{chord}" }}').load().tiles == {"a": Keys(tuple(keys.split()))}


@pytest.mark.parametrize(
    ("content", "words"),
    [
        ('pionting = "head"', "no setting pionting: did you mean pointing?"),
        ('pointing = "haed"', 'pointing cannot be "haed": did you mean "head"?'),
        ('bindings.left_wnk = "copy"', "bindings.left_wnk: did you mean left_wink?"),
        ('bindings.dwell = "rigt_click"', 'did you mean "right_click"?'),
        ('bindings.dwell = { keys = "ctlr+s" }', 'did you mean "ctrl"?'),
        ('bindings.dwell = { run = "ls -l" }', "no shell is used"),
        ('bindings.long_short = "esc"', "long_short begins with held_blink"),
        ("[profiles.other]\ndwell_s = 0", "profiles.other.dwell_s cannot be 0: give a number from 0.3 to 5"),
        ("dwell_s = nan", "give a number"),
        ("dwell_s = true", "give a number"),
        ("[auto_off]\nsounds = false", "sounds does not belong in [auto_off]"),
        ("auto_off.command = 5", "nothing to run"),
        ("sounds = true\nSounds = false", "given twice"),
        ("bindings = 3", "must be a table"),
        ("format = 2", "install a newer one"),
        ("\npointing = head", "line 2"),
        ("sounds = true".encode("utf-16"), "save it again as UTF-8"),
        pytest.param("#" * 300_000, "not a settings file", id="huge"),
    ],
)
def test_a_mistake_is_named_in_one_line(saved, content, words):
    with pytest.raises(SettingsError) as caught:
        saved(content).load()
    assert words in str(caught.value)
    assert "settings.toml" in str(caught.value)
    assert "\n" not in str(caught.value)


@pytest.mark.parametrize("damaged", ["pointing = ", ""])
def test_the_last_good_settings_outlive_a_mistake_and_a_restart(saved, damaged):
    settings = saved(TEXT)
    settings.load()
    settings.remember()
    assert not settings.changed()
    restarted = saved(damaged)
    assert settings.changed()
    with pytest.raises(SettingsError):
        settings.load()
    assert not settings.changed()
    assert settings.last_good() == restarted.last_good() == READ


def test_a_change_keeps_the_comments_and_the_rest(saved):
    settings = saved(TEXT.replace("pointing", "Pointing"))
    settings.set(None, {"pointing": "gaze", "sounds": False})
    settings.set("chair", {"auto_off.dim": None, "bindings.dwell": Keys(("ctrl", "+")), "knock": ("looks",)})
    assert settings.load() == replace(READ, pointing="gaze", sounds=False)
    chair = settings.load("chair")
    assert (chair.auto_off.dim, chair.bindings["dwell"], chair.knock) == (None, Keys(("ctrl", "+")), ("looks",))
    assert settings.path.read_text(encoding="utf-8").startswith("# Mine\n")


def test_a_refused_change_leaves_the_file_alone(saved):
    settings = saved(TEXT)
    with pytest.raises(SettingsError, match="no way to resume"):
        settings.set(None, {"knock": ()})
    assert settings.path.read_text(encoding="utf-8") == TEXT


@pytest.mark.parametrize("table", [None, "Bett 床"])
def test_restoring_undoes_a_change_where_it_was_made_and_keeps_a_copy(saved, table):
    settings = saved(TEXT)
    before = settings.load("Bett 床")
    settings.set(table, {"hold_s": 3, "bindings.dwell": "esc", "bindings.right_wink": "nothing"})
    settings.restore("Bett 床", before)
    assert (settings.load("Bett 床"), settings.load()) == (before, READ)
    assert "hold_s = 3" in settings.path.with_name("settings.undone.toml").read_text(encoding="utf-8")


def test_a_profile_is_renamed_and_forgotten(saved):
    settings = saved(TEXT)
    before = settings.load("Bett 床")
    settings.rename_profile("Bett 床", "bed.2")
    assert (settings.load("bed.2"), settings.load("Bett 床")) == (before, READ)
    settings.forget_profile("bed.2")
    assert settings.load("bed.2") == READ


@pytest.mark.parametrize(
    ("text", "read"),
    [
        ('sounds = "no"', Settings(sounds=False)),
        ('sounds = "Off"\ndwell_stays_armed = "YES"', Settings(sounds=False, dwell_stays_armed=True)),
        ("sounds = 0", Settings(sounds=False)),
        ('format = "1"', Settings()),
        ("Format = 1.0", Settings()),
        (r"auto_off.run = ['C:\tools\new.exe']", Settings(auto_off=AutoOff(run=(r"C:\tools\new.exe",)))),
        (r'auto_off.run = ["say", "one\ntwo"]', Settings(auto_off=AutoOff(run=("say", "one\ntwo")))),
    ],
)
def test_what_can_mean_only_one_thing_is_read_as_that(saved, text, read):
    assert saved(text).load() == read


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (r'tiles.a = { run = ["C:\tools\new.exe"] }', "single quotes"),
        (r'tiles.a = { run = ["C:\Program Files\a.exe"] }', "single quotes"),
        (r'auto_off.run = ["notepad", "D:\notes.txt"]', "single quotes"),
        ('sounds = "maybe"', "give true or false"),
        ("format = 0", "write format = 1"),
        ('format = "2"\nnovelty = 1', "install a newer one"),
    ],
)
def test_the_advice_fits_the_mistake(saved, text, words):
    with pytest.raises(SettingsError, match=words):
        saved(text).load()


def test_a_profiles_table_matches_as_its_name_does(saved):
    settings = saved('[profiles."ZOE\u0308"]\ndwell_s = 2\nbindings.dwell = "esc"')
    settings.set("Zoë", {"sounds": False})
    wanted = Settings(dwell_s=2, sounds=False, bindings={"dwell": "esc"})
    assert settings.load("Zoë") == wanted and settings.stray_table(["Zoë"]) is None
    assert settings.path.read_text("utf-8").count("[profiles.") == 1
    settings.forget_profile("zoë")
    assert settings.load("Zoë") == Settings()


def test_two_tables_for_one_profile_are_both_read_and_both_renamed(saved):
    settings = saved("[profiles.bed]\ndwell_s = 2\n[profiles.Bed]\ndwell_s = 3\nsounds = false")
    wanted = Settings(dwell_s=2, sounds=False)
    assert settings.load("bed") == wanted
    settings.remember()
    settings.rename_profile("bed", "cot")
    assert settings.load("cot") == SettingsFile(settings.path).last_good("cot") == wanted


def test_a_table_that_names_no_profile_is_reported(saved):
    settings = saved("[profiles.bde]\ndwell_s = 2")
    settings.load()
    assert '[profiles.bde], but no profile has that name: did you mean "bed"?' in settings.stray_table(["chair", "bed"])
