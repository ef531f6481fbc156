"""The desktop against real compositors, with a native Wayland client receiving."""

import os
import re
import sys
import time

import numpy as np
import pytest

from gazectl.actions.messages.output import Click, Keys, Move, Press, Release, Scroll, Shortcut, System
from tests.rigs.driver import RECOVER, Driver, granted
from tests.rigs.gnome import DISPLAY_CONFIG, Gnome
from tests.rigs.session import wait_for
from tests.rigs.sway import Sway


def click_arrives(driver, client, place):
    count = len(client.of("release"))
    driver.perform(Move(*place), Click())
    return client.wait("release", count + 1)[-1].at == place


def everything_arrives(driver, client):
    assert all(click_arrives(driver, client, place) for place in [(301, 203), (0, 0), (1279, 799)])
    driver.perform(Move(400, 300), Press("right"), Move(500, 350), Release("right"))
    assert (client.wait("release", 4)[-1].at, client.of("press")[-1].at) == ((500, 350), (400, 300))
    assert client.of("press")[-1].button == "right"
    driver.perform(Click(count=2))
    assert client.wait("double")[0].at == (500, 350)
    client.wait("release", 6)
    driver.perform(*[Scroll(-0.25, 0.5)] * 4)
    wait_for(lambda: client.scrolled() == (-1, 2), lambda: client.events)
    driver.perform(Shortcut("copy"), Keys(("shift", "b")), Keys(("+",)), Keys(("enter",)))
    wait_for(lambda: any(event.key == "Return" for event in client.of("key")), lambda: client.events)
    copy, capital, plus = [event for event in client.of("key") if event.key in ("C", "B", "Plus")]
    assert (copy.modifiers, capital.text, plus.text) == (("ctrl",), "B", "+")

    driver("shade.let_through(0.5)")
    wait_for(lambda: driver("shade._panes[0].isExposed()"))
    assert click_arrives(driver, client, (640, 480)), "the overlay is not click-through"
    assert (driver("desktop.real_mouse()"), driver.problems) == (None, [])
    assert not client.of("blur")


def test_sway_gets_everything_even_through_an_overlay(sway):
    driver, client = Driver(sway), sway.recorder()
    assert driver("desktop.route") == "wlroots virtual pointer"
    everything_arrives(driver, client)
    wait_for(lambda: abs(int(sway.screenshot()[5, 5, 0]) - 128) < 3, "the overlay to be back in place")
    driver.perform(*(Keys((character,)) for character in "глаз目 and more than nine"))
    wait_for(lambda: "".join(event.text for event in client.of("key")).endswith("глаз目 and more than nine"))


def test_an_unseen_mouse_is_left_alone_but_cannot_misplace_a_click(sway):
    driver, client = Driver(sway), sway.recorder()
    assert click_arrives(driver, client, (100, 100))
    sway.swaymsg("seat seat0 cursor set 900 600")
    driver.perform(Move(100, 100), Scroll(0, 1))
    assert client.wait("scroll")[0].at == (900, 600)
    driver.perform(Click())
    assert client.wait("release", 2)[-1].at == (100, 100)


def test_a_button_held_by_a_killed_process_is_let_go_on_sway(sway):
    # Without another pointer the seat would lose its own, and the client hear nothing more.
    _real_mouse, driver, client = Driver(sway), Driver(sway), sway.recorder()
    driver.perform(Move(100, 100), Press())
    client.wait("press")
    driver.process.kill()
    sway.run(*RECOVER)
    assert client.wait("release")[0].button == "left"


@pytest.mark.parametrize("transform", ["normal", "90", "flipped-270"])
def test_capture_on_sway_is_what_is_shown(sway, transform):
    sway.swaymsg(f"output * transform {transform}")
    driver = Driver(sway)
    sway.recorder()
    wait_for(lambda: sway.screenshot()[100, 200].tolist() == [0, 0, 255])
    assert driver("desktop.can_capture")
    assert np.array_equal(driver("desktop.capture(Rect(150, 90, 100, 60))"), sway.screenshot()[90:150, 150:250])


def test_a_second_scaled_monitor_on_sway_is_noticed_reached_and_captured(sway):
    driver = Driver(sway)
    sway.swaymsg("create_output")
    sway.swaymsg("output HEADLESS-2 resolution 1600x1200 scale 2 position 1280 100")
    wait_for(lambda: driver("desktop.screens.bounds == Rect(0, 0, 2080, 800)"), lambda: driver("desktop.screens"))
    sway.swaymsg("focus output HEADLESS-2")
    client = sway.recorder()
    driver.perform(Move(1280 + 799, 100 + 599), Click())
    assert client.wait("press")[0].at == (799, 599)
    corner = driver("desktop.capture(Rect(1280 + 190, 100 + 90, 20, 20))")
    assert corner.shape == (40, 40, 3)
    assert (corner[19, 19].tolist(), corner[20, 20].tolist()) == ([255, 255, 255], [0, 0, 255])


def test_sways_display_goes_off_and_wakes_by_request_or_by_touch():
    """Read from the requests that sway logs, since not every version can switch off a headless monitor."""

    def modes():
        return "".join(re.findall(r"zwlr_output_power_v1.\d+\.set_mode\((\d)\)", sway.log()))

    with Sway(logs_requests=True) as sway:
        driver = Driver(sway)
        driver.perform(System("display_off"), System("display_on"), System("display_off"))
        wait_for(lambda: modes() == "010", modes)
        wait_for(lambda: re.search(r"\.idled?\(\)", sway.log().rpartition("set_mode(1)")[2]), "sway to count as idle")
        assert modes() == "010"
        driver.perform(Move(5, 5))
        wait_for(lambda: modes() == "0101", modes)
        assert driver.problems == []


def test_a_touch_wakes_kdes_display(sway, tmp_path):
    """sway stands in for KWin, which tells of a touch by the same protocols."""
    doctor = tmp_path / "kscreen-doctor"
    doctor.write_text('#!/bin/sh\necho "$2" >> "$0.ran"\n')
    doctor.chmod(0o755)
    mouse = Driver(sway)
    program = (
        "from gazectl.desktop.linux.power.wayland_display import *; WaylandDisplay().off(); threading.Event().wait()"
    )
    path = f"{tmp_path}:{os.environ['PATH']}"
    sway.start(sys.executable, "-c", program, env={"XDG_CURRENT_DESKTOP": "KDE", "PATH": path})
    ran = wait_for(lambda: next(tmp_path.glob("*.ran"), None), sway.log)
    for x in range(1, 300):  # A touch counts only after a moment's stillness.
        mouse.perform(Move(x, 5), Keys(("shift",)))
        time.sleep(0.15)
        if ran.read_text() == "off\non\n":
            return
    raise AssertionError(sway.log())


def test_gnome_gets_everything_through_the_real_portal(gnome):
    driver = Driver(gnome)
    assert driver("desktop.route") == "RemoteDesktop portal"
    assert "allow remote interaction" in driver("desktop.input_problem")
    assert not driver("desktop.can_capture")
    everything_arrives(granted(gnome, driver), gnome.recorder())


@pytest.mark.parametrize("desktop", ["sway", "gnome"])
def test_a_repainted_gaze_mark_takes_no_click_or_scroll_and_stays_in_sight(request, desktop):
    def mark_shows():
        return rig.screenshot()[y, x - 26 : x - 5].min() < 100  # Beside the pointer's own arrow.

    rig = request.getfixturevalue(desktop)
    driver, client = granted(rig) if desktop == "gnome" else Driver(rig), rig.recorder()
    for step, (x, y) in enumerate([(600, 400), (601, 400), (900, 300), (900, 301)]):
        for hold in (0.5, 1.0):
            driver(f"overlay.show_scene((Mark({x, y}, {hold}),))")
            wait_for(mark_shows)
        assert click_arrives(driver, client, (x, y))
        wait_for(mark_shows)
        driver.perform(Scroll(0, 1))
        client.wait("scroll", step + 1)
    driver("overlay.close()")
    wait_for(lambda: not mark_shows())
    assert not client.of("blur")


@pytest.mark.parametrize("desktop", ["sway", "gnome"])
def test_a_gaze_mark_that_appears_during_a_click_does_not_take_it(request, desktop):
    rig = request.getfixturevalue(desktop)
    driver, client = granted(rig) if desktop == "gnome" else Driver(rig), rig.recorder()
    for step in range(12):
        x, y = 300 + 50 * step, 400
        # As when an offer is confirmed: the mark comes back where the pointer has just gone.
        click = f"desktop.perform(Move({x}, {y})), desktop.perform(Click(count=2))"
        driver("overlay.show_scene((DragStart((100, 100)),))")
        driver(f"{click}, time.sleep({step * 0.004}), overlay.show_scene((Mark({x, y}),))")
        assert [event.at for event in client.wait("release", 2 * step + 2)[-2:]] == [(x, y)] * 2


def test_capture_on_gnome_is_what_is_shown_now(gnome):
    def corner():
        return driver("desktop.capture(Rect(199, 99, 2, 2))")[(0, 1), (0, 1)].tolist()

    driver = granted(gnome)
    assert driver("desktop.can_capture")
    before = corner()
    gnome.recorder()
    assert wait_for(lambda: corner() == [[255, 255, 255], [0, 0, 255]]) and corner() != before


def test_after_a_failed_capture_the_user_nudges_instead(gnome):
    driver = granted(gnome, Driver(gnome, env={"GST_PLUGIN_SYSTEM_PATH": ""}))
    assert driver("desktop.capture(Rect(0, 0, 9, 9)), desktop.can_capture") == (None, False)
    assert "install gstreamer1.0" in driver.problems[0]


def test_every_pixel_is_reached_under_gnomes_scaling():
    with Gnome((1600, 1200), scale=2) as gnome:
        driver, client = granted(gnome), gnome.recorder()
        assert all(click_arrives(driver, client, place) for place in [(101, 77), (400, 300), (799, 599), (0, 0)])


def test_a_refusal_is_told(gnome):
    driver = Driver(gnome)
    gnome.answer_consent("cancel")
    wait_for(lambda: "was not allowed" in driver("desktop.input_problem"))
    driver.perform(Move(5, 5), Click())
    assert driver.problems == [driver("desktop.input_problem")]


def test_input_returns_after_the_portal_restarts(gnome):
    driver, client = granted(gnome), gnome.recorder()
    saved = (gnome.folder / "portal-token").read_text()
    gnome.stop(gnome.portals["xdg-desktop-portal"])
    wait_for(lambda: driver("desktop.input_problem"))
    gnome.start_portal("xdg-desktop-portal")
    if saved:  # From GNOME 45 on, no hand is needed.
        wait_for(lambda: driver("desktop.input_problem") is None, gnome.log)
        assert (gnome.folder / "portal-token").read_text()
    else:
        granted(gnome, driver)
    assert click_arrives(driver, client, (70, 90))


def test_gnomes_display_goes_off_and_wakes_by_request_or_by_touch(gnome):
    def is_off():
        return gnome.get(DISPLAY_CONFIG, "PowerSaveMode") == 3

    driver = granted(gnome)
    driver.perform(System("display_off"))
    wait_for(is_off)
    driver.perform(System("display_on"))
    wait_for(lambda: not is_off())
    driver.perform(System("display_off"))
    wait_for(is_off)
    places = iter(range(1, 10_000))
    wait_for(lambda: driver.perform(Move(next(places) % 500, 9)) or not is_off())
    assert driver.problems == []
