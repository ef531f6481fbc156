"""The tables of the settings file to `Settings`, with errors that name the mistake and its nearest valid form."""

import contextlib
import difflib
from collections.abc import Callable, Iterable, Mapping
from typing import Any, get_args

from gazectl.actions.commands import Command, CommandName
from gazectl.actions.output import MODIFIERS, NAMED_KEYS, Keys, RunProgram
from gazectl.actions.settings import (
    METHODS,
    TRIGGERS,
    AutoOff,
    CameraSize,
    KnockBy,
    Pointing,
    Purpose,
    Settings,
    is_pattern,
)

FORMAT = 1
LONGEST_DELAY_S = 86_400
LISTED_CHOICES = 12
_KEY_ALIASES = {"control": "ctrl", "escape": "esc", "return": "enter", "win": "cmd", "super": "cmd", "plus": "+"}

Reader = Callable[[str, Any], Any]
"""Takes a key, as the errors should name it, and its value."""


class SettingsError(ValueError):
    pass


def plain(word: str) -> str:
    """`Left-Click` and `left click` mean `left_click`."""
    return "_".join(word.lower().replace("-", " ").split())


def _nearest(word: str, valid: Iterable[str]) -> str:
    return difflib.get_close_matches(plain(word), list(valid), n=1, cutoff=0)[0]


def _shown(value: Any) -> str:
    return str(value).lower() if isinstance(value, bool) else f'"{value}"' if isinstance(value, str) else str(value)


def _one_of(*valid: str) -> Reader:
    def read(key: str, value: Any) -> str:
        if isinstance(value, str) and plain(value) in valid:
            return plain(value)
        others = f" The choices are {', '.join(valid)}" if 2 < len(valid) <= LISTED_CHOICES else ""
        raise SettingsError(f'{key} cannot be {_shown(value)}: did you mean "{_nearest(str(value), valid)}"?{others}')

    return read


def _number(low: float, high: float, unset: str | None = None) -> Reader:
    def read(key: str, value: Any) -> float | None:
        if isinstance(value, str) and plain(value) == unset:
            return None
        with contextlib.suppress(ValueError):
            if low <= (number := float(str(value))) <= high:
                return number
        otherwise = f', or "{unset}"' if unset else ""
        raise SettingsError(f"{key} cannot be {_shown(value)}: give a number from {low:g} to {high:g}{otherwise}")

    return read


def _flag(key: str, value: Any) -> bool:
    if isinstance(value, bool):
        return value
    return bool(_one_of("true", "false")(key, value) == "true")


def _camera(key: str, value: Any) -> str:
    if type(value) not in (str, int) or not str(value).strip():
        raise SettingsError(f"{key} cannot be {_shown(value)}: give the camera's number or part of its name")
    return str(value).strip()


def _camera_size(key: str, value: Any) -> Any:
    return _one_of(*get_args(CameraSize))(key, "".join(str(value).replace("×", "x").split()))


def _method(key: str, value: Any) -> str | None:
    names = {plain(name): name for name in METHODS}
    return names.get(_one_of(*names, "auto")(key, value))


def _knock(key: str, value: Any) -> tuple[str, ...]:
    given = {_one_of(*get_args(KnockBy))(key, by) for by in (value if isinstance(value, list) else [value])}
    return tuple(by for by in get_args(KnockBy) if by in given)


def _argv(key: str, value: Any) -> tuple[str, ...]:
    if not isinstance(value, list) or not all(isinstance(word, str) and "\0" not in word for word in value):
        raise SettingsError(f'{key} must be a list such as ["program", "argument"], since no shell is used')
    return tuple(value)


def _chord(key: str, value: Any) -> Keys:
    if not isinstance(value, str) or not value:
        raise SettingsError(f'{key} must be a key or chord such as "ctrl+s"')
    text = f"{value[:-1]}plus" if value == "+" or value.endswith("++") else value
    parts = [part.strip() or "space" if part else part for part in text.split("+")]
    named = _one_of(*MODIFIERS, *NAMED_KEYS)
    keys = [_KEY_ALIASES.get(plain(part), part) for part in parts]
    # In a chord, as on a menu, Ctrl+S has no Shift in it.
    return Keys(tuple(named(key, k) if len(k) != 1 else k.lower() if len(keys) > 1 else k for k in keys))


def _command(key: str, value: Any) -> Command:
    if not isinstance(value, dict):
        name: CommandName = _one_of(*get_args(CommandName))(key, value)
        return name
    given = _table(key, value, {"keys": _chord, "run": _argv})
    if len(given) != 1 or given.get("run") == ():
        raise SettingsError(f'{key} must be either {{ keys = "ctrl+s" }} or {{ run = ["program", "argument"] }}')
    return given["keys"] if "keys" in given else RunProgram(given["run"])


def entries(key: str, value: Any) -> Mapping[str, Any]:
    if not isinstance(value, dict):
        raise SettingsError(f"{key} must be a table: write [{key}] on a line of its own")
    return value


def _table(key: str, value: Any, readers: Mapping[str, Reader]) -> dict[str, Any]:
    prefix, read = f"{key}." if key else "", {}
    for name, item in entries(key, value).items():
        if plain(name) in read:
            raise SettingsError(f"{prefix}{name} is given twice: remove one")
        if plain(name) in readers:
            read[plain(name)] = readers[plain(name)](prefix + name, item)
        elif plain(name) in _READERS and key:
            raise SettingsError(f"{name} does not belong in [{key}]: move it above that table")
        else:
            raise SettingsError(f"there is no setting {prefix}{name}: did you mean {_nearest(name, readers)}?")
    return read


def _bindings(key: str, value: Any) -> dict[str, Any]:
    patterns = filter(is_pattern, map(plain, entries(key, value)))
    return _table(key, value, dict.fromkeys([*TRIGGERS, "short_short_long", *patterns], _command))


def _tiles(key: str, value: Any) -> dict[str, Command]:
    return {label: _command(f"{key}.{label}", command) for label, command in entries(key, value).items()}


def _auto_off(key: str, value: Any) -> dict[str, Any]:
    delay = _number(0, LONGEST_DELAY_S, unset="never")
    return _table(key, value, {**dict.fromkeys(AutoOff.__slots__, delay), "run": _argv})


_READERS: dict[str, Reader] = {
    "camera": _camera,
    "camera_size": _camera_size,
    "method": _method,
    "want": _one_of(*get_args(Purpose)),
    "hands_free": _flag,
    "pointing": _one_of("auto", *get_args(Pointing)),
    "hold_s": _number(0.4, 3, unset="auto"),
    "dwell_s": _number(0.3, 5),
    "dwell_stays_armed": _flag,
    "pointer_speed": _number(0.25, 4),
    "scroll_speed": _number(0.25, 4),
    "gaze_mark": _flag,
    "sounds": _flag,
    "sleepiness": _flag,
    "knock": _knock,
    "bindings": _bindings,
    "tiles": _tiles,
    "auto_off": _auto_off,
}


def _profiles(key: str, value: Any) -> dict[str, dict[str, Any]]:
    return {name: _table(f"{key}.{name}", table, _READERS) for name, table in entries(key, value).items()}


def settings_from(document: dict[str, Any], profile: str | None) -> Settings:
    """Every profile's table is checked, so that a mistake shows when it is made."""
    version = document.get("format", FORMAT)
    if version != FORMAT:
        raise SettingsError(f"this gazectl reads format {FORMAT}, not {_shown(version)}: install a newer one")
    shared = _table("", document, {**_READERS, "profiles": _profiles, "format": _number(FORMAT, FORMAT)})
    shared.pop("format", None)
    own = shared.pop("profiles", {}).get(profile, {})
    tables = {name: shared.get(name, {}) | own.get(name, {}) for name in ("bindings", "tiles", "auto_off")}
    auto_off = AutoOff(**tables["auto_off"])
    if auto_off.command is not None and not auto_off.run:
        raise SettingsError('auto_off.command has nothing to run: add run = ["program", "argument"]')
    return Settings(**(shared | own | tables | {"auto_off": auto_off}))


def written(key: str, value: Any) -> Any:
    """A value of `Settings` as the file spells it."""
    if isinstance(value, Keys):
        return {"keys": "+".join(value.keys)}
    if isinstance(value, RunProgram):
        return {"run": list(value.argv)}
    if value is None:
        return "never" if key.startswith("auto_off.") else "auto"
    return list(value) if isinstance(value, tuple) else value
