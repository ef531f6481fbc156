"""The voice that the settings ask for."""

from gazectl.actions.config.settings import Settings
from gazectl.daemon.language import language_of
from gazectl.desktop.speech.speech import Voice


def voice_for(settings: Settings) -> Voice:
    language = language_of(settings)
    return Voice(language, settings.voice, settings.speech_rate, settings.speech_command, not settings.language)
