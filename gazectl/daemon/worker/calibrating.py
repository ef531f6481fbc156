"""When the wizard runs, and what becomes of its results."""

import contextlib
from concurrent.futures import ThreadPoolExecutor

from gazectl.actions.action import Choose, Report
from gazectl.actions.output import Sound
from gazectl.calibration.profiles.archive import ProfileError
from gazectl.calibration.profiles.hardware import Hardware
from gazectl.calibration.profiles.store import checked_name
from gazectl.calibration.wizard.invitation import Invitation
from gazectl.calibration.wizard.page import Calibrated, Page, StartAtLogin
from gazectl.calibration.wizard.wizard import Wizard
from gazectl.daemon.sources.trace import TrackedFrame
from gazectl.daemon.worker.preferences import Preferences
from gazectl.daemon.worker.problems import Problems
from gazectl.desktop import autostart
from gazectl.desktop.frame import Image


class Calibrating:
    def __init__(self, preferences: Preferences, problems: Problems) -> None:
        self._preferences, self._problems = preferences, problems
        self._wizard: Wizard | None = None
        self._name = ""
        self._offer = Invitation()
        self._offered_for: Hardware | None = None
        self._training = ThreadPoolExecutor(1, "training")
        self.saved = False
        """The last wizard made a profile."""

    @property
    def running(self) -> bool:
        return self._wizard is not None

    @property
    def page(self) -> Page | None:
        return self._wizard.page if self._wizard else None

    def is_due(self, tracked: TrackedFrame, setup: Hardware) -> bool:
        """Each minute without a profile. A new camera or screen is offered it once: the old profile may do."""
        if (profile := self._preferences.profile) and not self._preferences.misfit:
            return False
        return self._offer.is_due(tracked.face, tracked.t) and (not profile or setup != self._offered_for)

    def start(self, setup: Hardware, name: str | None) -> None:
        preferences, store = self._preferences, self._preferences.store
        self._name = (store.find(name) or checked_name(name)) if name else store.name_for(setup, preferences.name)
        current = preferences.profile if self._name == preferences.name else None
        if not current:
            with contextlib.suppress(ProfileError):  # a new name, or a damaged profile that needs replacing
                current = store.load(self._name)
        at_login = True
        with self._problems.surviving("read the login items"):
            at_login = autostart.is_on()
        self._wizard = Wizard(setup, preferences.settings, current, self._training, offer_autostart=not at_login)
        self._offered_for, self.saved = setup, False

    def step(self, image: Image | None, t: float) -> list[Sound | Report]:
        assert self._wizard
        left: list[Sound | Report] = []
        for action in self._wizard.step(image, t):
            match action:
                case Calibrated(profile):
                    self._preferences.save(self._name, profile)
                    self.saved = True
                case Choose():
                    self._preferences.follow(action)
                case StartAtLogin():
                    with self._problems.surviving("start at login"):
                        autostart.turn_on()
                case _:
                    left.append(action)
        return left

    def end(self, t: float) -> None:
        if self._wizard:
            self._wizard.cancel()
            self._wizard = None
            self._offer.wizard_ended(t)
