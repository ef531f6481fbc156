"""The lines of a trace. The supervisor reads them too, so nothing here loads NumPy."""

import itertools
from collections.abc import Iterator
from pathlib import Path

from gazectl.common.i18n import N_

STANDARD_INPUT = "-"
STREAM_NAME = N_("Standard input")
LONGEST_LINE = 65536

Line = tuple[int, str]
"""With its number."""


def lines_of(source: Path | int = 0) -> Iterator[Line]:
    """Of a file, or a pipe's descriptor. Empty lines are left out, and an overlong one is cut just past the limit."""
    with open(source, encoding="utf-8-sig", errors="replace", closefd=isinstance(source, Path)) as file:
        for number in itertools.count(1):
            if not (line := file.readline(LONGEST_LINE + 1)):
                return
            if line.strip():
                yield number, line.removesuffix("\n")
            while line and not line.endswith("\n"):
                line = file.readline(LONGEST_LINE)
