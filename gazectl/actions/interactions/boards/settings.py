"""The settings as boards: sections, their settings, and the values of each."""

from collections.abc import Iterable
from dataclasses import replace
from functools import partial

from gazectl.actions.config.commands import COMMAND_GROUPS
from gazectl.actions.config.objections import objections
from gazectl.actions.config.settings import SECTIONS, SLEEP, changed
from gazectl.actions.config.settings_menu import Setting, sections
from gazectl.actions.interaction import Do
from gazectl.actions.interactions.boards.board import Board, BoardPage, Refusal, Tile, board_tile
from gazectl.actions.interactions.situation import Situation
from gazectl.actions.messages.action import Choose
from gazectl.common.i18n import _


def settings(situation: Situation) -> Board:
    names = (name for name, entries in _menu(situation).items() if entries)
    tiles = (
        board_tile(f"section:{name}", _(name), partial(_section, situation, name), SECTIONS[name]) for name in names
    )
    return Board(_("Settings"), tuple(tiles))


def _menu(situation: Situation) -> dict[str, list[Setting]]:
    return sections(situation.context.settings, situation.context.abilities)


def _section(situation: Situation, name: str) -> Board:
    tiles = []
    for each in _menu(situation)[name]:
        values = BoardPage(partial(_values, situation, name, each.key))
        tile = Tile(each.key, f"{each.label}: {each.shown}", values, each.explanation, SECTIONS[name])
        if isinstance(each.value, bool):
            icon = "toggle-right" if each.value else "toggle-left"
            tile = replace(tile, pick=_change(situation, each, not each.value), icon=icon, stays=not each.risky)
        tiles.append(tile)
    about = _("Times count from falling asleep or leaving") if name == SLEEP.name else ""
    return Board(_(name), tuple(tiles), about, in_order=True)


def _values(situation: Situation, section: str, key: str, group: str | None = None) -> Board:
    setting = next(each for each in _menu(situation)[section] if each.key == key)
    if group:
        return Board(f"{setting.label}: {_(group)}", _value_tiles(situation, setting, COMMAND_GROUPS[group]))
    if key.startswith("bindings."):
        tiles = _value_tiles(situation, setting, ["nothing"])
        for name, kinds in COMMAND_GROUPS.items():
            commands, first = partial(_values, situation, section, key, name), next(iter(kinds.values()))
            tiles += (board_tile(f"{key}:{name}", _(name), commands, first.icon),)
        return Board(_("Action of: {label}", label=setting.label), tiles, _("Now: {shown}", shown=setting.shown))
    lacking = ("gaze", "hybrid") if key == "pointing" and not situation.context.has_gaze else ()
    values = (value for value in setting.options if value not in lacking)
    return Board(setting.label, _value_tiles(situation, setting, values), setting.explanation, in_order=True)


def _value_tiles(situation: Situation, setting: Setting, values: Iterable[object]) -> tuple[Tile, ...]:
    """A risky change closes the board, since opening the palette again is how the user shows that it works."""
    tiles = []
    for value in values:
        pick, icon = _change(situation, setting, value), "circle-check-big" if value == setting.value else "circle"
        tiles.append(Tile(f"{setting.key}={value}", setting.options[value], pick, icon=icon, stays=not setting.risky))
    return tuple(tiles)


def _change(situation: Situation, setting: Setting, value: object) -> Do | Refusal:
    context = situation.context
    for objection in objections(changed(context.settings, setting.key, value), context.abilities):
        return Refusal(_("Not changed: {reason}", reason=objection.partition(":")[0].replace("_", " ")))
    return Do(Choose(setting.key, value))
