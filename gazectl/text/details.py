"""Saved details, such as a name or an email address, and which of them fit a field."""

import re
from collections.abc import Iterable, Sequence

from gazectl.common.i18n import _
from gazectl.text.fields import FieldKind

LONGEST_DETAIL, MOST_DETAILS = 200, 50
_SHAPES: dict[FieldKind, re.Pattern[str]] = {
    "email": re.compile(r"\S+@\S+"),
    "number": re.compile(r"[\d\s()+./:-]+"),
    "address": re.compile(r"\S+\.\w{2,}(/\S*)?"),
}


def details_in(lines: Iterable[str]) -> tuple[str, ...]:
    """One on each line, without stray spaces, empty lines or repeats."""
    details: dict[str, None] = {}
    for number, line in enumerate(lines, 1):
        if detail := " ".join("".join(each if each.isprintable() else " " for each in line).split()):
            details[detail] = None
        if len(detail) > LONGEST_DETAIL:
            raise ValueError(
                _(
                    "line {number}: A detail is over {limit} characters long: shorten it",
                    number=number,
                    limit=LONGEST_DETAIL,
                )
            )
        if len(details) > MOST_DETAILS:
            raise ValueError(
                _("line {number}: There are over {limit} details: remove some", number=number, limit=MOST_DETAILS)
            )
    return tuple(details)


def fitting(details: Sequence[str], kind: FieldKind | None, begun: str = "") -> list[str]:
    """Those that begin so. With nothing begun, those of the field's shape; a plain field may take any, text first."""
    if begun:
        return [each for each in details if each.lower().startswith(begun.lower()) and each.lower() != begun.lower()]
    fits = [each for each in details if _kind_of(each) == kind]
    return fits + [each for each in details if each not in fits] if kind == "text" else fits


def _kind_of(detail: str) -> FieldKind:
    return next((kind for kind, shape in _SHAPES.items() if shape.fullmatch(detail)), "text")
