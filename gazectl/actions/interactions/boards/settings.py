"""The settings as boards: sections, their settings, and the values of each."""

from collections.abc import Iterable
from functools import partial

from gazectl.actions.action import Choose
from gazectl.actions.commands import COMMAND_GROUPS
from gazectl.actions.gestures.triggers import objections
from gazectl.actions.interaction import Do
from gazectl.actions.interactions.boards.board import Board, Refusal, Tile, board_tile
from gazectl.actions.interactions.workspace import Workspace
from gazectl.actions.settings import SLEEP, changed
from gazectl.actions.settings_menu import Setting, sections


def settings(workspace: Workspace) -> Board:
    names = (name for name, entries in _menu(workspace).items() if entries)
    return Board("Settings", tuple(board_tile(f"section:{name}", name, partial(_section, name)) for name in names))


def _menu(workspace: Workspace) -> dict[str, list[Setting]]:
    return sections(workspace.context.settings, workspace.context.abilities)


def _section(name: str, workspace: Workspace) -> Board:
    tiles = tuple(_setting_tile(name, setting, workspace) for setting in _menu(workspace)[name])
    return Board(name, tiles, "Times count from falling asleep or leaving" if name == SLEEP else "", in_order=True)


def _setting_tile(section: str, setting: Setting, workspace: Workspace) -> Tile:
    label = f"{setting.label}: {setting.shown}"
    if isinstance(setting.value, bool):
        pick = _change(setting, not setting.value, workspace)
        return Tile(setting.key, label, pick, setting.explanation, "on" if setting.value else "off", not setting.risky)
    values = partial(_values, section, setting.key, None)
    return Tile(setting.key, label, values, setting.explanation, f"section:{section}")


def _values(section: str, key: str, group: str | None, workspace: Workspace) -> Board:
    setting = next(each for each in _menu(workspace)[section] if each.key == key)
    values: Iterable[object] = setting.options
    if group:
        return Board(f"{setting.label}: {group}", _value_tiles(setting, COMMAND_GROUPS[group], workspace))
    if key.startswith("bindings."):
        groups = (
            Tile(f"{key}:{name}", f"{name}…", partial(_values, section, key, name), icon=names[0])
            for name, names in COMMAND_GROUPS.items()
        )
        return Board(
            f"Action of: {setting.label}",
            (*_value_tiles(setting, ["nothing"], workspace), *groups),
            f"Now: {setting.shown}",
        )
    if key == "pointing" and not workspace.context.has_gaze:
        values = [way for way in values if way not in ("gaze", "hybrid")]
    return Board(setting.label, _value_tiles(setting, values, workspace), setting.explanation, in_order=True)


def _value_tiles(setting: Setting, values: Iterable[object], workspace: Workspace) -> tuple[Tile, ...]:
    """A risky change closes the board, since opening the palette again is how the user shows that it works."""
    return tuple(
        Tile(
            f"{setting.key}={value}",
            setting.options[value],
            _change(setting, value, workspace),
            icon="chosen" if value == setting.value else "unchosen",
            stays=not setting.risky,
        )
        for value in values
    )


def _change(setting: Setting, value: object, workspace: Workspace) -> Do | Refusal:
    context = workspace.context
    for objection in objections(changed(context.settings, setting.key, value), context.abilities):
        return Refusal(f"Not changed: {objection.partition(':')[0].replace('_', ' ')}")
    return Do(Choose(setting.key, value))
