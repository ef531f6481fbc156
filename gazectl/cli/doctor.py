import sys

import click

from gazectl.cli.options import echo_json, json_option, source_option
from gazectl.common.i18n import use_language


@click.command()
@source_option
@json_option
def command(source: str | None, as_json: bool) -> None:
    """Check the set-up. Each fault of camera, light, desktop or profile comes with its remedy."""
    from gazectl.daemon import doctor

    if as_json:
        use_language("en")
    checks = doctor.checks(source)
    if as_json:
        echo_json([{key: getattr(check, key) for key in ("name", "ok", "detail", "remedy")} for check in checks])
    else:
        click.echo(doctor.in_words(checks))
    sys.exit(any(check.ok is False for check in checks))
