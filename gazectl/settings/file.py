"""The settings file on disk: read whole or not at all, and changed without losing its comments."""

from collections.abc import Mapping, MutableMapping
from pathlib import Path
from typing import Any

import tomlkit
from tomlkit.exceptions import TOMLKitError

from gazectl.actions.abilities import Abilities
from gazectl.actions.gestures.triggers import objections
from gazectl.actions.settings import RISKY, Settings
from gazectl.common.files import write_whole
from gazectl.settings.template import template
from gazectl.settings.values import SettingsError, plain, settings_from, written

LARGEST_BYTES = 256 * 1024
_UNMEASURED = Abilities()

Table = MutableMapping[str, Any]


class SettingsFile:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._last_good_path = path.with_name(f"{path.stem}.last-good{path.suffix}")
        self._good_text: str | None = None
        self._stamp = self._read_stamp()

    def load(self, profile: str | None = None, abilities: Abilities = _UNMEASURED) -> Settings:
        """A missing file gives the defaults."""
        self._stamp = self._read_stamp()
        text = self._read(self.path)
        if not text and (self._good_text or self._last_good_path.exists()):
            # An editor or a full disk has cut it short, more likely than the user.
            raise SettingsError(f"{self.path}: empty: delete it to go back to the defaults")
        settings = self._checked(text, profile, abilities)
        self._good_text = text
        return settings

    def changed(self) -> bool:
        """Since the last `load`, whether or not that succeeded."""
        return self._read_stamp() != self._stamp

    def create(self) -> None:
        if not self.path.exists():
            _write(self.path, template())

    def remember(self) -> None:
        """Keep what was last loaded, for a later start at which the file is damaged."""
        if self._good_text:
            _write(self._last_good_path, self._good_text)

    def last_good(self, profile: str | None = None, abilities: Abilities = _UNMEASURED) -> Settings:
        try:
            return self._checked(self._good_text or self._read(self._last_good_path), profile, abilities)
        except SettingsError:
            return Settings()

    def set(self, profile: str | None, changes: Mapping[str, object], abilities: Abilities = _UNMEASURED) -> None:
        """Keys are such as `pointing` and `bindings.dwell`. Changes that would be refused leave the file alone."""
        document = self._document()
        for key, value in changes.items():
            _put(document, profile, key, value)
        self._save(document, profile, abilities)

    def restore(self, profile: str | None, settings: Settings, abilities: Abilities = _UNMEASURED) -> None:
        """Undo a risky change, in the table where it was made. The file as it was is kept beside it."""
        document, now = self._document(), self.load(profile, abilities)
        _write(self.path.with_name(f"{self.path.stem}.undone{self.path.suffix}"), document.as_string())
        wanted, present = _risky_values(settings), _risky_values(now)
        for key in wanted.keys() | present.keys():
            if key not in wanted:
                for owner in (profile, None):
                    table, name = _find(document, owner, key)
                    table.pop(name, None)
            elif key not in present or wanted[key] != present[key]:
                table, name = _find(document, profile, key)
                _put(document, profile if name in table else None, key, wanted[key])
        self._save(document, profile, abilities)

    def rename_profile(self, old: str, new: str) -> None:
        document = self._document()
        profiles = document.get(_spelling(document, "profiles"), {})
        if old in profiles:
            profiles[new] = profiles.pop(old).unwrap()
            _write(self.path, document.as_string())

    def forget_profile(self, name: str) -> None:
        document = self._document()
        if document.get(_spelling(document, "profiles"), {}).pop(name, None) is not None:
            _write(self.path, document.as_string())

    def _read_stamp(self) -> tuple[int, int, int] | None:
        try:
            status = self.path.stat()
        except OSError:
            return None
        return status.st_mtime_ns, status.st_size, status.st_ino

    def _read(self, path: Path) -> str:
        try:
            if path.stat().st_size > LARGEST_BYTES:
                raise SettingsError(f"{path}: over {LARGEST_BYTES // 1024} kB, so it is not a settings file")
            return path.read_text(encoding="utf-8-sig")
        except FileNotFoundError:
            return template()
        except UnicodeDecodeError:
            raise SettingsError(f"{path}: not UTF-8 text: save it again as UTF-8") from None
        except OSError as error:
            raise SettingsError(f"{path}: {error.strerror}") from None

    def _parsed(self, text: str) -> tomlkit.TOMLDocument:
        try:
            return tomlkit.parse(text)
        except TOMLKitError as error:
            hint = 'words need straight "quotes", and true and false are lower case'
            raise SettingsError(f"{self.path}: not valid TOML: {error} ({hint})") from None

    def _document(self) -> tomlkit.TOMLDocument:
        return self._parsed(self._read(self.path))

    def _checked(self, text: str, profile: str | None, abilities: Abilities) -> Settings:
        document = self._parsed(text).unwrap()
        try:
            settings = settings_from(document, profile)
        except SettingsError as error:
            raise SettingsError(f"{self.path}: {error}") from None
        if objection := next(objections(settings, abilities), None):
            raise SettingsError(f"{self.path}: {objection}")
        return settings

    def _save(self, document: tomlkit.TOMLDocument, profile: str | None, abilities: Abilities) -> None:
        text = document.as_string()
        self._checked(text, profile, abilities)
        _write(self.path, text)


def _risky_values(settings: Settings) -> dict[str, object]:
    values = {name: getattr(settings, name) for name in RISKY if name != "bindings"}
    return values | {f"bindings.{trigger}": command for trigger, command in settings.bindings.items()}


def _spelling(table: Table, name: str) -> str:
    """The key as the user wrote it."""
    return next((key for key in table if plain(key) == name), name)


def _find(document: Table, profile: str | None, key: str, create: bool = False) -> tuple[Table, str]:
    def inside(table: Table, name: str, only_tables: bool = False) -> Table:
        if create and name not in table:
            table[name] = tomlkit.table(is_super_table=only_tables)
        found = table.get(name, {})
        if not isinstance(found, MutableMapping):
            raise SettingsError(f"{name} must be a table: write [{name}] on a line of its own")
        return found

    table = document
    if profile is not None:
        table = inside(inside(table, _spelling(table, "profiles"), only_tables=True), profile)
    *group, name = key.split(".", 1)
    if group:
        table = inside(table, _spelling(table, group[0]))
    return table, _spelling(table, name)


def _put(document: Table, profile: str | None, key: str, value: object) -> None:
    table, name = _find(document, profile, key, create=True)
    item = written(key, value)
    if isinstance(item, dict):
        inline = tomlkit.inline_table()
        inline.update(item)
        item = inline
    table[name] = item


def _write(path: Path, text: str) -> None:
    write_whole(path, text.encode())
