import sys
import time

import click

from gazectl.daemon import control


@click.command()
def command() -> None:
    """End gazectl. Starting it again takes a hand."""
    control.ask("quit", "typed" if sys.stdin and sys.stdin.isatty() else "")
    deadline = time.monotonic() + control.ANSWER_WITHIN_S
    while control.is_running() and time.monotonic() < deadline:  # so that it can be started again at once
        time.sleep(0.05)
