import click

from gazectl.cli.options import echo_json, echo_labelled, json_option
from gazectl.common.i18n import _
from gazectl.daemon import control


@click.command()
@json_option
def command(as_json: bool) -> None:
    """Say what the running gazectl is doing."""
    status = control.ask("status")
    if as_json:
        echo_json(status)
        return
    from gazectl.ui.status import worded

    lines = [
        (_("State"), worded(status["state"])),
        (_("Mode"), _("watching only") if status["watch_only"] else status["mode"]),
        (_("Pointing"), status["pointing"]),
        (_("Profile"), status["profile"] or _("none")),
        (_("Method"), status["method"] or _("none")),
        (
            _("Source"),
            _("{source}, {fps:.0f} fps", source=_(status["source"]), fps=status["fps"])
            if status["source"]
            else _("none"),
        ),
        (_("Input"), status["input"] or _("none")),
        *((_("Problem"), problem) for problem in status["problems"]),
    ]
    echo_labelled(lines, least_width=10)
