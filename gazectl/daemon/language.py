"""The language that the user reads, writes and speaks."""

from functools import cache
from typing import TYPE_CHECKING

from gazectl.daemon import paths
from gazectl.daemon.errors import EXPECTED
from gazectl.desktop.system.language import system_language

if TYPE_CHECKING:
    from gazectl.actions.config.settings import Settings


def language_of(settings: "Settings") -> str:
    return settings.language or _system_language()


def stored_language() -> str:
    """For a process that has no settings at hand. It serves to word an error too, so no file can make it fail."""
    # Late: the supervisor and most commands have nothing to say.
    from gazectl.calibration.profiles.store import ProfileStore
    from gazectl.settings import SettingsFile

    file, profile = SettingsFile(paths.settings_file()), None
    try:
        profile = ProfileStore(paths.profiles_dir()).in_use()
        return language_of(file.load(profile))
    except EXPECTED:
        return language_of(file.last_good(profile))


@cache
def _system_language() -> str:
    from gazectl.text.languages import LANGUAGES

    return system_language(LANGUAGES)
