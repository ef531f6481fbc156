"""Options that several commands share."""

import json
from collections.abc import Collection
from pathlib import Path
from typing import Any

import click

from gazectl.common.i18n import _


def _methods(context: click.Context, option: click.Parameter, start: str) -> list[str]:
    from gazectl.actions.config.settings import METHODS

    return [name for name in METHODS if name.startswith(start)]


method_option = click.option(
    "--method",
    metavar="NAME",
    shell_complete=_methods,
    help="How to find the lids, such as asm or network. By default, the one that suits the profile.",
)
profile_option = click.option("--profile", metavar="NAME", help="Use this saved profile.")
source_option = click.option(
    "--source",
    metavar="SOURCE",
    type=click.Path(allow_dash=True),
    help="A camera's number or part of its name, a video, a trace, `-` for a trace on standard input, or `drawn`.",
)
json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON.")
force_option = click.option("--force", is_flag=True, help="Replace FILE if it exists.")


def check_replaceable(file: Path, force: bool) -> None:
    if file.exists() and not (force and file.is_file()):
        raise ValueError(_("{file} already exists: choose another name, or replace a file with --force", file=file))


def echo_json(value: Any) -> None:
    click.echo(json.dumps(value))


def echo_labelled(lines: Collection[tuple[str, str]], least_width: int) -> None:
    width = max(least_width, *(len(label) + 2 for label, text in lines))
    click.echo("\n".join(f"{label + ':':<{width}}{text}" for label, text in lines))
