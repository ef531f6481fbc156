"""What the wizard measured about one person. Measurements only, so an imported profile can never choose an action."""

from typing import Literal

from gazectl.common.geometry import Pair
from gazectl.common.values import Value
from gazectl.vision.face import Expression, Side

HOLD_S = 0.7
"""In 40 minutes of ordinary recordings, closures reached 0.5 s six times and this only twice."""
HOLD_WINDOW_S = 0.8
"""Time to hear the tone and reopen."""
USUAL_REACTION_S = 0.3
FAR = 1.1
"""In half screens from the middle: just past the edge."""

EyeMovement = Literal["free", "sideways", "up_and_down", "none"]
AXES: dict[EyeMovement, int] = {"sideways": 0, "up_and_down": 1}
Way = Literal["left", "right", "up", "down"]
WAYS: tuple[tuple[Way, Way], ...] = (("left", "right"), ("up", "down"))
"""The two ends of each axis."""


class Abilities(Value):
    """The defaults suit someone who has not been measured."""

    eyes: tuple[Side, ...] = ("left", "right")
    """The eyes that can be used."""
    shut_openness: float = 0.0
    """Openness at this person's deepest closure: above 0 where the lids do not meet."""
    blink_s: float = 0.3
    """How long their slower natural blinks keep the eyes shut."""
    closing_s: float = 0.12
    """How long the lids take from open to shut in a deliberate blink."""
    blinks_per_min: float | None = None
    can_hold_blink: bool = True
    winks: tuple[Side, ...] = ()
    """The eyes that they can shut alone."""
    head_range_deg: Pair = (0.0, 0.0)
    """How far the head comfortably turns and nods, from the middle to one side."""
    reaction_s: float = USUAL_REACTION_S
    gaze_error: float = 0.04
    """The median miss on fresh dots, as a share of the diagonal of the box around all monitors."""
    eye_movement: EyeMovement = "free"
    far_looks: Pair = (-FAR, FAR)
    """The pupils' place from which on they are far to each side, or towards each end of their one axis."""
    mouth_reach: float | None = None
    """How far they open their mouth on purpose, in eye spans. None unless they can do it reliably."""
    brows_reach: float | None = None
    unsure_looks: tuple[Way | Literal["knock"], ...] = ()
    """The edges that they were not seen to look past, and whether the knock by looks is in doubt."""

    def reach_of(self, expression: Expression) -> float | None:
        return self.mouth_reach if expression == "mouth_open" else self.brows_reach

    @property
    def only_axis(self) -> int | None:
        """For eyes that move along one axis only, its index in a place."""
        return AXES.get(self.eye_movement)

    @property
    def needs_switch(self) -> bool:
        """The camera can see no signal of theirs."""
        return self.eye_movement == "none" and not self.can_hold_blink

    @property
    def hold_s(self) -> float:
        """From here on a closure is deliberate, and the tone sounds."""
        return max(HOLD_S, 1.6 * self.blink_s)

    @property
    def slowness_s(self) -> float:
        """What to add wherever this person must react in time."""
        return max(0.0, self.reaction_s - USUAL_REACTION_S)

    def allow(self, seconds: float) -> float:
        """The time that this person gets, where most get `seconds`: their slowness more, and again for every 2 s."""
        return seconds * (1 + self.slowness_s / 2) + self.slowness_s  # In this order, "for ever" stays infinite.

    @property
    def cancel_s(self) -> float:
        """From here on a closure does nothing."""
        return self.hold_s + HOLD_WINDOW_S + self.slowness_s

    @property
    def rest_s(self) -> float:
        """From here on a closure stops control."""
        return self.cancel_s + 1.5
