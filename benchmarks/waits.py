"""How long the user waits for each command, call, window and board, on small and large inputs. Linux only.

    python -m benchmarks.waits [commands] [calls] [screen]

Times are by the clock, the median of three unless they are a first, so run it on an idle machine.
"""

import argparse
import contextlib
import os
import tempfile
import time
from pathlib import Path
from statistics import median

import cv2
from Xlib import X, error

import gazectl
from benchmarks.daemon import SCREEN, conclude, report
from benchmarks.errands import install
from benchmarks.parts import add_parts
from gazectl.daemon import control
from gazectl.simulation.body import Body
from gazectl.simulation.habits import Habits
from gazectl.simulation.script import look, shut, wait, wink
from tests.daemon import running
from tests.daemon.running import Daemon, save_profile, write_settings
from tests.rigs.camera import SimulatedCamera
from tests.rigs.programs import Form
from tests.rigs.x11 import X11
from tests.text.glancing import keys_of, path_over

WINDOWS = ("carer", "settings", "profiles", "phrases", "tiles", "earlier")
BOARDS = ("palette", "programs", "windows", "settings", "talk")
PATIENCE_S = 10.0


def timed(name, work, times=3, limit=None):
    waits = []
    for _ in range(times):
        start_t = time.monotonic()
        result = work()
        waits.append(time.monotonic() - start_t)
    report(name, 1000 * median(waits), "ms", limit)
    return result


def commands(folder):
    def command(*words):
        name = " ".join(word.name if isinstance(word, Path) else word for word in words)
        timed(f"gazectl {name}", lambda: running.gazectl(*words).check_returncode())

    save_profile()
    user = Body()
    for name, size in ("small.png", (640, 480)), ("12-megapixels.jpg", (4000, 3000)):
        cv2.imwrite(str(folder / name), cv2.resize(user.frame(0), size))
    video = cv2.VideoWriter(str(folder / "a-minute.avi"), cv2.VideoWriter.fourcc(*"MJPG"), 30, (640, 480))
    for t in user.times(wait(60)):
        video.write(user.frame(t))
    video.release()
    for words in ("--help",), ("profile", "list"), ("profile", "show", "default"):
        command(*words)
    for name in "small.png", "12-megapixels.jpg", "a-minute.avi":
        command("track", folder / name)


def calls(folder):
    user = Body()
    for count in 12, 300:
        targets = [((n % 4 + 0.5) / 4, (n // 4 % 3 + 0.5) / 3) for n in range(count)]
        samples = [(user.frame(max(user.times(look(*target, 0.3)))), target) for target in targets]
        profile = timed(f"calibrate, {count} frames", lambda samples=samples: gazectl.calibrate(samples))
        tracker = timed("  Tracker from it", lambda profile=profile: gazectl.Tracker(profile=profile))
    face = timed("track, a first frame", lambda: tracker.reset() or tracker.track(samples[0][0], 0))
    timed("learn", lambda: tracker.learn(face, samples[0][1]))
    for language, word in ("en", "it"), ("de", "verantwortungsbewusst"):
        keys = keys_of(language)
        speller = timed(f"Speller, {language}", lambda k=keys, code=language: gazectl.Speller(k, code), times=1)
        timed(f"  words, {len(word)} letters", lambda s=speller, path=path_over(word, keys): s.words(path))  # noqa: B008


class Eyes:
    """The drawn user on the camera, who notes when the lids were last seen down."""

    def __init__(self):
        self.user, self.shut_t = Body(habits=Habits(blink_every_s=float("inf"))), 0.0

    def picture(self, t):
        pose = self.user.pose(t)
        self.shut_t = time.monotonic() if min(pose.left, pose.right) < 0.5 else self.shut_t
        return self.user.frame(t)

    def perform(self, *steps):
        self.user.do(*steps)
        time.sleep(sum(step.seconds for step in steps))


def painted_t(x11, begin, titles=None):
    """When a window that `begin` brings up has changed the screen: one with such a title, or else any."""
    before = x11.screenshot()
    with x11.connect() as display:
        root = display.screen().root
        root.change_attributes(event_mask=X.SubstructureNotifyMask)
        display.sync()
        begin()
        end_t, boxes = time.monotonic() + PATIENCE_S, []
        while time.monotonic() < end_t:
            for _ in range(display.pending_events()):
                with contextlib.suppress(error.XError):
                    event = display.next_event()
                    if event.type == X.MapNotify and (not titles or event.window.get_wm_name() in titles):
                        boxes.append(event.window.get_geometry())
            for x, y in ((box.x + box.width // 2, box.y + box.height // 2) for box in boxes):
                row = root.get_image(x - 20, y, 40, 1, X.ZPixmap, 0xFFFFFFFF).data
                seen = [list(row[at : at + 3]) for at in range(0, len(row), 4)]
                if seen != before[y, x - 20 : x + 20].tolist() and any(map(any, seen)):
                    return time.monotonic()
            time.sleep(0.003)
    raise AssertionError(f"{titles or 'a window'} did not appear")


def screen(folder):
    def after_reopening(name, gesture, titles, limit=None):
        waits = []
        for _ in range(3):
            control.ask("pause"), control.ask("resume")
            eyes.perform(look(0.1, 0.9, 0.5), look(*daemon.fractions(form.place("save")), 2.5))
            waits.append(painted_t(x11, lambda: eyes.user.do(gesture, wait(1)), titles) - eyes.shut_t)
        report(f"{name}, from the eyes' reopening", 1000 * median(waits), "ms", limit)

    save_profile(winks=("left",))
    eyes = Eyes()
    with (
        X11(SCREEN, accessible=True) as x11,
        contextlib.closing(SimulatedCamera(folder / "camera", eyes.picture)) as camera,
    ):
        camera.plug()
        daemon = Daemon(x11, env=camera.env | install(folder)).take_control()
        x11.wait_for_accessibility()
        form = Form(x11, "gtk3")
        after_reopening("The offer", shut(0.9), ["gazectl marker 0"], 150)
        for board in BOARDS:
            write_settings(f'[bindings]\nleft_wink = "{board}"')
            after_reopening(f"The board {board}", wink("left", 0.6), ["gazectl tile 0", "gazectl key 0"])
        control.ask("pause")
        time.sleep(1)
        for window in WINDOWS:
            start_t = time.monotonic()
            shown_t = painted_t(x11, lambda window=window: control.ask("show", window))
            report(f"The window {window}, the first time", 1000 * (shown_t - start_t), "ms")
            time.sleep(0.5)
            x11.xdotool("key", "alt+F4")
            time.sleep(0.5)
        for word in "status", "press", "doctor":
            timed(f"gazectl {word}", lambda word=word: running.gazectl(word, env=x11.env | camera.env))


def main():
    parts = {part.__name__: part for part in (commands, calls, screen)}
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    add_parts(parser, parts)
    for name in parser.parse_args().parts:
        with tempfile.TemporaryDirectory() as folder:
            os.environ["GAZECTL_HOME"] = folder
            parts[name](Path(folder))
    conclude()


if __name__ == "__main__":
    main()
