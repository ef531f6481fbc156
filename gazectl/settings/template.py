"""The settings file that a new user gets: every setting explained, and commented out at its default."""

import textwrap
from collections.abc import Iterable, Iterator

import tomlkit

from gazectl.actions.config.commands import COMMANDS
from gazectl.actions.config.context import Context
from gazectl.actions.config.setting_kinds import CommandTable, Declaration, Number, OneOf, SettingGroup, declared_in
from gazectl.actions.config.settings import Settings
from gazectl.actions.config.triggers import TRIGGERS
from gazectl.common.i18n import _
from gazectl.settings.values import FORMAT, written

WIDTH = 120


def template() -> str:
    head = [
        _("gazectl's settings. Changes apply as soon as this file is saved."),
        _("A line that starts with # shows the default: remove the # to change it."),
    ]
    foot = _("Any setting can differ for one profile, in tables such as [profiles.bed] and [profiles.bed.bindings].")
    parts = ["\n".join(f"# {line}" for line in head), f"format = {FORMAT}", *_paragraphs(Settings), _comment(foot)]
    return "\n\n".join(parts) + "\n"


def _paragraphs(holder: type, prefix: str = "") -> Iterator[str]:
    # In TOML, whatever follows a table's heading belongs to that table.
    for name, declaration in sorted(declared_in(holder).items(), key=lambda item: _is_table(item[1])):
        key, kind = prefix + name, declaration.kind
        comment = _comment(f"{_(declaration.explanation)} {_allowed(declaration)}")
        if not _is_table(declaration):
            yield f"{comment}\n{_default(name, written(key, declaration.default))}"
        elif isinstance(kind, SettingGroup):
            yield f"[{key}]\n{comment}"
            yield from _paragraphs(kind.holder, f"{key}.")
        else:
            yield "\n".join([f"[{key}]", comment, *(_bindings() if kind == CommandTable("trigger") else ())])


def _is_table(declaration: Declaration) -> bool:
    return isinstance(declaration.kind, CommandTable | SettingGroup)


def _allowed(declaration: Declaration) -> str:
    kind = declaration.kind
    if isinstance(kind, Number):
        return (
            _("From {low:g} to {high:g}", low=kind.low, high=kind.high)
            + (_(', or "{unset}"', unset=kind.unset) if kind.unset else "")
            + "."
        )
    if isinstance(kind, OneOf):
        return _("One of {values}.", values=_quoted(value or declaration.unset for value in kind.offered))
    return ""


def _quoted(words: Iterable[str]) -> str:
    return ", ".join(f'"{word}"' for word in words)


def _bindings() -> Iterator[str]:
    yield _comment(
        _("Triggers: {triggers}, and blink patterns such as short_short_long.", triggers=", ".join(TRIGGERS))
    )
    yield _comment(_("Actions: {actions},", actions=_quoted(COMMANDS)))
    yield _comment('{ keys = "ctrl+s" }' + _(" and ") + '{ run = ["program", "argument"] }.')
    for trigger, command in Context().bindings.items():
        yield _default(trigger, written(f"bindings.{trigger}", command))


def _default(name: str, value: object) -> str:
    return f"# {tomlkit.dumps({name: value}).strip()}"


def _comment(text: str) -> str:
    return textwrap.fill(text, WIDTH, initial_indent="## ", subsequent_indent="## ", break_on_hyphens=False)
