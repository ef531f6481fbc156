"""The installer in dist/, from a first install over a running 0.1.0 to its removal. Each test follows on the last."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from gazectl.common.geometry import Rect
from gazectl.common.screens import Screens
from gazectl.daemon import control, paths
from gazectl.desktop.windows import api, autostart, launcher
from gazectl.simulation.camera import Remote
from gazectl.simulation.pilot import Pilot
from gazectl.simulation.script import look, wink
from gazectl.text.languages import LANGUAGES
from tests.daemon.running import START_WITHIN_S, Daemon, save_profile, write_settings
from tests.rigs.programs.notepad import user32
from tests.rigs.session import wait_for

ROOT = Path(__file__).parents[2]
FOLDER = Path(os.environ["LOCALAPPDATA"], "Programs", "gazectl")
CONSOLE, WINDOWLESS = FOLDER / "gazectl.exe", FOLDER / "gazectlw.exe"
LISTING = r"Software\Microsoft\Windows\CurrentVersion\Uninstall\gazectl"
FIRST_RELEASE = ROOT.parent / "release"
"""Its source, where check_windows.sh puts it."""
WITHOUT_PYTHON = {**os.environ, "PATH": str(Path(os.environ["SYSTEMROOT"], "System32"))}


class ThisDesktop:
    """As much of a rig as `Daemon` needs."""

    size = (user32.GetSystemMetrics(0), user32.GetSystemMetrics(1))

    def start(self, *argv, env=None):
        return subprocess.Popen(argv, env=WITHOUT_PYTHON, cwd=Path.home())

    def log(self):
        return "".join(file.read_text("utf-8") for file in paths.log_file().parent.glob("*.log"))


@pytest.fixture(autouse=True)
def show_the_log():
    yield
    print(ThisDesktop().log()[-4000:])


def run(*argv, may_fail=False, **env):
    done = subprocess.run(argv, env=WITHOUT_PYTHON | env, input=b"", capture_output=True, timeout=900)
    assert done.returncode == 0 or may_fail, done.stderr.decode(errors="replace")
    return done


def install(*options):
    [installer] = ROOT.glob("dist/*-setup.exe")
    run(installer, "/S", *options)


def uninstall(*options):
    run(FOLDER / "uninstall.exe", "/S", *options)  # It goes on from a copy of itself.
    wait_for(lambda: not is_listed() and not FOLDER.exists(), lambda: list(FOLDER.glob("*")), START_WITHIN_S)


def is_listed():
    return api.registry_value("HKEY_CURRENT_USER", LISTING, "DisplayName") == "gazectl"


def status_once_it_answers():
    def status():
        try:
            return control.ask("status")
        except (OSError, ValueError):  # It is not running yet, or still starting.
            return None

    return wait_for(status, ThisDesktop().log, START_WITHIN_S)


def glances_over(word):
    """`status` withholds the keyboard, so its places are read off one that is opened here."""
    width, height = ThisDesktop.size
    pad = Pilot(screens=Screens.single(width, height)).do(look(0.5, 0.5)).open().pad
    rest, letters = (pad.board.rest.centre, 1.5), dict(pad.letters.places)
    looks = [rest, *((letters[letter], 0.5) for letter in word), rest]
    return [look(x / width, y / height, seconds) for (x, y), seconds in looks]


def test_it_takes_over_from_a_running_first_release():
    env = os.environ | {"PYTHONPATH": str(FIRST_RELEASE)}
    subprocess.run([sys.executable, "-P", "-m", "gazectl", "autostart", "on"], env=env, check=True)
    old = subprocess.Popen([sys.executable, "-P", "-m", "gazectl", "run", "--at-login"], env=env)
    wait_for((paths.state_place() / "control").exists, "0.1.0 to listen", START_WITHIN_S)
    install()
    assert old.wait(60) == 0
    assert status_once_it_answers()["sight"] == "no_camera"
    run(CONSOLE, "quit")
    assert autostart.enabled_program() == WINDOWLESS
    assert "gazectl" in launcher.installed().values() and is_listed()


def test_the_bundle_holds_words_icons_speech_and_their_licences():
    for language in LANGUAGES:
        assert len(run(WINDOWLESS, "lexicon", language).stdout) > 100_000
    assert b"Traceback" not in run(CONSOLE, "say", "--list", may_fail=True).stderr
    inside = FOLDER / "_internal"
    assert list(inside.glob("lucide/*.zip")) and (inside / "vcruntime140_threads.dll").exists()
    assert (inside / "licences" / "qt" / "qtbase.txt").exists() and not list(inside.rglob("*irtual?eyboard*"))
    for package in ("wordfreq", "pyspellchecker", "symspellpy", "lucide", "prismatoid", "comtypes"):
        assert list(inside.glob(f"{package}-*.dist-info/**/LICENSE*")), package


def test_it_speaks_each_language():
    helps = set()
    for language in LANGUAGES:
        write_settings(f'language = "{language}"')
        helps.add(run(CONSOLE, "--help").stdout)
    paths.settings_file().unlink()
    assert len(helps) == len(LANGUAGES)


def test_a_windows_without_media_features_is_told_the_remedy():
    library = Path(os.environ["SYSTEMROOT"], "System32", "mfplat.dll")
    hidden = library.rename(library.with_suffix(".hidden"))
    try:
        for command in ("run", "doctor"):
            told = run(CONSOLE, command, may_fail=True, WINEDLLOVERRIDES="mfplat=;ucrtbase=n,b").stderr
            assert b"Media Feature Pack" in told
    finally:
        hidden.rename(library)


def test_the_drawn_user_clicks_scrolls_and_types_in_notepad(notepad, tmp_path):
    save_profile(winks=("left", "right"))
    write_settings('[bindings]\nleft_wink = { keys = "é" }\nright_wink = "keyboard"\n')
    paths.settings_file().with_name("settings.last-good.toml").unlink(missing_ok=True)  # Else they go on trial.
    user = Remote(tmp_path / "user")
    daemon = Daemon(ThisDesktop(), user=user, program=(WINDOWLESS,)).take_control()

    worker, target = daemon.status["pid"], Rect(200, 420, 120, 60)
    daemon.click(target, lambda: notepad.caret_line, times=12)
    assert notepad.line_at(target.y) <= notepad.caret_line <= notepad.line_at(target.y + target.height)

    daemon.attempt([look(0.5, 0.5), wink("left"), look(0.5, 0.5)], lambda: "é" in notepad.text)
    daemon.attempt([look(0.5, 0.5), look(0.5, 1.3, 1.2), look(0.5, 0.5)], lambda: notepad.top_line)

    daemon.attempt([look(0.5, 0.5), wink("right"), look(0.5, 0.5)], lambda: "ShownPad" in str(daemon.status["showing"]))
    daemon.attempt(glances_over("water"), lambda: "water" in notepad.text.lower(), times=12)
    assert daemon.status["pid"] == worker
    assert "LiteRT" not in daemon.rig.log() and "Traceback" not in daemon.rig.log()
    run(CONSOLE, "quit")


def test_what_one_program_compiled_serves_the_other():
    assert b"Preparing" not in run(CONSOLE, "run", "--dry-run", "--source", _a_second_of_video()).stderr


def _a_second_of_video():
    import cv2

    from gazectl.demo.portrait import draw
    from gazectl.demo.pose import Looks, Pose

    file, frames = paths.state_dir() / "second.avi", [draw(Pose(), Looks(), number) for number in range(30)]
    video = cv2.VideoWriter(str(file), cv2.VideoWriter.fourcc(*"MJPG"), 30, frames[0].shape[1::-1])
    for frame in frames:
        video.write(frame)
    video.release()
    return file


def test_an_upgrade_over_a_running_copy_gives_control_back_and_keeps_the_choice_of_login():
    run(CONSOLE, "autostart", "off")
    (stale := FOLDER / "_internal" / "of-the-old-version").touch()
    old = ThisDesktop().start(WINDOWLESS, "run", "--at-login")
    status_once_it_answers()
    install()
    assert old.wait(60) == 0
    assert status_once_it_answers()["profile"] == "default"
    assert autostart.enabled_program() is None and not stale.exists()
    assert {each.name for each in FOLDER.iterdir()} == {"_internal", "gazectl.exe", "gazectlw.exe", "uninstall.exe"}


def test_uninstalling_ends_it_and_keeps_the_profiles():
    run(CONSOLE, "autostart", "on")
    uninstall()
    assert not control.is_running() and autostart.enabled_program() is None
    assert "gazectl" not in launcher.installed().values()
    assert list(paths.profiles_dir().iterdir()) and paths.settings_file().exists()


def test_it_deletes_them_when_told_to():
    install("/LOGIN=off")
    assert not control.is_running() and autostart.enabled_program() is None
    uninstall("/PURGE")
    wait_for(lambda: not paths.profiles_dir().parent.exists())
