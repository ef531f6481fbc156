"""Controls in real programs, through a real accessibility bus."""

import os
import signal
import sys
from pathlib import Path

import pytest

from gazectl.actions.messages.output import Click, Keys, Move
from gazectl.actions.messages.queries import FindControls, FindFocus
from gazectl.common.geometry import Rect
from tests.desktop.controls.finding import SCREEN, at, click, found, is_there
from tests.rigs import programs
from tests.rigs.driver import Driver
from tests.rigs.programs import Form
from tests.rigs.programs.browser import REAL_PAGES, Browser
from tests.rigs.session import require, wait_for

PAGE = Path(programs.__file__).with_name("controls.html")
IN_VIEW = ["colour", "home", "inner", "name", "on-panel", "row0", "row1", "save", "secret", "under-list", "wrapped"]
DOCTOR = "from gazectl.desktop.doctor.checks import *; print([c for c in desktop_checks(__import__('pathlib').Path())])"


@pytest.mark.parametrize(
    ("toolkit", "env"),
    [
        ("gtk3", {}),
        ("gtk3", {"GDK_SCALE": "2"}),
        ("qt", {"QT_SCALE_FACTOR": "1.125"}),
        ("qt", {"QT_SCALE_FACTOR": "1.66667"}),
        ("qt", {"QT_SCALE_FACTOR": "1.33333"}),
    ],
)
def test_a_forms_controls_its_menu_and_its_drop_down_are_found_and_can_be_clicked(accessible, driver, toolkit, env):
    form = Form(accessible, toolkit, env)
    controls = found(driver, lambda controls: len(controls) >= 9)
    assert len(controls) <= 10, "rows that are scrolled away"
    assert not any(control.rect.contains(form.place("off")) for control in controls)
    for name in ("save", "row1"):
        click(driver, at(driver, form.place(name)))
    wait_for(lambda: form.used == ["save", "row1"], lambda: form.used)

    for name, kind in (("name", "text"), ("secret", "password"), ("save", None)):
        click(driver, field := at(driver, form.place(name)))
        assert field.takes == kind
        wait_for(lambda kind=kind: driver.ask(FindFocus()).takes == kind)

    for opener, items, chosen in (("file", 2, "open"), ("colour", 3, "green")):
        click(driver, at(driver, form.place(opener)))
        in_popup = found(
            driver, lambda controls, items=items: sum('"is_popup":true' in c.handle for c in controls) == items
        )
        in_popup = sorted((c for c in in_popup if '"is_popup":true' in c.handle), key=lambda control: control.point[1])
        click(driver, in_popup[chosen == "green"])
        wait_for(lambda chosen=chosen: form.used[-1] == chosen, lambda: form.used)


@pytest.mark.parametrize("env", [{}, {"GTK_CSD": "1"}, {"GDK_SCALE": "2"}], ids=["plain", "own title bar", "scaled"])
def test_gtk_4_measures_from_its_own_corner(accessible, driver, env):
    form = Form(accessible, "gtk4", env)
    controls = found(driver, lambda controls: sum(control.rect.width > 100 for control in controls) == 8)
    save, *_, agree = sorted((c for c in controls if c.rect.width > 100), key=lambda control: control.point[1])
    for control in (save, agree):
        click(driver, control)
    wait_for(lambda: form.used == ["save", "agree"], lambda: form.used)


def test_what_is_covered_moved_or_hung(accessible, driver):
    form = Form(accessible, "gtk3")
    save = at(driver, form.place("save"))
    driver("shade.let_through(0.5)")
    os.kill(form.process.pid, signal.SIGSTOP)
    try:
        assert driver.ask(FindControls(save.rect)).controls == ()
        wait_for(lambda: is_there(driver, save), "a slow program to get its click")
    finally:
        os.kill(form.process.pid, signal.SIGCONT)
    assert at(driver, save.point) == save

    cover = accessible.recorder()
    assert not is_there(driver, save) and driver.ask(FindControls(SCREEN)).controls == ()
    accessible.stop(cover.process)
    wait_for(lambda: is_there(driver, save))
    accessible.xdotool("search", "--name", "gtk form", "windowmove", 300, 3)
    wait_for(lambda: abs(form.place("save")[0] - save.point[0]) > 20)
    assert not is_there(driver, save)
    form.place("dialog")
    click(driver, found(driver, lambda controls: len(controls) == 1)[0])
    wait_for(lambda: form.used == ["yes"])


def test_a_page_offers_only_what_a_click_would_reach(accessible, driver):
    browser = Browser(accessible, PAGE)

    def named(controls):
        return dict(zip(browser.ids_at(control.point for control in controls), controls, strict=True))

    controls = named(
        found(driver, lambda controls: sorted(map(str, browser.ids_at(c.point for c in controls))) == IN_VIEW)
    )
    assert controls["wrapped"].rect.height < 24
    for name, kind in (("name", "text"), ("secret", "password"), ("save", None)):
        click(driver, controls[name])
        assert controls[name].takes == kind
        wait_for(lambda kind=kind: driver.ask(FindFocus()).takes == kind)

    click(driver, controls["colour"])
    below = Rect(100, 172, 40, 70)
    items = found(driver, lambda controls: len(controls) == 3, below)
    assert not is_there(driver, controls["under-list"])
    click(driver, sorted(items, key=lambda item: item.point[1])[1])
    wait_for(lambda: browser.run("colour.value") == "green")

    browser.run("document.body.insertAdjacentHTML('beforeend', `<p style='position: fixed; inset: 70px 800px 0 0'>Hi`)")
    browser.run("secret.disabled = true; row0.style.marginLeft = '30px'")
    for name in ("save", "secret", "row0"):
        wait_for(lambda name=name: not is_there(driver, controls[name]), f"{name} to be missed")

    require(REAL_PAGES[1])
    browser.open(REAL_PAGES[1])
    found(driver, lambda links: len(links) > 25 and all(browser.ids_at(c.point for c in links)), Rect(0, 200, 700, 450))


def test_a_browsers_own_bars_and_menus_at_double_scale(accessible, driver):
    browser = Browser(accessible, PAGE, "--force-device-scale-factor=2", "--start-maximized", full_screen=False)
    controls = found(driver, lambda controls: sum(control.takes == "text" for control in controls) == 2)
    _address, name = sorted((c for c in controls if c.takes == "text"), key=lambda control: control.point[1])
    assert name.rect.x == pytest.approx(2 * 420, abs=10)
    click(driver, name)
    wait_for(lambda: browser.run("document.activeElement.id") == "name")
    driver.perform(Move(1200, 420), Click("right"))
    found(driver, lambda controls: sum('"is_popup":true' in control.handle for control in controls) > 4)
    driver.perform(Keys(("esc",)))


def test_doctor_names_a_browser_that_was_started_too_early(accessible):
    Browser(accessible, PAGE)
    wait_for(lambda: "close chromium and start it again" in accessible.run(sys.executable, "-c", DOCTOR))


def test_gazectls_own_windows_need_no_accessibility_bus(x11):
    driver = Driver(x11)
    driver("own.append(QtWidgets.QMessageBox(QtWidgets.QMessageBox.NoIcon, 'Own', 'Sure?'))")
    driver("[own[0].addButton(name, own[0].ButtonRole.AcceptRole).setEnabled(name != 'C') for name in 'ABC']")
    driver("own[0].show()")
    controls = found(driver, lambda controls: len(controls) == 2)
    assert driver.ask(FindControls(controls[0].rect)).own_window
    assert not driver.ask(FindControls(Rect(0, 700, 50, 50))).own_window
    click(driver, controls[0])
    wait_for(lambda: driver("own[0].clickedButton() is not None"))


def test_a_native_wayland_window_gives_no_places_but_tells_its_field(sway):
    sway.start_accessibility()
    driver = Driver(sway)
    sway.wait_for_accessibility()
    form = Form(sway, "gtk3", {"GDK_BACKEND": "x11"})
    save = at(driver, form.place("save"))
    Form(sway, "gtk3", {"GDK_BACKEND": "wayland"})
    wait_for(lambda: driver.perform(Keys(("tab",))) or driver.ask(FindFocus()).takes)
    assert driver.ask(FindControls(SCREEN)).controls == () and not is_there(driver, save)
