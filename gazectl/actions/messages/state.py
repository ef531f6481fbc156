"""How things stand, for the tray, the windows and `gazectl status`."""

from typing import Literal

from gazectl.actions.config.commands import Mode
from gazectl.actions.config.settings import Pointing
from gazectl.common.values import Value
from gazectl.vision.face import Face

Sight = Literal["face", "no_face", "too_dark", "no_camera"]
Controller = Literal["active", "resting", "paused", "mouse"]
"""`mouse`: someone is using the real one."""
Alertness = Literal["awake", "drowsy", "asleep", "away"]


class Countdown(Value):
    action: str
    """A field of AutoOff."""
    left_s: int


class GateState(Value):
    control: Controller = "active"
    sight: Sight = "no_face"
    alertness: Alertness = "awake"
    watch_only: bool = False
    knock: float = 0.0
    """How much of the knock has been seen, 0 to 1."""
    call_progress: float = 0.0
    """The same for the call for help."""
    countdown: Countdown | None = None
    trial_s: int | None = None
    """Seconds until new settings are undone, unless they are confirmed."""
    calling: bool = False
    """The attention call is sounding."""
    by_switch: bool = False
    """A switch stands in for the eyes, so it does not matter whether they are seen."""


class MapperState(Value):
    gate: GateState = GateState()
    mode: Mode = "point"
    pointing: Pointing = "gaze"


class Lids(Value):
    """The newest face, and the openness at which this person's eyes count as shut and as open again."""

    face: Face | None = None
    shut_below: float = 0.5
    open_above: float = 0.65
