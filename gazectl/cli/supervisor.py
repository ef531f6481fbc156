import click


@click.command(hidden=True)
def command() -> None:
    """The process that a worker starts when its supervisor has been killed."""
    from gazectl.daemon.supervisor.process import adopt

    adopt()
