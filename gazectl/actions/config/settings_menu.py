"""The settings as they are offered by eye. Each is picked from a few values, so nothing is typed."""

from collections.abc import Iterator, Mapping
from typing import Any

from gazectl.actions.config.abilities import Abilities
from gazectl.actions.config.commands import COMMANDS, label_of
from gazectl.actions.config.context import Context
from gazectl.actions.config.setting_kinds import CommandTable, Declaration
from gazectl.actions.config.settings import DECLARATIONS, SECTIONS, Settings, value_of
from gazectl.actions.config.triggers import TRIGGERS, is_pattern, kind_of
from gazectl.actions.messages.output import Keys, RunProgram
from gazectl.common.i18n import _
from gazectl.common.values import Value


class Setting(Value):
    """One entry of the menu."""

    key: str
    label: str
    explanation: str
    value: object
    options: Mapping[Any, str]
    risky: bool

    @property
    def shown(self) -> str:
        """The settings file allows values that are not offered here."""
        if isinstance(self.value, Keys | RunProgram):
            return label_of(self.value)
        return self.options.get(self.value, str(self.value))


def sections(settings: Settings, abilities: Abilities) -> dict[str, list[Setting]]:
    menu: dict[str, list[Setting]] = {name: [] for name in SECTIONS}
    for key, declaration in DECLARATIONS.items():
        if declaration.section:
            menu[declaration.section] += _entries(key, declaration, settings, abilities)
    return menu


def _entries(key: str, declared: Declaration, settings: Settings, abilities: Abilities) -> Iterator[Setting]:
    if declared.kind == CommandTable("trigger"):
        bound = Context(settings, abilities).bindings
        commands = {name: label_of(name) for name in COMMANDS}
        for name in (*TRIGGERS, *filter(is_pattern, settings.bindings)):
            kind, value = kind_of(name), bound.get(name, "nothing")
            yield Setting(f"{key}.{name}", _(kind.label), _(kind.explanation), value, commands, declared.risky)
    elif key != "auto_off.command" or settings.auto_off.run:
        value = value_of(settings, key)
        explanation = _(declared.explanation).partition(' "auto" ')[0]  # Only the file spells that value so.
        yield Setting(key, _(declared.label), explanation, value, declared.offered, declared.risky)
