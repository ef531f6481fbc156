"""The wait for the compiler, on standard error."""

import contextlib
import sys

import click

from gazectl.common.compiling import WORDS
from gazectl.common.i18n import _


def show_compiling(number: int) -> None:
    """One line, and on a terminal a count below it, which whatever comes next overwrites."""
    with contextlib.suppress(OSError):  # A worker's goes to a supervisor, which may have been killed.
        if number == 1:
            click.echo(_(WORDS) + ".", err=True)
        if sys.stderr and sys.stderr.isatty():
            click.echo(_("Step {number}", number=number) + "\r", nl=False, err=True)
