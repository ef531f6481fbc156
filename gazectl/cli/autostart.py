import shlex

import click

from gazectl.cli.options import echo_json, json_option
from gazectl.common.i18n import _


@click.command()
@click.argument("choice", type=click.Choice(["on", "off", "status"], case_sensitive=False), default="status")
@json_option
def command(choice: str, as_json: bool) -> None:
    """Start gazectl at every login, stop doing so, or say which."""
    from gazectl.desktop.linux.session import is_desktop
    from gazectl.desktop.system import autostart

    if choice == "on":
        autostart.turn_on()
    elif choice == "off":
        autostart.turn_off()
    on = autostart.is_on()
    if as_json:
        echo_json({"autostart": on})
    else:
        click.echo(_("gazectl starts at every login.") if on else _("gazectl does not start at login."))
    if on and is_desktop("SWAY"):
        line = f"exec {shlex.join(autostart.command())}"
        click.echo(
            _("sway itself runs no autostart entries, so add this line to its config:\n{line}", line=line), err=True
        )
