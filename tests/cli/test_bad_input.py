"""One line that names the cause, a non-zero exit, and no traceback."""

import struct
import sys
import zlib

import pytest

from tests.daemon.running import gazectl, write_settings


def assert_refused(done, *words):
    assert done.returncode != 0
    [line] = done.stderr.splitlines()
    assert all(word in line for word in words), line


def test_no_camera(x11, camera):
    assert_refused(gazectl(env=x11.env | camera.env), "No camera", "gazectl demo")


def test_a_busy_camera(x11, camera):
    camera.plug()
    camera.set_busy()
    assert_refused(gazectl(env=x11.env | camera.env), "busy", "close any other program")


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere there is always a display")
def test_no_display():
    assert_refused(gazectl("run", "--source", "drawn"), "no display", "--dry-run")


@pytest.mark.parametrize("command", [("run", "--source"), ("run", "--dry-run", "--source"), ("track",)])
def test_a_missing_file(command):
    assert_refused(gazectl(*command, "nowhere.mp4"), "nowhere.mp4", "does not exist")


def test_an_empty_or_cut_off_file(clip, tmp_path):
    for size, cause in ((0, "empty"), (clip.stat().st_size // 2, "cut off")):
        (tmp_path / "part.avi").write_bytes(clip.read_bytes()[:size])
        assert_refused(gazectl("run", "--dry-run", "--source", tmp_path / "part.avi"), "part.avi", cause)


@pytest.mark.parametrize("how", [(), ("--dry-run",)])
def test_an_unknown_setting(how):
    write_settings("dwel_s = 2")
    assert_refused(gazectl("run", "--source", "drawn", *how), "dwel_s", "dwell_s")


@pytest.mark.parametrize(("option", "remedy"), [("--method", "asm"), ("--profile", "gazectl calibrate")])
def test_an_unknown_method_or_profile(clip, option, remedy):
    assert_refused(gazectl("run", "--dry-run", "--source", clip, option, "nonesuch"), "nonesuch", remedy)


def test_a_command_with_nothing_running():
    assert_refused(gazectl("pause"), "not running")


@pytest.mark.parametrize(("name", "limit"), [("wide.png", "250 megapixels"), ("heavy.jpg", "500 MB")])
def test_a_picture_past_the_limit_is_refused_without_being_read(tmp_path, name, limit):
    picture = tmp_path / name
    if name == "wide.png":
        header = b"IHDR" + struct.pack(">IIBBBBB", 30_000, 30_000, 8, 2, 0, 0, 0)
        chunks = (struct.pack(">I", len(c) - 4) + c + struct.pack(">I", zlib.crc32(c)) for c in (header, b"IDAT"))
        picture.write_bytes(b"\x89PNG\r\n\x1a\n" + b"".join(chunks))
    else:
        with picture.open("wb") as file:
            file.truncate(4 << 30)
    (tmp_path / "targets.csv").write_text(f"file,x,y\n{name},0,0")
    assert_refused(gazectl("track", picture), name, limit)
    assert_refused(gazectl("calibrate", "--from", tmp_path / "targets.csv"), name, limit)
