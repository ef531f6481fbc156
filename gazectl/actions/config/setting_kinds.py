"""How a setting is declared: what kind of value it takes, and what is said about it."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, fields
from typing import Any, Literal, TypeVar, cast

from gazectl.common.i18n import N_, _

Value = TypeVar("Value")

Unset = Literal["auto", "never", "none"]
"""How the file spells None."""
_UNSET_LABELS = {"auto": N_("As measured"), "never": N_("Never"), "none": N_("None")}


@dataclass(frozen=True, slots=True)
class OnOff:
    @property
    def offered(self) -> Mapping[Any, str]:
        return {True: N_("On"), False: N_("Off")}


@dataclass(frozen=True, slots=True)
class Number:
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


@dataclass(frozen=True, slots=True)
class OneOf:
    offered: Mapping[Any, str]
    """Every value, with its label. None is spelt "auto"."""


@dataclass(frozen=True, slots=True)
class SomeOf:
    names: tuple[str, ...]
    offered: Mapping[Any, str]


@dataclass(frozen=True, slots=True)
class FreeText:
    wanted: str
    """Finishes the sentence "Give ..."."""
    offered: Mapping[Any, str] = field(default_factory=dict)
    unset: Unset | None = None


@dataclass(frozen=True, slots=True)
class KeyName:
    """One key of the keyboard."""

    unset: Unset = "none"


@dataclass(frozen=True, slots=True)
class ProgramLine:
    """A program and its arguments."""


@dataclass(frozen=True, slots=True)
class CommandTable:
    keyed_by: Literal["trigger", "label"]


@dataclass(frozen=True, slots=True)
class SettingGroup:
    """A table of the file, read into a dataclass of further settings."""

    holder: type


SettingKind = OnOff | Number | OneOf | SomeOf | FreeText | KeyName | ProgramLine | CommandTable | SettingGroup


@dataclass(frozen=True, slots=True)
class Declaration:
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


def setting(
    default: Value, kind: SettingKind, label: str, explanation: str, section: str | None = None, risky: bool = False
) -> Value:
    """A dataclass field that carries its declaration."""
    metadata = {Declaration: Declaration(default, kind, label, explanation, section, risky)}
    if isinstance(default, dict):
        return cast(Value, field(default_factory=default.copy, metadata=metadata))
    return field(default=default, metadata=metadata)


def declared_in(holder: type) -> dict[str, Declaration]:
    return {each.name: each.metadata[Declaration] for each in fields(holder)}


def flattened(holder: type, prefix: str = "") -> Iterator[tuple[str, Declaration]]:
    """With each group replaced by its members, under keys such as `auto_off.dim`."""
    for name, declaration in declared_in(holder).items():
        if isinstance(declaration.kind, SettingGroup):
            yield from flattened(declaration.kind.holder, f"{prefix}{name}.")
        else:
            yield prefix + name, declaration
