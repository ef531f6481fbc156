"""What the tracker reports about one frame."""

from dataclasses import dataclass, field
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from gazectl.common.geometry import Pair, Rect

Array = NDArray[Any]
Side = Literal["left", "right"]
Expression = Literal["mouth_open", "brows_raised"]
MethodName = Literal[
    "snake",
    "template",
    "asm-standard",
    "asm",
    "asm-thesis",
    "logpolar",
    "logpolar-thesis",
    "rnn",
    "rnn-thesis",
    "network",
]
"""The ways to find the lids."""

SIDES: tuple[Side, Side] = ("left", "right")
EXPRESSIONS: tuple[Expression, ...] = ("mouth_open", "brows_raised")
SHUT_BELOW = 0.5
INNER, TOP, OUTER, BOTTOM = 0, 4, 8, 12


@dataclass(frozen=True, slots=True, eq=False)
class Eye:
    contour: Array = field(default_factory=lambda: np.empty((0, 2)))
    """(16, 2) pixels: 0 inner corner, 4 top, 8 outer corner, 12 bottom. Empty from a tracker that has no outlines."""
    iris: Array = field(default_factory=lambda: np.zeros(2))
    """(2,) pixels."""
    openness: float = 1.0
    """0 shut, 1 this person's usual open eye at this time of day, more when opened wide."""
    iris_radius_px: float = 0.0
    droop: float = 0.0
    """The share of its opening that a tiring lid has lost. `openness` is measured against what is left."""


@dataclass(frozen=True, slots=True)
class HeadPose:
    yaw_deg: float = 0.0
    """Positive when the person turns to their own right."""
    pitch_deg: float = 0.0
    """Positive when they nod down."""
    roll_deg: float = 0.0
    """Clockwise in the picture, -180 to 180; it includes the camera's own rotation."""


@dataclass(frozen=True, slots=True, eq=False)
class Face:
    left: Eye | None
    """The person's own left eye; None when it cannot be seen, which is never the same as shut."""
    right: Eye | None
    gaze: Pair | None = None
    """Screen fractions, unsmoothed, beyond 0 to 1 past an edge; None without a gaze calibration or an open eye."""
    look: Pair | None = None
    """The pupils' place between corners and lids, which needs no gaze calibration; None without an open eye.

    (0, 0) is this person's usual look and about ±1 a screen's edge: x grows to their right, y downwards.
    """
    head: HeadPose = HeadPose()
    centre_px: Pair = (0.0, 0.0)
    """Midway between the eyes."""
    span_px: float = 64.0
    """From one eye's centre to the other's."""
    confidence: float = 1.0
    """0 to 1: how well the picture fits what is known of these eyes."""
    gaze_spread: Pair | None = None
    """The standard deviation of this gaze's error along x and y, in screen fractions; None without a gaze."""
    features: Any = field(default=None, repr=False)
    """What the tracker needs to learn from this frame. It holds pictures of the eyes: never store or send it."""
    grimace: float | None = None
    """While the lids are down: how far brows and cheeks have moved since they were up, 0 to 1. None if not known."""
    is_repeat: bool = False
    """The picture was the same as the one before, to the last pixel."""
    mouth: float | None = None
    """The gap between the lips, in eye spans. Like the next, it is measured only while a trigger needs it."""
    brows: float | None = None
    """Their height above the eyes, in eye spans."""
    beyond: Pair | None = None
    """How much further out than `gaze` the eyes are taken to be: 0 on the screen, and None where nobody can tell."""
    reach: Rect | None = None
    """In fractions: where this tracker can place a gaze, if that has a limit. Any look outside seems past an edge."""

    def expression(self, name: Expression) -> float | None:
        return self.mouth if name == "mouth_open" else self.brows

    @property
    def eyes(self) -> list[Eye]:
        """The eyes that can be seen."""
        return [eye for eye in (self.left, self.right) if eye]
