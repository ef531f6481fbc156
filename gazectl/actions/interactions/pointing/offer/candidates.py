"""Which control is wanted, given each look at it so far."""

from collections.abc import Iterable, Sequence

from gazectl.actions.gestures.selector import share_within
from gazectl.actions.messages.queries import Control
from gazectl.actions.messages.scene import Zoom
from gazectl.common.geometry import Pair, Rect
from gazectl.common.values import Value

WILD = 0.02
"""The share of looks that miss by far more than the spread says."""
REFUSED = 0.05
"""The chance that a control is wanted all the same, after it was offered and the eyes went to Zoom."""
NEGLIGIBLE = 0.004
"""An outline round so unlikely a control would only be clutter."""
LARGE_SIGMAS = 2.5
"""A control larger than a square of this side is the likelier for it, so that it never needs the zoom."""
NO_CONTROL_PX = 700.0
"""Wanting a place without any control is as likely as wanting one control in a square of this side."""


class Look(Value):
    gaze: Pair
    sigma_px: float
    zoom: Zoom | None = None
    """Through which it was taken. Eyes go to its rim for what lies beyond."""

    def density(self, rect: Rect) -> float:
        """Of this gaze, from someone who looks anywhere on that."""
        shown = self.zoom.shown_rect(rect) if self.zoom else rect
        area = min(max(1.0, shown.width) * max(1.0, shown.height), (LARGE_SIGMAS * self.sigma_px) ** 2)
        return share_within(shown, self.gaze, self.sigma_px) / area


def likeliest(
    controls: Iterable[Control], looks: Sequence[Look], refused: Sequence[Control] = ()
) -> list[tuple[Control, float]]:
    """Each control, with the chance that it is the wanted one; the likeliest first."""
    weights = {each: REFUSED ** refused.count(each) for each in controls}
    for look in looks:
        weights = {
            each: weight * (look.density(each.rect) * NO_CONTROL_PX**2 + WILD) for each, weight in weights.items()
        }
    total = sum(weights.values()) + 1
    chances = [(control, weight / total) for control, weight in weights.items() if weight > NEGLIGIBLE * total]
    return sorted(chances, key=lambda pair: -pair[1])


def control_at(controls: Iterable[Control], place: Pair) -> Control | None:
    under = (control for control in controls if control.rect.contains(place))
    return min(under, key=lambda control: control.rect.width * control.rect.height, default=None)
