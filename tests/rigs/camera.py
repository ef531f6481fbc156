"""A simulated V4L2 camera that can be unplugged, frozen, stalled, darkened and held by another program."""

import contextlib
import os
import shutil
import subprocess
import threading
import time
from pathlib import Path

import cv2
import numpy as np

from tests.rigs.session import require

SHAPE = (480, 640, 3)
BUFFERS = 4
OTHERS_BUFFER = BUFFERS - 1


def noise(t):
    return np.random.default_rng(int(t * 1000)).integers(100, 140, SHAPE, np.uint8)


class SimulatedCamera:
    """Seen only by a process started with `env`, from which it also hides any real camera.

    `picture(t)` gives each 640×480 BGR frame, or None for none; it may be replaced at any time.
    `fault` is None, "frozen" (the same frame again and again), "stalled" (no frames) or "black".
    """

    def __init__(self, folder, picture=noise, fps=30):
        require("gcc")
        self.picture = picture
        self.fault = None
        self.other = None
        """The index of one camera that shows something else, and its own `picture`."""
        self._folder = Path(folder)
        self._fps = fps
        self._devices = {}
        self._lock = threading.Lock()
        self._closing = threading.Event()
        (self._folder / "dev").mkdir(parents=True)
        self._buffers = [
            np.memmap(self._folder / f"buffer{index}", np.uint8, "w+", shape=(*SHAPE[:2], 2))
            for index in range(BUFFERS)
        ]
        self._newest = 0
        library = self._folder / "v4l2.so"
        source = Path(__file__).with_name("v4l2.c")
        subprocess.run(["gcc", "-shared", "-fPIC", "-o", library, source, "-ldl"], check=True)
        self.env = {"LD_PRELOAD": str(library), "V4L2_RIG": str(self._folder)}
        self._thread = threading.Thread(target=self._film, daemon=True)
        self._thread.start()

    def plug(self, index=0, name="Simulated Webcam"):
        self._name_file(index).parent.mkdir(parents=True)
        self._name_file(index).write_text(name + "\n", encoding="utf-8")
        os.mkfifo(self._folder / f"dev/video{index}")
        with self._lock:
            self._devices[index] = os.open(self._folder / f"dev/video{index}", os.O_RDWR | os.O_NONBLOCK)

    def unplug(self, index=0):
        (self._folder / f"dev/video{index}").unlink()
        shutil.rmtree(self._name_file(index).parent)
        with self._lock:
            device = self._devices.pop(index)
            self._tick(device)  # A waiting reader wakes, to find it gone.
            os.close(device)

    def set_busy(self, busy=True, only=None):
        """As when another program streams from it: whoever has it open already keeps it."""
        self._flag("busy", busy) if only is None else (self._folder / "busy").symlink_to(f"dev/video{only}")

    def set_denied(self, denied=True):
        self._flag("denied", denied)

    @property
    def sizes_asked(self):
        """It gives 640×480 whatever is asked."""
        return (self._folder / "asked").read_text().split()

    @property
    def may_slow_down(self):
        """For a longer exposure, as webcams do until they are told not to."""
        return not (self._folder / "steady").exists()

    def close(self):
        self._closing.set()
        self._thread.join()
        for index in list(self._devices):
            self.unplug(index)

    def _flag(self, name, on):
        (self._folder / name).touch() if on else (self._folder / name).unlink(missing_ok=True)

    def _name_file(self, index):
        return self._folder / f"sys/class/video4linux/video{index}/name"

    def _film(self):
        started = time.monotonic()
        while not self._closing.wait(-(time.monotonic() - started) % (1 / self._fps)):
            fault = self.fault
            if fault != "frozen":
                image = np.zeros(SHAPE, np.uint8) if fault == "black" else self.picture(time.monotonic() - started)
                if image is None or fault == "stalled":
                    continue
                self._newest = (self._newest + 1) % OTHERS_BUFFER
                self._buffers[self._newest][:] = cv2.cvtColor(image, cv2.COLOR_BGR2YUV_YUYV)
            other_index, other_picture = self.other or (None, None)
            if other_picture:
                image = other_picture(time.monotonic() - started)
                self._buffers[OTHERS_BUFFER][:] = cv2.cvtColor(image, cv2.COLOR_BGR2YUV_YUYV)
            with self._lock:
                for index, device in self._devices.items():
                    self._tick(device, index == other_index)

    def _tick(self, device, is_other=False):
        with contextlib.suppress(BlockingIOError):
            os.write(device, bytes([OTHERS_BUFFER if is_other else self._newest]))
