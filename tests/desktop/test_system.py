"""What the desktop asks of other programs and services on Linux."""

import sys

import pytest

from gazectl.actions.messages.output import Click, RunProgram, Sound, System
from gazectl.desktop.desktop import qt_arguments
from gazectl.desktop.errors import DesktopError
from tests.rigs.player import Player
from tests.rigs.service import Service
from tests.rigs.session import DBUS, wait_for


@pytest.fixture
def install(desktop, tmp_path, monkeypatch):
    """Makes the named programs the only ones there are; returns a function that lists their runs."""
    runs = tmp_path / "runs"
    runs.touch()
    monkeypatch.setenv("PATH", str(tmp_path))

    def install(**endings):
        for name, ending in endings.items():
            (tmp_path / name).write_text(f'#!/bin/sh\necho {name} "$@" >> {runs}\n{ending}\n')
            (tmp_path / name).chmod(0o755)
        return lambda: runs.read_text().splitlines()

    return install


def test_a_playing_player_pauses_and_a_paused_one_never_starts(session, desktop, problems):
    playing, paused = Player(session), Player(session, playing=False)
    desktop.perform(System("pause_media"))
    wait_for(lambda: playing.status == "Paused")
    desktop.perform(System("pause_media"))
    desktop.close()
    assert (playing.status, paused.status, problems) == ("Paused", "Paused", [])


def test_a_command_gets_its_words_as_they_are(desktop, tmp_path, problems):
    words = ["$HOME; echo `id`", "*", "телевизор"]
    record = "import sys, pathlib; pathlib.Path(sys.argv[1]).write_text(ascii(sys.argv[2:]))"
    desktop.perform(RunProgram((sys.executable, "-c", record, str(tmp_path / "out"), *words)))
    assert wait_for(lambda: (tmp_path / "out").exists() and (tmp_path / "out").read_text()) == ascii(words)


@pytest.mark.parametrize(
    ("argv", "cause"), [(("no-such-program",), "could not be started"), (("false",), "failed with status 1")]
)
def test_a_failing_command_is_told(desktop, problems, argv, cause):
    desktop.perform(RunProgram(argv))
    assert wait_for(lambda: problems)[0].startswith(f"{argv[0]} {cause}")


def test_programs_do_not_inherit_the_bundles_libraries(desktop, install, monkeypatch, tmp_path):
    monkeypatch.setattr(sys, "frozen", True, raising=False)
    monkeypatch.setenv("LD_LIBRARY_PATH", "/bundle:/own")
    monkeypatch.setenv("LD_LIBRARY_PATH_ORIG", "/own")
    runs = install(tv=f"echo $LD_LIBRARY_PATH >> {tmp_path}/runs")
    desktop.perform(RunProgram(("tv",)))
    wait_for(lambda: runs() == ["tv", "/own"], runs)


def test_a_sound_goes_to_the_first_player_that_works(desktop, install, home, problems):
    runs = install(paplay="exit 1", aplay="")
    desktop.perform(Sound("hold"))
    wait_for(lambda: runs() == [f"paplay {home}/hold.wav", f"aplay {home}/hold.wav"], runs)
    assert problems == []


def test_lock_and_suspend_go_to_logind(session, desktop):
    logind = Service(session, "org.freedesktop.login1")
    desktop.perform(System("lock"))
    desktop.perform(System("suspend"))
    logind.wait("Suspend")
    assert [(call.path, call.method, call.arguments) for call in logind.calls] == [
        ("/org/freedesktop/login1/session/auto", "org.freedesktop.login1.Session.Lock", ()),
        ("/org/freedesktop/login1", "org.freedesktop.login1.Manager.Suspend", (False,)),
    ]


def test_the_idle_lock_is_held_off_for_as_long_as_asked(session, desktop):
    gnome = Service(session, "org.gnome.SessionManager", Inhibit=("u", (1,)))
    saver = Service(session, "org.freedesktop.ScreenSaver", Inhibit=("u", (1,)))
    desktop.keep_awake(True)
    holders = [saver.wait("Inhibit").sender, gnome.wait("Inhibit").sender]
    assert gnome.wait("Inhibit").arguments[3] == 4 | 8
    assert all(session.call(DBUS, "NameHasOwner", "s", holder)[0] for holder in holders)
    desktop.keep_awake(False)
    wait_for(lambda: not any(session.call(DBUS, "NameHasOwner", "s", holder)[0] for holder in holders))


def test_whatever_cannot_be_done_is_told_once_with_its_remedy(desktop, install, problems):
    for action in [*map(System, ["lock", "suspend", "dim"]), Sound("click"), Click()] * 2:
        desktop.perform(action)
    desktop.keep_awake(True)
    wait_for(lambda: len(problems) >= 6, lambda: problems)
    assert len(set(problems)) == len(problems)
    assert all("\n" not in problem and "refused a request" not in problem for problem in problems)


@pytest.mark.parametrize(
    ("variables", "remedy"),
    [
        ({}, "from the desktop"),
        ({"WAYLAND_DISPLAY": "none"}, "Xwayland"),
        ({"DISPLAY": "unix:4093"}, "cannot be opened"),
    ],
)
def test_without_a_display_there_is_a_remedy_instead_of_qts_abort(session, monkeypatch, variables, remedy):
    session.enter(monkeypatch)
    for name, value in variables.items():
        monkeypatch.setenv(name, value)
    with pytest.raises(DesktopError, match=remedy):
        qt_arguments()
