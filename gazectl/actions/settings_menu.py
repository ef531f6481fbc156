"""The settings as they are offered by eye. Each is picked from a few values, so nothing is typed."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any, get_args

from gazectl.actions.abilities import Abilities
from gazectl.actions.commands import CommandName, label_of
from gazectl.actions.output import Keys, RunProgram
from gazectl.actions.setting_kinds import CommandTable, Declaration
from gazectl.actions.settings import DECLARATIONS, SECTIONS, TRIGGERS, Settings, bindings_for, is_pattern, value_of

_TRIGGERS = {
    "held_blink": "Shutting your eyes until the tone.",
    "left_wink": "Shutting your left eye alone.",
    "right_wink": "Shutting your right eye alone.",
    "dwell": "Resting your gaze on one place.",
    "wide_eyes": "Opening your eyes wide.",
    "press": "Pressing your switch.",
    "far_look": "Looking far to one side, and back.",
    "look_left": "Looking past the left edge.",
    "look_right": "Looking past the right edge.",
    "look_up": "Looking past the top edge.",
    "look_down": "Looking past the bottom edge.",
}


@dataclass(frozen=True, slots=True)
class Setting:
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
        bound = bindings_for(settings, abilities)
        commands = {"nothing": "Nothing"} | {name: label_of(name) for name in get_args(CommandName)}
        for name in (*TRIGGERS, *filter(is_pattern, settings.bindings)):
            label, value = name.replace("_", " ").capitalize(), bound.get(name, "nothing")
            yield Setting(
                f"{key}.{name}", label, _TRIGGERS.get(name, "Blinks in this order."), value, commands, declared.risky
            )
    elif key != "auto_off.command" or settings.auto_off.run:
        value = value_of(settings, key)
        explanation = declared.explanation.partition(' "auto" ')[0]  # Only the file spells that value so.
        yield Setting(key, declared.label, explanation, value, declared.offered, declared.risky)
