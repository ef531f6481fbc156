import json

import cv2
import pytest
from click.testing import CliRunner

from gazectl.calibration.wizard.steps.gaze import grid
from gazectl.cli import cli
from gazectl.daemon import paths
from gazectl.daemon.worker.preferences import open_store
from gazectl.demo.portrait import draw
from gazectl.demo.pose import Looks, Pose
from gazectl.vision.tracker import FaceTracker
from tests.daemon.running import save_profile, write_settings


def gazectl(*arguments):
    result = CliRunner().invoke(cli, list(map(str, arguments)), catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result.output


def refusal(*arguments):
    result = CliRunner().invoke(cli, list(map(str, arguments)), catch_exceptions=False)
    assert result.exit_code == 1
    [line] = result.output.strip().splitlines()
    return line


@pytest.fixture
def targets(tmp_path):
    def targets(places, pose=Pose):
        for number, place in enumerate(places):
            cv2.imwrite(str(tmp_path / f"{number}.jpg"), draw(pose(place), Looks(), number))
        rows = [f"{number}.jpg,{x},{y}" for number, (x, y) in enumerate(places)]
        (tmp_path / "targets.csv").write_text("\n".join(["file,x,y", *rows]))
        return tmp_path / "targets.csv"

    return targets


def test_a_profile_is_used_renamed_exported_imported_and_deleted(tmp_path):
    assert "no profile yet" in gazectl("profile", "list")
    save_profile("chair", winks=("left",))
    write_settings("[profiles.chair]\ndwell_s = 1.5\n")
    gazectl("profile", "use", "CHAIR")
    gazectl("profile", "rename", "chair", "椅子")
    assert "椅子" in paths.settings_file().read_text("utf-8")
    assert "eye images" in gazectl("profile", "export", "椅子", tmp_path / "out")
    assert "already exists" in refusal("profile", "export", "椅子", tmp_path / "out")
    assert "already a profile" in refusal("profile", "import", tmp_path / "out")
    gazectl("profile", "import", tmp_path / "out", "--name", "bed")
    assert gazectl("profile", "list") == "  bed\n* 椅子\n"
    assert "椅子 (in use)" in gazectl("profile", "show")
    assert json.loads(gazectl("profile", "show", "bed", "--json"))["abilities"]["winks"] == ["left"]
    assert "in use" in refusal("profile", "delete", "椅子")
    gazectl("profile", "delete", "bed")
    assert json.loads(gazectl("profile", "list", "--json")) == [{"name": "椅子", "in_use": True}]


def test_mistakes_get_one_line(tmp_path):
    assert "No profile is in use" in refusal("profile", "show")
    save_profile("chair")
    assert "No profile is named 'bed': there is chair" in refusal("profile", "use", "bed")
    assert "missing" in refusal("profile", "import", tmp_path / "missing")
    assert "not a file" in refusal("profile", "import", tmp_path)
    assert "cannot be written" in refusal("profile", "export", "chair", tmp_path / "no" / "folder")
    assert "cannot name a profile" in refusal("calibrate", "--profile", "a/b")
    assert "missing.csv" in refusal("calibrate", "--from", tmp_path / "missing.csv")


def test_pictures_make_a_profile_that_worse_ones_do_not_replace(targets):
    assert "Saved bed from 20 pictures" in gazectl("calibrate", "--from", targets(grid(5, 4)), "--profile", "bed")
    store = open_store()
    face = FaceTracker(store.load(store.in_use()).eye_model).track(draw(Pose((0.7, 0.3)), Looks()), 0)
    assert face.gaze == pytest.approx((0.7, 0.3), abs=0.08)

    before = store.path("bed").read_bytes()
    assert "so it stays" in refusal("calibrate", "--from", targets(grid(4, 3), lambda _: Pose()))
    assert "No picture shows a face" in refusal("calibrate", "--from", targets([(0, 0)], lambda _: Pose(present=False)))
    assert store.path("bed").read_bytes() == before
