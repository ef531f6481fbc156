"""Run inside an X11 rig: the drawn user does a round of errands in Chromium, and each is checked on the page.

Frames go through the real tracker, mapper, overlay and desktop layer, in step with simulated time.
"""

import contextlib
import sys
from dataclasses import replace
from pathlib import Path
from typing import get_args

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QGridLayout, QPushButton, QSizePolicy, QWidget

from gazectl.actions.config.abilities import Abilities
from gazectl.actions.messages.events import PictureShown
from gazectl.actions.messages.output import DesktopAction, Keys, Sound
from gazectl.common.geometry import Rect
from gazectl.desktop.desktop import Desktop
from gazectl.desktop.display.screens import current_screens
from gazectl.simulation.habits import Habits
from gazectl.simulation.pilot import Pilot
from gazectl.simulation.script import look, wait
from gazectl.ui.overlay.panes import Overlay
from tests.actions.browser.chromium import Chromium
from tests.actions.tracked import tracked
from tests.rigs.session import PATIENCE_S, wait_for

KEYS = ("h", "i", "space", "a", "l", ".")
TRIES, PAGE_ANSWERS_S = 3, 15


class Sitter(Pilot):
    def __init__(self, application, dwells):
        screens = current_screens()
        abilities = Abilities(gaze_error=0.03, can_hold_blink=not dwells)
        super().__init__(abilities, screens, Habits(gaze_error=0.03, jitter=0.005), fps=15, pointing="gaze")
        tracked(self)
        self.application = application
        self.real = Desktop(Path.home(), on_problem=sys.exit, sound_file=None)
        self.real.screens = screens
        self.real.open_input()
        self.overlay = Overlay(screens, self.real.capture, self._picture_shown)
        self.mapper.configure(replace(self.mapper.context, awaits_picture=True))
        self._picture = None

    def _picture_shown(self, number, captured):
        assert captured
        self._picture = number
        self.mapper.handle(PictureShown(number, captured))

    def record(self, actions):
        super().record(actions)
        for action in actions:
            if isinstance(action, get_args(DesktopAction)) and not isinstance(action, Sound):
                self.real.perform(action)
        self.overlay.show_scene(self.mapper.scene)
        zoom = self.shown.zoom
        self.expect(lambda: not zoom or zoom.picture == self._picture, "the zoom's picture")

    def click_until(self, tiles, *places, done, undo=lambda: None):
        """One small target in a hundred is missed, and then a person tries again. The benchmark counts how often."""
        for _ in range(TRIES):
            before = len(self.clicks)
            if tiles:
                self.pick(*tiles)
            if all(map(self.select, places)):
                with contextlib.suppress(AssertionError):
                    return self.expect(done, "", PAGE_ANSWERS_S)
            del self.clicks[before:]  # Those that missed were meant, all the same.
            undo()
        return self.expect(done, f"{tiles} at {places}")

    def expect(self, condition, what, timeout_s=PATIENCE_S):
        wait_for(lambda: self.application.processEvents() or condition(), what, timeout_s)


def keyboard(desktop, rect):
    """Stands in for the system's: it never takes the focus, and types into whatever has it."""
    window = QWidget(None, Qt.WindowType.X11BypassWindowManagerHint | Qt.WindowType.WindowDoesNotAcceptFocus)
    grid, buttons = QGridLayout(window), {}
    grid.setContentsMargins(0, 0, 0, 0)  # A gaze that errs off the screen clicks on its very edge.
    grid.setSpacing(0)
    for i, key in enumerate(KEYS):
        buttons[key] = QPushButton(key)
        buttons[key].setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        buttons[key].clicked.connect(lambda _=False, key=key: desktop.perform(Keys((key,))))
        grid.addWidget(buttons[key], *divmod(i, 3))
    window.setGeometry(*map(round, (rect.x, rect.y, rect.width, rect.height)))
    window.show()
    return window, {key: rect.at(((i % 3 + 0.5) / 3, (i // 3 + 0.5) / 2)) for i, key in enumerate(KEYS)}


def run(user, page):
    screen = user.mapper.context.screens.bounds

    def state():
        return page.state

    link = page.box("link")
    assert link.height == 16
    user.do(wait(1)).click_until([], link.centre, done=lambda: state()["path"] == "/article.html")

    assert page.box("paragraph").y > 2 * screen.height
    user.pick("read").do(look(0.5, 0.5, 2), look(0.5, 1.25, 0.3))
    while page.box("paragraph").y > 0.8 * screen.height:
        assert user.do(look(0.5, 1.25, 0.25)).t < 90, "it does not scroll"
    user.react().do(look(0.5, 0.4, 0.3))
    page.settle()
    stop = page.box("paragraph")
    assert 0 < stop.y < 0.8 * screen.height, stop
    user.do(wait(3))
    assert page.box("paragraph") == stop

    word, escape = page.box("word").centre, lambda: user.pick("edit", "esc")
    user.click_until(["right_click"], word, done=lambda: "contextmenu word" in state()["events"], undo=escape)
    user.expect(page.shows_menu, "the menu")
    escape()
    user.expect(lambda: not page.shows_menu(), "the menu to close")

    user.click_until(["double_click"], word, done=lambda: state()["selected"] == "marrows")

    slider = page.box("slider")
    ends = ((slider.x + 8 + along, slider.centre[1]) for along in (0, 300))
    user.click_until(["drag"], *ends, done=lambda: abs(int(state()["values"]["slider"]) - 75) <= 2)

    phrase = page.box("phrase")
    ends = ((x, phrase.centre[1]) for x in (phrase.x - 6, phrase.x + phrase.width + 6))
    user.click_until(["edit", "select"], *ends, done=lambda: state()["selected"] == "water them well")
    user.pick("edit", "copy")
    user.click_until([], page.box("note").centre, done=lambda: "focus note" in state()["events"])
    user.pick("edit", "paste")
    user.expect(lambda: state()["values"]["note"].strip() == "water them well", state)

    pasted, events = state()["values"]["note"], page.settle()["events"]
    window, keys = keyboard(user.real, Rect(0, 0.4 * screen.height, screen.width, 0.6 * screen.height))
    user.pick("type")
    for count, key in enumerate(("h", "i", "space", "a", "l", "l", "."), 1):
        length = len(pasted) + count
        for _ in range(TRIES):  # Type mode has no zoom, so a click can land on the next key, as in click_until.
            assert any(user.do(look(0.5, 0.1, 0.4)).select(keys[key], size=200) for _ in range(TRIES))
            user.expect(lambda length=length: len(state()["values"]["note"]) == length, state)
            if state()["values"]["note"] == pasted + "hi all."[:count]:
                break
            del user.clicks[-1]
            user.real.perform(Keys(("backspace",)))
            user.expect(lambda length=length: len(state()["values"]["note"]) < length, state)
    user.expect(lambda: state()["values"]["note"] == pasted + "hi all.", lambda: (user.clicks[-7:], state()))
    assert page.settle()["events"] == events, "the focus moved"
    window.close()
    assert user.events("drowsy", "pause", "attention") == []


if __name__ == "__main__":
    sitter = Sitter(QApplication(["errands"]), dwells=sys.argv[1] == "dwell")
    bounds = sitter.mapper.context.screens.bounds
    chromium = Chromium((bounds.width, bounds.height))
    try:
        run(sitter, chromium)
    finally:
        chromium.close()
    print(f"done in {sitter.t:.0f} simulated seconds, with {len(sitter.clicks)} clicks")
