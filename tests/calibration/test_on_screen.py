"""The wizard in the real daemon, on a real X server. The drawn user gets its pixels, sounds and requests."""

import os
import time
from pathlib import Path

import cv2
import numpy as np
import pytest

from gazectl.calibration.wizard.page import Ask
from gazectl.common.geometry import Rect
from gazectl.daemon import control
from gazectl.daemon.worker.profile.preferences import open_store
from gazectl.simulation.camera import Remote
from gazectl.simulation.habits import Habits
from gazectl.simulation.learner import Impression, Learner
from gazectl.ui.theme import DOT
from tests.daemon.running import GAZECTL, START_WITHIN_S, Daemon, save_profile
from tests.rigs.session import wait_for
from tests.rigs.x11 import X11

SIZE = (800, 450)
RED_SQUARE = (200, 100, 240, 140)


@pytest.fixture
def x11():
    with X11(SIZE) as rig:
        yield rig


class Speaker:
    """Takes the place of the sound player, and notes what it is asked to play."""

    def __init__(self, folder):
        self._log = folder / "played"
        self._log.touch()
        self._heard = 0
        (folder / "paplay").write_text(f'#!/bin/sh\necho "$1" >> "{self._log}"\n')
        (folder / "paplay").chmod(0o700)
        self.env = {"PATH": f"{folder}{os.pathsep}{os.environ['PATH']}"}

    def new_sounds(self):
        played = self._log.read_text().splitlines()
        new, self._heard = played[self._heard :], len(played)
        return [Path(file).stem for file in new]


def wizard_title(display):
    from Xlib import X
    from Xlib.error import XError

    clients = display.screen().root.get_full_property(display.intern_atom("_NET_CLIENT_LIST"), X.AnyPropertyType)
    for number in clients.value if clients else ():
        try:
            window = display.create_resource_object("window", number)
            # With room for all of it: a longer title is read in two parts, and may change between them.
            title = window.get_full_text_property(display.intern_atom("_NET_WM_NAME"), sizehint=256) or ""
        except (XError, AttributeError):  # It has just closed; python-xlib can mistake the error's class.
            continue
        if title.endswith(" – gazectl"):
            return title.removesuffix(" – gazectl")
    return None


def yellow_mark(picture):
    """The middle of the largest yellow thing: an offer's marker, and not the line that leads to it."""
    yellow = (picture[..., 0] == DOT.blue()) & (picture[..., 1] == DOT.green())
    outlines, _ = cv2.findContours(yellow.astype(np.uint8), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
    if not outlines:
        return None
    x, y, width, height = cv2.boundingRect(max(outlines, key=cv2.contourArea))
    return (x + width / 2) / SIZE[0], (y + height / 2) / SIZE[1]


def follow_the_wizard(x11, learner, speaker):
    """Returns the titles that were shown."""
    titles, asks = [], {}
    with x11.connect() as display:
        wait_for(lambda: wizard_title(display), x11.log, START_WITHIN_S)
        while title := wizard_title(display):
            titles += [title] if title not in titles[-1:] else []
            if title not in asks and (page := control.ask("status")["wizard"]):
                asks[page["title"]] = Ask(**page["ask"])
            learner.notice(
                Impression(title, yellow_mark(x11.screenshot()), asks.get(title, Ask())), speaker.new_sounds()
            )
            time.sleep(0.08)
    return titles


@pytest.mark.long
def test_from_first_start_to_a_click_in_another_program_with_no_hands(x11, tmp_path):
    other, speaker = x11.recorder(), Speaker(tmp_path)
    # Looking at the screen takes this test about as long as a person takes to react.
    user = Remote(tmp_path / "user", habits=Habits(moves_head=False, reaction_s=0.12), fps=15)
    daemon = Daemon(x11, user=user, env=speaker.env)
    titles = follow_the_wizard(x11, Learner(user, {"autostart": 0.15}), speaker)
    assert titles[-1] == "All done", titles
    assert "You clicked it" in titles, "\n".join(titles)
    assert not other.of("press", "scroll", "key")
    assert open_store().in_use() == daemon.status["profile"] == "default"
    assert list(Path(x11.variables["HOME"]).glob(".config/autostart/*"))

    left, top, right, bottom = RED_SQUARE
    [press] = daemon.click(Rect(left, top, right - left, bottom - top), lambda: other.of("press"))
    assert left <= press.at[0] < right and top <= press.at[1] < bottom


def test_a_carer_can_stop_it_with_esc_and_the_old_profile_stays(x11):
    save_profile()
    before = open_store().path("default").read_bytes()
    with x11.connect() as display:
        for options in (("--source", "drawn"), ()):  # The first starts gazectl, and the second finds it running.
            x11.start(*GAZECTL, "calibrate", *options)
            wait_for(lambda: wizard_title(display), x11.log, START_WITHIN_S)
            wait_for(lambda: x11.xdotool("key", "Escape") or not wizard_title(display), "Esc to close it")
    assert control.ask("status")["profile"] == "default"
    assert open_store().path("default").read_bytes() == before
