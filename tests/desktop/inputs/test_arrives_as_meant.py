"""Keys, text and clicks arrive as themselves, however the keyboard and the mouse are set up."""

import ctypes

import pytest

from gazectl.actions.messages.output import Click, Keys, Move, Press, Release, Scroll, Shortcut, TypeText
from tests.rigs.driver import RECOVER, Driver, granted
from tests.rigs.gnome import Gnome
from tests.rigs.programs import Form
from tests.rigs.session import wait_for

TEXT = "Zoë's café: 5€ @home, ^`~ Жук ñ ẞ 😀 é"
# More characters than there are spare keys.
MANY = "".join(map(chr, range(0x4E00, 0x4E00 + 50)))
CHORDS = (Shortcut("undo"), Shortcut("copy"), Shortcut("zoom_out"), Keys(("ctrl", "a")))
AS_MEANT = [("Z", ("ctrl",)), ("C", ("ctrl",)), ("Minus", ("ctrl",)), ("A", ("ctrl",))]


def switch_layout(x11, layouts, group):
    x11.run("setxkbmap", "-layout", layouts)
    xlib = ctypes.CDLL("libX11.so.6")
    xlib.XOpenDisplay.restype = ctypes.c_void_p
    display = ctypes.c_void_p(xlib.XOpenDisplay(x11.variables["DISPLAY"].encode()))
    xlib.XkbLockGroup(display, 0x100, group)
    xlib.XCloseDisplay(display)


def chords_in(client, driver):
    def chords():
        return [(event.key, event.modifiers) for event in client.of("key") if event.key not in ("Control", "Shift")]

    client.events.clear()
    driver.perform(*CHORDS)
    wait_for(lambda: len(chords()) >= len(CHORDS), chords)
    return chords()


def arrives(form, driver, text):
    form.clear_field()
    driver.perform(TypeText(text))
    wait_for(lambda: form.text() == text, lambda: f"{text}, not {form.text()}: {driver.problems}")


def test_chords_under_every_layout(x11):
    client, driver = x11.recorder(), Driver(x11)
    for layouts, group in (("de", 0), ("ru", 0), ("us,fr", 1), ("us,ru", 1), ("us,ru,de", 2)):
        switch_layout(x11, layouts, group)
        assert chords_in(client, driver) == AS_MEANT, layouts


@pytest.mark.parametrize("toolkit", ["qt", "gtk3"])
def test_text_under_every_layout_and_with_caps_lock(x11, toolkit):
    form, driver = Form(x11, toolkit), Driver(x11)
    for layouts, group in (("us", 0), ("us,fr", 1), ("us,ru", 1)):
        switch_layout(x11, layouts, group)
        arrives(form, driver, TEXT)
    switch_layout(x11, "de", 0)
    x11.xdotool("key", "Caps_Lock")
    arrives(form, driver, TEXT + MANY[:25])
    with x11.connect() as display:
        assert display.screen().root.query_pointer().mask & 2, "Caps Lock is as it was"
    assert driver.problems == []


def test_a_real_keyboard_with_a_layout_of_its_own_misleads_nothing(x11):
    form, driver = Form(x11, "qt"), Driver(x11)
    x11.run("setxkbmap", "-layout", "fr")
    x11.run("setxkbmap", "-device", "5", "-layout", "de")
    arrives(form, driver, "azerty qwertz")


def test_lent_keys_are_given_back_even_after_a_crash(x11):
    def layout():
        with x11.connect() as display:
            return [row[0] for row in display.get_keyboard_mapping(8, 248)]

    before, driver = layout(), Driver(x11)
    driver.perform(TypeText("目"))
    assert layout() != before
    driver.process.kill()
    x11.run(*RECOVER)
    assert layout() == before


def test_swapped_buttons_and_a_reversed_wheel(x11):
    client, driver = x11.recorder(), Driver(x11)
    x11.run("xmodmap", "-e", "pointer = 3 2 1 5 4")
    driver.perform(Move(300, 300), Click(), Click("right"), Press(), Release(), Scroll(0, 2))
    wait_for(lambda: client.scrolled() == (0, 2))
    assert [event.button for event in client.of("release")] == ["left", "right", "left"]


@pytest.mark.parametrize("backend", ["wayland", "x11"])
def test_text_on_sway(sway, backend):
    driver, form = Driver(sway), Form(sway, "gtk3", {"GDK_BACKEND": backend})
    arrives(form, driver, TEXT + MANY)


def test_chords_and_text_on_gnome_leave_the_clipboard_as_it_was():
    with Gnome(layouts="ru,us") as gnome:
        driver = granted(gnome)
        client = gnome.recorder()
        assert chords_in(client, driver) == AS_MEANT
        gnome.stop(client.process)

        form = Form(gnome, "qt", {"QT_QPA_PLATFORM": "wayland"})
        arrives(form, driver, "Жук 12")
        driver.perform(Keys(("ctrl", "a")), Shortcut("copy"))
        wait_for(lambda: form.text("clipboard") == "Жук 12")
        arrives(form, driver, TEXT + MANY)
        wait_for(lambda: form.text("clipboard") == "Жук 12", lambda: form.text("clipboard"))
        gnome.stop(form.process)
        form = Form(gnome, "gtk3", {"GDK_BACKEND": "wayland"})
        arrives(form, driver, "12 (3)")
        arrives(form, driver, TEXT)
        assert driver.problems == []


def test_the_switch_is_heard_once_for_each_press_and_never_from_gazectl(x11):
    client, driver = x11.recorder(), Driver(x11)
    driver("desktop.listen_for_switches(('space',), lambda key, is_down: answers.append(is_down))")
    driver.settle()
    driver.perform(Keys(("space",)), TypeText("a b"))
    x11.xdotool("key", "x")  # Before keys repeat quickly, since a busy machine lets it go late.
    x11.run("xset", "r", "on", "r", "rate", 20, 100)
    x11.xdotool("keydown", "space", "sleep", 0.3, "keyup", "space", "key", "shift+space")
    x11.run("xset", "r", "off")
    wait_for(lambda: len(driver("answers")) >= 4)
    driver("desktop.listen_for_switches((), lambda *_: answers.append('late'))")
    driver.settle()
    x11.xdotool("key", "space", "y")
    wait_for(lambda: client.of("key")[-1].text == "y")
    assert "".join(event.text for event in client.of("key")) == " a bx y"
    assert (driver("answers"), driver.problems) == ([True, False] * 2, [])


@pytest.mark.parametrize(
    ("name", "down", "up", "what"),
    [
        ("mouse_left", "mousedown", "mouseup", 1),
        ("mouse_back", "mousedown", "mouseup", 8),
        ("ctrl", "keydown", "keyup", "105"),
        ("code_118", "keydown", "keyup", "Insert"),
    ],
)
def test_any_key_or_button_is_a_switch_and_a_click_made_meanwhile_arrives_plain(x11, name, down, up, what):
    client, driver = x11.recorder(), Driver(x11)
    driver(f"desktop.listen_for_switches(('f8', {name!r}), lambda *change: answers.append(change))")
    driver.settle()
    driver.perform(Move(300, 300))
    x11.xdotool(down, what)
    wait_for(lambda: driver("answers"))
    driver.begin(Click())
    x11.xdotool(up, what)
    client.wait("release")
    assert [(each.button, each.modifiers) for each in client.of("press")] == [("left", ())]
    assert (driver("answers"), driver.problems) == ([(name, True), (name, False)], [])


def test_wayland_says_how_to_bind_the_switch(sway):
    driver = Driver(sway)
    driver("desktop.listen_for_switches(('f13',), print)")
    assert "`gazectl press`" in wait_for(lambda: driver.problems)[0]
