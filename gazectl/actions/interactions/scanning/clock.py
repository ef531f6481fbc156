"""The time that a scan runs on."""

from gazectl.actions.gestures.sample import GazeSample, Trail, Trigger
from gazectl.actions.interactions.workspace import Workspace

LEAD_S = {"press": 0.7, "far_look": 0.7, "held_blink": 1.1}
"""Before anything lights up. It gives time to take in what is new, and outlasts the gap between a knock's blinks."""
CALM_S = 2.0
"""The lead after a trigger that came too early. So a call for attention picks nothing, however long it goes on."""


def lead_s(workspace: Workspace) -> float:
    return LEAD_S.get(workspace.last_trigger, LEAD_S["held_blink"]) + 2 * workspace.context.abilities.slowness_s


class ScanClock:
    """It starts below zero, and stands still while the user cannot see the screen."""

    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self._start_over()

    @property
    def steps(self) -> float:
        return self.seconds / self._workspace.context.scan_s

    def update(self, sample: GazeSample, trigger: Trigger | None) -> float | None:
        """With a trigger that counts, how many steps had passed when it began."""
        context = self._workspace.context
        if trigger:
            then_s = self._past.at(trigger.aim_t)
            if then_s is not None and then_s >= 0:
                return then_s / context.scan_s
            self._workspace.hasty_t = self._workspace.t
            self._start_over()
        elif self._workspace.by_switch or (sample.face and not sample.signalling):
            self.seconds += sample.dt
        self._past.add(sample.t, self.seconds)
        return None

    def _start_over(self) -> None:
        workspace, abilities = self._workspace, self._workspace.context.abilities
        calm_s = CALM_S + 2 * abilities.slowness_s
        is_hasty = workspace.t - workspace.hasty_t < calm_s + abilities.cancel_s
        self.seconds = -calm_s if is_hasty else -lead_s(workspace)
        self._past: Trail[float] = Trail(8.0)
