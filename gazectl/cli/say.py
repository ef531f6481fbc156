import signal
import sys

import click

from gazectl.common.i18n import _


@click.command()
@click.option("--language", help="Take a voice that speaks it, such as de, and not the system's usual one.")
@click.option("--otherwise", default="en", hidden=True)
@click.option("--voice", default="", help="Part of a voice's name.")
@click.option("--rate", type=click.FloatRange(0.5, 2), default=1.0, help="1 is the voice's usual speed.")
@click.option("--volume", type=click.FloatRange(0, 1), default=1.0, hidden=True)
@click.option("--list", "listing", is_flag=True, help="Name the voices, and say nothing.")
@click.option("--which", is_flag=True, hidden=True)
def command(
    language: str | None, otherwise: str, voice: str, rate: float, volume: float, listing: bool, which: bool
) -> None:
    """Speak standard input with a system voice, as the Talk board does."""
    from gazectl.desktop.speech import microphone, speech, voices

    signal.signal(signal.SIGTERM, signal.default_int_handler)
    click.get_current_context().with_resource(microphone.own_speech_dispatcher())
    chosen = (None if voice or language else voices.usual()) or voices.chosen(voice, language or otherwise)
    if not chosen:
        click.echo(_("There is no voice: {remedy}", remedy=_(speech.HOW_TO_INSTALL)), err=True)
        sys.exit(speech.NO_VOICE)
    if listing:
        click.echo("\n".join(f"{each.language}\t{each.name}" for each in voices.voices()))
    elif which:
        click.echo(chosen.name)
    elif text := sys.stdin.buffer.read().decode(errors="replace"):
        chosen.speak(text, rate, volume)
