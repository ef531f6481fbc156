"""How a setting is declared: what kind of value it takes, and what is said about it."""

from collections.abc import Iterator, Mapping
from copy import copy
from dataclasses import field, fields
from types import MappingProxyType
from typing import Any, Literal, TypeVar

from gazectl.common.i18n import N_, _
from gazectl.common.values import Value

T = TypeVar("T")

Unset = Literal["auto", "never", "none"]
"""How the file spells None."""
_UNSET_LABELS = {"auto": N_("As measured"), "never": N_("Never"), "none": N_("None")}


class OnOff(Value):
    offered = MappingProxyType({True: N_("On"), False: N_("Off")})


class Number(Value):
    low: float
    high: float
    unit: str
    """Follows the number as it is, such as " s" or "×"."""
    steps: tuple[float, ...]
    """The few values that are offered by eye."""
    unset: Unset | None = None

    @property
    def offered(self) -> Mapping[Any, str]:
        unset = {None: _UNSET_LABELS[self.unset]} if self.unset else {}
        return {**unset, **{step: self.words(step) for step in self.steps}}

    def words(self, number: float) -> str:
        return f"{number / 60:g} min" if self.unit == " s" and number >= 60 else f"{number:g}{self.unit}"


class OneOf(Value):
    offered: Mapping[Any, str]
    """Every value, with its label. None is spelt "auto"."""


class SomeOf(Value):
    names: tuple[str, ...]
    offered: Mapping[Any, str]


class FreeText(Value):
    wanted: str
    """Finishes the sentence "Give ..."."""
    offered: Mapping[Any, str] = field(default_factory=dict)
    unset: Unset = "auto"


class KeyName(Value):
    """One key of the keyboard."""

    unset: Unset = "none"


class ProgramLine(Value):
    """A program and its arguments."""


class CommandTable(Value):
    keyed_by: Literal["trigger", "label"]


class SettingGroup(Value):
    """A table of the file, read into a dataclass of further settings."""

    holder: type


SettingKind = OnOff | Number | OneOf | SomeOf | FreeText | KeyName | ProgramLine | CommandTable | SettingGroup


class Declaration(Value):
    default: Any
    kind: SettingKind
    label: str
    explanation: str
    section: str | None
    """Where it is offered by eye. None leaves it to the file."""
    risky: bool
    """Whether a wrong value could leave the user unable to put it right, so that a change goes on trial."""

    @property
    def offered(self) -> Mapping[Any, str]:
        """The values that can be picked by eye, with their labels in the user's language."""
        return {value: _(label) for value, label in getattr(self.kind, "offered", {}).items()}

    @property
    def unset(self) -> Unset:
        return getattr(self.kind, "unset", None) or "auto"


class Section(Value):
    """A part of the settings menu. Each of its methods gives a dataclass field that carries its declaration."""

    name: str | None
    icon: str = ""

    def setting(self, default: T, kind: SettingKind, label: str, explanation: str, risky: bool = False) -> T:
        metadata = {Declaration: Declaration(default, kind, label, explanation, self.name, risky)}
        return field(default_factory=lambda: copy(default), metadata=metadata)

    def risky(self, default: T, kind: SettingKind, label: str, explanation: str) -> T:
        return self.setting(default, kind, label, explanation, risky=True)


def declared_in(holder: type) -> dict[str, Declaration]:
    return {each.name: each.metadata[Declaration] for each in fields(holder)}


def flattened(holder: type, prefix: str = "") -> Iterator[tuple[str, Declaration]]:
    """With each group replaced by its members, under keys such as `auto_off.dim`."""
    for name, declaration in declared_in(holder).items():
        if isinstance(declaration.kind, SettingGroup):
            yield from flattened(declaration.kind.holder, f"{prefix}{name}.")
        else:
            yield prefix + name, declaration
