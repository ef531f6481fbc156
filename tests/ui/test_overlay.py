import sys

import numpy as np
import pytest
from PySide6.QtWidgets import QApplication

from gazectl.actions.scene import Mark, Notice, Zoom
from gazectl.common.geometry import Rect
from gazectl.common.screens import Screen, Screens
from gazectl.ui.overlay import Overlay
from tests.rigs.session import wait_for
from tests.rigs.x11 import X11

SHOW_PALETTE = """
from PySide6.QtWidgets import QApplication
from gazectl.desktop.screens import current_screens
from gazectl.ui.overlay import Overlay
from tests.actions.pilot import Pilot

application = QApplication([])
overlay = Overlay(current_screens(), capture=None)
overlay.show_scene(Pilot(screens=current_screens()).pick().mapper.scene)
application.exec()
"""


def panes():
    shown = (window for window in QApplication.topLevelWidgets() if window.isVisible())
    return {window.windowTitle().removeprefix("gazectl "): window for window in shown}


@pytest.fixture
def overlay(qt):
    overlay = Overlay(Screens(), capture=None)
    yield overlay
    overlay.close()


def test_the_badge_can_be_read_by_a_screen_reader(overlay):
    overlay.show_scene((Notice("Paused", "To resume: knock"),))
    assert panes()["badge"].accessibleName() == "Paused. To resume: knock"


def test_the_mark_is_placed_in_each_monitors_own_scale(overlay):
    overlay.set_screens(Screens((Screen(Rect(0, 0, 1920, 1080)), Screen(Rect(-3840, -200, 3840, 2160), 2.0))))
    for mark, logical in [((100, 100), (100, 100)), ((-3440, 200), (-3640, 0))]:
        overlay.show_scene((Mark(mark),))
        assert panes()["mark"].geometry().getRect() == (logical[0] - 26, logical[1] - 26, 52, 52)


def test_the_zoom_shows_the_right_pixel_and_never_captures_the_overlay(qt):
    covered = []

    def capture(rect):
        covered.append(set(panes()) & {"mark", "zoom"})
        pixels = np.full((1080, 1920, 3), 255, np.uint8)
        pixels[302, 395] = (0, 0, 255)
        return pixels

    overlay, zoom = Overlay(Screens(), capture), Zoom(Rect(380, 280, 40, 40), Rect(500, 100, 800, 800), picture=1)
    overlay.show_scene((Mark((400, 300)),))
    overlay.show_scene((zoom, Mark((900, 500))))
    pane = wait_for(lambda: qt.processEvents() or panes().get("zoom"))
    x, y = zoom.shown_at((395, 302))
    colour = pane.grab().toImage().pixelColor(round(x) - pane.x(), round(y) - pane.y())
    overlay.close()
    assert covered == [set()]
    assert colour.red() > 240 > 30 > colour.green()


@pytest.mark.parametrize("compositor", [False, True])
def test_on_a_real_server_it_passes_clicks_keeps_the_focus_and_hides_only_its_tiles(compositor, pytestconfig):
    with X11(tray=False, compositor=compositor) as x11:
        recorder = x11.recorder()
        focus = x11.xdotool("getwindowfocus")
        x11.start(sys.executable, "-c", SHOW_PALETTE, cwd=pytestconfig.rootpath)
        wait_for(lambda: x11.screenshot()[40, 60].tolist() == [0x35, 0x2A, 0x22], x11.log)
        assert x11.screenshot()[300, 640].any()
        x11.xdotool("mousemove", 60, 40, "click", 1)
        assert recorder.wait("press")
        assert x11.xdotool("getwindowfocus") == focus
