"""What reaches the mapper between two frames."""

from gazectl.actions.messages.queries import QueryResult
from gazectl.actions.messages.writing import WritingEvent
from gazectl.common.geometry import Pair
from gazectl.common.values import Value


class MouseMoved(Value):
    """Someone has moved the real mouse there."""

    at: Pair


class PictureShown(Value):
    """The overlay now shows that picture of the zoom, or could not capture it."""

    number: int
    captured: bool


class Suspended(Value):
    """The computer slept for this long, which the frames' clock does not show."""

    seconds: float


class SwitchPressed(Value):
    at_s: float | None = None
    """On any one clock: the frames are too coarse to tell chatter from presses. None where nothing can chatter."""
    stays: bool = False
    """A `SwitchReleased` will follow."""
    steps: bool = False
    """It is the second switch."""


class SwitchReleased(Value):
    at_s: float
    steps: bool = False


Event = SwitchPressed | SwitchReleased | MouseMoved | PictureShown | Suspended | QueryResult | WritingEvent
