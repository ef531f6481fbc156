"""The real daemon, with OpenCV's own back end on simulated cameras."""

import pytest

from gazectl.daemon import control, paths
from gazectl.simulation.body import Body
from tests.daemon.running import Daemon, save_profile, write_settings
from tests.rigs.camera import SimulatedCamera, noise
from tests.rigs.in_worker import in_worker
from tests.rigs.session import wait_for

QUICK_TRIAL = "from gazectl.actions.safety import trial; trial.TRIAL_S = 3.0"


@pytest.fixture
def camera(tmp_path):
    save_profile()
    camera = SimulatedCamera(tmp_path / "camera", Body().frame, fps=8)
    camera.plug(2, "Webcam")
    yield camera
    camera.close()


@pytest.mark.parametrize("shows", ["a photograph", "an empty room"])
def test_the_camera_with_a_live_face_is_found(x11, camera, shows):
    photograph = Body().frame(0)
    camera.other = 0, (lambda t: photograph) if shows == "a photograph" else noise
    camera.plug(0, "Virtual Camera")
    status = Daemon(x11, env=camera.env).until(source="Webcam", sight="face", profile="default")
    assert not [problem for problem in status["problems"] if "amera" in problem]


def test_a_camera_setting_that_hides_the_user_is_undone_whenever_it_was_made(x11, camera, tmp_path):
    def is_undone():
        wait_for(lambda: "settings_undone" in paths.log_file().read_text("utf-8"), "the trial to end")
        assert daemon.until(source="Webcam", sight="face") and "Nowhere" not in paths.settings_file().read_text()
        paths.log_file().write_text("")

    env = camera.env | in_worker(tmp_path, QUICK_TRIAL)
    daemon = Daemon(x11, env=env)
    wait_for(paths.settings_file().with_name("settings.last-good.toml").exists)
    write_settings('camera = "Nowhere"')
    is_undone()

    control.ask("quit")
    daemon.process.wait(60)
    write_settings('camera = "Nowhere"')
    daemon = Daemon(x11, env=env)
    is_undone()
