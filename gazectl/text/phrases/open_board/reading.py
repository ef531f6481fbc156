"""Open Boards as pages. No address is fetched, and no button's action is kept."""

import binascii
import posixpath
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import StrEnum
from pathlib import Path
from urllib.parse import unquote_to_bytes

from gazectl.common.i18n import N_, _
from gazectl.text.phrases.open_board.package import BoardPackage, opened_package, tidy_path
from gazectl.text.phrases.open_board.schema import ObfBoard, ObfButton, ObfImage, ObfLink
from gazectl.text.phrases.pages import (
    LONGEST_LABEL,
    MOST_PHRASES,
    Pages,
    Phrase,
    numbered_titles,
    phrase_for,
    tidied,
    unbroken,
)
from gazectl.text.phrases.pictures import SvgToPng, tile_picture


class LeftOut(StrEnum):
    HIDDEN = N_("Hidden buttons")
    ACTION = N_("Buttons that only spell or act")
    WORDLESS = N_("Buttons with no words")
    FAR_LINK = N_("Links to boards that are not in the file (their words are spoken instead)")
    FAR_PICTURE = N_("Pictures that are not in the file (gazectl fetches nothing)")
    BAD_PICTURE = N_("Pictures that are damaged or too large")
    SOUND = N_("Recordings (the voice says their words instead)")


@dataclass(frozen=True, slots=True)
class Imported:
    pages: Pages
    pictures: dict[str, bytes]
    left_out: Counter[LeftOut]


def read_boards(path: Path, language: str, svg_to_png: SvgToPng) -> Imported:
    """`language` picks among a board's translations. A ValueError names the file and the cause."""
    try:
        with opened_package(path) as package:
            return _Importer(package, language, svg_to_png).whole()
    except ValueError as error:
        raise ValueError(_("{path} was not imported: {error}", path=path, error=error)) from None


class _Importer:
    def __init__(self, package: BoardPackage, language: str, svg_to_png: SvgToPng) -> None:
        self._package, self._language, self._svg_to_png = package, language, svg_to_png
        self._boards = {path: board for path, board in package.boards.items() if not board.ext_gazectl_contents}
        self._titles = _titles_of(self._boards)
        self._paths = {board.id: path for path, board in reversed(self._boards.items()) if board.id}
        self._names: dict[str, str] = {}
        """Of the pictures read so far, by their path or data."""
        self._pictures: dict[str, bytes] = {}
        self._left_out: Counter[LeftOut] = Counter()

    def whole(self) -> Imported:
        if sum(len(board.buttons) for board in self._boards.values()) > MOST_PHRASES:
            raise ValueError(_("it has over {limit:,} buttons: export fewer boards at a time", limit=MOST_PHRASES))
        pages = tidied((self._titles[path], self._phrases_on(board)) for path, board in self._boards.items())
        if not pages:
            raise ValueError(_("none of its buttons has anything to say"))
        return Imported(pages, self._pictures, self._left_out)

    def _phrases_on(self, board: ObfBoard) -> Iterator[Phrase]:
        images = {image.id: image for image in board.images or () if image}
        strings = _strings_of(board, self._language)
        for button in _in_reading_order(board):
            phrase = self._phrase_on(button, strings)
            if isinstance(phrase, LeftOut):
                self._left_out[phrase] += 1
                continue
            self._left_out.update([LeftOut.SOUND] * bool(button.sound_id))
            image = images.get(button.image_id) or ObfImage(button.image_id)
            yield replace(phrase, picture=self._picture(image)) if button.image_id else phrase

    def _phrase_on(self, button: ObfButton, strings: dict[str, str | None]) -> Phrase | LeftOut:
        label, says = (
            unbroken(strings.get(text) or text) if text else "" for text in (button.label, button.vocalization)
        )
        # Some programs put the action in the vocalization's place.
        only_acts = _is_action(says) or (not says and bool(button.action or button.actions))
        says = "" if only_acts else says
        opens = self._title_behind(button.load_board) if button.load_board else ""
        if button.hidden:
            return LeftOut.HIDDEN
        if only_acts and not opens:
            return LeftOut.ACTION
        if not (words := label or says or opens):
            return LeftOut.WORDLESS
        if button.load_board and not opens:
            self._left_out[LeftOut.FAR_LINK] += 1
        phrase = phrase_for(words)
        return Phrase(phrase.label, says or ("" if opens else phrase.says), opens=opens)

    def _title_behind(self, link: ObfLink) -> str:
        listed = self._package.paths.boards or {}
        paths = (link.path, listed.get(link.id or ""), self._paths.get(link.id or ""))
        return next((title for path in paths if path and (title := self._titles.get(tidy_path(path)))), "")

    def _picture(self, image: ObfImage) -> str:
        inline = image.data if image.data and image.data.startswith("data:") else None
        source = inline or image.path or (self._package.paths.images or {}).get(image.id or "") or ""
        if source not in self._names:
            content = _bytes_in(inline) if inline else self._package.part(source)
            if content is None:
                self._left_out[LeftOut.FAR_PICTURE] += 1
                return ""
            name, content = tile_picture(content, self._svg_to_png) or ("", b"")
            self._names[source], self._pictures[name] = name, content
            self._left_out.update([LeftOut.BAD_PICTURE] * (not name))
        return self._names[source]


def _titles_of(boards: dict[str, ObfBoard]) -> dict[str, str]:
    """By path, each different from the others."""
    titles: dict[str, str] = {}
    numbering: dict[str, Iterator[str]] = {}
    for path, board in boards.items():
        name = (unbroken(board.name or "") or unbroken(posixpath.splitext(posixpath.basename(path))[0]))[:LONGEST_LABEL]
        title = next(
            each for each in numbering.setdefault(name, numbered_titles(name or _("Board"))) if each not in titles
        )
        titles[title] = path
    return {path: title for title, path in titles.items()}


def _strings_of(board: ObfBoard, language: str) -> dict[str, str | None]:
    """Those of our language where it has them, and else of its own."""
    strings = board.strings or {}
    ours = (words for locale, words in strings.items() if locale.lower().replace("_", "-").split("-")[0] == language)
    return {**strings.get(board.locale or "", {}), **next(ours, {})}


def _in_reading_order(board: ObfBoard) -> list[ObfButton]:
    """Row by row, and then any that the grid leaves out."""
    cells = (cell for row in (board.grid and board.grid.order) or () for cell in row or () if cell is not None)
    places: dict[str | None, int] = {cell: place for place, cell in enumerate(dict.fromkeys(cells))}
    return sorted(filter(None, board.buttons), key=lambda button: places.get(button.id, len(places)))


def _is_action(text: str) -> bool:
    """Such as `:clear` or `+ing`, and not a smiley or a telephone number."""
    return text[:1] in (":", "+") and text[1:].replace("_", "").isalpha()


def _bytes_in(data_address: str) -> bytes:
    head, _, data = data_address.partition(",")
    try:
        content = unquote_to_bytes(data)
        return binascii.a2b_base64(content + b"==") if head.endswith("base64") else content
    except ValueError:
        return b""
