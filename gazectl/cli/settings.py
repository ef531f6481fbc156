import textwrap
from datetime import datetime

import click

from gazectl.common.i18n import _
from gazectl.daemon import paths

LINE_LETTERS = 100


@click.group()
def command() -> None:
    """Go back to earlier settings."""


@command.command("list")
def list_() -> None:
    """List the earlier versions, the latest first, with how each differs from the file."""
    from gazectl.settings import SettingsFile
    from gazectl.settings.history import differing_keys

    file = SettingsFile(paths.settings_file())
    versions = file.earlier()
    for number, version in enumerate(versions, 1):
        differing = ", ".join(differing_keys(version, file.path)) or _("comments")
        kept = datetime.fromtimestamp(version.stat().st_mtime)
        click.echo(
            f"{number:>2}  {kept:%Y-%m-%d %H:%M}  "
            + _("differs in {settings}", settings=textwrap.shorten(differing, LINE_LETTERS))
        )
    if not versions:
        click.echo(_("There is no earlier version of {path}.", path=file.path), err=True)


@command.command()
@click.argument("number", type=click.IntRange(1), default=1)
def restore(number: int) -> None:
    """Put back an earlier version; by default, the latest. The file as it is now is kept as one too."""
    from gazectl.settings import SettingsFile

    file = SettingsFile(paths.settings_file())
    file.go_back(number)
    click.echo(_("Put version {number} back in {path}.", number=number, path=file.path))
