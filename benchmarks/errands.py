"""Simulated: gestures and seconds for everyday errands, through the real daemon at 4% gaze error.

    python -m benchmarks.errands [--rounds N] [--by blink|dwell]

Chromium, mpv and a GTK program are real, under Xvfb at 1920×1080; the mixer is a stand-in. The drawn user's eyes miss
as in a real sitting, another in each round. Each errand is timed from wanting it to its being done, retries
included, with no board open. The video is worked in Watch mode. It runs in real time, so leave the machine idle.
It exits non-zero if one fails or a median is over its aim.
"""

import argparse
import math
import os
import sys
import tempfile
import time
from collections import defaultdict
from pathlib import Path
from statistics import median

from benchmarks.real_data import DATA, require_data
from benchmarks.recorded.errors import real_fields
from gazectl.actions.config.abilities import Abilities
from gazectl.common.geometry import Rect
from gazectl.daemon import control, paths
from gazectl.simulation.camera import Remote
from gazectl.simulation.script import look
from gazectl.simulation.webcam import Webcam
from tests.daemon.running import Daemon, save_profile
from tests.rigs.player import Player
from tests.rigs.programs import Form
from tests.rigs.programs.browser import Browser
from tests.rigs.x11 import X11

ERROR = 0.04
PROGRAMS = 200
ENOUGH_BETWEEN_S = 8.0
"""While the video plays: knocks that came sooner would be a call for attention."""
AIMS_S = {
    "Go back": 4,
    "Play a video": 5,
    "Change its volume": 5,
    "Pause it": 5,
    "Switch window": 6,
    "Start a program": 10,
    "Change a setting": 15,
}
LINES = "".join(f"<p>{n}. {' '.join(f'word{n * k % 97}' for k in range(n % 9 + 12))}</p>" for n in range(400))
PAGE = f"""<!doctype html><meta charset=utf-8><title>Errands</title>
<style>
  body {{ font: 18px sans-serif; margin: 0 400px }}
  nav, nav a {{ display: block; width: 200px; padding: 6px }}
  nav {{ position: fixed; left: 60px; top: 200px; background: #dde }}
  nav:not(:hover) div {{ display: none }}
  #next {{ position: absolute; left: 1000px; top: 5000px; background: white }}
</style>
<nav><a id=menu href=#menu>Menu</a><div><a href=#one>One</a><a id=item href=#two>Two</a></div></nav>
<p style="margin-top: 300px"><a href=#a>Before</a> <a id=first href=?second>The article</a> <a href=#b>After</a></p>
{LINES}<a id=next href=?third>Next</a>"""


def install(folder):
    """Some programs to start, and a mixer. Each leaves a file when it runs."""
    (folder / "applications").mkdir()
    for number in range(PROGRAMS):
        name = "Mail" if number == 0 else f"{chr(65 + number % 26)}program {number}"
        entry = f"[Desktop Entry]\nType=Application\nName={name}\nExec=touch {folder}/started-{number}\n"
        (folder / "applications" / f"{number}.desktop").write_text(entry)
    (folder / "wpctl").write_text(f"#!/bin/sh\ntouch {folder}/volume\n")
    (folder / "wpctl").chmod(0o755)
    (folder / "page.html").write_text(PAGE)
    return {"XDG_DATA_HOME": str(folder), "PATH": f"{folder}{os.pathsep}{os.environ['PATH']}"}


def errands(user, x11, folder):
    """Yields each errand's name, then does it, then yields whether it came about."""
    player, browser = Player(x11, playing=False), Browser(x11, folder / "page.html")

    def box(element):
        rect = browser.run(f"{element}.getBoundingClientRect().toJSON()")
        return Rect(rect["x"], rect["y"], rect["width"], rect["height"])

    def comes(condition):
        return user.until(condition, 3)

    def is_at(place):
        return lambda: browser.run("location.search + location.hash") == place

    time.sleep(4)  # The browser builds its tree.
    yield "Follow a link"
    yield user.click(box("first"), is_at("?second"))

    yield "Read three pages, follow a link"
    for _ in range(3):
        for x in (0.3, 0.4, 0.5, 0.6):
            user.do(look(x, 0.85, 0.3))
        any(user.turn_page() for _ in range(3))
        user.do(look(0.3, 0.3, 1.2))
    far = browser.run("scrollY") > 1800
    browser.run("next.style.top = `${scrollY + 600}px`")
    yield user.click(box("next"), is_at("?third")) and far

    yield "Go back"
    user.pick("back")
    yield comes(is_at("?second"))

    yield "Pick from a hover menu"
    user.pick("hover")
    user.click(box("menu"), lambda: box("item").height)
    yield user.click(box("item"), is_at("?second#two"))

    control.ask("mode", "watch")
    yield "Play a video"
    user.pick("play_pause")
    yield comes(lambda: player.status == "Playing")
    yield "Change its volume"
    user.pick("volume_up")
    yield comes((folder / "volume").exists)
    yield "Pause it"
    user.pick("play_pause")
    yield comes(lambda: player.status == "Paused")

    control.ask("mode", "point")
    Form(x11, "gtk3")
    yield "Switch window"
    user.pick("windows", "Errands - Chromium")
    yield comes(lambda: "Errands" in x11.xdotool("getactivewindow", "getwindowname"))

    yield "Start a program"
    user.pick("programs", "Mail")
    yield comes((folder / "started-0").exists)

    yield "Change a setting"
    user.pick("sounds")
    yield comes(lambda: "\nsounds = false" in paths.settings_file().read_text("utf-8"))


def idle(user, seconds):
    """In the middle, until any board has closed and that long has passed, without staring."""
    user.do(look(0.5, 0.5, 0.1)).until(lambda: not user.shown.palette, 6)
    for glance in range(round(seconds / 0.5)):
        user.do(look(0.4 + 0.2 * (glance % 2), 0.45, 0.5))


def one_round(dwells, field, seed, results):
    with tempfile.TemporaryDirectory() as home, X11(size=(1920, 1080), tray=False, accessible=True) as x11:
        folder, os.environ["GAZECTL_HOME"] = Path(home), home
        save_profile(can_hold_blink=not dwells)
        remote = Remote(folder / "user")
        daemon = Daemon(x11, user=remote, env=install(folder)).take_control()
        x11.wait_for_accessibility()
        user = daemon.seated(Abilities(can_hold_blink=not dwells), webcam=Webcam(ERROR, field, seed), seed=seed)
        script = errands(user, x11, folder)
        for name in script:
            idle(user, ENOUGH_BETWEEN_S if daemon.status["mode"] == "watch" else 0.5)
            user.gestures, start_t = 0, time.monotonic()
            try:
                done = next(script)
            except AssertionError as error:
                print(f"{name}: {error}", file=sys.stderr)
                done = False
            results[name].append((bool(done), user.gestures, time.monotonic() - start_t))


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--by", choices=("blink", "dwell"), action="append")
    options, misses = parser.parse_args(), []
    require_data()
    print("| Errand | By | Done | Gestures | Median | Longest | Aim |\n" + "| --- " * 7 + "|")
    for by in options.by or ("blink", "dwell"):
        results = defaultdict(list)
        for seed, field in enumerate(real_fields(DATA)[::4][: options.rounds]):
            one_round(by == "dwell", field, seed, results)
        for name, rows in results.items():
            (done, gestures, seconds), aim_s = zip(*rows, strict=True), AIMS_S.get(name)
            times = f"{median(seconds):.1f} s | {max(seconds):.1f} s | {f'{aim_s} s' if aim_s else ''}"
            print(f"| {name} | {by} | {sum(done)} of {options.rounds} | {median(gestures):g} | {times} |", flush=True)
            if sum(done) < options.rounds or median(seconds) > (aim_s or math.inf):
                misses.append(f"{name}, by {by}")
    sys.exit(f"Failed or too slow: {'; '.join(misses)}" if misses else None)


if __name__ == "__main__":
    main()
