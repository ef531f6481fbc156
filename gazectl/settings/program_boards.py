"""The tiles for each program, from the TOML files that come with gazectl and those in a carer's folder."""

import sys
import tomllib
import zipfile
from dataclasses import replace
from fnmatch import fnmatchcase
from functools import cache
from importlib import resources
from pathlib import Path
from typing import Any

from gazectl.actions.messages.output import Keys
from gazectl.actions.messages.queries import ProgramFound, ProgramTile
from gazectl.common.i18n import _
from gazectl.settings.values import SettingsError, command_in, entries, flag_in, nearest, plain

SHIPPED = Path(__file__).with_name("boards")
LARGEST_KB = 64
TILE_KEYS = ("action", "keys", "run", "mac", "icon", "stays", "for_words")


def with_tiles(found: ProgramFound, folder: Path) -> ProgramFound:
    """The carer's come first, and replace those of the same label. A bad file is named, and the others still count."""
    tiles: dict[str, ProgramTile] = {}
    problem = ""
    for path in (*_files_in(folder), *_files_in(SHIPPED)):
        try:
            programs, its_tiles = _read(path)
        except (OSError, ValueError) as error:
            cause = _("it must be saved as UTF-8") if isinstance(error, UnicodeError) else error
            problem = problem or f"{path.name}: {cause}"
            continue
        if any(fnmatchcase(found.name, program) for program in programs):
            for tile in its_tiles:
                # A carer may name a shipped tile as the user sees it, or as its file does.
                shown = replace(tile, label=_(tile.label)) if path.parent == SHIPPED else tile
                if shown.label.casefold() not in tiles:
                    tiles.setdefault(tile.label.casefold(), shown)
    by_command = {tile.command: tile for tile in reversed(tiles.values())}
    return replace(found, tiles=tuple(t for t in tiles.values() if by_command[t.command] is t), problem=problem)


def _files_in(folder: Path) -> list[Path]:
    """Notepad adds `.txt`, and editors leave hidden copies."""
    named = (path for path in folder.glob("*") if path.name.lower().endswith((".toml", ".toml.txt")))
    return sorted(path for path in named if not path.name.startswith("."))


def _read(path: Path) -> tuple[list[str], list[ProgramTile]]:
    if path.stat().st_size > 1000 * LARGEST_KB:
        raise SettingsError(_("it is larger than {limit} kB", limit=LARGEST_KB))
    document = {plain(key): value for key, value in tomllib.loads(path.read_text("utf-8-sig")).items()}
    _refuse_unknown(document, ("programs", "tiles"))
    programs = document.get("programs")
    programs = [programs] if isinstance(programs, str) else programs
    if not (programs and isinstance(programs, list) and all(isinstance(name, str) for name in programs)):
        raise SettingsError(_('it must begin with a line such as programs = ["firefox"]'))
    tiles = entries("tiles", document.get("tiles", {})).items()
    names = [name.strip().lower().removesuffix(".exe").removesuffix(".app") for name in programs]
    return names, [_tile(label.strip(), value, path.parent == SHIPPED) for label, value in tiles]


def _tile(label: str, value: Any, is_shipped: bool) -> ProgramTile:
    """On a Mac, Ctrl in a shipped file means Command."""
    given = {plain(key): item for key, item in value.items()} if isinstance(value, dict) else {"action": value}
    _refuse_unknown(given, TILE_KEYS)
    mac, icon = given.pop("mac", None), given.pop("icon", "")
    stays, for_words = (flag_in(f"{label}.{key}", given.pop(key, False)) for key in ("stays", "for_words"))
    if not label:
        raise SettingsError(_("a tile has no label"))
    if icon != "" and str(icon) not in _icons():
        raise SettingsError(
            _(
                "{label} has no icon {icon}: did you mean {nearest}?",
                label=label,
                icon=icon,
                nearest=nearest(str(icon), _icons()),
            )
        )
    command = command_in(label, given["action"] if list(given) == ["action"] else given)
    if sys.platform == "darwin" and mac:
        command = command_in(label, {"keys": mac})
    elif sys.platform == "darwin" and is_shipped and isinstance(command, Keys):
        command = Keys(tuple("cmd" if key == "ctrl" else key for key in command.keys))
    return ProgramTile(label, command, icon, stays, for_words)


def _refuse_unknown(table: dict[str, Any], known: tuple[str, ...]) -> None:
    for key in sorted(table.keys() - set(known)):
        raise SettingsError(_("there is no {key}: did you mean {nearest}?", key=key, nearest=nearest(key, known)))


@cache
def _icons() -> frozenset[str]:
    with zipfile.ZipFile(str(resources.files("lucide") / "lucide.zip")) as archive:
        return frozenset(name.removesuffix(".svg") for name in archive.namelist())
