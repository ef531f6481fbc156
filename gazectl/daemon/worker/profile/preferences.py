"""The profile in use and its settings, kept in step with their files."""

import contextlib
from collections.abc import Mapping

from gazectl.actions.config.abilities import Abilities
from gazectl.actions.config.settings import Settings, changed
from gazectl.actions.messages.action import Choose
from gazectl.actions.safety.trial import is_risky
from gazectl.calibration.profiles.hardware import Hardware
from gazectl.calibration.profiles.profile import Profile
from gazectl.calibration.profiles.store import ProfileStore
from gazectl.common.i18n import _
from gazectl.daemon import paths
from gazectl.daemon.errors import EXPECTED
from gazectl.daemon.problems import Problems
from gazectl.daemon.sources.opening import is_recording
from gazectl.daemon.supervisor.link import Launch
from gazectl.settings import SettingsError, SettingsFile

LOST_END_SHOWN_S = 600.0


def open_store() -> ProfileStore:
    return ProfileStore(paths.profiles_dir())


def open_profile(name: str | None) -> Profile | None:
    return None if name is None else open_store().load(name)


def rename_profile(old: str, new: str) -> str:
    """With its settings. Returns the new name as stored."""
    store = open_store()
    old = store.known(old)
    with store.renaming(old, new) as new:
        SettingsFile(paths.settings_file()).rename_profile(old, new)
    return new


def delete_profile(name: str) -> None:
    """With its settings, which a later profile of that name must not inherit."""
    store = open_store()
    name = store.known(name)
    file = SettingsFile(paths.settings_file())
    file.check_syntax()
    store.delete(name)  # On a full disk, this makes the room for the rest.
    file.forget_profile(name)


class Preferences:
    """Once made, it reports a damaged file or a full disk as a problem, and carries on with what it has."""

    def __init__(self, problems: Problems, launch: Launch) -> None:
        """Unless the launch is unattended, bad settings are an error now, for someone at a terminal to mend."""
        self._problems, self._launch = problems, launch
        self._is_a_trial = not launch.watch_only and not is_recording(launch.source)
        """Whether this run can show that the user can work with the settings."""
        self._file = SettingsFile(paths.settings_file())
        self._remembered = False
        self.setup: Hardware | None = None
        """The camera and screens, as of the last `refresh`."""
        self.misfit: str | None = None
        """How they differ from those that the profile was made for."""
        self.store = open_store()
        self.names = tuple(self.store.names())
        self.name: str | None = None
        self.profile: Profile | None = None
        self.settings = Settings()
        if launch.profile and not launch.calibrate:
            self.name, self.profile = self.store.known(launch.profile), self.store.load(launch.profile)
        elif not is_recording(launch.source) and (last := self.store.in_use()):
            # For now: its table may name the camera, which then decides the profile.
            with contextlib.suppress(*EXPECTED):
                self.name, self.profile = last, self.store.load(last)
        if not launch.wait:
            self._file.load(self.name, self.abilities)
        with problems.surviving(_("write the settings file")):
            self._file.create()
        self._load()

    @property
    def abilities(self) -> Abilities:
        return self.profile.abilities if self.profile else Abilities()

    def proven(self) -> Settings:
        """The settings that the user last worked with. At a first start by hand, the carer vouches for them."""
        is_known = self._file.has_last_good or (self._launch.wait and self.profile)
        return self._last_good() if is_known and self._is_a_trial else self.settings

    def use(self, name: str) -> None:
        """Raises if it does not open, and then changes nothing."""
        self._adopt(self.store.known(name), self.store.load(name))

    def _adopt(self, name: str, profile: Profile) -> None:
        self.name, self.profile = name, profile
        self._load()

    def note_use(self, setup: Hardware | None) -> None:
        """This profile is the one for this camera and these screens."""
        self.setup = setup
        made_for = self.profile and self.profile.setup
        self.misfit = made_for.change_to(setup) if made_for and setup else None
        if self.name:
            with self._problems.surviving(_("note the profile in use")):
                self.store.use(self.name, setup)

    def save(self, name: str, profile: Profile) -> None:
        """It is put to use even if the disk is full."""
        with self._problems.surviving(_("save the profile")):
            name = self.store.save(name, profile)
        self._adopt(name, profile)
        self.note_use(profile.setup)

    def refresh(self, setup: Hardware | None) -> None:
        """Notice an edit of the settings, and another camera or screen."""
        self.names = tuple(self.store.names())
        if setup and setup != self.setup:
            if (chosen := self.store.choose(setup)) and chosen[0] != self.name:
                self._adopt(*chosen)
            self.note_use(setup)
        self._problems.set("profile", self.complaint())
        if self._file.changed():
            self._load()
        self._problems.set("stray_table", self._file.stray_table(self.names))

    def change(self, changes: Mapping[str, object]) -> None:
        """Raises if it is refused."""
        self._file.set(self.name, changes, self.abilities)
        self._load()

    def follow(self, choice: Choose) -> None:
        """What the user chose by eye holds for now, even if it cannot be saved."""
        self.settings = changed(self.settings, choice.key, choice.value)
        with self._problems.surviving(_("save a setting")):
            self.change({choice.key: choice.value})

    def restore(self, settings: Settings) -> None:
        self.settings = settings
        with self._problems.surviving(_("undo the change in the settings file")):
            self._file.restore(self.name, settings, self.abilities)
            self._load()

    def remember(self) -> None:
        """Keep today's settings as the last good ones."""
        if not self._remembered:
            self._remembered = True
            if self._is_a_trial or not self._file.has_last_good or not is_risky(self._last_good(), self.settings):
                with self._problems.surviving(_("keep a copy of the settings")):
                    self._file.remember()

    def _last_good(self) -> Settings:
        return SettingsFile(paths.settings_file()).last_good(self.name, self.abilities)

    def complaint(self) -> str | None:
        """What is wrong with the profile, which calibrating would mend."""
        if not self.setup:
            return None
        if not self.profile:
            return _("No saved profile opens: calibrate again, or import one") if self.names else None
        return self.misfit and _("{misfit}: calibrate for it, or choose another profile", misfit=self.misfit)

    def _load(self) -> None:
        try:
            self.settings, self._remembered = self._file.load(self.name, self.abilities), False
            self._problems.set("settings", None)
            self._problems.set("settings_cut_short", self._file.lost_end(), LOST_END_SHOWN_S)
        except SettingsError as error:
            self.settings = self._file.last_good(self.name, self.abilities)
            self._problems.set("settings", _("{error}. The last good settings stay in use", error=error))
