"""Open Board files, in and out."""

import base64
import io
import json
import struct
import zipfile

import pytest
from click.testing import CliRunner
from PIL import Image

from gazectl.cli import cli
from gazectl.daemon import paths
from gazectl.text.phrases.open_board import package
from gazectl.text.phrases.pages import Phrase, every_phrase, first_pages, with_own
from gazectl.text.phrases.stock import stock_phrases
from gazectl.text.phrases.store import PhraseStore

STOCK = stock_phrases("en").pages
SVG = '<svg xmlns="http://www.w3.org/2000/svg" xmlns:x="http://www.w3.org/1999/xlink" viewBox="0 0 2 1">{}</svg>'


def phrases(*arguments):
    return CliRunner().invoke(cli, ["phrases", *map(str, arguments), "--language=en"], catch_exceptions=False)


def store():
    return PhraseStore(paths.writing_dir(), "en")


def picture(colour, size=(8, 8), kind="png"):
    Image.new("RGB", size, colour).save(content := io.BytesIO(), kind)
    return content.getvalue()


def inline(content):
    return f"data:image/png;base64,{base64.b64encode(content).decode()}"


def board(name, *buttons, **more):
    buttons = [{"id": at, **({"label": each} if isinstance(each, str) else each)} for at, each in enumerate(buttons)]
    return json.dumps({"format": "open-board-0.1", "id": name, "name": name, "buttons": buttons, **more}).encode()


def zipped(parts, folder="", compression=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(content := io.BytesIO(), "w", compression) as archive:
        for name, part in parts.items():
            archive.writestr(folder + name, part)
    return content.getvalue()


SET = {
    "boards/drinks.obf": board(
        "Care",
        {"label": "Tea", "vocalization": "A cup of tea, please", "image_id": 7},
        {"label": "Home", "load_board": {"id": "Top"}},
        images=[{"id": "7", "path": "images/tea.png"}],
    ),
    "manifest.json": json.dumps({"root": "boards/top.obf", "paths": {"boards": {"Top": "boards/top.obf"}}}),
    "boards/top.obf": board(
        "Top",
        {"label": "Drinks", "load_board": {"path": "boards/drinks.obf"}, "image_id": "a"},
        {"label": "Far", "load_board": {"url": "https://example.invalid/b"}, "image_id": "b", "sound_id": "s"},
        {"label": "Clear", "action": ":clear"},
        {"label": "Secret", "hidden": True},
        {"label": 112, "vocalization": None},
        grid={"rows": 2, "columns": 2, "order": [[1, None], ["0", 2]]},
        images=[{"id": "a", "data": inline(picture("red"))}, {"id": "b", "url": "https://example.invalid/b.png"}],
    ),
    "images/tea.png": picture("brown"),
}


@pytest.fixture
def imported(tmp_path):
    def run(content, name="set.obz"):
        (tmp_path / name).write_bytes(content)
        return phrases("import", tmp_path / name)

    return run


@pytest.mark.parametrize("folder", ["", "unpacked and zipped again/"])
def test_a_set_is_added_with_its_pictures_links_and_words_and_overwrites_nothing(imported, folder):
    report = imported(zipped(SET | {"__MACOSX/boards/._top.obf": b"\0\5"}, folder)).output
    assert "Added 5 phrases on 2 pages" in report and report.count("Left out") == 5
    pages = store().pages()
    assert list(pages.items())[:-2] == list(STOCK.items()) and first_pages(pages) == [*STOCK, "Top"]
    (far, drinks, number), (tea, home) = pages["Top"], pages["Care 2"]
    assert (far, number, home) == (Phrase("Far"), Phrase("112"), Phrase("Home", opens="Top"))
    assert (drinks.opens, drinks.speech, tea.label, tea.speech) == ("Care 2", "", "Tea", "A cup of tea, please")
    assert [(store().pictures / each.picture).read_bytes() for each in (drinks, tea)] == [
        picture("red"),
        picture("brown"),
    ]
    assert "Added nothing" in imported(zipped(SET)).output and store().pages() == pages


def test_an_export_brings_everything_to_another_computer(imported, tmp_path, monkeypatch):
    imported(zipped(SET))
    _, pages = store().change(
        lambda pages: with_own({**pages, "Chat": (*pages["Chat"], Phrase("Hi"))}, "Zoé 日本 " * 60)
    )
    pictures = {path.name: path.read_bytes() for path in store().pictures.iterdir()}
    file = tmp_path / "all.obz"
    assert phrases("export", file).exit_code == 0
    assert "already exists" in phrases("export", file).output
    with zipfile.ZipFile(file) as archive:
        manifest = json.loads(archive.read("manifest.json"))
        for path in manifest["paths"]["boards"].values():
            written = json.loads(archive.read(path))
            grid, ids = written["grid"], [each["id"] for each in written["buttons"]]
            assert [cell for row in grid["order"] for cell in row if cell] == ids
            assert [len(row) for row in grid["order"]] == [grid["columns"]] * grid["rows"]
    monkeypatch.setenv("GAZECTL_HOME", str(tmp_path / "other"))
    assert "Left out" not in phrases("import", file).output
    assert list(store().pages().items()) == list(pages.items())
    assert {path.name: path.read_bytes() for path in store().pictures.iterdir()} == pictures


def test_a_boards_translation_is_taken(imported):
    imported(board("Tiere", "Katze", "Hund", locale="de", strings={"en-GB": {"Katze": "cat"}}), "a.obf")
    assert store().pages()["Tiere"] == (Phrase("cat"), Phrase("Hund"))


def test_only_small_plain_pictures_are_stored_and_no_other_file_is_opened(imported, tmp_path, qt):
    (tmp_path / "private.png").write_bytes(picture("blue"))
    nested = "".join(f'<g id="g{n + 1}">' + f'<use x:href="#g{n}"/>' * 10 + "</g>" for n in range(10))
    pictures = [
        picture("red", (3000, 1500), "jpeg"),
        SVG.format('<rect width="2" height="1" fill="red"/>').encode(),
        SVG.format(f'<image width="2" height="1" x:href="{tmp_path}/private.png"/>').encode(),
        SVG.format(f'<rect id="g0" width="1" height="1"/>{nested}').encode(),
        picture("red")[:40],
        b'<?xml version="1.0" encoding="ANSI-x"?>' + SVG.format("").encode(),
    ]
    images = [{"id": at, "data": inline(each)} for at, each in enumerate(pictures)]
    images.append({"id": 6, "path": str(tmp_path / "private.png")})
    report = imported(board("B", *({"label": at, "image_id": at} for at in range(7)), images=images), "b.obf").output
    assert [bool(each.picture) for each in store().pages()["B"]] == [True, True, *[False] * 5]
    assert "damaged or too large: 4" in report
    for path in store().pictures.iterdir():
        with Image.open(path) as image:
            assert image.size == (512, 256) and image.getpixel((256, 128))[:3] == pytest.approx((255, 0, 0), abs=3)


def claiming(size):
    """A zip whose one part says that it unpacks to this."""
    content = bytearray(zipped({"a.obf": board("A", "a")}))
    struct.pack_into("<I", content, content.index(b"PK\1\2") + 24, size)
    return bytes(content)


REFUSED = {
    "empty": (lambda: b"", "is empty"),
    "a web page": (lambda: b"<html>", "no .obf or .obz"),
    "other JSON": (lambda: b'{"pages": {}}', "no Open Board"),
    "a wrong kind": (lambda: board("A", {"label": ["a"]}), "buttons[0].label"),
    "cut short": (lambda: zipped(SET)[:-60], "cut short"),
    "a damaged part": (lambda: zipped(SET, compression=0).replace(b"Drinks", b"Drunks"), "damaged"),
    "a damaged board": (lambda: zipped(SET | {"boards/drinks.obf": b'{\n"a" 1}'}), "'boards/drinks.obf', line 2"),
    "no first board": (lambda: zipped({"manifest.json": SET["manifest.json"]}), "'boards/top.obf', is missing"),
    "no board": (lambda: zipped({"letter.txt": ""}), "no Open Board in it"),
    "nothing to say": (lambda: board("A", {"action": ":home"}), "anything to say"),
    "a bomb": (lambda: claiming(2**31), "400 MB"),
    "a bomb that lies": (lambda: claiming(10), "damaged"),
    "another packing": (lambda: zipped(SET, compression=zipfile.ZIP_BZIP2), "unusual way"),
    "too many values": (lambda: b'{"buttons": [' + b"{}," * package.MOST_VALUES, "entries"),
    "too many buttons": (lambda: json.dumps({"buttons": [{}] * 50_001}).encode(), "50,000 buttons"),
    "too many parts": (lambda: zipped({f"{at}{'x' * 60_000}": "" for at in range(101)}), "list of parts"),
    "too deep": (lambda: b"[" * 100_000, "brackets within brackets"),
}


@pytest.mark.parametrize("kind", REFUSED)
def test_a_damaged_or_oversized_file_is_refused_by_its_cause_and_changes_nothing(imported, home, kind):
    content, cause = REFUSED[kind]
    result = imported(content())
    assert result.exit_code == 1 and cause in result.output and result.output.count("\n") == 1
    assert list(home.iterdir()) == []


def test_the_published_samples(data):
    for file in sorted((data / "boards").iterdir()):
        assert phrases("import", file).exit_code == 0
    spoken = {phrase.label: phrase.speech for phrase in every_phrase(store().pages())}
    assert (spoken["kids"], spoken["super happy"], spoken["colors"]) == ("children", "I am happy, yo", "")
    assert not {"No way", "Clear Text", "+less"} & spoken.keys()
