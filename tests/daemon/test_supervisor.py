"""The supervisor with a scripted worker. tests/daemon/test_staying_alive.py has the real one."""

import json
import sys
import threading

import pytest

from gazectl.daemon.control import Request
from gazectl.daemon.supervisor.link import Launch
from gazectl.daemon.supervisor.supervisor import Supervisor
from tests.rigs.session import wait_for

PRELUDE = """
import json, os, sys, time
launch = json.loads(input())
print(json.dumps(launch), file=open(sys.argv[1], "a"), flush=True)
def say(type, **fields): print(json.dumps({"type": type, **fields}), flush=True)
"""


@pytest.fixture
def told():
    return []


@pytest.fixture
def scripted(tmp_path, told):
    notes = tmp_path / "launches"

    def make(script, **launch):
        supervisor = Supervisor(Launch(**launch), [sys.executable, "-c", PRELUDE + script, str(notes)], told.append)
        return supervisor, lambda: [json.loads(line) for line in notes.read_text().splitlines()]

    return make


def test_each_worker_inherits_the_state_of_the_one_that_crashed(scripted):
    supervisor, launches = scripted(
        "if launch['restarts'] == 4: say('RestartState'); say('Ended')\n"
        "else: say('RestartState', paused=True, commanded=True); os._exit(9)",
        calibrate=True,
    )
    supervisor.run()
    first, *later = launches()
    assert (first["calibrate"], first["wait"], len(later)) == (True, False, 4)
    for launch in later:
        assert (launch["restart_state"]["paused"], launch["restart_state"]["commanded"]) == (True, True)
        assert launch["wait"] and not launch["calibrate"]


def test_a_silent_worker_is_replaced_and_its_question_goes_to_the_next(scripted):
    supervisor, _ = scripted(
        "say('RestartState')\n"
        "if not launch['restarts']: time.sleep(600)\n"
        "say('Response', number=json.loads(input())['number'], reply={'status': {'restarts': launch['restarts']}})\n"
        "sys.stdin.read()"
    )
    thread = threading.Thread(target=supervisor.run)
    thread.start()
    reply = supervisor.answer(Request("status"))
    supervisor.answer(Request("quit"))
    thread.join()
    assert reply.status == {"restarts": 1}


def test_a_last_worker_that_ends_badly_is_tidied_up_after(scripted):
    supervisor, launches = scripted("if not launch['only_recover']: say('RestartState'); say('Ended'); os._exit(9)")
    supervisor.run()
    assert [launch["only_recover"] for launch in launches()] == [False, True]


def test_a_fault_that_no_restart_mends_is_reported_once(scripted):
    supervisor, launches = scripted("say('Ended', error='No camera')")
    with pytest.raises(OSError, match="No camera"):
        supervisor.run()
    assert len(launches()) == 1


def test_a_broken_installation_is_not_restarted_for_ever_at_a_terminal(scripted):
    supervisor, _ = scripted("os._exit(3)")
    with pytest.raises(OSError, match="exit code 3"):
        supervisor.run()


def test_at_login_a_worker_that_keeps_failing_is_told_of_once_and_tried_again(scripted, told, caplog):
    supervisor, launches = scripted(
        "if launch['restarts'] < 4: print('no plugin', file=sys.stderr, flush=True); os._exit(6)\nsay('Ended')",
        wait=True,
    )
    supervisor.run()
    assert len(launches()) == 5 and len(told) == 1 and "exit code 6" in told[0]
    assert "no plugin" in caplog.text


def test_what_a_later_worker_refuses_does_not_end_gazectl(scripted):
    supervisor, launches = scripted(
        "if launch['restarts'] == 0: say('RestartState'); os._exit(9)\n"
        "say('Ended', error='Too many open files' if launch['restarts'] == 1 else '')"
    )
    supervisor.run()
    assert len(launches()) == 3


def test_a_quit_that_was_typed_by_eye_is_refused(scripted):
    supervisor, _ = scripted(
        "say('RestartState')\n"
        "for error in ('by eye', ''): say('Response', number=json.loads(input())['number'], reply={'error': error})\n"
        "sys.stdin.read()"
    )
    thread = threading.Thread(target=supervisor.run)
    thread.start()
    wait_for(lambda: supervisor.has_run)
    errors = [supervisor.answer(Request("quit", "typed")).error for _ in range(2)]
    thread.join()
    assert errors == ["by eye", ""]
