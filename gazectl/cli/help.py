"""`--help` in the user's language. Docstrings and options' help need no marks: the catalogues are filled from them."""

import inspect
from collections.abc import Iterator
from copy import copy
from typing import TypeVar

import click

from gazectl.common.i18n import _

_Explained = TypeVar("_Explained")


class TranslatingContext(click.Context):
    def get_help(self) -> str:
        command = _translated(self.command)
        command.params = list(map(_translated, command.params))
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
    vars(part)["help"] = _(help_of(part))
    return part
