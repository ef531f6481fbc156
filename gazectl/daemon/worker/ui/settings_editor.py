"""The work behind the windows for tiles and for earlier settings. The engine notices the changed file by itself."""

import shutil
from collections.abc import Callable, Mapping
from datetime import datetime
from pathlib import Path

from gazectl.actions.config.abilities import Abilities
from gazectl.actions.config.commands import Command
from gazectl.actions.config.settings import DECLARATIONS
from gazectl.actions.messages.output import RunProgram
from gazectl.common.i18n import _
from gazectl.daemon import paths
from gazectl.settings import SettingsFile
from gazectl.settings.history import differing_keys
from gazectl.settings.values import settings_from

LONGEST_LABEL = 60


class SettingsEditor:
    def __init__(self, user: Callable[[], tuple[str | None, Abilities]]) -> None:
        """`user` gives the name and the abilities of the profile in use."""
        self._user, self._file = user, SettingsFile(paths.settings_file())
        self._listed: list[bytes] = []

    def tiles(self) -> Mapping[str, Command]:
        return self._file.load(*self._user()).tiles

    def add_tile(self, label: str, command: object) -> None:
        if not 0 < len(label) <= LONGEST_LABEL:
            raise ValueError(_("Give the tile a label, of up to {limit} letters", limit=LONGEST_LABEL))
        if label in self.tiles():
            raise ValueError(
                _("There is a tile {label} already: remove it first, or choose another label", label=label)
            )
        read = settings_from({"tiles": {label: command}}, None).tiles[label]
        if isinstance(read, RunProgram) and not shutil.which(read.argv[0]):
            raise ValueError(_('There is no program "{program}": choose one with Find a program', program=read.argv[0]))
        name, abilities = self._user()
        self._file.set(name, {f"tiles.{label}": read}, abilities)

    def remove_tile(self, label: str) -> None:
        name, abilities = self._user()
        self._file.remove(name, f"tiles.{label}", abilities)

    def versions(self) -> list[str]:
        versions = self._file.earlier()
        self._listed = [version.read_bytes() for version in versions]
        return [self._in_words(version) for version in versions]

    def go_back(self, index: int) -> None:
        """The user may have changed a setting since the list was made, which renumbers the versions."""
        now = [version.read_bytes() for version in self._file.earlier()]
        if self._listed[index] not in now:
            raise ValueError(_("The list has changed meanwhile: choose again"))
        self._file.go_back(now.index(self._listed[index]) + 1)

    def _in_words(self, version: Path) -> str:
        labels = dict.fromkeys(map(_label, differing_keys(version, self._file.path)))
        kept = datetime.fromtimestamp(version.stat().st_mtime)
        return f"{kept:%Y-%m-%d %H:%M}\n" + _("Differs in: {settings}", settings=", ".join(labels) or _("comments"))


def _label(key: str) -> str:
    """Of the setting that a key of the file belongs to, in a profile's table or not."""
    return next((_(declared.label) for name, declared in DECLARATIONS.items() if f".{name}." in f".{key}."), key)
