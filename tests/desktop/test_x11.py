"""The desktop against a real X server, with another client receiving."""

import numpy as np
import pytest

from gazectl.actions.messages.output import (
    MODIFIERS,
    NAMED_KEYS,
    Click,
    Keys,
    Move,
    Press,
    Release,
    Scroll,
    Shortcut,
    System,
)
from gazectl.common.geometry import Rect
from tests.rigs.driver import RECOVER, Driver
from tests.rigs.session import wait_for


@pytest.fixture
def driver(x11):
    x11.run("xrandr", "--output", "screen", "--gamma", "1:0.9:0.8")  # Xvfb starts with ramps of zeros.
    driver = Driver(x11)
    yield driver
    assert driver.process.poll() is not None or driver.problems == []


def gamma(x11):
    with x11.connect() as display:
        crtc = display.screen().root.xrandr_get_screen_resources().crtcs[0]
        return list(display.xrandr_get_crtc_gamma(crtc).green)


def is_blanked(x11):
    with x11.connect() as display:
        return display.screen().root.screensaver_query_info().state == 1


def test_moves_clicks_drags_and_scrolling_arrive(x11, driver):
    client = x11.recorder()
    for count, actions in enumerate(
        [
            (Move(0, 799), Click("right")),
            (Move(300, 200), Click("middle", shift=True)),
            (Move(400, 300), Press(), Move(500, 350), Release()),
            (Move(700, 500), Click(count=2)),
        ]
    ):
        driver.perform(*actions)
        client.wait("release", count + 1)
    driver.perform(*[Scroll(-0.1, 0.3)] * 10)
    wait_for(lambda: client.scrolled() == (-1, 3))
    assert [(e.kind, e.button, e.at, e.modifiers) for e in client.of("press", "release", "double")][:6] == [
        ("press", "right", (0, 799), ()),
        ("release", "right", (0, 799), ()),
        ("press", "middle", (300, 200), ("shift",)),
        ("release", "middle", (300, 200), ("shift",)),
        ("press", "left", (400, 300), ()),
        ("release", "left", (500, 350), ()),
    ]
    assert [event.at for event in client.of("double")] == [(700, 500)]
    assert driver("desktop.route, desktop.input_problem, desktop.pointer()") == ("X11", None, (700, 500))


def test_characters_and_chords_arrive_in_any_script(x11, driver):
    client = x11.recorder()
    driver.perform(*(Keys((character,)) for character in "aB+éж目"), Shortcut("copy"), Shortcut("back"))
    wait_for(lambda: any(event.key == "Left" for event in client.of("key")))
    typed = [event for event in client.of("key") if event.key not in ("Shift", "Control", "Alt")]
    assert "".join(event.text for event in typed[:6]) == "aB+éж目"
    assert [(event.key, event.modifiers) for event in typed[6:]] == [("C", ("ctrl",)), ("Left", ("alt",))]


def test_every_named_key_arrives(x11, driver):
    client = x11.recorder()
    driver.perform(*(Keys((name,)) for name in MODIFIERS + NAMED_KEYS))
    keys = [event.key for event in client.wait("key", len(MODIFIERS + NAMED_KEYS))]
    assert len(set(keys)) == len(keys)
    assert keys[:8] == ["Control", "Shift", "Alt", "Meta", "Return", "Escape", "Space", "Tab"]
    assert keys[-20:] == [f"F{number}" for number in range(1, 21)]


def test_the_real_mouse_is_told_from_gazectls_own_moves(x11, driver):
    assert driver("desktop.real_mouse()") is None
    for move in (Move(100, 100), Move(900, 20), Move(5000, -40)):
        driver.perform(move)
        assert driver("desktop.real_mouse()") is None
    x11.xdotool("mousemove", "--sync", 640, 480)
    assert driver("desktop.real_mouse(), desktop.real_mouse()") == ((640, 480), None)


def test_closing_lets_go_and_brightens(x11, driver):
    bright = gamma(x11)
    driver.perform(Press("left"), Press("middle"), System("dim"))
    assert x11.buttons_down() == {"left", "middle"}
    wait_for(lambda: gamma(x11) != bright)
    driver("desktop.close()")
    assert (x11.buttons_down(), gamma(x11)) == (set(), bright)


def test_a_fresh_process_undoes_what_a_killed_one_left(x11, driver):
    client = x11.recorder()
    bright = gamma(x11)
    driver.perform(Press())
    driver("desktop._line.route.key('ctrl', True)")
    driver.perform(System("dim"), System("display_off"))
    driver.settle()
    driver.process.kill()
    driver.process.wait()
    assert x11.buttons_down() == {"left"} and gamma(x11) != bright
    x11.run(*RECOVER)
    assert (x11.buttons_down(), gamma(x11), is_blanked(x11)) == (set(), bright, False)
    assert [event.button for event in client.wait("release")] == ["left"]
    assert client.wait("key_up")[-1].key == "Control"


def test_dimming_twice_is_dimming_once_and_display_on_undoes_all(x11, driver):
    bright = gamma(x11)
    driver.perform(System("dim"), System("dim"), System("display_off"))
    driver.settle()
    assert gamma(x11) == pytest.approx(0.4 * np.array(bright), abs=1) and is_blanked(x11)
    driver.perform(System("display_on"))
    driver.settle()
    assert gamma(x11) == bright and not is_blanked(x11)


def test_keeping_awake_holds_off_the_screen_saver(x11, driver):
    driver("desktop.keep_awake(True)")
    driver.settle()
    with x11.connect() as display:
        display.set_screen_saver(1, 0, 1, 1)
        wait_for(lambda: display.screen().root.screensaver_query_info().idle > 2000)
    assert not is_blanked(x11)
    driver("desktop.keep_awake(False)")
    wait_for(lambda: is_blanked(x11))


def test_capture_is_exact_and_black_beyond_the_edge(x11, driver):
    x11.recorder()
    wait_for(lambda: x11.screenshot()[100, 200].tolist() == [0, 0, 255])
    picture = driver("desktop.capture(Rect(-50, 90, 300, 60))")
    assert driver("desktop.can_capture") and picture.shape == (60, 300, 3)
    assert not picture[:, :50].any()
    assert np.array_equal(picture[:, 50:], x11.screenshot()[90:150, :250])


def test_monitors_with_mixed_scaling_are_in_device_pixels(x11):
    x11.recorder()
    driver = Driver(x11, env={"QT_SCREEN_SCALE_FACTORS": "one=1;two=2"})
    assert [screen.rect for screen in driver("desktop.screens").all] == [Rect(0, 0, 1280, 800)]
    x11.run("xrandr", "--setmonitor", "*one", "180/48x800/212+0+0", "screen")
    x11.run("xrandr", "--setmonitor", "two", "1100/291x600/159+180+50", "none")
    driver = Driver(x11, env={"QT_SCREEN_SCALE_FACTORS": "one=1;two=2"})
    assert [(screen.name, screen.rect, screen.scale) for screen in driver("desktop.screens").all] == [
        ("one", Rect(0, 0, 180, 800), 1),
        ("two", Rect(180, 50, 1100, 600), 2),
    ]
    assert np.array_equal(driver("desktop.capture(Rect(150, 90, 100, 60))"), x11.screenshot()[90:150, 150:250])
