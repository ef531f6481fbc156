import contextlib
import sys
from pathlib import Path

import click

from gazectl.cli.options import source_option
from gazectl.cli.profile import how_to_use, open_store, put_to_use
from gazectl.cli.run import start
from gazectl.common.i18n import _
from gazectl.daemon import control
from gazectl.daemon.supervisor.link import Launch

STEPS = 100


@click.command()
@click.option(
    "--profile",
    metavar="NAME",
    help="Make or redo this profile. By default the wizard redoes the one in use, and --from makes a new one.",
)
@click.option(
    "--from",
    "targets",
    type=click.Path(path_type=Path),
    metavar="CSV",
    help="Train from pictures instead: a list with the columns file, x and y, in fractions of the screen.",
)
@source_option
def command(profile: str | None, targets: Path | None, source: str | None) -> None:
    """Learn the user's eyes, in a wizard that needs no hands. Starts gazectl if it is not running."""
    from gazectl.calibration.profiles.store import checked_name

    name = None if profile is None else checked_name(profile)
    if targets and source:
        raise ValueError(_("--from takes pictures and --source a camera: give only one of them"))
    if targets:
        _train_from(targets, name)
    elif control.is_running() and not source:
        control.ask("calibrate", name or "")
        click.echo(_("The wizard is on the screen."), err=True)
    else:
        start(Launch(source=source, profile=name, calibrate=True))


def _train_from(file: Path, name: str | None) -> None:
    from gazectl.calibration.targets import read_targets

    targets = read_targets(file)  # First, so that a mistake in it is told at once.

    from gazectl.calibration.pictures import from_pictures
    from gazectl.calibration.profiles.archive import ProfileError
    from gazectl.desktop.camera.video import read_picture

    store = open_store()
    current = None
    with contextlib.suppress(ProfileError):
        current = store.load(name) if name else None
    with click.progressbar(length=STEPS, label=_("Training"), hidden=not sys.stderr.isatty(), file=sys.stderr) as bar:
        profile, faceless = from_pictures(
            targets, read_picture, current, lambda done: bar.update(round(STEPS * done) - bar.pos)
        )
    for picture in faceless:
        click.echo(_("Left out {picture}: it shows no face with its eyes in view", picture=picture), err=True)
    # The pictures may show someone else, who must not take the place of a user that was not named.
    takes_over = bool(name) or not store.names()
    name = store.save(name or store.free_name(), profile)
    model = profile.eye_model
    gaze = (
        _("gaze is about {error:.1%} of the diagonal off", error=profile.abilities.gaze_error)
        if model.has_gaze
        else _("no gaze")
    )
    saved = _("Saved {name} from {count} pictures", name=name, count=len(model.samples))
    if takes_over:
        put_to_use(name)
        click.echo(_("{saved}, and put it to use: {gaze}.", saved=saved, gaze=gaze))
    else:
        click.echo(f"{saved}: {gaze}. {how_to_use(name)}")
