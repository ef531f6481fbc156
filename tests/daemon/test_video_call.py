"""A call has the camera and hears the voice, while the user goes on working the real daemon by eye."""

import contextlib
from pathlib import Path

from gazectl.desktop.speech.microphone import NAME
from gazectl.simulation.camera import DrawnCamera
from gazectl.simulation.script import look
from tests.daemon.running import Daemon, write_settings
from tests.rigs.camera import SimulatedCamera
from tests.rigs.peephole import with_peephole
from tests.rigs.pipewire import PipeWire
from tests.rigs.session import wait_for


def test_the_user_speaks_on_a_call_that_has_their_camera(x11, user, tmp_path):
    drawn = DrawnCamera(Path(user.source.partition(":")[2]))
    with contextlib.closing(SimulatedCamera(tmp_path / "camera", lambda t: drawn.read(1).image, fps=15)) as camera:
        camera.plug()
        pipewire = PipeWire(x11, camera)
        pipewire.offer_device()
        write_settings('language = "en"\nsounds = false\nsleepiness = false\n[bindings]\nheld_blink = "talk"')
        env = camera.env | with_peephole(tmp_path)
        daemon = Daemon(x11, "--source", "Simulated Webcam", user=user, env=env).take_control()
        camera.set_busy()  # For whoever does not go through PipeWire.
        wait_for(lambda: pipewire.has(NAME))
        call, frames = pipewire.film("webcam")
        heard_s = pipewire.record(NAME)
        wait_for(frames)

        talker = daemon.seated()
        daemon.hold_blink_at((640, 400), lambda: talker.pad)
        for x in (-0.4, 1.4):
            user.perform(look(x, 0.5, 3), look(0.5, 0.5, 0.5))
        assert heard_s() == 0

        before = frames()
        talker.pick("page:Care", "say:I am in pain")
        wait_for(lambda: heard_s() > 0.3, x11.log)
        assert frames() > before

        x11.stop(call)
        assert talker.pick_on_talk("rest") and wait_for(lambda: talker.listens)
        assert daemon.status["control"] == "active" and daemon.status["problems"] == []
