"""New settings that could strand the user are undone unless the user shows that they can work with them."""

from dataclasses import replace

from gazectl.actions.settings import RISKY, Settings

TRIAL_S = 45.0


class SettingsTrial:
    def __init__(self) -> None:
        self.left_s: float | None = None
        """None when nothing is on trial."""
        self._proven = Settings()
        self._running = False

    def consider(self, old: Settings, new: Settings, user_is_here: bool) -> None:
        if self.left_s is None:
            self._proven = old
        if not _is_risky(self._proven, new):
            self.end()
        elif _is_risky(old, new):
            self.left_s, self._running = TRIAL_S, user_is_here

    def update(self, dt: float, user_is_here: bool) -> bool:
        """Whether time is up. It waits for the user, so that a carer can prepare settings in their absence."""
        if self.left_s is None:
            return False
        self._running |= user_is_here
        self.left_s -= dt * self._running
        return self.left_s <= 0

    def end(self) -> None:
        self.left_s = None

    def undone(self, settings: Settings) -> Settings:
        return replace(settings, **{name: getattr(self._proven, name) for name in RISKY})


def _is_risky(old: Settings, new: Settings) -> bool:
    return any(getattr(old, name) != getattr(new, name) for name in RISKY)
