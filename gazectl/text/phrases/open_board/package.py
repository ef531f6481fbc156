"""The boards and pictures in an .obf or .obz file, within limits. Nothing is unpacked to disk."""

import contextlib
import io
import posixpath
import unicodedata
import zipfile
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import TypeVar

import msgspec

from gazectl.common.i18n import _
from gazectl.text.phrases.file import parsed_json
from gazectl.text.phrases.open_board.schema import MANIFEST, ObfBoard, ObfManifest, ObfPaths

MB = 1_000_000
LARGEST_FILE_BYTES = 400 * MB
"""Packed or unpacked."""
LARGEST_PART_BYTES = 100 * MB
LARGEST_LISTING_BYTES = 6 * MB
"""A zip's list of its parts: some 50,000 of them."""
MOST_BOARDS = 5000
MOST_VALUES = 2_000_000
"""Counted as commas and brackets, before any time or memory goes on parsing them."""
_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, OverflowError, UnicodeError)
_Part = TypeVar("_Part")


class BoardPackage:
    """A lone .obf is a package of one board. A ValueError says what is wrong, without naming the file."""

    def __init__(self, archive: zipfile.ZipFile | None) -> None:
        self.boards: dict[str, ObfBoard] = {}
        """By path, the first board first."""
        self.paths = ObfPaths()
        self._archive = archive
        self._parts = {tidy_path(part.filename): part for part in archive.infolist()} if archive else {}
        self._values = 0

    def part(self, path: str) -> bytes | None:
        """None if there is no such part."""
        part = self._parts.get(tidy_path(path))
        if not (self._archive and part):
            return None
        if part.flag_bits & 1:
            raise ValueError(_("it is locked with a password: export it again without one"))
        if part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise ValueError(_("it is packed in an unusual way: export it again, or zip it plainly"))
        _refuse_over(LARGEST_PART_BYTES, part.file_size, _("its part {path}", path=repr(path)))
        with self._archive.open(part) as content:
            return content.read(part.file_size + 1)  # A plain read() inflates past the stated size.

    def read_zip(self) -> None:
        _refuse_over(LARGEST_FILE_BYTES, sum(part.file_size for part in self._parts.values()), _("unpacked, it"))
        manifest = self._manifest()
        self.paths = manifest.paths or self.paths
        root = [tidy_path(manifest.root)] if manifest.root else []
        listed = [*root, *map(tidy_path, (self.paths.boards or {}).values())]
        # A Mac adds a ._ file for each that it zips.
        others = (path for path in self._parts if path.endswith(".obf") and "/._" not in f"/{path}")
        paths = dict.fromkeys((*root, *(path for path in listed if path in self._parts), *others))
        if not paths:
            raise ValueError(_("it is a zip with no Open Board in it: export the boards as .obz"))
        if len(paths) > MOST_BOARDS:
            raise ValueError(_("it has over {limit:,} boards: export fewer at a time", limit=MOST_BOARDS))
        for path in paths:
            if (content := self.part(path)) is None:
                raise ValueError(_("its first board, {path}, is missing: export it again", path=repr(path)))
            self.boards[path] = self.parsed(content, ObfBoard, _("in {path}, ", path=repr(path)))

    def parsed(self, content: bytes, kind: type[_Part], where: str = "") -> _Part:
        self._values += sum(map(content.count, b",[{"))
        if self._values > MOST_VALUES:
            raise ValueError(_("it has over {limit:,} entries: export fewer boards at a time", limit=MOST_VALUES))
        try:
            return msgspec.convert(parsed_json(content), kind, strict=False)
        except msgspec.ValidationError as error:
            raise ValueError(
                _("{where}this is no Open Board ({error}): export it again", where=where, error=error)
            ) from None
        except ValueError as error:
            raise ValueError(
                _("{where}{error}. It is damaged, or no .obf or .obz file: export it again", where=where, error=error)
            ) from None

    def _manifest(self) -> ObfManifest:
        """Paths start from its folder, which is not the top if someone unpacked the boards and zipped them again."""
        path = min((path for path in self._parts if posixpath.basename(path) == MANIFEST), key=len, default=None)
        if not path:
            return ObfManifest()
        folder = path.removesuffix(MANIFEST)
        self._parts = {path.removeprefix(folder): part for path, part in self._parts.items()}
        return self.parsed(self.part(MANIFEST) or b"", ObfManifest, _("in {path}, ", path=MANIFEST))


def tidy_path(path: str) -> str:
    return posixpath.normpath(unicodedata.normalize("NFC", path).replace("\\", "/")).lstrip("/")


@contextlib.contextmanager
def opened_package(path: Path) -> Iterator[BoardPackage]:
    """Its content tells which kind it is, since browsers and mail programs change a file's name."""
    if path.exists() and not path.is_file():
        raise ValueError(_("it is not a file: give an .obf or .obz file"))
    if not (size := path.stat().st_size):
        raise ValueError(_("it is empty: download or export it again"))
    _refuse_over(LARGEST_FILE_BYTES, size, _("the file"))
    with _ZipReader(io.FileIO(path)) as file:
        if not file.peek(2).startswith(b"PK"):
            _refuse_over(LARGEST_PART_BYTES, size, _("the file"))
            package = BoardPackage(None)
            package.boards[path.name] = package.parsed(file.read(), ObfBoard)
            yield package
            return
        try:
            with zipfile.ZipFile(file) as archive:
                file.is_listing = False
                package = BoardPackage(archive)
                package.read_zip()
                yield package
        except _DAMAGE as error:
            raise ValueError(
                _("it is damaged or cut short ({error}): download or export it again", error=error)
            ) from None


class _ZipReader(io.BufferedReader):
    """zipfile takes the list of parts in one read, and would then spend minutes on millions of them."""

    is_listing = True

    def read(self, size: int | None = -1) -> bytes:
        if self.is_listing:
            _refuse_over(LARGEST_LISTING_BYTES, size or 0, _("its list of parts"))
        return super().read(size)


def _refuse_over(limit: int, size: int, what: str) -> None:
    if size > limit:
        raise ValueError(
            _("{what} is over the limit of {limit} MB: export fewer boards at a time", what=what, limit=limit // MB)
        )
