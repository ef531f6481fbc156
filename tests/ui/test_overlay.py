import sys

import numpy as np
import pytest
from PySide6.QtCore import QPoint, QRect
from PySide6.QtGui import QImage, QPainter
from PySide6.QtWidgets import QApplication

from gazectl.actions.messages.scene import Mark, Notice, Option, ShownOffer, Zoom
from gazectl.common.geometry import Rect
from gazectl.common.screens import Screen, Screens
from gazectl.ui.overlay.figures import Picture
from gazectl.ui.overlay.offer_figures import tags_for
from gazectl.ui.overlay.painting import paint_scene
from gazectl.ui.overlay.panes import Overlay
from tests.rigs.session import wait_for
from tests.rigs.x11 import X11

SHOW_PALETTE = """
from PySide6.QtWidgets import QApplication
from gazectl.desktop.display.compositing import is_composited
from gazectl.desktop.display.screens import current_screens
from gazectl.ui.overlay.panes import Overlay
from gazectl.simulation.pilot import Pilot

application = QApplication([])
overlay = Overlay(current_screens(), capture=None, is_composited=is_composited)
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
def test_on_a_real_server_it_passes_clicks_keeps_the_focus_and_dims_the_rest(compositor, pytestconfig):
    with X11(tray=False, compositor=compositor) as x11:
        recorder = x11.recorder()
        focus = x11.xdotool("getwindowfocus")
        page = wait_for(lambda: (row := x11.screenshot()[282:285, 640].astype(int)).all() and row.tolist())
        x11.start(sys.executable, "-c", SHOW_PALETTE, cwd=pytestconfig.rootpath)
        wait_for(lambda: x11.screenshot()[40, 60].tolist() == [0x35, 0x2A, 0x22], x11.log)
        dimmed = x11.screenshot()[282:285, 640].astype(int)
        assert 0.15 * np.mean(page) < dimmed.mean() < 0.5 * np.mean(page)
        assert (np.ptp(dimmed[:, 0]) == 0) == compositor
        x11.xdotool("mousemove", 60, 40, "click", 1)
        assert recorder.wait("press")
        assert x11.xdotool("getwindowfocus") == focus


def painted_on_white(scene):
    page = QImage(1920, 1080, QImage.Format.Format_RGB32)
    page.fill("white")
    image = page.copy()
    with QPainter(image) as painter:
        paint_scene(painter, scene, Screens().primary, Picture(page, Screens().bounds))
    return np.array(image.constBits()).reshape(1080, 1920, 4)[..., :3]


def test_the_zoom_shows_no_black_beyond_a_corner(qt):
    zoom = Zoom(Rect(-30, -30, 60, 60), Rect(500, 100, 800, 800), picture=1)
    assert painted_on_white((zoom,))[120:440, 520:840].min() > 100


@pytest.mark.parametrize("row_px", [20, 24])
def test_the_offer_hides_none_of_the_controls_in_a_dense_list_and_lights_one_by_weight(qt, overlay, row_px):
    rows = [Rect(800, 500 + row_px * i, 120, 20) for i in range(3)]
    markers = [Rect.around(place, 104, 104) for place in ((1200, 200), (400, 200), (1200, 900))]

    def offer(lit):
        return (
            ShownOffer(
                tuple(
                    Option("Click", markers[i], row.centre, row, i == lit, way=(i - 1, 1)) for i, row in enumerate(rows)
                )
            ),
        )

    for lit in (None, 1):
        pixels = painted_on_white(offer(lit))
        overlay.show_scene(offer(lit))
        pane = panes()["controls"]
        for row in rows:
            assert pixels[row.y + 3 : row.y + 17, 810:910].min() == 255
            assert not pane.mask().intersects(QRect(810, row.y + 3, 100, 14).translated(-pane.pos()))
            assert pane.mask().contains(QPoint(798, row.y + 10) - pane.pos())
    unlit, lit = ((painted_on_white(offer(each))[520:548, 920:930] < 255).any(2).sum() for each in (None, 1))
    assert lit > 1.2 * unlit


@pytest.mark.parametrize("step", [(0, 17), (0, 20), (34, 0)], ids=["tight list", "list", "toolbar"])
@pytest.mark.parametrize("corner", [(0, 0), (800, 500)])
def test_each_tag_touches_its_own_control_and_hides_no_other(step, corner):
    screen, size = Rect(0, 0, 1920, 1080), (32, 32) if step[0] else (120, step[1])
    controls = [Rect(corner[0] + i * step[0], corner[1] + i * step[1], *size) for i in range(7)]
    tags = tags_for(controls, screen)
    for tag, own in zip(tags, controls, strict=True):
        assert screen.contains(tag.centre) and own.distance(tag.centre) <= tag.width / 2 + 1
        assert min(controls, key=lambda each: each.distance(tag.centre)) == own
        assert not any(each.contains(tag.centre) for each in (*controls, *tags) if each not in (own, tag))
