"""Bad input ends in one line on standard error and a non-zero exit, never in a traceback."""

from typing import Any

import click

from gazectl.common.i18n import _
from gazectl.daemon.errors import EXPECTED, one_line
from gazectl.daemon.supervisor.failure import tell_failure
from gazectl.desktop.system.libraries import require_media_foundation

STARTING = (None, "run", "calibrate", "supervisor")
"""The commands that a login or a shortcut may start, with no console."""
NOT_STARTING = ("--dry-run", "--from")


class OneLineErrors(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        options = {word.partition("=")[0] for word in ctx.args}
        try:
            return self._invoke(ctx)
        except (click.exceptions.Exit, BrokenPipeError):
            raise
        except Exception as error:
            if ctx.invoked_subcommand in STARTING and options.isdisjoint(NOT_STARTING):
                at_login = "--at-login" in options
                if isinstance(error, click.ClickException):
                    tell_failure(error.format_message(), at_login)
                else:
                    tell_failure(repr(error), at_login, bug=error)
            raise

    def _invoke(self, ctx: click.Context) -> Any:
        try:
            try:
                return super().invoke(ctx)
            except ImportError:
                require_media_foundation()
                raise
        except BrokenPipeError:
            raise  # click ends quietly when the reader, such as `head`, has had enough
        except MemoryError:
            raise click.ClickException(_("Out of memory: close other programs, or give a smaller picture")) from None
        except EXPECTED as error:
            raise click.ClickException(one_line(error)) from error
