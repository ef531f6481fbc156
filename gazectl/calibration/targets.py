"""A CSV file that lists pictures and where the person in each was looking."""

import csv
import io
import itertools
import math
import os
import unicodedata
from dataclasses import dataclass
from pathlib import Path

from gazectl.common.geometry import Pair
from gazectl.common.i18n import _

COLUMNS = ("file", "x", "y")
DELIMITERS = ",;\t|"
MAX_BYTES = 5_000_000
MAX_ROWS_ABOVE_HEADER = 20


@dataclass(frozen=True, slots=True)
class Target:
    picture: Path
    at: Pair | None
    """Screen fractions. Without them, the picture teaches only what the eyes look like."""


def read_targets(path: Path) -> list[Target]:
    with path.open("rb") as file:
        data = file.read(MAX_BYTES + 1)
    if len(data) > MAX_BYTES:
        raise ValueError(_("{path} is too large: the limit is {limit} MB", path=path, limit=MAX_BYTES // 1_000_000))
    try:
        text = data.decode("utf-8-sig")
    except UnicodeDecodeError:
        raise ValueError(_('{path} is not UTF-8 text: save it as "CSV UTF-8"', path=path)) from None
    targets = []
    try:
        for line, (name, x, y) in _rows(text):
            try:
                targets.append(
                    Target(_picture(path.parent, name), (_fraction("x", x), _fraction("y", y)) if x or y else None)
                )
            except ValueError as error:
                raise ValueError(_("line {line}: {error}", line=line, error=error)) from None
    except (ValueError, csv.Error) as error:
        raise ValueError(f"{path}, {error}") from None
    if not targets:
        raise ValueError(_("{path} lists no pictures: add a row for each, such as `01.jpg,0.25,0.8`", path=path))
    return targets


def _rows(text: str) -> list[tuple[int, list[str]]]:
    """Each row's line number and its COLUMNS. The delimiter is the one that makes a header of some early line."""
    for delimiter in DELIMITERS:
        reader = csv.reader(io.StringIO(text, newline=None), delimiter=delimiter, skipinitialspace=True)
        rows = ([cell.strip() for cell in row] for row in reader)
        for row in itertools.islice(rows, MAX_ROWS_ABOVE_HEADER + 1):
            header = [cell.casefold() for cell in row]
            if not set(COLUMNS) <= set(header):
                continue
            found = []
            for cells in filter(any, rows):
                if any(cells[len(header) :]):
                    remedy = _("write 0.5 for 0,5, and put a name with a comma in quotes")
                    raise ValueError(
                        _(
                            "line {line}: there are more values than columns: {remedy}",
                            line=reader.line_num,
                            remedy=remedy,
                        )
                    )
                named = dict(zip(header, cells, strict=False))
                if [cell.casefold() for cell in cells] != header:
                    found.append((reader.line_num, [named.get(column, "") for column in COLUMNS]))
            return found
    raise ValueError(_("line 1: the header is missing, or lacks a column: begin with `file,x,y`"))


def _picture(folder: Path, name: str) -> Path:
    written = name.replace("\\", "/")
    # Unlike Path's, this expanduser leaves a name such as ~01.jpg as it is.
    expanded = os.path.expanduser(written)  # noqa: PTH111
    # macOS and other systems store an accent in different ways.
    for spelling in (written, expanded, *(unicodedata.normalize(form, expanded) for form in ("NFC", "NFD"))):
        if os.path.isfile(picture := folder / spelling):  # noqa: PTH113  (Path's raises for a name that is too long.)
            return picture
    raise ValueError(_("there is no picture {name}: name it from the folder of this file", name=repr(name)))


def _fraction(column: str, text: str) -> float:
    text = unicodedata.normalize("NFKC", text)
    try:
        value = float(text.replace(",", ".").removesuffix("%")) / (100 if text.endswith("%") else 1)
    except ValueError:
        value = math.nan
    if not 0 <= value <= 1:
        raise ValueError(
            _(
                "{column} is {text}: give a fraction of the screen from 0 to 1, not pixels",
                column=column,
                text=repr(text),
            )
        )
    return value
