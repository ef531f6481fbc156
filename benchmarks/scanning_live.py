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

from gazectl.actions.config.abilities import Abilities
from gazectl.calibration.wizard.page import Ask
from gazectl.common.geometry import Rect
from gazectl.simulation.camera import Remote
from gazectl.simulation.habits import SCANNERS
from gazectl.simulation.learner import Impression, Learner
from tests.calibration.test_on_screen import Speaker
from tests.daemon.running import Daemon, write_settings
from tests.rigs.peephole import with_peephole
from tests.rigs.programs.browser import Browser
from tests.rigs.session import wait_for
from tests.rigs.x11 import X11

SIZE = (1280, 720)
PAGE = """<body style="font: 20px/40px sans-serif; margin: 60px; height: 4000px"><input id="field"><br>""" + "".join(
    f'<a id="link{number}" href="#{number}">Chapter {number}</a>{"<br>" if number % 4 == 3 else " and "}'
    for number in range(24)
)
SENTENCE = "i am ok"


def follow_the_wizard(daemon, speaker):
    learner, titles = Learner(daemon.user), []
    wait_for(lambda: daemon.status["wizard"], daemon.rig.log, 300)
    while page := daemon.status["wizard"]:
        lit = next((each["rect"] for each in page["answers"] if each["lit"]), None)
        mark = (lit["x"] + lit["width"] / 2, lit["y"]) if lit else page["dot"]
        learner.notice(
            Impression(page["title"], mark and daemon.fractions(mark), Ask(**page["ask"])), speaker.new_sounds()
        )
        titles.append(page["title"])
        time.sleep(0.08)
    assert titles[-1] == "All done" and daemon.status["pointing"] == "scan", list(dict.fromkeys(titles))


def errands(x11, folder):
    """Yields the name of each when it is done."""
    write_settings("scan_s = 1.6\noffer_keyboard = false\n")
    speaker, remote = Speaker(folder), Remote(folder / "user", habits=SCANNERS["blink"], fps=15)
    daemon = Daemon(x11, user=remote, env=speaker.env | with_peephole(folder))
    yield "Start"
    follow_the_wizard(daemon, speaker)
    yield "The wizard"
    x11.wait_for_accessibility()
    (folder / "page.html").write_text(PAGE)
    browser, user = Browser(x11, folder / "page.html"), daemon.seated(Abilities(eye_movement="none"))

    def click(name, done):
        box = browser.run(f"{name}.getBoundingClientRect().toJSON()")
        assert user.click(Rect(box["x"], box["y"], box["width"], box["height"]), lambda: browser.run(done))

    yield "Opening the browser"
    click("link5", "location.hash == '#5'")
    yield "Follow a link"
    click("field", "document.activeElement == field")
    user.write(SENTENCE, by_glances=False)
    wait_for(lambda: browser.run("field.value").strip().lower() == SENTENCE)
    user.close_pad()
    yield f"Click a field and spell {SENTENCE!r}"
    assert user.from_menu("talk", lambda: "yes" in user.tiles).pick("yes").pad.text == "Yes"
    user.close_pad()
    yield "Say Yes"
    assert user.scan_a_page_down().until(lambda: browser.run("scrollY") > 0)
    yield "Scroll"
    user.from_menu("pause", lambda: user.shown.control == "paused")
    yield "Pause"
    assert user.wait(8).resume().shown.control == "active"
    yield "Resume"
    assert any(user.wait(3).knock(3).until(lambda: user.pad and user.pad.is_alarm, 2) for _ in range(5))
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
