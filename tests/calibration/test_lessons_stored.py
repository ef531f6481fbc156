"""Lessons go wherever their profile goes, and never put its calibration at risk."""

import dataclasses
import math
from dataclasses import replace

import pytest

import gazectl
from gazectl.calibration.profiles import manifest, stored_methods
from gazectl.calibration.profiles.schema import Record, loaded, stored
from gazectl.calibration.profiles.store import ProfileStore
from gazectl.calibration.profiles.summary import in_words, summary
from gazectl.daemon.sources.trace import TrackedFrame, to_json
from gazectl.vision.eye.general import general_shape
from gazectl.vision.maths import codec
from tests.rigs.profile import calibrate_drawn
from tests.vision.drawn import DOTS, Sitting


@pytest.fixture(scope="module")
def taught():
    sitting = Sitting(gazectl.Tracker(calibrate_drawn()))
    for x, y in DOTS:
        sitting.tracker.learn(sitting.hold(0.1, gaze=(x, y)), (x + 0.1, y))
    return sitting.tracker.profile


@pytest.fixture
def store(tmp_path, taught):
    store = ProfileStore(tmp_path / "profiles")
    store.save("chair", taught)
    return store


def lessons(store, name):
    return len(store.load(name, try_out=False).eye_model.lessons.looks)


def test_they_travel_with_export_rename_and_delete(store, taught, tmp_path):
    count = len(taught.eye_model.lessons.looks)
    with store.renaming("chair", "seat"):
        pass
    store.save_lessons("chair", taught)  # As a daemon that has not yet heard of the new name.
    store.export("seat", tmp_path / "file")
    store.import_(tmp_path / "file", "copy")
    assert lessons(store, "seat") == lessons(store, "copy") == count > 8
    before, after = (Sitting(gazectl.Tracker(each)).hold().gaze for each in (taught, store.load("copy")))
    assert math.dist(before, after) < 0.002
    store.delete("seat")
    assert [path.name for path in store.folder.glob("*.lessons")] == ["copy.lessons"]


def test_damaged_lessons_leave_the_calibration(store):
    whole = (file := store.folder / "chair.lessons").read_bytes()
    for damaged in b"", whole[:5000], whole[:5000] + b"\0\0" + whole[5002:]:
        file.write_bytes(damaged)
        assert lessons(store, "chair") == 0


def test_another_calibration_takes_none_of_them(store, taught):
    model = calibrate_drawn().eye_model
    store.save("chair", replace(taught, eye_model=replace(model, samples=model.samples[1:])))
    assert not (store.folder / "chair.lessons").exists()
    store.save_lessons("chair", taught)
    assert lessons(store, "chair") == 0


def test_the_summary_has_todays_error_until_they_are_forgotten(store):
    assert 0 < summary(store, "chair")["gaze_error_today"] < 0.1
    store.forget("CHAIR")
    words = in_words(summary(store, "chair"))
    assert (words["Gaze today"], words["Lessons"]) == ("not measured yet", "0, from 0 sittings")


def test_the_eyes_look_goes_into_no_trace_or_log(taught):
    face = Sitting(gazectl.Tracker(taught)).hold()
    assert face.features
    assert "features" not in to_json(TrackedFrame(0, face)) + repr(face)


def test_every_method_and_every_field_of_the_manifest_is_stored():
    for name, record in stored_methods.STORED_METHODS.items():
        if name != "network":
            shape = general_shape(name)
            assert codec.encode(loaded(codec.decode(codec.encode(stored(shape)), record))) == codec.encode(shape)
    for record in vars(manifest).values():
        if isinstance(record, type) and Record in record.__bases__:
            assert len(record.__struct_fields__) == len(dataclasses.fields(record.stands_for)), record
