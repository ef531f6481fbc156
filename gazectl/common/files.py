"""Writing a file whole or not at all."""

import contextlib
import os
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import BinaryIO

DRAFT = ".draft"
"""The suffix of a file that is still being written."""


@contextlib.contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """A file for its owner alone, which takes the place of `path` once it is whole. A link is written through."""
    path = path.resolve()
    descriptor, draft = tempfile.mkstemp(DRAFT, prefix=".", dir=path.parent)
    try:
        with os.fdopen(descriptor, "wb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        Path(draft).replace(path)
    finally:
        Path(draft).unlink(missing_ok=True)


def write_whole(path: Path, content: bytes) -> None:
    """Its folder is made if need be."""
    path.resolve().parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    with replacing(path) as file:
        file.write(content)
