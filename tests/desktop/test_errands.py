"""Windows, programs and media, against a real window manager, compositor and player."""

import queue

import pytest

from gazectl.actions.messages.output import ChangeWindow, Keys, Media, StartProgram, SwitchWindow
from gazectl.actions.messages.queries import FindFocus, ListPrograms, ListWindows
from gazectl.desktop.linux.window_manager import ChordsOnly
from tests.rigs.driver import Driver
from tests.rigs.player import Player
from tests.rigs.programs import Form
from tests.rigs.session import PATIENCE_S, wait_for


def titles(driver, *wanted):
    def listed():
        windows = driver.ask(ListWindows()).items
        return tuple(window.name for window in windows) == wanted and windows

    return wait_for(listed, lambda: f"{wanted}, not {[window.name for window in driver.ask(ListWindows()).items]}")


@pytest.mark.parametrize("desktop", ["x11", "sway"])
def test_windows_are_listed_by_last_use_switched_to_and_closed(request, desktop):
    rig = request.getfixturevalue(desktop)
    driver = Driver(rig)
    driver("shade.let_through(0.9)")
    client = rig.recorder()
    Form(rig, "gtk3")
    form, recorder = titles(driver, "gtk form", "recorder")
    driver.perform(SwitchWindow(recorder.handle))
    titles(driver, "recorder", "gtk form")
    driver.perform(Keys(("x",)))
    assert client.wait("key")[0].text == "x"

    driver.perform(SwitchWindow(form.handle))
    titles(driver, "gtk form", "recorder")
    driver.perform(ChangeWindow("close_window"))
    titles(driver, "recorder")
    driver.perform(SwitchWindow(form.handle))
    assert "has closed" in wait_for(lambda: driver.problems)[0]
    features = driver("desktop.features")
    assert {"list_windows", "close_window", "play_pause"} <= features
    assert ("maximise_window" in features) == (desktop == "x11")


def test_maximising_twice_restores_and_full_screen_types_into_no_field(accessible):
    driver, form = Driver(accessible), Form(accessible, "gtk3")
    before = form.place("save")
    driver.perform(ChangeWindow("maximise_window"))
    wait_for(lambda: abs(form.place("save")[0] - 640) < 3)
    driver.perform(ChangeWindow("maximise_window"))
    wait_for(lambda: form.place("save") == before)

    form.clear_field()
    wait_for(lambda: driver.ask(FindFocus()).takes)
    driver.perform(Media("full_screen"))
    driver.settle()
    driver.ask(FindFocus())
    driver.perform(Keys(("x",)))
    assert wait_for(form.text) == "x"


def test_without_a_player_media_is_left_to_keys(x11):
    client, driver = x11.recorder(), Driver(x11)
    for count, request in enumerate(("play_pause", "skip_back", "full_screen"), 1):
        driver.perform(Media(request))
        client.wait("key", count)
    assert [event.key for event in client.of("key")] == ["MediaPlay", "Left", "F"]


def test_gnome_and_kde_offer_their_shortcuts_and_no_list(monkeypatch):
    monkeypatch.setenv("XDG_CURRENT_DESKTOP", "ubuntu:GNOME")
    assert ChordsOnly().features == {"close_window", "maximise_window"}
    assert ChordsOnly().change("close_window") == ("alt", "f4")
    monkeypatch.setenv("XDG_CURRENT_DESKTOP", "other")
    assert not ChordsOnly().features


def test_a_pause_is_undone_in_the_player_where_it_was_made(session, desktop, problems):
    idle, film, other = Player(session, playing=False), Player(session), Player(session, playing=False)
    for status in ("Paused", "Playing"):
        desktop.perform(Media("play_pause"))
        wait_for(lambda status=status: film.status == status)
    assert (idle.status, other.status, problems) == ("Paused", "Paused", [])


def test_the_volume_goes_to_the_first_mixer_that_works(desktop, tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    for name, status in (("wpctl", 1), ("amixer", 0)):
        (tmp_path / name).write_text(f'#!/bin/sh\necho "$@" > "$0.ran"\nexit {status}\n')
        (tmp_path / name).chmod(0o755)
    desktop.perform(Media("volume_down"))
    ran = tmp_path / "amixer.ran"
    assert wait_for(lambda: ran.exists() and ran.read_text()) == "-M sset Master 10%-\n"


def test_programs_are_those_that_a_menu_would_show(desktop, problems, tmp_path, monkeypatch):
    def entry(path, *lines):
        (tmp_path / path).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / path).write_text("\n".join(("# Made by hand", "[Desktop Entry]", "Type=Application", *lines)))

    variables = {"XDG_DATA_HOME": tmp_path / "own", "XDG_DATA_DIRS": tmp_path / "all", "XDG_CURRENT_DESKTOP": "XFCE"}
    for name, value in (variables | {"LC_ALL": "de_DE.UTF-8"}).items():
        monkeypatch.setenv(name, str(value))
    entry(
        "all/applications/a.desktop", "Name=Writer", "Name[de]=Übung", f"Path={tmp_path}", 'Exec=touch "a $b;100%%" %U'
    )
    entry(
        "all/applications/kde/b.desktop",
        "Name=mail",
        "Exec=true",
        "OnlyShowIn=KDE;XFCE;",
        "[Desktop Action x]",
        "Name=X",
    )
    entry("all/applications/hidden.desktop", "Name=Hidden", "Exec=true")
    entry("own/applications/hidden.desktop", "Hidden=true")
    for number, line in enumerate(
        ("NoDisplay=true", "Terminal=true", "NotShowIn=XFCE", "TryExec=absent", 'Exec="', "junk")
    ):
        entry(f"all/applications/{number}.desktop", "Name=No", "Exec=true", line)
    answers = queue.Queue()
    desktop.ask(ListPrograms(), answers.put)
    listed = answers.get(timeout=PATIENCE_S).items
    assert [program.name for program in listed] == ["mail", "Übung"]
    desktop.perform(StartProgram(listed[1].handle))
    wait_for((tmp_path / "a $b;100%").exists)
    desktop.perform(StartProgram(str(tmp_path / "all/applications/0.desktop")))
    assert "no longer installed" in wait_for(lambda: problems)[0]
