"""Nothing that the user can do by eye, and no one kill, deletion or full disk, takes gazectl away."""

import contextlib
import os
import select
import shutil
import signal
import subprocess
from pathlib import Path

import pytest

from gazectl.daemon import channel, control, paths
from tests.daemon.running import GAZECTL, Daemon, gazectl, write_settings
from tests.rigs.service import Service
from tests.rigs.session import PATIENCE_S, wait_for

termios = pytest.importorskip("termios", reason="these need the terminals of Unix")

CTRL = {"c": b"\x03", "z": b"\x1a", "\\": b"\x1c", "s": b"\x13"}


def has_ended(*pids):
    def is_there(pid):
        with contextlib.suppress(FileNotFoundError, ProcessLookupError):
            return ") Z " not in Path(f"/proc/{pid}/stat").read_text()

    return not any(map(is_there, pids))


def both_pids(daemon):
    """The supervisor's and the worker's. A worker that has outlived its first supervisor is no child of the next."""
    worker = daemon.status["pid"]
    with channel.connect("supervisor") as connection:
        pids = channel.peer_of(connection.fileno())[0], worker
    assert all(b"gazectl" in Path(f"/proc/{pid}/cmdline").read_bytes() for pid in pids)
    return pids


def is_tracking(daemon):
    before = control.ask("trace", "inf")["t"]
    return wait_for(lambda: control.ask("trace", "inf")["t"] != before, "more frames")


def test_no_key_pressed_in_its_terminal_ends_or_stops_it_and_nor_does_closing_that(x11, user):
    keys, terminal = os.openpty()
    in_terminal = ("sh", "-c", f'exec "$@" <>{os.ttyname(terminal)} >&0 2>&0', "sh", *GAZECTL)
    daemon = Daemon(x11, user=user, program=in_terminal)
    pids = both_pids(daemon)
    assert os.tcgetpgrp(keys) == pids[0]
    for letter in "cz\\":
        os.write(keys, CTRL[letter])
        printed = b""
        while b"gazectl quit" not in printed:
            assert select.select([keys], [], [], PATIENCE_S)[0], printed
            printed += os.read(keys, 4096)
    assert termios.tcgetattr(terminal)[0] & termios.IXON
    os.write(keys, CTRL["s"])
    for command in ("pause", "resume"):  # Each is logged, to a terminal that takes no more.
        control.ask(command)
    assert is_tracking(daemon)
    os.close(terminal)
    os.close(keys)
    control.ask("pause")
    assert is_tracking(daemon) and both_pids(daemon) == pids
    gazectl("quit", check=True)
    assert daemon.process.wait(60) == 0 and has_ended(*pids)


def test_whichever_process_is_killed_or_stopped_it_goes_on_and_quit_ends_all(x11, user):
    daemon = Daemon(x11, user=user)
    control.ask("mode", "read")  # In Type mode no frames are kept, so none could be counted.
    seen = set()
    for victim in (0, 0, 1):
        seen |= set(before := both_pids(daemon))
        os.kill(before[victim], signal.SIGKILL)
        wait_for(lambda pid=before[victim]: has_ended(pid))
        after = both_pids(daemon)  # Asking fails if gazectl seems not to be running, even for a moment.
        assert after[victim] != before[victim] and is_tracking(daemon)
        assert daemon.status["mode"] == "read"
        if victim == 0:
            assert after[1] == before[1]
    os.kill(after[0], signal.SIGSTOP)
    assert both_pids(daemon) == after
    gazectl("quit", check=True)
    wait_for(lambda: has_ended(*seen, *after), "every process to end")
    assert not control.is_running()


@pytest.mark.parametrize("how", ["the display ends", "each process is asked to end"])
def test_logging_out_ends_all(x11, user, how):
    daemon = Daemon(x11, "--at-login", user=user)
    daemon.process.kill()
    daemon.process.wait()
    pids = both_pids(daemon)
    if how == "the display ends":
        x11.stop(next(process for process in x11.processes if "Xvfb" in process.args))
    else:
        for pid in pids:
            os.kill(pid, signal.SIGTERM)
    wait_for(lambda: has_ended(*pids) and not control.is_running(), "every process to end")


def test_with_its_folders_deleted_it_still_answers_and_stays_the_only_one(x11, user, home):
    daemon = Daemon(x11, user=user)
    pids = both_pids(daemon)
    socket_file = Path(channel.addresses("supervisor")[-1])
    socket_file.unlink()
    for folder in (paths.state_dir(), x11.folder / "run"):
        shutil.rmtree(folder)
    assert "already running" in gazectl("run", "--source", "drawn", env=x11.env).stderr
    assert control.ask("pause")["pid"] == pids[1]
    wait_for(socket_file.exists, "the socket to come back")
    gazectl("quit", check=True)
    wait_for(lambda: has_ended(*pids))


def test_it_starts_in_a_read_only_home(x11, user, home):
    if subprocess.run(["unshare", "--mount", "true"], capture_output=True).returncode:
        pytest.skip("mounting takes root")
    read_only = f'mount --bind -o ro {home} {home} && exec "$@"'
    daemon = Daemon(x11, user=user, program=("unshare", "--mount", "sh", "-c", read_only, "sh", *GAZECTL))
    assert daemon.until(sight="face")["profile"] == "default"
    assert [path.name for path in home.iterdir()] == ["profiles"]
    assert list((x11.folder / "run").rglob("attention.wav")), "the attention call has no file to play"
    gazectl("quit", check=True)
    assert daemon.process.wait(60) == 0


@pytest.mark.parametrize("mistake", [("--source", "nowhere.mp4"), ("--nowhere",)])
def test_a_start_without_a_console_that_fails_is_logged_and_shown(x11, mistake):
    process = x11.start(*GAZECTL, "run", "--at-login", *mistake, stderr=subprocess.DEVNULL)
    assert process.wait(60) != 0
    assert "nowhere" in paths.supervisor_log_file().read_text("utf-8")
    wait_for(lambda: x11.run("xdotool", "search", "--onlyvisible", "--name", "^gazectl$", check=False), "the box")


def test_the_users_text_reaches_a_notification_as_text(x11, user):
    watcher = "org.kde.StatusNotifierWatcher"
    has_host = '<property name="IsStatusNotifierHostRegistered" type="b" access="read"/>'
    Service(
        x11,
        watcher,
        Get=("v", (("b", True),)),
        Introspect=("s", (f'<node><interface name="{watcher}">{has_host}</interface></node>',)),
    )
    notifications = Service(x11, "org.freedesktop.Notifications", Notify=("u", (1,)))
    write_settings('[tiles]\n"<b>TV</b> & radio" = "cpy"')
    Daemon(x11, "--at-login", user=user)
    wait_for(lambda: "&lt;b&gt;TV&lt;/b&gt; &amp; radio" in str(notifications.calls), lambda: notifications.calls)
