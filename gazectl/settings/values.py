"""The tables of the settings file to `Settings`, with errors that name the mistake and its nearest valid form."""

import contextlib
import difflib
import re
import unicodedata
from collections.abc import Callable, Iterable, Mapping
from functools import partial
from typing import Any

from gazectl.actions.config.commands import COMMANDS, Command
from gazectl.actions.config.setting_kinds import (
    CommandTable,
    FreeText,
    KeyName,
    Number,
    OneOf,
    OnOff,
    ProgramLine,
    SettingGroup,
    SettingKind,
    SomeOf,
    declared_in,
)
from gazectl.actions.config.settings import DECLARATIONS, Settings
from gazectl.actions.config.triggers import TRIGGERS, is_pattern
from gazectl.actions.messages.output import MODIFIERS, NAMED_KEYS, Keys, RunProgram
from gazectl.common.i18n import _
from gazectl.common.names import name_key
from gazectl.common.switches import MOUSE_SWITCHES, is_numbered

FORMAT = 1
LISTED_CHOICES = 12
_KEY_ALIASES = {"control": "ctrl", "escape": "esc", "return": "enter", "win": "cmd", "super": "cmd", "plus": "+"}
_FLAGS = dict.fromkeys(("true", "yes", "on", "1"), True) | dict.fromkeys(("false", "no", "off", "0"), False)
_ESCAPES = {"\b": r"\b", "\t": r"\t", "\n": r"\n", "\f": r"\f", "\r": r"\r", "\x1b": r"\e"}
_WINDOWS_PATH = re.compile(r"(\S*[=:])?([A-Za-z]:|\.\.?|%\w+%)[\\\b\t\n\f\r\x1b]|\\")

Reader = Callable[[str, Any], Any]
"""Takes a key, as the errors should name it, and its value."""


class SettingsError(ValueError):
    pass


def plain(word: str) -> str:
    """`Left-Click` and `left click` mean `left_click`."""
    return "_".join(unicodedata.normalize("NFKC", word).lower().replace("-", " ").split())


def nearest(word: str, valid: Iterable[str]) -> str:
    return difflib.get_close_matches(plain(word), list(valid), n=1, cutoff=0)[0]


def _shown(value: Any) -> str:
    return str(value).lower() if isinstance(value, bool) else f'"{value}"' if isinstance(value, str) else str(value)


def _one_of(*valid: str) -> Reader:
    def read(key: str, value: Any) -> str:
        if isinstance(value, str) and plain(value) in valid:
            return plain(value)
        others = " " + _("The choices are {valid}", valid=", ".join(valid)) if 2 < len(valid) <= LISTED_CHOICES else ""
        raise SettingsError(
            _(
                '{key} cannot be {value}: did you mean "{nearest}"?',
                key=key,
                value=_shown(value),
                nearest=nearest(str(value), valid),
            )
            + others
        )

    return read


def _number(low: float, high: float, unset: str | None = None) -> Reader:
    def read(key: str, value: Any) -> float | None:
        if isinstance(value, str) and plain(value) == unset:
            return None
        with contextlib.suppress(ValueError):
            if low <= (number := float(str(value))) <= high:
                return number
        otherwise = _(', or "{unset}"', unset=unset) if unset else ""
        raise SettingsError(
            _(
                "{key} cannot be {value}: give a number from {low:g} to {high:g}{otherwise}",
                key=key,
                value=_shown(value),
                low=low,
                high=high,
                otherwise=otherwise,
            )
        )

    return read


def flag_in(key: str, value: Any) -> bool:
    word = plain(str(value))
    if word not in _FLAGS:
        raise SettingsError(_("{key} cannot be {value}: give true or false", key=key, value=_shown(value)))
    return _FLAGS[word]


def _text(kind: FreeText) -> Reader:
    def read(key: str, value: Any) -> str | None:
        if type(value) not in (str, int) or not (text := str(value).strip()):
            raise SettingsError(
                _("{key} cannot be {value}: give {wanted}", key=key, value=_shown(value), wanted=_(kind.wanted))
            )
        return None if plain(text) == kind.unset else _without_escapes(key, text)

    return read


def _choice(kind: OneOf) -> Reader:
    values = {plain(value or "auto"): value for value in kind.offered}

    def read(key: str, value: Any) -> Any:
        if isinstance(value, str):
            value = re.sub(r"(?<=\d)\s*[xX×]\s*(?=\d)", "x", value)
        return values[_one_of(*values)(key, value)]

    return read


def _several(kind: SomeOf) -> Reader:
    def read(key: str, value: Any) -> tuple[str, ...]:
        given = {_one_of(*kind.names)(key, name) for name in (value if isinstance(value, list) else [value])}
        return tuple(name for name in kind.names if name in given)

    return read


def _without_escapes(key: str, text: str) -> str:
    """For a name or a path. Between double quotes, TOML takes the \\t of C:\\tools for a tab."""
    if escape := next((escape for character, escape in _ESCAPES.items() if character in text), None):
        raise SettingsError(
            _(
                "{key} has {escape} between double quotes, where it is not a backslash and a letter: put the path in "
                "'single quotes'",
                key=key,
                escape=escape,
            )
        )
    return text


def _argv(key: str, value: Any) -> tuple[str, ...]:
    if not isinstance(value, list) or not all(isinstance(word, str) and "\0" not in word for word in value):
        raise SettingsError(_('{key} must be a list such as ["program", "argument"], since no shell is used', key=key))
    # An argument may well be text of several lines. The program and anything that starts like a path may not.
    for index, word in enumerate(value):
        if index == 0 or _WINDOWS_PATH.match(word):
            _without_escapes(key, word)
    return tuple(value)


def _chord(key: str, value: Any) -> Keys:
    if not isinstance(value, str) or not value:
        raise SettingsError(_('{key} must be a key or chord such as "ctrl+s"', key=key))
    text = f"{value[:-1]}plus" if value == "+" or value.endswith("++") else value
    parts = [part.strip() or "space" if part else part for part in text.split("+")]
    named = _one_of(*MODIFIERS, *NAMED_KEYS)
    keys = [_KEY_ALIASES.get(plain(part), part) for part in parts]
    # In a chord, as on a menu, Ctrl+S has no Shift in it.
    return Keys(tuple(named(key, k) if len(k) != 1 else k.lower() if len(keys) > 1 else k for k in keys))


def _key_name(key: str, value: Any) -> str | None:
    text = str(value) if type(value) is int else value
    if not isinstance(text, str) or not text:
        raise SettingsError(
            _('{key} cannot be {value}: give one key, such as "f8" or "mouse_middle"', key=key, value=_shown(value))
        )
    name = _KEY_ALIASES.get(plain(text), text.strip() or "space")
    if len(name) == 1 or is_numbered(plain(name)):
        return name.lower() if len(name) == 1 else plain(name)
    chosen: str = _one_of("none", *MOUSE_SWITCHES, *MODIFIERS, *NAMED_KEYS)(key, name)
    return None if chosen == "none" else chosen


def command_in(key: str, value: Any) -> Command:
    if not isinstance(value, dict):
        name: str = _one_of(*COMMANDS)(key, value)
        return name
    given = _table(key, value, {"keys": _chord, "run": _argv})
    if len(given) != 1 or given.get("run") == ():
        raise SettingsError(
            _('{key} must be either {{ keys = "ctrl+s" }} or {{ run = ["program", "argument"] }}', key=key)
        )
    return given["keys"] if "keys" in given else RunProgram(given["run"])


def entries(key: str, value: Any) -> Mapping[str, Any]:
    if not isinstance(value, dict):
        raise SettingsError(_("{key} must be a table: write [{key}] on a line of its own", key=key))
    return value


def _table(key: str, value: Any, readers: Mapping[str, Reader]) -> dict[str, Any]:
    prefix, read = f"{key}." if key else "", {}
    for name, item in entries(key, value).items():
        if plain(name) in read:
            raise SettingsError(_("{name} is given twice: remove one", name=prefix + name))
        if plain(name) in readers:
            read[plain(name)] = readers[plain(name)](prefix + name, item)
        elif plain(name) in _READERS and key:
            raise SettingsError(_("{name} does not belong in [{key}]: move it above that table", name=name, key=key))
        else:
            raise SettingsError(
                _(
                    "there is no setting {name}: did you mean {nearest}?",
                    name=prefix + name,
                    nearest=nearest(name, readers),
                )
            )
    return read


def _bindings(key: str, value: Any) -> dict[str, Any]:
    patterns = filter(is_pattern, map(plain, entries(key, value)))
    return _table(key, value, dict.fromkeys([*TRIGGERS, "short_short_long", *patterns], command_in))


def _tiles(key: str, value: Any) -> dict[str, Command]:
    return {label: command_in(f"{key}.{label}", command) for label, command in entries(key, value).items()}


def _reader(kind: SettingKind) -> Reader:
    match kind:
        case OnOff():
            return flag_in
        case Number():
            return _number(kind.low, kind.high, kind.unset)
        case OneOf():
            return _choice(kind)
        case SomeOf():
            return _several(kind)
        case FreeText():
            return _text(kind)
        case KeyName():
            return _key_name
        case ProgramLine():
            return _argv
        case CommandTable():
            return _bindings if kind.keyed_by == "trigger" else _tiles
        case SettingGroup():
            return partial(_table, readers=_readers(kind.holder))


def _readers(holder: type) -> dict[str, Reader]:
    return {name: _reader(declaration.kind) for name, declaration in declared_in(holder).items()}


_READERS = _readers(Settings)


def _overlaid(holder: type, layers: list[dict[str, Any]]) -> Any:
    """Later layers lie over earlier ones key by key, inside tables too."""
    values = _joined(layers)
    for name, declaration in declared_in(holder).items():
        inner = [layer.get(name, {}) for layer in layers]
        if isinstance(declaration.kind, SettingGroup):
            values[name] = _overlaid(declaration.kind.holder, inner)
        elif isinstance(declaration.kind, CommandTable):
            values[name] = _joined(inner)
    return holder(**values)


def _joined(layers: list[dict[str, Any]]) -> dict[str, Any]:
    return {name: value for layer in layers for name, value in layer.items()}


def _format(key: str, value: Any) -> None:
    version = str(value).strip().removesuffix(".0")
    if version.isdecimal() and int(version) > FORMAT:
        raise SettingsError(
            _("this gazectl reads format {format}, not {version}: install a newer one", format=FORMAT, version=version)
        )
    if version != str(FORMAT):
        raise SettingsError(
            _("{key} cannot be {value}: write format = {format}", key=key, value=_shown(value), format=FORMAT)
        )


def _profiles(key: str, value: Any) -> dict[str, dict[str, Any]]:
    return {name: _table(f"{key}.{name}", table, _READERS) for name, table in entries(key, value).items()}


def spellings(tables: Iterable[str], profile: str | None) -> list[str]:
    """The tables that name this profile, in whatever letter case. Its very spelling comes last, and so wins."""
    alike = [name for name in tables if profile is not None and name_key(name) == name_key(profile)]
    return sorted(alike, key=lambda name: name == profile)


def settings_from(document: dict[str, Any], profile: str | None) -> Settings:
    """Every profile's table is checked, so that a mistake shows when it is made."""
    # First, since a later format may have settings that this one does not know.
    _format("format", next((value for key, value in document.items() if plain(key) == "format"), FORMAT))
    shared = _table("", document, {**_READERS, "profiles": _profiles, "format": _format})
    shared.pop("format", None)
    profiles = shared.pop("profiles", {})
    own = (profiles[name] for name in spellings(profiles, profile))
    settings: Settings = _overlaid(Settings, [shared, *own])
    if settings.auto_off.command is not None and not settings.auto_off.run:
        raise SettingsError(_('auto_off.command has nothing to run: add run = ["program", "argument"]'))
    return settings


def written(key: str, value: Any) -> Any:
    """A value of `Settings` as the file spells it."""
    if isinstance(value, Keys):
        return {"keys": "+".join(value.keys)}
    if isinstance(value, RunProgram):
        return {"run": list(value.argv)}
    if value is None:
        return DECLARATIONS[key].unset
    return list(value) if isinstance(value, tuple) else value
