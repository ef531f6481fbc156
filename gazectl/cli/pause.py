import click

from gazectl.daemon import control


@click.command()
def command() -> None:
    """Stop controlling the computer. The user can resume by eye."""
    control.ask("pause")
