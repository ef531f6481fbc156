"""Writing a file whole or not at all."""

import contextlib
import os
import shutil
import sys
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import BinaryIO, TypeVar

from gazectl.common.i18n import _

DRAFT = ".draft"
"""The suffix of a file that is still being written."""
_WRITER = ".gazectl-"
"""A draft's name begins with this and its writer's process id."""
_Stored = TypeVar("_Stored")


@contextlib.contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """A file for its owner alone, which takes the place of `path` once it is whole. A link is written through."""
    path = path.resolve()
    remove_dead_drafts(path.parent)
    descriptor, draft = tempfile.mkstemp(DRAFT, f"{_WRITER}{os.getpid()}-", path.parent)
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


def read_or_set_aside(path: Path, understand: Callable[[bytes], _Stored], read_only: bool) -> _Stored | None:
    """None if there is no file. One that cannot be understood is renamed, so that the next save does not destroy it."""
    try:
        return understand(path.read_bytes())
    except FileNotFoundError:
        return None
    except ValueError as error:
        if read_only:
            raise ValueError(f"{path}: {error}") from None
        aside = path.replace(path.with_suffix(".damaged"))
        raise ValueError(
            _("{path}: {error}. Mend {name}, its new name, and rename it back", path=path, error=error, name=aside.name)
        ) from None


def draft_folder(parent: Path) -> tempfile.TemporaryDirectory[str]:
    """For a draft that a library writes by name."""
    remove_dead_drafts(parent)
    return tempfile.TemporaryDirectory(DRAFT, f"{_WRITER}{os.getpid()}-", parent)


def remove_dead_drafts(folder: Path) -> None:
    """Those whose writer was killed. They hold whatever the file would have held."""
    for draft in folder.glob(f"{_WRITER}*-*{DRAFT}"):
        with contextlib.suppress(OSError, ValueError, OverflowError):
            if not _may_be_writing(int(draft.name.split("-")[1])):
                shutil.rmtree(draft) if draft.is_dir() else draft.unlink()


def _may_be_writing(pid: int) -> bool:
    if sys.platform == "win32":  # There a draft that is still open cannot be deleted.
        return pid == os.getpid()
    try:
        os.kill(pid, 0)
    except ProcessLookupError:
        return False
    return True
