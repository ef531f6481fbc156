import contextlib
import json

import click

from gazectl.cli.options import method_option, profile_option, source_option
from gazectl.common.i18n import _
from gazectl.daemon import control
from gazectl.daemon.channel import AlreadyRunningError
from gazectl.daemon.logs import start_logging
from gazectl.daemon.supervisor.link import Launch
from gazectl.daemon.supervisor.process import supervise
from gazectl.desktop.system.libraries import require_media_foundation


@click.command()
@source_option
@click.option("--dry-run", is_flag=True, help="Touch nothing: print each event as a line of JSON.")
@click.option("--showing", is_flag=True, help="In a dry run, also print what the screen would show after each frame.")
@click.option("--watch-only", is_flag=True, help="Leave the pointer alone: only switch things off on falling asleep.")
@click.option("--at-login", is_flag=True, help="Wait for the camera, and carry on past bad settings.")
@method_option
@profile_option
def command(
    source: str | None,
    dry_run: bool,
    showing: bool,
    watch_only: bool,
    at_login: bool,
    method: str | None,
    profile: str | None,
) -> None:
    """Start eye control, with an icon in the tray. `gazectl` alone does the same."""
    launch = Launch(source=source, method=method, profile=profile, watch_only=watch_only, wait=at_login)
    if dry_run:
        _print_events(launch, showing)
    elif showing:
        raise ValueError(_("--showing belongs to a dry run: add --dry-run, or ask `gazectl status --json`"))
    else:
        start(launch)


def start(launch: Launch) -> None:
    """Run until told to quit."""
    require_media_foundation()
    with contextlib.suppress(AlreadyRunningError):
        if not control.is_running():
            supervise(launch)
            return
    _started_again(launch)


def _started_again(launch: Launch) -> None:
    if launch.wait:
        return
    if launch != Launch():
        raise ValueError(_("gazectl is already running: end it with `gazectl quit`, then start it with these options"))
    control.ask("show", "carer")
    click.echo(_("gazectl is already running, and now shows its window."), err=True)


def _print_events(launch: Launch, showing: bool) -> None:
    from gazectl.daemon.replay import events

    start_logging()
    for printed in filter(None, events(launch, showing)):
        click.echo("\n".join(map(json.dumps, printed)))
