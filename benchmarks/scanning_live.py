"""Simulated: a drawn user with a blink and nothing else, from the first start to a day's errands, in the real daemon.

    python -m benchmarks.scanning_live [SCREENSHOTS_FOLDER]

It runs in real time under Xvfb, with Chromium, and takes about eight minutes. It prints the seconds for each errand,
at a pace of 1.6 s, and exits non-zero if one fails.
"""

import os
import sys
import tempfile
import time
from pathlib import Path

from gazectl.demo.camera import Remote
from gazectl.demo.learner import Impression, Learner
from gazectl.demo.script import shut, wait
from tests.actions.scanning.scanner import HABITS
from tests.calibration.test_on_screen import Speaker
from tests.daemon.running import Daemon, write_settings
from tests.daemon.scanning_rig import LiveScanner
from tests.daemon.writing_rig import with_peephole
from tests.rigs.programs.browser import Browser
from tests.rigs.session import wait_for
from tests.rigs.x11 import X11

SIZE = (1280, 720)
PAGE = """<body style="font: 20px/40px sans-serif; margin: 60px; height: 4000px"><input id="field"><br>""" + "".join(
    f'<a id="link{number}" href="#{number}">Chapter {number}</a>{"<br>" if number % 4 == 3 else " and "}'
    for number in range(24)
)
BLINK = (shut(1.05), wait(0.25))
SENTENCE = "i am ok"


def follow_the_wizard(daemon, speaker):
    learner, titles = Learner(daemon.user), []
    wait_for(lambda: daemon.status["wizard"], daemon.rig.log, 300)
    while page := daemon.status["wizard"]:
        lit = next((each["rect"] for each in page["answers"] if each["lit"]), None)
        mark = (lit["x"] + lit["width"] / 2, lit["y"]) if lit else page["dot"]
        learner.notice(Impression(page["title"], mark and daemon.fractions(mark)), speaker.new_sounds())
        titles.append(page["title"])
        time.sleep(0.08)
    assert titles[-1] == "All done" and daemon.status["pointing"] == "scan", list(dict.fromkeys(titles))


def errands(x11, folder):
    """Yields the name of each when it is done."""
    write_settings("scan_s = 1.6\noffer_keyboard = false\n")
    speaker, remote = Speaker(folder), Remote(folder / "user", habits=HABITS["blink"], fps=15)
    daemon = Daemon(x11, user=remote, env=speaker.env | with_peephole(folder))
    yield "Start"
    follow_the_wizard(daemon, speaker)
    yield "The wizard"
    x11.wait_for_accessibility()
    (folder / "page.html").write_text(PAGE)
    browser, user = Browser(x11, folder / "page.html"), LiveScanner(daemon, lambda: remote.perform(*BLINK))

    def click(name):
        user.click(browser.run(f"(box => [box.x + 9, box.y + 9])({name}.getBoundingClientRect())"))

    yield "Opening the browser"
    click("link5")
    wait_for(lambda: browser.run("location.hash") == "#5")
    yield "Follow a link"
    click("field")
    user.open_menu().pick("keyboard").spell(SENTENCE)
    wait_for(lambda: browser.run("field.value").lower() == SENTENCE)
    user.pick("more").pick("close")
    yield f"Click a field and spell {SENTENCE!r}"
    user.open_menu().pick("talk").pick("yes")
    assert user.pad.text == "Yes"
    user.pick("close")
    yield "Say Yes"
    user.open_menu().pick("read")
    daemon.attempt([wait(1), *BLINK, wait(0.5)], lambda: browser.run("scrollY") > 0)
    user.answer(lambda _: user.scan.tiles[-1].lit, lambda _: user.scan)
    yield "Scroll"
    user.pick("pause")
    daemon.until(control="paused")
    yield "Pause"
    for _ in range(3):
        if daemon.status["control"] == "paused":
            daemon.attempt([wait(8), *BLINK, wait(0.7), *BLINK], lambda: user.look().scan)
            user.answer(lambda _: user.scan.tiles[0].lit, lambda _: user.scan)
    daemon.until(control="active")
    yield "Resume"
    daemon.attempt([wait(3), *[*BLINK, wait(0.6)] * 6], lambda: user.look().pad and user.pad.is_alarm)
    yield "Call for attention"


def main():
    with tempfile.TemporaryDirectory() as home, X11(SIZE, tray=False, accessible=True) as x11:
        os.environ["GAZECTL_HOME"] = home
        start_t = time.monotonic()
        for errand in errands(x11, Path(home)):
            print(f"{time.monotonic() - start_t:5.0f} s  {errand}", flush=True)
            if sys.argv[1:]:
                x11.screenshot(Path(sys.argv[1], f"{errand}.png"))
            start_t = time.monotonic()


if __name__ == "__main__":
    main()
