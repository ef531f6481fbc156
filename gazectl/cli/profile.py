import contextlib
import re
import shlex
import sys
from pathlib import Path
from typing import TYPE_CHECKING

import click

from gazectl.cli.options import check_replaceable, echo_json, echo_labelled, force_option, json_option
from gazectl.common.i18n import _
from gazectl.daemon import control

if TYPE_CHECKING:
    from gazectl.calibration.profiles.store import ProfileStore


def open_store() -> "ProfileStore":
    from gazectl.daemon.worker.profile import preferences

    return preferences.open_store()


def put_to_use(name: str) -> None:
    store = open_store()
    store.load(name, try_out=False)  # One that does not open must not take the place of one that does.
    try:
        store.use(name)
    except OSError:
        if not control.is_running():  # One that is running can switch without room on the disk.
            raise
    with contextlib.suppress(control.NotRunningError):
        control.ask("use-profile", store.known(name))


def how_to_use(name: str) -> str:
    """The name may come from a stranger's file, and the command will be pasted into a shell."""
    if sys.platform != "win32":
        word = shlex.quote(name)
    elif re.fullmatch(r"[\w .-]+", name):
        word = f'"{name}"'
    else:  # No quoting suits both of Windows' shells.
        return _("Switch to it in the tray's Profile menu.")
    return _("Switch to it with: gazectl profile use {name}", name="-- " * name.startswith("-") + word)


def _complete(_context: click.Context, _parameter: click.Parameter, begun: str) -> list[str]:
    return [name for name in open_store().names() if name.startswith(begun)]


stored_name = click.argument("name", shell_complete=_complete)


@click.group()
def command() -> None:
    """List, choose, move and remove calibrations."""


@command.command("list")
@json_option
def list_(as_json: bool) -> None:
    """List the profiles. A star marks the one in use."""
    store = open_store()
    names, in_use = store.names(), store.in_use()
    if as_json:
        echo_json([{"name": name, "in_use": name == in_use} for name in names])
    elif names:
        click.echo("\n".join(f"{'*' if name == in_use else ' '} {name}" for name in names))
    else:
        click.echo(_("There is no profile yet: make one with `gazectl calibrate`."), err=True)


@command.command()
@click.argument("name", required=False, shell_complete=_complete)
@json_option
def show(name: str | None, as_json: bool) -> None:
    """Say what a profile holds; by default, the one in use."""
    from gazectl.calibration.profiles.summary import in_words, summary

    store = open_store()
    if not (name := name or store.in_use()):
        raise ValueError(_("No profile is in use: name one, or make one with `gazectl calibrate`"))
    facts = summary(store, name)
    if as_json:
        echo_json(facts)
    else:
        echo_labelled(in_words(facts).items(), least_width=16)


@command.command()
@stored_name
def use(name: str) -> None:
    """Switch to a profile, at once if gazectl is running."""
    put_to_use(name)
    click.echo(_("Using {name}.", name=open_store().known(name)))


@command.command()
@stored_name
@click.argument("new_name")
def rename(name: str, new_name: str) -> None:
    """Rename a profile. Its settings go with it."""
    from gazectl.daemon.worker.profile.preferences import rename_profile

    new_name = rename_profile(name, new_name)
    if open_store().in_use() == new_name:
        with contextlib.suppress(control.NotRunningError):
            control.ask("use-profile", new_name)
    click.echo(_("Renamed {name} to {new_name}.", name=name, new_name=new_name))


@command.command()
@stored_name
def delete(name: str) -> None:
    """Delete a profile with its eye images and settings. The one in use cannot be deleted."""
    from gazectl.daemon.worker.profile.preferences import delete_profile

    delete_profile(name)
    click.echo(_("Deleted {name}.", name=name))


@command.command()
@stored_name
def forget(name: str) -> None:
    """Drop what was learned of the gaze since calibration. The calibration stays."""
    store = open_store()
    name = store.known(name)
    with contextlib.suppress(control.NotRunningError):
        control.ask("forget", name)
    store.forget(name)
    click.echo(_("Forgot the lessons of {name}. Its calibration stays.", name=name))


@command.command()
@stored_name
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
@force_option
def export(name: str, file: Path, force: bool) -> None:
    """Write a profile to one file, which holds images of the eyes."""
    check_replaceable(file, force)
    open_store().export(name, file)
    click.echo(_("Wrote {file}. It holds eye images: share it as carefully as a photograph.", file=file))


@command.command("import")
@click.argument("file", type=click.Path(path_type=Path))
@click.option("--name", help="Store it under this name instead of its own.")
def import_(file: Path, name: str | None) -> None:
    """Add an exported profile. It replaces none."""
    name = open_store().import_(file, name)
    click.echo(_("Imported {name}.", name=name) + " " + how_to_use(name))
