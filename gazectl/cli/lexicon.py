import sys

import click


@click.command(hidden=True)
@click.argument("language")
def command(language: str) -> None:
    """Build a word list for the running gazectl, which is then neither slowed nor swollen by that work."""
    from gazectl.text.lists.building import lexicon_of

    sys.stdout.buffer.write(lexicon_of(language).to_bytes())
