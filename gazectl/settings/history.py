"""Earlier versions of the settings file, so that nothing is lost to one bad edit."""

import contextlib
import itertools
import tomllib
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from gazectl.common.files import write_whole

KEPT = 10
ALWAYS_KEPT = 3
"""The latest few, whatever they hold."""


class SettingsHistory:
    def __init__(self, folder: Path) -> None:
        self._folder = folder

    def versions(self) -> list[Path]:
        """The latest first."""
        numbered = (path for path in self._folder.glob("*.toml") if path.stem.isdecimal())
        return sorted(numbered, key=lambda path: -int(path.stem))

    def keep(self, content: bytes) -> None:
        versions = self.versions()
        number = int(versions[0].stem) + 1 if versions else 1
        write_whole(self._folder / f"{number}.toml", content)
        for version in versions:
            if version.read_bytes() == content:
                version.unlink()
        if len(versions := self.versions()) > KEPT:
            _least_missed(versions).unlink()


def _least_missed(versions: list[Path]) -> Path:
    """The oldest whose every key is also in the next. So small changes never push out the one with the tiles."""
    pairs = list(itertools.pairwise(versions[ALWAYS_KEPT - 1 :]))
    covered = (old for new, old in reversed(pairs) if values_in(old).keys() <= values_in(new).keys())
    return next(covered, versions[-1])


def differing_keys(one: Path, other: Path) -> list[str]:
    these, those = values_in(one), values_in(other)
    return [key for key in {**these, **those} if these.get(key) != those.get(key)]


def values_in(path: Path) -> dict[str, Any]:
    """By dotted key. A file that cannot be read has none."""
    with contextlib.suppress(OSError, ValueError):
        return dict(_flattened(tomllib.loads(path.read_text("utf-8-sig"))))
    return {}


def _flattened(table: dict[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    for name, value in table.items():
        if isinstance(value, dict):
            yield from _flattened(value, f"{prefix}{name}.")
        else:
            yield prefix + name, value
