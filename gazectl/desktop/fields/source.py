"""What every platform tells of the focused field. Nothing that it reads is stored or logged."""

from collections.abc import Callable, Mapping
from typing import Protocol

from gazectl.actions.messages.output import FieldHandle
from gazectl.actions.messages.queries import Field
from gazectl.common.geometry import Rect
from gazectl.text.fields import REACH, Excerpt, FieldKind

EMBEDDED = "\ufffc"
"""It stands for a link or a picture, which the arrow keys count otherwise."""
INPUT_TYPES: dict[str, FieldKind] = {
    **dict.fromkeys(("number", "tel", "date", "time", "datetime-local", "month", "week"), "number"),
    "email": "email",
    "url": "address",
    "search": "search",
    "password": "password",
}
OTHER_MARKS: dict[tuple[str, str], FieldKind] = {
    ("xml-roles", "searchbox"): "search",
    ("id", "urlbar-input"): "address",  # Firefox
    ("class", "OmniboxViewViews"): "address",  # Chromium
    ("id", "WEB_BROWSER_ADDRESS_AND_SEARCH_FIELD"): "address",  # Safari
}
# Firefox pads each emoji with U+FEFF.
_PLAIN = str.maketrans({"\ufeff": "", "\xa0": " ", "\r": "\n", "\u2028": "\n", "\u2029": "\n"})


class FieldSource(Protocol):
    """One thread makes it and uses it. A deadline is a `time.monotonic()`, and TimeoutError says that it passed."""

    def window(self) -> str:
        """Which has the keyboard. This asks no program."""

    def handle(self, deadline: float) -> FieldHandle:
        """As `read` would give it, but quickly enough to ask before every key."""

    def read(self, deadline: float, view: Rect | None = None) -> Field:
        """It costs the program the same however long the text is. `view` is that of `ReadField`."""

    def rest(self) -> None:
        """Nothing has been read for a while."""


def kind_of_input(attributes: Mapping[str, str]) -> FieldKind:
    """Of an editable field, by what browsers say of theirs."""
    marked = (kind for mark, kind in OTHER_MARKS.items() if mark in attributes.items())
    return INPUT_TYPES.get(attributes.get("text-input-type", "")) or next(marked, "text")


def excerpt_of(before: str, selected: str, after: str, opens: bool) -> Excerpt:
    before, selected, after = (each.replace("\r\n", "\n").translate(_PLAIN) for each in (before, selected, after))
    is_cut = EMBEDDED in before
    after = after.partition(EMBEDDED)[0] if len(selected) < REACH else ""
    return Excerpt(before.rpartition(EMBEDDED)[2], selected, after, opens and not is_cut)


def excerpt_between(start: int, end: int, length: int, stretch: Callable[[int, int], str | None]) -> Excerpt | None:
    """For a selection from `start` to `end`, in whatever units the program counts: Qt and macOS use UTF-16."""
    spans = (max(0, start - REACH), start), (start, min(end, start + REACH)), (end, min(length, end + REACH))
    before, selected, after = (stretch(*span) if span[0] < span[1] else "" for span in spans)
    if before is None or selected is None or after is None:
        return None
    return excerpt_of(before, selected, after, start <= REACH)


def view_of(view: Rect, caret: Rect | None, window: Rect) -> Rect:
    """The part of the window to picture. Most of it lies before the caret, where the text is."""
    width, height = min(view.width, window.width), min(view.height, window.height)
    x, y = (caret.x - 0.2 * width, caret.centre[1]) if caret else view.centre
    # In steps, so that it does not slide with every letter.
    step = view.width / 4
    return Rect.around((round(x / step) * step, y), width, height).moved_into(window)
