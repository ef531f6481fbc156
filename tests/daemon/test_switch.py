"""A switch, through the real daemon."""

from gazectl.daemon import control
from tests.daemon.running import Daemon, gazectl, write_settings
from tests.daemon.scanning_rig import LiveScanner
from tests.rigs.programs import Form
from tests.rigs.session import wait_for


def test_with_no_camera_its_key_clicks_resumes_and_calls(accessible):
    write_settings('camera = "none"\nswitch_key = "F8"\nscan_s = 1.6\n')
    daemon = Daemon(accessible)
    accessible.wait_for_accessibility()
    form = Form(accessible, "qt")
    user = LiveScanner(daemon, lambda: accessible.xdotool("key", "F8"))
    user.click(form.place("save"))
    wait_for(lambda: form.used == ["save"], lambda: form.used)
    assert daemon.status["state"] == "Working by switch"

    control.ask("pause")
    wait_for(lambda: gazectl("press").returncode == 0 and daemon.status["control"] == "active")
    accessible.xdotool("key", "--delay", "300", *["F8"] * 6)
    wait_for(lambda: any(shape["shape"] == "ShownPad" for shape in daemon.status["showing"]), "the call")
