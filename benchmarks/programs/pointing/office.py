"""Jobs in LibreOffice. Their results are read from the file that it saves."""

import random
import re
import time
from functools import partial
from pathlib import Path

from benchmarks.programs.pointing.job import Job, Tries, WrongResultError, maximise, places_of, word_places
from benchmarks.programs.rig import Rig
from tests.rigs.programs.office import start_office
from tests.rigs.session import wait_for

LETTER = """Dear Margaret thank you for the flowers that came last Tuesday morning
They stand beside the kitchen window where everyone who visits can admire them
Robert says your garden must look wonderful after such gentle weather this summer
Please come round again soon and bring those photographs from the wedding"""
DOCUMENT = """<office:document office:version="1.2" office:mimetype="application/vnd.oasis.opendocument.{kind}"
{names}><office:body><office:{kind}>{body}</office:{kind}></office:body></office:document>"""
ROWS, COLUMNS = 30, 12


def _open(desktop: Rig, name: str, kind: str, body: str) -> Path:
    parts = ("office", "text", "table")
    names = " ".join(f'xmlns:{part}="urn:oasis:names:tc:opendocument:xmlns:{part}:1.0"' for part in parts)
    path = desktop.x11.folder / name
    path.write_text('<?xml version="1.0" encoding="UTF-8"?>\n' + DOCUMENT.format(kind=kind, names=names, body=body))
    start_office(desktop.x11, path)
    maximise(desktop, name)
    return path


def _saved(desktop: Rig, path: Path) -> str:
    """By the carer's keyboard, which then undoes the change."""
    before = path.stat().st_mtime_ns
    desktop.x11.xdotool("key", "ctrl+s")
    wait_for(lambda: path.stat().st_mtime_ns != before and "</office:document>" in path.read_text(), "the file", 15)
    time.sleep(0.5)
    desktop.x11.xdotool("key", "ctrl+z")
    return path.read_text().partition("<office:body>")[2]


def bolding(desktop: Rig) -> Tries:
    path = _open(desktop, "letter.fodt", "text", "".join(f"<text:p>{line}</text:p>" for line in LETTER.splitlines()))
    places, chance = wait_for(word_places), random.Random(4)

    def attempt(word: str):
        desktop.user.use(places[word], "double_click")
        desktop.user.pick_item("Bold")
        return partial(check, word)

    def check(word: str) -> None:
        if (spans := re.findall(r'<text:span text:style-name="T\d+">([^<]*)', _saved(desktop, path))) != [word]:
            raise WrongResultError(f"{spans} is bold instead of {word}")

    while True:
        yield partial(attempt, chance.choice(sorted(places)))
        desktop.x11.xdotool("key", "ctrl+End")


def entering(desktop: Rig) -> Tries:
    cell = '<table:table-cell office:value-type="string"><text:p>R{}C{}</text:p></table:table-cell>'
    rows = ("".join(cell.format(row, column) for column in range(COLUMNS)) for row in range(ROWS))
    body = "".join(f"<table:table-row>{row}</table:table-row>" for row in rows)
    path = _open(desktop, "costs.fods", "spreadsheet", f'<table:table table:name="Costs">{body}</table:table>')
    places, chance = places_of("cell", ROWS * COLUMNS), random.Random(5)
    across = sum(place.y == places[0].y for place in places)

    def attempt(row: int, column: int, number: str):
        desktop.user.use(places[row * across + column])
        desktop.user.pick("keyboard").await_keyboard()
        desktop.user.follow("more", "page:digits").spell(number)
        desktop.user.follow("more", "enter")
        return partial(check, row, column, number)

    def check(row: int, column: int, number: str) -> None:
        texts = re.findall("<text:p>([^<]*)", _saved(desktop, path))
        wanted = [number if (r, c) == (row, column) else f"R{r}C{c}" for r in range(ROWS) for c in range(COLUMNS)]
        if texts != wanted:
            raise WrongResultError(f"R{row}C{column} should hold {number}: {set(texts) ^ set(wanted)}")

    while True:
        yield partial(attempt, chance.randrange(ROWS), chance.randrange(COLUMNS), str(chance.randrange(12, 99)))


JOBS = (
    Job("bold", "Bold a word", "/usr/lib/libreoffice/program/swriter", bolding, 12),
    Job("cell", "Click a cell and enter a number", "/usr/lib/libreoffice/program/scalc", entering, count=2),
)
