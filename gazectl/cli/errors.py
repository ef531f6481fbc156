"""Bad input ends in one line on standard error and a non-zero exit, never in a traceback."""

from typing import Any

import click

from gazectl.daemon.errors import EXPECTED, one_line


class OneLineErrors(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except BrokenPipeError:
            raise  # click ends quietly when the reader, such as `head`, has had enough
        except MemoryError:
            raise click.ClickException("Out of memory: close other programs, or give a smaller picture") from None
        except EXPECTED as error:
            raise click.ClickException(one_line(error)) from error
