"""The whole daemon, with its tray and overlay, on Xvfb and a simulated V4L2 camera. Linux only.

    python -m benchmarks.daemon [cost] [start] [recovery] [--clip VIDEO]

It exits non-zero if a limit is passed. Times by the clock mean little unless the machine is otherwise idle.
"""

import argparse
import contextlib
import itertools
import os
import random
import signal
import statistics
import sys
import tempfile
import time
from pathlib import Path

import cv2

from benchmarks.parts import add_parts
from gazectl.daemon import control
from gazectl.simulation.body import Body
from gazectl.simulation.habits import Habits
from gazectl.simulation.script import leave, look, shut, wait
from tests.daemon.running import Daemon, save_profile, write_settings
from tests.rigs.camera import SimulatedCamera
from tests.rigs.session import wait_for
from tests.rigs.x11 import X11

SCREEN = (1920, 1080)
SCANNERS = Habits(gaze_error=0.02, jitter=0.005)
TRIES = 3
passed_limits = []


def report(name, value, unit, limit=None):
    over = limit is not None and not value < limit
    passed_limits.extend([name] * over)
    bound = "" if limit is None else f"under {limit:g}{': NOT MET' * over}"
    print(f"{name:<46}{value:8.1f} {unit:<16}{bound}", flush=True)


def processor_s(pids):
    fields = [Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split() for pid in pids]
    return sum(int(each[11]) + int(each[12]) for each in fields) / os.sysconf("SC_CLK_TCK")


def status_mb(pids, field="VmRSS"):
    texts = (Path(f"/proc/{pid}/status").read_text() for pid in pids)
    return sum(int(text.partition(f"{field}:")[2].split()[0]) for text in texts) * 1024 / 1e6


def pids_of(daemon):
    return daemon.process.pid, daemon.status["pid"]


def glances(seed=0):
    """A look at a new place about twice a second, for ever."""
    dice = random.Random(seed)
    while True:
        yield look(dice.uniform(0.1, 0.9), dice.uniform(0.1, 0.9), dice.uniform(0.3, 0.8))


def acted(steps):
    """A camera's picture of the drawn user, who is handed steps as they are needed."""
    user = Body(habits=SCANNERS)

    def picture(t):
        if not user.busy:
            user.do(next(steps))
        return user.frame(t)

    return picture


def looped(clip):
    """A real person's clip as a camera's picture, and a profile made from it. The pointer follows their head."""
    import gazectl
    from gazectl.daemon.worker.profile.preferences import open_store
    from gazectl.desktop.camera.video import VideoFile

    with VideoFile(clip) as video:
        frames = [cv2.resize(frame.image, (640, 480)) for frame in itertools.islice(video, 600)]
    open_store().save("default", gazectl.calibrate([(frame, None) for frame in frames[::15]]))
    write_settings('pointing = "head"')
    endless = itertools.cycle(frames + frames[-2:0:-1])
    return lambda t: next(endless)


@contextlib.contextmanager
def bench():
    with tempfile.TemporaryDirectory() as folder:
        os.environ["GAZECTL_HOME"] = folder
        save_profile()
        with X11(SCREEN) as x11, contextlib.closing(SimulatedCamera(Path(folder, "camera"))) as camera:
            camera.picture = acted(glances())
            camera.plug()
            yield x11, camera


def in_control(x11, camera):
    daemon = Daemon(x11, env=camera.env)
    daemon.until(sight="face")
    time.sleep(0.5)
    control.ask("resume")  # skips the touch-up
    return daemon


def until_the_pointer_moves(x11):
    with x11.connect() as display:

        def place():
            pointer = display.screen().root.query_pointer()
            return pointer.root_x, pointer.root_y

        start = place()
        wait_for(lambda: place() != start, "the pointer to move")


def cost(options):
    def share(pids):
        start_t, start_s = time.monotonic(), processor_s(pids)
        time.sleep(options.seconds)
        return 100 * (processor_s(pids) - start_s) / (time.monotonic() - start_t)

    with bench() as (x11, camera):
        if options.clip:
            camera.picture = looped(options.clip)
        daemon = in_control(x11, camera)
        pids = pids_of(daemon)
        report("In control", share(pids), "% of a core", 10)
        status = daemon.status
        assert status["control"] == "active", status
        report("  frames tracked", status["fps"], "a second")
        report("  frame to pointer, 99th percentile", status["latency_p99_ms"], "ms", 15)
        report("  resident memory, both processes", status_mb(pids), "MB", 300)
        report("    of which private", status_mb(pids, "RssAnon"), "MB")
        report("    at its peak, while starting", status_mb(pids, "VmHWM"), "MB")
        control.ask("pause")
        time.sleep(2)  # The sound and the badge come once, however long the pause.
        report("Paused", share(pids), "% of a core", 3)
        control.ask("resume")
        camera.picture = acted(itertools.repeat(leave(1)))
        time.sleep(5)
        report("Alone", share(pids), "% of a core", 3)
        if not options.clip:
            camera.picture = acted(itertools.cycle((look(0.5, 0.5, 1.5), shut(0.95), wait(4))))
            daemon.until(sight="face")
            control.ask("resume")
            wait_for(lambda: daemon.shown.zoom, "a zoom")
            report("Resident memory with the zoom open", status_mb(pids), "MB", 300)


def start(options):
    with bench() as (x11, camera):
        times_s = []
        for _ in range(1 + TRIES):
            start_t = time.monotonic()
            daemon = Daemon(x11, env=camera.env)
            daemon.until(sight="face")
            times_s.append(time.monotonic() - start_t)
            control.ask("quit")
            daemon.process.wait()
        report("Warm start to tracking", statistics.median(times_s[1:]), "s", 3)


def recovery(options):
    def replug(pid):
        camera.unplug()
        daemon.until(sight="no_camera")
        camera.plug()
        return time.monotonic()

    def send(number):
        def fault(pid):
            os.kill(pid, number)
            return time.monotonic()

        return fault

    faults = {"SIGKILL": send(signal.SIGKILL), "SIGSTOP": send(signal.SIGSTOP), "replugging the camera": replug}
    for name, fault in faults.items():
        times_s = []
        for _ in range(TRIES):
            with bench() as (x11, camera):
                daemon = in_control(x11, camera)
                start_t = fault(daemon.status["pid"])
                time.sleep(0.05)  # for a move that was already on its way
                until_the_pointer_moves(x11)
                times_s.append(time.monotonic() - start_t)
        report(f"Control back after {name}, worst of {TRIES}", max(times_s), "s", 5)


def main():
    parts = {part.__name__: part for part in (cost, start, recovery)}
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    add_parts(parser, parts)
    parser.add_argument("--clip", type=Path, help="for cost: a real person's video instead of the drawn user")
    parser.add_argument("--seconds", type=float, default=20, help="for cost: how long each state is measured")
    options = parser.parse_args()
    for name in options.parts:
        parts[name](options)
    conclude()


def conclude():
    print(f"Load average {os.getloadavg()[0]:.1f} on {os.cpu_count()} cores")
    sys.exit(f"Not met: {', '.join(map(str.strip, passed_limits))}" if passed_limits else 0)


if __name__ == "__main__":
    main()
