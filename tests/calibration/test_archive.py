import io
import json
import zipfile

import msgspec
import pytest

from gazectl.calibration.profiles import archive
from gazectl.calibration.profiles.archive import ProfileError
from gazectl.calibration.profiles.store import ProfileStore
from tests.rigs.profile import calibrate_drawn


@pytest.fixture(scope="module")
def members():
    file = io.BytesIO()
    archive.write(file, "chair", calibrate_drawn())
    with zipfile.ZipFile(file) as opened:
        return {name: opened.read(name) for name in opened.namelist()}


@pytest.fixture
def store(tmp_path):
    return ProfileStore(tmp_path / "profiles")


@pytest.fixture
def exported(members, tmp_path):
    def exported(extra=(), **manifest):
        changed = json.dumps(json.loads(members["profile.json"]) | manifest)
        with zipfile.ZipFile(tmp_path / "exported", "w", zipfile.ZIP_DEFLATED, compresslevel=1) as file:
            for name, data in {**members, "profile.json": changed, **dict(extra)}.items():
                file.writestr(name, data)
        return tmp_path / "exported"

    return exported


def refused(store, file, cause):
    before = set(file.parent.rglob("*"))
    with pytest.raises(ProfileError, match=cause):
        store.import_(file)
    assert set(file.parent.rglob("*")) == before


def test_an_import_replaces_nothing(store, exported):
    assert store.import_(exported()) == "chair"
    refused(store, exported(), "already a profile")
    assert store.import_(exported(), "bed") == "bed"
    assert store.in_use() is None


@pytest.mark.parametrize(
    ("manifest", "cause"),
    [
        ({"format": 3, "abilities": "laid out anew"}, "format 3, from a newer gazectl"),
        ({"name": "../chair"}, "cannot name a profile"),
        ({"abilities": {"blink_s": 900}}, "blink_s is 900"),
        ({"abilities": {"shut_openness": 1}}, "shut_openness is 1"),
        ({"abilities": {"eyes": []}}, "eyes must be"),
        ({"abilities": {"winks": ["third"]}}, "winks"),
        ({"setup": {"camera": "a", "screens": {"all": []}}}, "0 screens"),
    ],
)
def test_an_impossible_manifest_is_refused(store, exported, manifest, cause):
    refused(store, exported(**manifest), cause)


@pytest.mark.parametrize("name", ["../settings.toml", "/settings.toml", "arrays/../../a.npy", "C:a", "..\\a"])
def test_a_path_outside_its_folder_is_refused(store, exported, name):
    refused(store, exported({name: b""}), "outside its folder")


def test_bindings_do_not_come_along(store, exported):
    store.import_(exported({"settings.toml": b"bindings"}, bindings={"held_blink": {"run": ["true"]}}))
    with zipfile.ZipFile(store.path("chair")) as stored:
        assert not any(b"bindings" in stored.read(name) for name in stored.namelist())


def test_an_eye_model_with_any_part_damaged_is_refused(store, exported, members):
    parts = msgspec.msgpack.decode(members["eyes.msgpack"])
    for name in parts:
        refused(store, exported({"eyes.msgpack": msgspec.msgpack.encode(parts | {name: "?"})}), "damaged")


def test_an_oversized_file_is_refused(store, exported):
    refused(store, exported({"padding": bytes(archive.MAX_UNPACKED_BYTES)}), "too large")
    with (file := exported()).open("ab") as stream:
        stream.truncate(archive.MAX_FILE_BYTES + 1)
    refused(store, file, "too large")


def test_a_cut_off_or_altered_file_is_refused(store, exported):
    whole = (file := exported()).read_bytes()
    middle = len(whole) // 2
    for damaged in (b"", b"file,x,y", whole[:middle], whole[:middle] + b"damage" + whole[middle + 6 :]):
        file.write_bytes(damaged)
        refused(store, file, "damaged")
