import signal
import sys

import click


@click.command()
@click.option("--language", default="en", show_default=True, help="Take a voice that speaks it.")
@click.option("--voice", default="", help="Part of a voice's name.")
@click.option("--rate", type=click.FloatRange(0.5, 2), default=1.0, help="1 is the voice's usual speed.")
@click.option("--list", "listing", is_flag=True, help="Name the voices, and say nothing.")
@click.option("--which", is_flag=True, hidden=True)
def command(language: str, voice: str, rate: float, listing: bool, which: bool) -> None:
    """Speak standard input with a system voice, as the Talk board does."""
    from gazectl.desktop import speech, voices

    signal.signal(signal.SIGTERM, signal.default_int_handler)
    if not (chosen := voices.chosen(voice, language)):
        click.echo(f"There is no voice: {speech.HOW_TO_INSTALL}", err=True)
        sys.exit(speech.NO_VOICE)
    if listing:
        click.echo("\n".join(f"{each.language}\t{each.name}" for each in voices.voices()))
    elif which:
        click.echo(chosen.name)
    else:
        chosen.speak(sys.stdin.buffer.read().decode(errors="replace"), rate)
