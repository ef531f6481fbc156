import os
import sys
import threading

import pytest

from gazectl.desktop.speech import voices
from gazectl.desktop.speech.speech import Speaker, Voice, speech_check
from tests.rigs.session import wait_for
from tests.rigs.voice import Loudspeaker


@pytest.fixture
def loudspeaker(session, monkeypatch):
    loudspeaker = Loudspeaker(session)
    session.enter(monkeypatch)
    return loudspeaker


def say(text, voice):
    problems = []
    Speaker(problems.append).say(text, voice)
    wait_for(lambda: all(thread.name != "speech" for thread in threading.enumerate()))
    return problems


def test_espeak_makes_the_sound_at_the_chosen_rate(loudspeaker):
    assert say("--help, I am thirsty", Voice("en")) == []
    usual_s = loudspeaker.loud_s
    assert say("--help, I am thirsty", Voice("en", rate=0.5)) == []
    assert 0.5 < usual_s < (loudspeaker.loud_s - usual_s) / 1.4


def test_the_systems_own_voice_is_preferred(loudspeaker):
    voice = Voice("en", is_systems_language=True)
    assert "English" in speech_check(voice).detail
    wait_for(loudspeaker.start_speech_dispatcher().exists)
    assert speech_check(voice).detail == "Speech Dispatcher"
    assert say("I am thirsty", voice) == []
    wait_for(lambda: loudspeaker.loud_s > 0.3, "the sound")


def test_the_voice_follows_the_language_and_the_name(loudspeaker):
    assert speech_check(Voice("de")).detail == "German"
    assert speech_check(Voice("en", "scotland")).detail == "English (Scotland)"
    check = speech_check(Voice("en", "nobody"))
    assert check.ok is False and "gazectl say --list" in check.remedy


def test_without_a_voice_the_remedy_is_given(loudspeaker, monkeypatch):
    monkeypatch.setenv("PATH", os.devnull)
    [problem] = say("secret", Voice("en"))
    assert "install espeak-ng" in problem and "secret" not in problem
    check = speech_check(Voice("en"))
    assert check.ok is False and "install espeak-ng" in check.remedy


def test_the_users_command_gets_the_text_as_it_is(tmp_path):
    text, copy = "é $(date) `x` ; 日本", "import sys; open(sys.argv[1], 'wb').write(sys.stdin.buffer.read())"
    assert say(text, Voice("en", command=(sys.executable, "-c", copy, str(tmp_path / "said")))) == []
    assert (tmp_path / "said").read_text("utf-8") == f"{text}\n"
    assert "could not be started" in say(text, Voice("en", command=("no-such-voice",)))[0]
    assert "status 7" in say(text, Voice("en", command=(sys.executable, "-c", "exit(7)")))[0]


@pytest.mark.skipif(sys.platform == "win32", reason="needs a shell script")
def test_stopping_ends_the_command_and_its_children(tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    speaker = Speaker((problems := []).append)
    speaker.say("hello", Voice("en", command=("sh", "-c", 'sleep 600 > "$0"; true', str(pipe))))
    with pipe.open() as held_by_the_child:
        speaker.stop()
        assert held_by_the_child.read() == ""
    assert problems == []


def test_a_cue_is_quieter_and_its_program_is_ready_beforehand(loudspeaker):
    assert say("Care", Voice("en")) == []
    usual = loudspeaker.peak
    loudspeaker.file.unlink()
    speaker = Speaker((problems := []).append, stays_ready=True)
    for _ in range(2):
        before_s = loudspeaker.loud_s
        speaker.say("Care", Voice("en", volume=0.4))
        wait_for(lambda: not speaker.is_speaking)
        wait_for(lambda before_s=before_s: loudspeaker.loud_s > before_s)
    speaker.close()
    assert problems == [] and loudspeaker.peak < 0.6 * usual


@pytest.mark.skipif(sys.platform == "win32", reason="the stand-in is a shell script")
def test_on_macos_the_chosen_voice_speaks_and_the_text_gives_it_no_orders(tmp_path, monkeypatch):
    listing = "Anna                de_DE    # Hallo!\nEddy (German (Germany)) de_DE    # Hallo! # Eddy"
    (say := tmp_path / "say").write_text(
        f"""#!/bin/sh\n[ "$2" = "?" ] && echo "{listing}" || {{ printf '%s|' "$@"; cat; }} >"$0.heard"\n"""
    )
    say.chmod(0o755)
    monkeypatch.setattr(voices, "SAY", str(say))
    assert voices.chosen("", "de").name == "Anna"
    voices.chosen("eddy", "de").speak("-o [[[rate 9]] ü", 2, 0.5)
    heard = (tmp_path / "say.heard").read_text("utf-8")
    assert heard == "-v|Eddy (German (Germany))|-r|350|-f|-|[[volm 0.50]] -o [ [ [rate 9]] ü"


@pytest.mark.parametrize("rate", [0.5, 0.75, 1.5, 2])
def test_on_windows_either_voice_speaks_at_the_chosen_rate(rate):
    """As Prism passes it on: to OneCore a factor from 0.5 to 6, and to SAPI a step from -10 to 10, of three times."""
    one_core = voices._prism_rate("OneCore", rate)
    assert (6 if one_core > 0.5 else 2) ** (2 * one_core - 1) == pytest.approx(rate)
    assert 3 ** (int(20 * voices._prism_rate("SAPI", rate) - 10) / 10) == pytest.approx(rate, rel=0.1)
