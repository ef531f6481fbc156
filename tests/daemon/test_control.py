import shutil
import socket
import stat
import sys
from multiprocessing.connection import Client

import pytest

from gazectl.daemon import channel, control
from tests.rigs.session import wait_for


@pytest.fixture
def served():
    requests = []

    def answer(request):
        requests.append(request)
        return control.Reply({"mode": request.argument}, "No such mode" if request.argument == "fly" else "")

    with control.serving(answer):
        yield requests


def connect():
    return channel.connect("supervisor")


def test_nothing_running_is_said_at_once():
    with pytest.raises(control.NotRunningError):
        control.ask("status")


def test_a_request_gets_its_reply_or_its_error(served):
    assert control.ask("mode", "read") == {"mode": "read"}
    with pytest.raises(ValueError, match="No such mode"):
        control.ask("mode", "fly")


@pytest.mark.parametrize("request_", [b"", b"\xff\xfe", b"[]", b'{"command": "dance"}', b'{"command": "quit", "x": 1}'])
def test_a_malformed_request_is_refused(served, request_):
    with connect() as connection:
        connection.send_bytes(request_)
        assert b"Malformed" in connection.recv_bytes()
    assert served == []


def test_an_oversized_request_is_dropped_unread(served):
    with connect() as connection, pytest.raises((EOFError, OSError)):
        connection.send_bytes(b'{"command": "mode", "argument": "%s"}' % (b"a" * control.MAX_REQUEST_BYTES))
        connection.recv_bytes()
    assert served == []


def test_a_silent_client_holds_up_nobody(served):
    with connect():
        assert control.ask("mode", "type") == {"mode": "type"}


def test_only_one_can_serve_and_the_next_can_as_soon_as_it_ends():
    for _ in range(3):
        with control.serving(lambda _: control.Reply({"first": True})):
            with pytest.raises(channel.AlreadyRunningError):
                control.serving(lambda _: control.Reply())
            assert control.ask("status") == {"first": True}
        assert not control.is_running()


@pytest.fixture
def socket_file(monkeypatch, tmp_path_factory):
    """The only address, as on macOS."""
    if sys.platform == "win32":
        pytest.skip("a named pipe has no file")
    file = tmp_path_factory.mktemp("s") / "own" / "socket"
    monkeypatch.setattr(channel, "addresses", lambda role: [f"{file}" if role == "supervisor" else f"{file}2"])
    return file


def test_a_socket_file_is_private_and_comes_back_when_it_is_deleted(socket_file, served):
    shutil.rmtree(socket_file.parent)
    wait_for(control.is_running)
    assert control.ask("mode", "read") == {"mode": "read"}
    assert stat.S_IMODE(socket_file.parent.stat().st_mode) == 0o700


def test_a_socket_file_left_by_a_power_cut_is_taken_over(socket_file):
    socket_file.parent.mkdir(mode=0o700)
    with socket.socket(socket.AF_UNIX) as dead:
        dead.bind(str(socket_file))
    with control.serving(lambda _: control.Reply()):
        assert control.is_running()


def test_a_channel_that_cannot_be_opened_stops_nothing_else(socket_file, caplog):
    socket_file.parent.touch()
    with control.serving(lambda _: control.Reply()):
        assert "will not work" in caplog.text


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere the system keeps other users out")
def test_another_user_is_not_served(served, monkeypatch):
    monkeypatch.setattr(channel, "peer_of", lambda _: (1, 1001))
    monkeypatch.setattr(channel.os, "getuid", lambda: 1000)
    with Client(channel.addresses("supervisor")[0]) as connection, pytest.raises((EOFError, OSError)):
        connection.send_bytes(b'{"command": "quit"}')
        connection.recv_bytes()
    assert served == []
