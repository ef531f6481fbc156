"""Each kind of control, in real programs, and the menus that they open."""

from pathlib import Path

import pytest

from gazectl.actions.messages.output import Click, Keys, Move, Press, Release, TypeText
from gazectl.actions.messages.queries import FindControls, FindFocus, FindMenu, FindProgram
from tests.desktop.controls.finding import SCREEN, at, click, found
from tests.rigs import programs
from tests.rigs.programs import Form, locker
from tests.rigs.programs.browser import Browser
from tests.rigs.session import wait_for

PAGE = Path(programs.__file__).with_name("kinds.html")


def menu(driver, clicked=None):
    """The controls of its items, by name."""
    query = FindMenu(clicked.point, clicked) if clicked else FindMenu()
    return {item.name: item.control for item in wait_for(lambda: driver.ask(query).items, "a menu")}


def test_a_pages_handlers_sliders_words_and_drop_down(accessible, driver):
    browser = Browser(accessible, PAGE)
    controls = found(driver, lambda controls: sum(control.kind == "word" for control in controls) == 2)
    reached = browser.run(f"{[[*c.point] for c in controls]}.map(at => document.elementFromPoint(...at).id)")
    assert set(reached) == {"handler", "volume", "letter", "day", "link", "fixed"}

    stop = sorted((c for c in controls if c.kind == "slider"), key=lambda control: control.point)[7]
    driver.perform(Move(*map(round, stop.grip)), Press(), Move(*stop.point), Release())
    wait_for(lambda: browser.run("volume.value") == "70", lambda: browser.run("volume.value"))

    click(driver, min((c for c in controls if c.kind == "word"), key=lambda control: control.point[0]))
    wait_for(lambda: browser.run("document.activeElement.selectionStart") == len("Dear"))

    click(driver, day := controls[reached.index("day")])
    days = menu(driver, day)
    assert list(days)[:2] == ["Monday", "Tuesday"]
    click(driver, days["Friday"])
    wait_for(lambda: browser.run("day.value") == "Friday")


@pytest.mark.parametrize("toolkit", ["gtk3", "qt"])
def test_the_front_programs_menus_are_named(accessible, driver, toolkit):
    form = Form(accessible, toolkit)
    assert wait_for(lambda: driver.ask(FindProgram()).name).startswith("python")
    [(name, title)] = menu(driver).items()
    click(driver, title)
    items = menu(driver, title)
    assert (name, list(items)) == ("File", ["open", "quit"])
    click(driver, items["quit"])
    wait_for(lambda: form.used == ["quit"])
    click(driver, save := at(driver, form.place("save")))
    assert driver.ask(FindMenu(save.point, save)).items == ()


def test_a_lock_screen_is_a_password_field_whatever_lies_under_it(accessible, driver):
    form = Form(accessible, "gtk3")
    driver.perform(Move(*map(round, form.place("name"))), Click())
    wait_for(lambda: driver.ask(FindFocus()).takes == "text")
    at(driver, form.place("save"))
    process = locker.lock(accessible)
    wait_for(lambda: driver.ask(FindFocus()).takes == "password")
    assert driver.ask(FindControls(SCREEN)).controls == ()
    wait_for(lambda: process.poll() == 0 or driver.perform(Keys(("esc",)), TypeText(locker.PASSWORD + "\n")))
    wait_for(lambda: driver.ask(FindFocus()).takes == "text")
