import pytest

from gazectl.calibration.targets import Target, read_targets


@pytest.fixture
def read(tmp_path):
    (tmp_path / "目").mkdir()
    for name in ("a.jpg", "目/b c.jpg"):
        (tmp_path / name).touch()

    def read(content):
        (tmp_path / "targets.csv").write_bytes(content if isinstance(content, bytes) else content.encode())
        return read_targets(tmp_path / "targets.csv")

    return read


@pytest.mark.parametrize(
    "content",
    [
        "file,x,y\na.jpg,0.25,1\n目/b c.jpg,,\n",
        "\ufeffFile;X;Y\r\na.jpg;0,25;1\r\n目\\b c.jpg\r\n;;\r\n",
        'Sitting of Monday\n\n"y", "note", "file", "x",\n100%, "a, b", a.jpg , .25,\n,,目/b c.jpg,,',
        "file\tx\ty\ra.jpg\t0.25\t1.0\rfile\tx\ty\r目/b c.jpg\t\t\r",
    ],
)
def test_a_file_reads_the_same_however_it_was_saved(read, content, tmp_path):
    assert read(content) == [Target(tmp_path / "a.jpg", (0.25, 1.0)), Target(tmp_path / "目/b c.jpg", None)]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "header is missing"),
        ("a.jpg,0.5,0.5", "header is missing"),
        ("file,x,y\n", "lists no pictures"),
        ("file,x,y\na.jpg,0,0\na.jpg,640,0.5", "line 3: x is '640'.*not pixels"),
        ("file,x,y\na.jpg,0.5,", "line 2: y is ''"),
        ("file,x,y\na.jpg,nan,0", "line 2: x is 'nan'"),
        ("file,x,y\na.jpg,0,1,0,5", "line 2: there are more values than columns"),
        ("file,x,y\nz.jpg,0,1", "line 2: there is no picture 'z.jpg'"),
        ("file,x,y\né.jpg,0,1".encode("latin-1"), "not UTF-8"),
        pytest.param(b"x" * 6_000_000, "too large", id="6 MB"),
    ],
)
def test_a_mistake_is_named(read, content, cause):
    with pytest.raises(ValueError, match=cause):
        read(content)


def test_an_accent_matches_however_it_is_stored(read, tmp_path):
    (tmp_path / "é.jpg").touch()
    assert read("file,x,y\ne\u0301.jpg,0,1")[0].picture.samefile(tmp_path / "é.jpg")


def test_a_tilde_can_begin_a_pictures_name(read, tmp_path):
    (tmp_path / "~01.jpg").touch()
    assert read("file,x,y\n~01.jpg,0,1") == [Target(tmp_path / "~01.jpg", (0, 1))]
    for name in ("~02.jpg", "x" * 5000):
        with pytest.raises(ValueError, match="line 2: there is no picture"):
            read(f"file,x,y\n{name},0,1")
