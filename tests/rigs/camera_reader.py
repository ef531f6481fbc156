"""gazectl's camera in a process of its own, inside a session."""

import json
import subprocess
import sys
import threading

from tests.rigs.session import wait_for

WATCHER = """
import json, sys
from gazectl.desktop.camera import camera, search
from gazectl.desktop.errors import SourceError

choice, wait, max_fps, own = json.loads(sys.argv[1])
search.BROKEN_S, camera.TAKE_BACK_EVERY_S = 0.5, 0.2
if looking := own and search.CameraSearch():
    looking.favourite = own
try:
    camera = camera.Camera(choice, search=looking).start(wait)
except SourceError as error:
    sys.exit(str(error))
camera.max_fps = max_fps
while True:
    frame = camera.read(0.1)
    if frame and looking:
        looking.note(frame.t, True)
    seen = frame and {"t": frame.t, "pixel": frame.image[1, 1].tolist(), "shape": frame.image.shape}
    print(json.dumps({"state": camera.state, "problem": camera.problem, "name": camera.name, "frame": seen}))
"""


def command(choice=None, wait=False, max_fps=None, own=None):
    return sys.executable, "-uc", WATCHER, json.dumps([choice, wait, max_fps, own])


class Watcher:
    def __init__(self, session, camera, **options):
        self.lines = []
        output = session.start(*command(**options), env=camera.env, stdout=subprocess.PIPE).stdout
        threading.Thread(target=self._read, args=(output,), daemon=True).start()

    def _read(self, output):
        for line in output:
            self.lines.append(json.loads(line))

    def sees(self, state):
        """The next report of a state; for "live", one with a frame."""
        start = len(self.lines)

        def report():
            fresh = self.lines[start:]
            return next((x for x in fresh if x["state"] == state and (x["frame"] or state != "live")), None)

        return wait_for(report, lambda: f"{state} after {self.lines[-3:]}")


def refusal(session, camera, choice=None):
    done = subprocess.run(command(choice), env=session.env | camera.env, capture_output=True, text=True, timeout=60)
    assert done.returncode == 1 and done.stderr.count("\n") == 1, done.stderr
    return done.stderr
