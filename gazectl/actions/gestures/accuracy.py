"""How far the gaze can be trusted just now."""

import math

from gazectl.actions.config.context import Context
from gazectl.actions.config.settings import POOR_GAZE_ERROR
from gazectl.common.geometry import Pair

MEDIAN_SIGMAS = math.sqrt(2 * math.log(2))
"""The median miss of a round normal scatter, in standard deviations."""
FURTHEST_SIGMAS = 4.0
"""A gaze that lies further from a thing was not meant for it."""
LEAST_ERROR = 0.012
"""A figure below this was lucky: the eyes themselves wander this much."""
SMOOTHING_S = 0.5
OFF_SCREEN_SMOOTHING_S = 60.0
"""Past an edge the tracker is always unsure. That says little of looks at the screen, unless the gaze never returns."""
USELESS_ERROR = (0.13, 0.15)
"""A reported error is itself rough, so the gaze is given up only above the second, and taken back below the first."""


class Accuracy:
    """It follows the tracker's spread. Faces without one, as in an old trace, leave the wizard's figure."""

    def __init__(self, context: Context) -> None:
        self.start_over(context)

    def start_over(self, context: Context) -> None:
        self._has_gaze, self._bounds = context.has_gaze, context.screens.bounds
        self.error = max(LEAST_ERROR, context.abilities.gaze_error)
        """The median miss, as a share of the diagonal."""
        self.good = context.has_gaze and self.error <= POOR_GAZE_ERROR
        """The gaze can tell the tiles of a board apart."""
        self.reported = False

    @property
    def sigma_px(self) -> float:
        """The standard deviation of the error, along one axis."""
        return self.error * self._bounds.diagonal / MEDIAN_SIGMAS

    def update(self, dt: float, spread: Pair, on_screen: bool = True) -> None:
        bounds = self._bounds
        sigma_px = math.hypot(spread[0] * bounds.width, spread[1] * bounds.height) / math.sqrt(2)
        error = min(1.0, max(LEAST_ERROR, sigma_px * MEDIAN_SIGMAS / bounds.diagonal))
        smoothing_s = SMOOTHING_S if on_screen else OFF_SCREEN_SMOOTHING_S
        self.error += (error - self.error) * (dt / (dt + smoothing_s) if self.reported else 1.0)
        self.good, self.reported = self._has_gaze and self.error <= USELESS_ERROR[self.good], True
