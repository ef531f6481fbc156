"""Reading the focused field of real programs, and keys that are bound to it."""

import contextlib
import queue
from unittest.mock import Mock

import pytest

from gazectl.actions.messages.output import Keys, TypeText
from gazectl.actions.messages.queries import Field, ReadField
from gazectl.common.geometry import Rect
from gazectl.desktop.asker import Asker
from gazectl.text.fields import REACH
from tests.rigs.driver import Driver
from tests.rigs.programs import Form
from tests.rigs.programs.browser import Browser
from tests.rigs.programs.office import start_office
from tests.rigs.session import PATIENCE_S, require, wait_for

PAGE = """<!doctype html><meta charset=utf-8><body style="background: #00f">
<input id=text value="The tea was good"><input id=search type=search><input id=email type=email>
<input id=address type=url>
<input id=number type=tel><input id=date type=date><input id=password type=password value=secret>
<textarea id=long></textarea><button id=button>OK</button>
<div id=rich contenteditable style="background: #f00; margin-top: 300px; padding: 100px">
<p>One.</p><p id=two>Two 🙂 three</p></div>"""


@pytest.fixture
def driver(accessible):
    driver = Driver(accessible)
    accessible.wait_for_accessibility()
    return driver


def read_until(driver, condition, view=None):
    last = []

    def read():
        last[:] = [field := driver.ask(ReadField(0, view)).field]
        return field and condition(field) and field

    return wait_for(read, lambda: last[0] and (last[0].kind, last[0].part, text_of(last[0])))


def text_of(field):
    return field.excerpt and (field.excerpt.before, field.excerpt.selected, field.excerpt.after)


def holds(driver, *text):
    return read_until(driver, lambda field: text_of(field) == text)


@pytest.mark.parametrize("toolkit", ["gtk3", "gtk4", "qt"])
def test_the_text_round_the_caret(accessible, driver, toolkit):
    Form(accessible, toolkit).clear_field()
    field = holds(driver, "", "", "")
    assert (field.kind, field.is_one_line) == ("text", True) and "form" in field.title
    keys = [Keys(keys, field.handle) for keys in [("left",)] * 3 + [("shift", "left")] * 3]
    driver.perform(TypeText("a 🙂 big ox", field.handle), *keys)
    assert holds(driver, "a 🙂 ", "big", " ox").handle == field.handle


def test_a_password_field_that_is_not_marked_gets_no_capital_and_is_known_by_its_first_dot(accessible, driver):
    Form(accessible, "gtk4").place("password")
    field = read_until(driver, lambda field: field.kind)
    assert field.kind == "password" or not field.excerpt.opens
    driver.perform(TypeText("q", field.handle))
    assert read_until(driver, lambda field: field.kind == "password").excerpt is None


def test_a_page(accessible, driver, tmp_path):
    (tmp_path / "page.html").write_text(PAGE, "utf-8")
    browser = Browser(accessible, tmp_path / "page.html", full_screen=False)
    driver.perform(Keys(("ctrl", "l")))
    read_until(driver, lambda field: field.kind == "address")
    wait_for(lambda: browser.run("document.hasFocus()") or driver.perform(Keys(("f6",))))

    def focus(name, kind):
        browser.run(f"document.getElementById('{name}').focus()")
        return read_until(driver, lambda field: field.kind == kind)

    for name in ("search", "email", "address", "number"):
        focus(name, name)
    assert focus("password", "password").excerpt is None
    date = focus("date", "number")
    driver.perform(TypeText("01022027", date.handle))
    wait_for(lambda: browser.run("date.value") == "2027-01-02")
    browser.run("button.focus()")
    assert not read_until(driver, lambda field: field.is_control).part

    browser.run("text.focus(); text.setSelectionRange(4, 7)")
    first = holds(driver, "The ", "tea", " was good")
    browser.run("long.value = 'word '.repeat(20000); long.focus(); long.setSelectionRange(5000, 5000)")
    field = holds(driver, "word " * (REACH // 5), "", "word " * (REACH // 5))
    assert not field.excerpt.opens and not field.is_one_line
    driver.perform(Keys(("backspace",), first.handle), TypeText("lost", first.handle), TypeText("X", field.handle))
    assert wait_for(lambda: browser.run("long.value.includes('X') && long.value.length")) == 100_001

    browser.run("rich.focus(); getSelection().collapse(two.firstChild, 6)")
    holds(driver, "Two 🙂", "", " three")
    # Over the whole screen, it would be taken for a lock screen.
    accessible.start("xmessage", "-xrm", "*overrideRedirect: true", "-geometry", "1280x700+0+100", "over")
    wait_for(lambda: not (accessible.screenshot() == (0, 0, 255)).all(axis=2).any(), "the field to be covered")
    red = b"\0\0\xff"
    read_until(
        driver, lambda field: field.picture and field.picture.bgrx.count(red) > 200 * 60 / 2, Rect(0, 0, 200, 60)
    )


def test_a_document_is_one_field(accessible, driver):
    start_office(accessible, "--writer")
    field = holds(driver, "", "", "")
    driver.perform(TypeText("One two\nThree 🙂 four", field.handle), *[Keys(("shift", "left"), field.handle)] * 4)
    assert holds(driver, "Three 🙂 ", "four", "").handle == field.handle
    assert (field.kind, field.is_one_line) == ("text", False)


def test_a_dialog_that_comes_in_mid_word_gets_none_of_the_rest(accessible, driver):
    form = Form(accessible, "gtk3")
    form.clear_field()
    field = holds(driver, "", "", "")
    driver.begin(TypeText("a" * 2000 + " ", field.handle), Keys(("enter",), field.handle))
    wait_for(form.text)
    form.place("dialog")
    driver.perform()
    read_until(driver, lambda now: now.window != field.window)
    assert len(form.text()) < 2000 and form.used == []


@pytest.mark.parametrize("terminal", [("xterm", "-e"), ("lxterminal", "--no-remote", "-e")])
def test_a_terminal_and_its_password_prompt(accessible, driver, tmp_path, terminal):
    require(terminal[0])
    (tmp_path / "prompt").write_text('read -p "name: " name; read -s -p "password: " secret; read')
    accessible.start(*terminal, f"bash {tmp_path / 'prompt'}")
    field = read_until(driver, lambda field: field.kind == "terminal" and (field.part or terminal[0] == "xterm"))
    driver.perform(TypeText("ann", field.handle))
    if field.part:
        read_until(driver, lambda field: field.excerpt.before.endswith("name: ann"))
    driver.perform(Keys(("enter",), field.handle))
    assert read_until(driver, lambda field: field.kind == "password").excerpt is None
    driver.perform(Keys(("enter",), field.handle))
    read_until(driver, lambda field: field.kind == "terminal")


def test_a_field_is_read_again_if_another_window_came_to_the_front_meanwhile():
    source, answers = Mock(), queue.Queue()
    source.window.return_value = "new"
    source.read.side_effect = Field("old", "prompt"), Field("new", "prompt")
    with contextlib.closing(Asker(None, None, None, lambda: source)) as asker:
        asker.ask(ReadField(0), None, answers.put)
        assert answers.get(timeout=PATIENCE_S).field.handle == ("new", "prompt")
