"""Pages as an .obz file."""

import contextlib
import math
import zipfile
from collections.abc import Sequence
from pathlib import Path
from typing import BinaryIO

import msgspec
from PIL import Image, UnidentifiedImageError

from gazectl.common.i18n import _
from gazectl.text.phrases.open_board.schema import (
    FORMAT,
    MANIFEST,
    ObfBoard,
    ObfButton,
    ObfGrid,
    ObfImage,
    ObfLink,
    ObfManifest,
    ObfPaths,
)
from gazectl.text.phrases.pages import Pages, Phrase, every_phrase, first_pages, usable

CONTENTS = ObfLink("contents", "boards/contents.obf")


def write_boards(file: BinaryIO, pages: Pages, pictures: Path, language: str) -> None:
    """A board for each page, and a first one that leads to those that Talk lists."""
    links = {title: ObfLink(f"page{number}", f"boards/page{number}.obf") for number, title in enumerate(pages, 1)}
    images: dict[str, ObfImage] = {}
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:

        def add_board(link: ObfLink, title: str, phrases: Sequence[Phrase]) -> None:
            buttons = [_button(str(number), each, links, images) for number, each in enumerate(phrases, 1)]
            shown = {each.picture: images[each.picture] for each in phrases if each.picture in images}
            board = ObfBoard([*buttons], FORMAT, link.id, language, title, _grid(buttons), [*shown.values()], [])
            board.ext_gazectl_contents = link is CONTENTS
            archive.writestr(str(link.path), _json(board))

        for name in dict.fromkeys(phrase.picture for phrase in every_phrase(pages) if phrase.picture):
            with contextlib.suppress(FileNotFoundError, UnidentifiedImageError):  # Talk shows none either.
                images[name] = _image(pictures / name)
            if name in images:
                archive.write(pictures / name, images[name].path, zipfile.ZIP_STORED)
        add_board(CONTENTS, _("Talk"), [Phrase(title, opens=title) for title in first_pages(pages)])
        for title, link in links.items():
            add_board(link, title, usable(pages, title))
        boards = {str(link.id): str(link.path) for link in (CONTENTS, *links.values())}
        paths = ObfPaths(boards, {name: str(image.path) for name, image in images.items()}, {})
        archive.writestr(MANIFEST, _json(ObfManifest(CONTENTS.path, FORMAT, paths)))


def _button(number: str, phrase: Phrase, links: dict[str, ObfLink], images: dict[str, ObfImage]) -> ObfButton:
    picture = phrase.picture if phrase.picture in images else None
    return ObfButton(number, phrase.label, phrase.says or None, picture, load_board=links.get(phrase.opens))


def _image(file: Path) -> ObfImage:
    with Image.open(file) as image:
        return ObfImage(file.name, None, f"images/{file.name}", Image.MIME.get(str(image.format)), *image.size)


def _grid(buttons: Sequence[ObfButton]) -> ObfGrid:
    columns = max(1, math.ceil(math.sqrt(len(buttons))))
    rows = max(1, math.ceil(len(buttons) / columns))
    cells = [*(button.id for button in buttons), *[None] * columns]
    return ObfGrid(rows, columns, [cells[row * columns : (row + 1) * columns] for row in range(rows)])


def _json(part: msgspec.Struct) -> bytes:
    return msgspec.json.format(msgspec.json.encode(part))
