"""The settings as boards: sections, their settings, and the values of each."""

from collections.abc import Iterable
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
    tiles = (board_tile(f"section:{n}", _(n), partial(_section, n, situation), SECTIONS[n]) for n in names)
    return Board(_("Settings"), tuple(tiles))


def _menu(situation: Situation) -> dict[str, list[Setting]]:
    return sections(situation.context.settings, situation.context.abilities)


def _section(name: str, situation: Situation) -> Board:
    tiles = tuple(_setting_tile(name, setting, situation) for setting in _menu(situation)[name])
    return Board(
        _(name), tiles, _("Times count from falling asleep or leaving") if name == SLEEP else "", in_order=True
    )


def _setting_tile(section: str, setting: Setting, situation: Situation) -> Tile:
    label = f"{setting.label}: {setting.shown}"
    if isinstance(setting.value, bool):
        pick = _change(setting, not setting.value, situation)
        return Tile(
            setting.key,
            label,
            pick,
            setting.explanation,
            "toggle-right" if setting.value else "toggle-left",
            not setting.risky,
        )
    values = BoardPage(partial(_values, section, setting.key, None, situation))
    return Tile(setting.key, label, values, setting.explanation, SECTIONS[section])


def _values(section: str, key: str, group: str | None, situation: Situation) -> Board:
    setting = next(each for each in _menu(situation)[section] if each.key == key)
    values: Iterable[object] = setting.options
    if group:
        return Board(f"{setting.label}: {_(group)}", _value_tiles(setting, COMMAND_GROUPS[group], situation))
    if key.startswith("bindings."):
        groups = (
            board_tile(f"{key}:{name}", _(name), partial(_values, section, key, name, situation), icon)
            for name, icon in ((name, next(iter(kinds.values())).icon) for name, kinds in COMMAND_GROUPS.items())
        )
        return Board(
            _("Action of: {label}", label=setting.label),
            (*_value_tiles(setting, ["nothing"], situation), *groups),
            _("Now: {shown}", shown=setting.shown),
        )
    if key == "pointing" and not situation.context.has_gaze:
        values = [way for way in values if way not in ("gaze", "hybrid")]
    return Board(setting.label, _value_tiles(setting, values, situation), setting.explanation, in_order=True)


def _value_tiles(setting: Setting, values: Iterable[object], situation: Situation) -> tuple[Tile, ...]:
    """A risky change closes the board, since opening the palette again is how the user shows that it works."""
    return tuple(
        Tile(
            f"{setting.key}={value}",
            setting.options[value],
            _change(setting, value, situation),
            icon="circle-check-big" if value == setting.value else "circle",
            stays=not setting.risky,
        )
        for value in values
    )


def _change(setting: Setting, value: object, situation: Situation) -> Do | Refusal:
    context = situation.context
    for objection in objections(changed(context.settings, setting.key, value), context.abilities):
        return Refusal(_("Not changed: {reason}", reason=objection.partition(":")[0].replace("_", " ")))
    return Do(Choose(setting.key, value))
