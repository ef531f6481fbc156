"""`--help` in the user's language. Docstrings and options' help need no marks: the catalogues are filled from them."""

import inspect
from collections.abc import Iterator
from copy import copy
from typing import TypeVar

import click

from gazectl.common.i18n import N_, _

_Explained = TypeVar("_Explained")
CLICKS_OWN = (
    N_("Usage:"),
    N_("Options"),
    N_("Commands"),
    N_("Show this message and exit."),
    N_("Aborted!"),
    N_("Error: {message}"),
    N_("Try '{command} {option}' for help."),
    N_("Missing argument"),
    N_("Missing command."),
    N_("No such option {name!r}."),
    N_("No such command {name!r}."),
    N_("Invalid value for {param_hint}: {message}"),
    N_("{value!r} is not a valid {number_type}."),
    N_("{value} is not in the range {range}."),
)
"""The commonest, listed for the catalogues. Any other stays English."""


def translate_click() -> None:
    """It asks gettext for the environment's language, which need not be the user's."""
    for module in (click.core, click.exceptions, click.formatting, click.types):
        vars(module)["_"] = _


class TranslatingContext(click.Context):
    def get_help(self) -> str:
        command = _translated(self.command)
        command.params, command.add_help_option = list(map(_translated, command.get_params(self))), False
        if isinstance(command, click.Group):
            command.commands = {name: _translated(each) for name, each in command.commands.items()}
        return command.get_help(self)


def every_command(command: click.Command) -> Iterator[click.Command]:
    yield command
    for each in getattr(command, "commands", {}).values():
        yield from every_command(each)


def help_of(part: object) -> str:
    """Of a command or an option, in English."""
    return "" if getattr(part, "hidden", False) else inspect.cleandoc(getattr(part, "help", None) or "")


def _translated(part: _Explained) -> _Explained:
    part = copy(part)
    if words := help_of(part):
        vars(part)["help"] = _(words)
    return part
