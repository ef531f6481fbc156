"""New settings that could strand the user are undone unless the user shows that they can work with them."""

from dataclasses import replace

from gazectl.actions.config.settings import RISKY, TRIAL_S, Settings, changed, value_of
from gazectl.actions.messages.state import Sight

SOURCE = ("camera", "tracker", "tracker_command")


class SettingsTrial:
    def __init__(self) -> None:
        self.left_s: float | None = None
        """None when nothing is on trial."""
        self._proven = self._tried = Settings()
        self._running = False

    def consider(self, old: Settings, new: Settings, user_is_here: bool) -> None:
        if self.left_s is None:
            self._proven = old
        self._tried = new
        if not is_risky(self._proven, new):
            self.end()
        elif is_risky(old, new):
            self.left_s, self._running = TRIAL_S, user_is_here

    def change_user(self, new: Settings) -> None:
        """Another profile brings its own settings, and ends the trial. A new source, its likely cause, stays on it."""
        if self.left_s is None or not is_another_source(self._proven, new):
            self.end()
        else:
            self._proven, self._tried = replace(new, **{key: value_of(self._proven, key) for key in SOURCE}), new

    def update(self, dt: float, sight: Sight) -> bool:
        """Whether time is up. It waits for the user, so that a carer can prepare settings in their absence."""
        if self.left_s is None:
            return False
        self._running |= sight == "face" or self._may_hide_the_user(sight)
        self.left_s -= dt * self._running
        return self.left_s <= 0

    def end(self) -> None:
        self.left_s = None

    def undone(self, settings: Settings) -> Settings:
        for key in RISKY:
            settings = changed(settings, key, value_of(self._proven, key))
        return settings

    def _may_hide_the_user(self, sight: Sight) -> bool:
        """Through the wrong camera, the face that it waits for would never come."""
        resized = self._tried.camera_size != self._proven.camera_size
        return is_another_source(self._proven, self._tried) or (resized and sight == "no_camera")


def is_another_source(old: Settings, new: Settings) -> bool:
    return any(value_of(old, key) != value_of(new, key) for key in SOURCE)


def is_risky(old: Settings, new: Settings) -> bool:
    return any(value_of(old, key) != value_of(new, key) for key in RISKY)
