"""When the wizard runs, and what becomes of its results."""

import contextlib
from concurrent.futures import ThreadPoolExecutor

from gazectl.calibration.profiles.archive import ProfileError
from gazectl.calibration.profiles.hardware import Hardware
from gazectl.calibration.profiles.store import checked_name
from gazectl.calibration.wizard.interaction import Calibration
from gazectl.calibration.wizard.invitation import Invitation
from gazectl.calibration.wizard.page import Calibrated, Page, StartAtLogin
from gazectl.calibration.wizard.wizard import Wizard
from gazectl.common.i18n import _
from gazectl.daemon.problems import Problems
from gazectl.daemon.worker.profile.preferences import Preferences
from gazectl.desktop.system import autostart


class Calibrating:
    def __init__(self, preferences: Preferences, problems: Problems) -> None:
        self._preferences, self._problems = preferences, problems
        self.interaction: Calibration | None = None
        self._name = ""
        self._invitation = Invitation()
        self._offered_for: Hardware | None = None
        self._training = ThreadPoolExecutor(1, "training")
        self.saved = False
        """The last wizard made a profile."""

    @property
    def running(self) -> bool:
        return self.interaction is not None

    @property
    def page(self) -> Page | None:
        return self.interaction.wizard.page if self.interaction else None

    def is_due(self, eyes_open: bool, t: float, hardware: Hardware) -> bool:
        """Each minute without a profile. A new camera or screen is offered it once: the old profile may do."""
        if (profile := self._preferences.profile) and not self._preferences.misfit:
            return False
        return self._invitation.is_due(eyes_open, t) and (not profile or hardware != self._offered_for)

    def start(self, hardware: Hardware, name: str | None) -> Calibration:
        preferences, store = self._preferences, self._preferences.store
        self._name = (store.find(name) or checked_name(name)) if name else store.name_for(hardware, preferences.name)
        current = preferences.profile if self._name == preferences.name else None
        if not current:
            with contextlib.suppress(ProfileError):  # a new name, or a damaged profile that needs replacing
                current = store.load(self._name)
        at_login = True
        with self._problems.surviving(_("read the login items")):
            at_login = autostart.is_on()
        wizard = Wizard(hardware, preferences.settings, current, self._training, offer_autostart=not at_login)
        self.interaction = Calibration(wizard, self._take)
        self._offered_for, self.saved = hardware, False
        return self.interaction

    def end(self, t: float) -> None:
        if self.interaction:
            self.interaction.wizard.cancel()
            self.interaction = None
            self._invitation.wizard_ended(t)

    def _take(self, result: Calibrated | StartAtLogin) -> None:
        if isinstance(result, Calibrated):
            self._preferences.save(self._name, result.profile)
            self.saved = True
        else:
            with self._problems.surviving(_("start at login")):
                autostart.turn_on()
