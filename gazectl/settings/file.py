"""The settings file on disk: read whole or not at all, and changed without losing its comments."""

import codecs
import contextlib
from collections.abc import Callable, Mapping, MutableMapping, Sequence
from functools import reduce
from pathlib import Path
from typing import Any

import tomlkit
from tomlkit.exceptions import TOMLKitError

from gazectl.actions.config.abilities import Abilities
from gazectl.actions.config.objections import objections
from gazectl.actions.config.settings import RISKY, Settings, value_of
from gazectl.common.files import write_whole
from gazectl.common.i18n import _
from gazectl.common.names import name_key
from gazectl.settings.history import SettingsHistory
from gazectl.settings.template import template
from gazectl.settings.values import SettingsError, nearest, plain, settings_from, spellings, written

LARGEST_BYTES = 256 * 1024
_UNMEASURED = Abilities()

Table = MutableMapping[str, Any]


class SettingsFile:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._last_good_path = path.with_name(f"{path.stem}.last-good{path.suffix}")
        self._history = SettingsHistory(path.with_name(f"{path.stem}.earlier"))
        self._good_text: str | None = None
        self._profile_tables: list[str] = []
        self._stamp = self._read_stamp()

    def load(self, profile: str | None = None, abilities: Abilities = _UNMEASURED) -> Settings:
        """A missing file gives the defaults."""
        self._stamp = self._read_stamp()
        text = self._read(self.path)
        if not text and (self._good_text or self._last_good_path.exists()):
            # An editor or a full disk has cut it short, more likely than the user.
            raise SettingsError(_("{path}: empty: delete it to go back to the defaults", path=self.path))
        settings = self._checked(text, profile, abilities)
        self._good_text, self._profile_tables = text, list(_profiles_in(self._parsed(text)))
        return settings

    def changed(self) -> bool:
        """Since the last `load`, whether or not that succeeded."""
        return self._read_stamp() != self._stamp

    def create(self) -> None:
        if not self.path.exists():
            _write(self.path, template())

    def remember(self) -> None:
        """Keep what was last loaded, for a later start at which the file is damaged. The copy before is kept too."""
        before = self._last_good_path.read_bytes() if self._last_good_path.is_file() else None
        if self._good_text and self._good_text.encode() != before:
            if before:
                self._history.keep(before)
            _write(self._last_good_path, self._good_text)

    @property
    def has_last_good(self) -> bool:
        return self._last_good_path.is_file()

    def earlier(self) -> list[Path]:
        """The versions that differ from the file, the latest first."""
        seen, versions = {_content(self.path)}, []
        for version in (self._last_good_path, *self._history.versions()):
            if (content := _content(version)) and content not in seen:
                seen.add(content)
                versions.append(version)
        return versions

    def go_back(self, number: int) -> None:
        """To one of the `earlier` versions, counted from 1."""
        versions = self.earlier()
        if number > len(versions):
            raise SettingsError(
                _("There is no earlier version {number}: `gazectl settings list` shows those kept", number=number)
            )
        text = self._read(versions[number - 1])
        self._checked(text, None, _UNMEASURED)
        if present := _content(self.path):
            self._history.keep(present)
        _write(self.path, text)

    def lost_end(self) -> str | None:
        """A warning if what was loaded is the last good copy cut short. It may have been meant, so it is no error."""
        text = self._good_text
        with contextlib.suppress(SettingsError):
            before = self._read(self._last_good_path) if self.has_last_good else ""
            if text and before.startswith(text) and self._parsed(before) != self._parsed(text):
                return _(
                    "{path} has lost its last lines: if that was not meant, run `gazectl settings restore`",
                    path=self.path,
                )
        return None

    def stray_table(self, profiles: Sequence[str]) -> str | None:
        """A warning of a table that no profile would ever use."""
        known = set(map(name_key, profiles))
        stray = next((name for name in self._profile_tables if name_key(name) not in known), None)
        if stray is None or not profiles:
            return None
        remedy = _('did you mean "{nearest}"?', nearest=nearest(stray, profiles))
        return _(
            "{path} has a table [profiles.{stray}], but no profile has that name: {remedy}",
            path=self.path,
            stray=stray,
            remedy=remedy,
        )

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

    def remove(self, profile: str | None, key: str, abilities: Abilities = _UNMEASURED) -> None:
        document = self._document()
        _drop(document, profile, key)
        self._save(document, profile, abilities)

    def restore(self, profile: str | None, settings: Settings, abilities: Abilities = _UNMEASURED) -> None:
        """Undo a risky change, in the table where it was made. The file as it was is kept beside it."""
        document, now = self._document(), self.load(profile, abilities)
        _write(self.path.with_name(f"{self.path.stem}.undone{self.path.suffix}"), document.as_string())
        wanted, present = _risky_values(settings), _risky_values(now)
        for key in wanted.keys() | present.keys():
            if key not in wanted:
                _drop(document, profile, key)
            elif key not in present or wanted[key] != present[key]:
                table, name = _find(document, profile, key)
                _put(document, profile if name in table else None, key, wanted[key])
        self._save(document, profile, abilities)

    def rename_profile(self, old: str, new: str) -> None:
        """A table that was already there for the new name stays, under the profile's own."""

        def rename(profiles: Table) -> None:
            names = dict.fromkeys([*spellings(profiles, new), *spellings(profiles, old)])
            profiles[new] = reduce(_merged, [profiles.pop(name).unwrap() for name in names])

        self._change_tables(old, rename)

    def forget_profile(self, name: str) -> None:
        def forget(profiles: Table) -> None:
            for spelling in spellings(profiles, name):
                del profiles[spelling]

        self._change_tables(name, forget)

    def check_syntax(self) -> None:
        self._document()

    def _change_tables(self, profile: str, change: Callable[[Table], None]) -> None:
        """In the last good copy as well, or the profile's settings would seem new, and go on trial."""

        def changed(path: Path) -> str | None:
            document = self._parsed(self._read(path))
            if not spellings(profiles := _profiles_in(document), profile):
                return None
            change(profiles)
            return document.as_string()

        if (text := changed(self.path)) is not None:
            _write(self.path, text)
        with contextlib.suppress(OSError, SettingsError):
            if (text := changed(self._last_good_path)) is not None:
                _write(self._last_good_path, text)

    def _read_stamp(self) -> tuple[int, int, int] | None:
        try:
            status = self.path.stat()
        except OSError:
            return None
        return status.st_mtime_ns, status.st_size, status.st_ino

    def _read(self, path: Path) -> str:
        try:
            if path.exists() and not path.is_file():  # Reading a pipe would wait for ever.
                raise SettingsError(_("{path}: not a file: remove it", path=path))
            if path.stat().st_size > LARGEST_BYTES:
                raise SettingsError(
                    _("{path}: over {limit} kB, so it is not a settings file", path=path, limit=LARGEST_BYTES // 1024)
                )
            return path.read_text(encoding="utf-8-sig")
        except FileNotFoundError:
            return template()
        except UnicodeDecodeError:
            raise SettingsError(_("{path}: not UTF-8 text: save it again as UTF-8", path=path)) from None
        except OSError as error:
            raise SettingsError(f"{path}: {error.strerror}") from None

    def _parsed(self, text: str) -> tomlkit.TOMLDocument:
        try:
            return tomlkit.parse(text)
        except TOMLKitError as error:
            hint = _('words need straight quotes ("), and true and false are lower case')
            if "\xa0" in text:
                hint += "; " + _("a no-break space, as copied from a web page, must be typed again")
            if "\\" in text:
                hint += "; " + _("a path with backslashes needs 'single quotes'")
            raise SettingsError(
                _("{path}: not valid TOML: {error} ({hint})", path=self.path, error=error, hint=hint)
            ) from None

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
    values = {name: value_of(settings, name) for name in RISKY if name != "bindings"}
    return values | {f"bindings.{trigger}": command for trigger, command in settings.bindings.items()}


def _content(path: Path) -> bytes | None:
    """As the last good copy would hold it, whatever an editor has done to its first bytes and line ends."""
    return path.read_bytes().removeprefix(codecs.BOM_UTF8).replace(b"\r\n", b"\n") if path.is_file() else None


def _profiles_in(document: Table) -> Table:
    profiles = document.get(_spelling(document, "profiles"))
    return profiles if isinstance(profiles, MutableMapping) else {}


def _merged(under: Any, over: Any) -> Any:
    """A table in a table, such as a profile's bindings, is merged key by key."""
    tables = {name: under[name] | over[name] for name in under.keys() & over.keys() if isinstance(over[name], dict)}
    return under | over | tables


def _spelling(table: Table, name: str) -> str:
    """The key as the user wrote it."""
    return next((key for key in table if plain(key) == name), name)


def _find(document: Table, profile: str | None, key: str, create: bool = False) -> tuple[Table, str]:
    def inside(table: Table, name: str, only_tables: bool = False) -> Table:
        if create and name not in table:
            table[name] = tomlkit.table(is_super_table=only_tables)
        found = table.get(name, {})
        if not isinstance(found, MutableMapping):
            raise SettingsError(_("{key} must be a table: write [{key}] on a line of its own", key=name))
        return found

    table = document
    if profile is not None:
        table = inside(table, _spelling(table, "profiles"), only_tables=True)
        table = inside(table, [profile, *spellings(table, profile)][-1])
    *group, name = key.split(".", 1)
    if group:
        table = inside(table, _spelling(table, group[0]))
    return table, name if group == ["tiles"] else _spelling(table, name)  # A label is the user's own text.


def _put(document: Table, profile: str | None, key: str, value: object) -> None:
    table, name = _find(document, profile, key, create=True)
    item = written(key, value)
    if isinstance(item, dict):
        inline = tomlkit.inline_table()
        inline.update(item)
        item = inline
    table[name] = item


def _drop(document: Table, profile: str | None, key: str) -> None:
    """From the profile's table, and from the shared one beneath it."""
    for owner in (profile, None):
        table, name = _find(document, owner, key)
        table.pop(name, None)


def _write(path: Path, text: str) -> None:
    write_whole(path, (text or template()).encode())  # An empty file would be taken for a damaged one.
