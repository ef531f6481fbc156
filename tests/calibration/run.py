"""A drawn user in the wizard, on simulated time, with the real tracker."""

import itertools
from dataclasses import dataclass, field, replace

from gazectl.actions.config.context import Context
from gazectl.actions.mapper import Mapper
from gazectl.actions.messages.action import Report
from gazectl.actions.messages.events import SwitchPressed
from gazectl.actions.messages.output import Sound
from gazectl.calibration.profiles.hardware import Hardware
from gazectl.calibration.profiles.store import ProfileStore
from gazectl.calibration.wizard.interaction import Calibration
from gazectl.calibration.wizard.page import Calibrated
from gazectl.calibration.wizard.wizard import Wizard
from gazectl.common.i18n import _
from gazectl.common.screens import Screens
from gazectl.simulation.body import Body
from gazectl.simulation.learner import Impression, Learner

FPS = 7.5  # As a webcam gives in dim light.
PRAISE = ["You clicked it", "You scrolled", "You wrote a word", "That is the call for help", "You are back in control"]


@dataclass
class Run:
    """One sitting. `until` stops at a page, so that a test can step in."""

    user: Body = field(default_factory=Body)
    answers: dict = field(default_factory=dict)
    screens: Screens = field(default_factory=Screens)
    options: dict = field(default_factory=dict)
    has_switch: bool = False
    fps: float = FPS

    def __post_init__(self):
        self.wizard = Wizard(Hardware("Drawn user", self.screens), **self.options)
        self.learner = Learner(self.user, self.answers, self._press if self.has_switch else None)
        self._presses = []
        self.actions, self.pages = [], []
        self._frames = itertools.count()
        self.mapper, self._calibration = (
            Mapper(Context(screens=self.screens)),
            Calibration(self.wizard, self.actions.append),
        )
        self.mapper.push(self._calibration)

    def until(self, reached=lambda page: False, attentive=True, camera=True):
        while self._calibration in self.mapper.stack and not reached(self.wizard.page):
            self.t = next(self._frames) / self.fps
            assert self.t < 400, self.titles
            if self._presses and self._presses[0] <= self.t:
                del self._presses[0]
                self.actions += self.mapper.handle(SwitchPressed())
            face = self._calibration.see(self.user.frame(self.t) if camera else None, self.t)
            actions = self.mapper.step(self.t, face)
            self.actions += actions
            if page := self.wizard.page:
                self.pages.append(replace(page, mirror=None))
                sounds = [action.name for action in actions if isinstance(action, Sound)]
                if attentive:
                    self.learner.notice(Impression.of(page, self.screens.bounds), sounds)
        return self

    def _press(self, times, after_s):
        self._presses = [self.t + after_s + 0.3 + 0.4 * number for number in range(times)]

    @property
    def titles(self):
        return [title for title, _pages in itertools.groupby(page.title for page in self.pages)]

    def of(self, kind):
        found = [action for action in self.actions if isinstance(action, kind)]
        return [each for each in found if kind is not Report or each.event in ("calibration", "attention")]

    @property
    def profile(self):
        assert self.of(Calibrated), (self.of(Report), self.titles)
        return self.of(Calibrated)[0].profile

    @property
    def praise(self):
        return [words for title in self.titles for words in PRAISE if title == _(words)]


def reopened(profile, folder):
    store = ProfileStore(folder)
    return store.load(store.save("default", profile))
