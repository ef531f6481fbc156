"""Passing lessons to the tracker, and getting them to disk without holding up a frame."""

import math
from concurrent.futures import Future, ThreadPoolExecutor

from gazectl.actions.messages.action import Lesson
from gazectl.calibration.profiles.profile import Profile
from gazectl.common.i18n import _
from gazectl.common.screens import Screens
from gazectl.daemon.problems import Problems
from gazectl.daemon.sources.correction import GazeCorrection
from gazectl.daemon.sources.watcher import Watcher
from gazectl.daemon.worker.profile.preferences import Preferences

SAVE_WITHIN_S = 60.0
SAVE_DOTS_WITHIN_S = 0.5
"""A touch-up costs the user effort, so a restart must not lose it."""


class LessonKeeper:
    def __init__(self, preferences: Preferences, watcher: Watcher, problems: Problems) -> None:
        self._preferences, self._watcher, self._problems = preferences, watcher, problems
        self._writer = ThreadPoolExecutor(1, "lessons")
        self._writing: Future[None] | None = None
        self._unsaved: tuple[str, Profile] | None = None
        self._due_t = math.inf

    def learn(self, lesson: Lesson, screens: Screens, t: float) -> None:
        """A recording teaches nothing: it is not the user at their screen."""
        if correction := self._watcher.correction:
            self._watcher.learn(lesson.face, lesson.target, lesson.sure, screens)
            self._writing = self._writer.submit(self._write_correction, correction)
        if not (self._watcher.is_live and (name := self._preferences.name)):
            return
        if self._unsaved and self._unsaved[0] != name:
            self._save()
        self._watcher.learn(lesson.face, lesson.target, lesson.sure, screens)
        if profile := self._watcher.profile:
            self._preferences.profile, self._unsaved = profile, (name, profile)
            self._due_t = min(self._due_t, t + (SAVE_DOTS_WITHIN_S if lesson.sure else SAVE_WITHIN_S))

    def tick(self, t: float) -> None:
        if t >= self._due_t and (not self._writing or self._writing.done()):
            self._save()

    def flush(self) -> None:
        """Returns once all is on disk."""
        self._save()
        if self._writing:
            self._writing.result()

    def forget(self, name: str) -> None:
        """Afterwards nothing in memory can bring this profile's lessons back."""
        self.flush()
        self._preferences.store.forget(name)
        if self._preferences.store.known(name) == self._preferences.name:
            self._watcher.forget()
            self._preferences.profile = self._watcher.profile

    def _save(self) -> None:
        if self._unsaved:
            self._writing = self._writer.submit(self._write, *self._unsaved)
        self._unsaved, self._due_t = None, math.inf

    def _write_correction(self, correction: GazeCorrection) -> None:
        with self._problems.surviving(_("save what was learned of the tracker")):
            correction.save()

    def _write(self, name: str, profile: Profile) -> None:
        with self._problems.surviving(_("save what was learned of the gaze")):
            self._preferences.store.save_lessons(name, profile)
