"""PipeWire inside a session, with a loudspeaker, and other programs that read its cameras and microphones."""

import json

import numpy as np
import pytest

from tests.rigs.session import require, wait_for

CAMERA = "node.description=Webcam media.class=Video/Source media.role=Camera"
LOUDSPEAKER = "factory.name=support.null-audio-sink node.name=loudspeaker media.class=Audio/Sink priority.session=1000"
SOUND_RATE = 16_000


class PipeWire:
    """Given a `SimulatedCamera`, its own V4L2 back end can open that."""

    def __init__(self, session, camera=None):
        require("pipewire", "wireplumber", "pipewire-pulse", "parec", "gst-launch-1.0")
        self._session = session
        self.process = session.start("pipewire", env=camera and camera.env)
        wait_for((session.folder / "run/pipewire-0").exists, session.log)
        session.start("wireplumber")
        session.start("pipewire-pulse")
        self._create("adapter", f"{LOUDSPEAKER} audio.position=[FL,FR]")
        wait_for(lambda: "default.audio.sink" in session.run("pw-metadata"), session.log)

    def offer_device(self, path="/dev/video0"):
        """As WirePlumber does for each camera that udev names."""
        self._create("spa-node-factory", f"factory.name=api.v4l2.source api.v4l2.path={path} node.name=webcam {CAMERA}")

    def offer_test_picture(self, name, pipeline, role="Camera"):
        """A camera that is no device, filmed by a GStreamer pipeline."""
        if "jpegenc" in pipeline and "libpipewire 1.4." in self._session.run("pipewire", "--version"):
            pytest.skip("the GStreamer sink of PipeWire 1.4 passes no JPEG on to any reader")
        props = f"props,media.class=Video/Source,media.role={role},node.name={name},node.description={name}"
        sink = ("pipewiresink", "mode=provide", f"stream-properties={props}")
        file, tell = self._session.folder / f"{name}.sent", ("identity", "silent=false")
        with file.open("wb") as output:
            self._session.start("gst-launch-1.0", "-v", *pipeline.split(), "!", *tell, "!", *sink, stdout=output)
        wait_for(lambda: self.has(name), self._session.log)
        if "jpegenc" in pipeline:
            # The sink learns a JPEG's size from the first frame, and crashes if a reader comes earlier.
            # Once the second is on its way, it has taken the first. Raw frames flow only when there is a reader.
            wait_for(lambda: file.read_bytes().count(b"last-message = chain") > 1, self._session.log)

    def has(self, name):
        return f'"node.name": {json.dumps(name)}' in self._session.run("pw-dump")

    def film(self, name, asks_for="video/x-raw,format=YUY2,width=640,height=480"):
        """Another program that reads a camera. Returns it, and a count of the frames that it has had."""
        file = self._session.folder / f"{name}.frames"
        thumbnails = "videoconvert ! videoscale ! video/x-raw,format=GRAY8,width=4,height=4 ! fdsink sync=false"
        pipeline = f"pipewiresrc target-object={name} ! {asks_for} ! {thumbnails}"
        with file.open("wb") as output:
            process = self._session.start("gst-launch-1.0", "--quiet", *pipeline.split(), stdout=output)
        return process, lambda: file.stat().st_size // 16

    def record(self, source):
        """Another program that listens as a browser does. Returns a measure of the loud seconds that it has heard."""
        file = self._session.folder / f"{source}.raw"
        options = (f"--device={source}", f"--rate={SOUND_RATE}", "--channels=1", "--latency-msec=50")
        with file.open("wb") as output:
            self._session.start("parec", *options, stdout=output)
        wait_for(lambda: file.stat().st_size, self._session.log)

        def loud_s(level=300):
            content = file.read_bytes()
            return (np.abs(np.frombuffer(content[: len(content) // 2 * 2], np.int16)) > level).sum() / SOUND_RATE

        return loud_s

    def _create(self, factory, properties):
        self._session.run("pw-cli", "create-node", factory, f"{{ {properties} object.linger=true }}")
